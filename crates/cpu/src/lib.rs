//! The NMOS 6502, one bus access a cycle.
