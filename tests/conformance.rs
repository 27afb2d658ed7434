//! The emulator against recordings of the real 6502 and the original monitor.

mod conformance {
    mod cassette;
    mod cpu;
    mod monitor_calls;
    mod notation;
    mod recordings;
    mod tty_dialogues;
    #[path = "../monitor/wires.rs"]
    mod wires;
}
