//! The emulator against recordings of the real 6502 and the original monitor.

mod conformance {
    mod cpu;
    mod recordings;
}
