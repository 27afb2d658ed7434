//! A person at a KIM-1: pressing keys, reading the display, following a script.
