//! Any text as a script, and as a label file. What parses is run for a while, and leaves a machine
//! that can be saved and restored.

#![no_main]

mod common;

use common::assert_is_text;
use kim1_board::Cycles;
use kim1_workbench::{
    Audience, Host, HostError, Runner, Script, Setup, Snapshot, Symbols, Workbench,
};

const TIME: Cycles = Cycles::millis(300);

/// A host with no files.
struct Terminal;

impl Host for Terminal {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        assert_is_text(text);
        Ok(())
    }

    fn remark(&mut self, sentence: &str) {
        assert_is_text(sentence);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Labels come before a form feed, if there is one.
    let (labels, commands) = text.split_once('\x0C').unwrap_or(("", text));
    let mut symbols = Symbols::default();
    if let Err(error) = symbols.add_labels(labels) {
        assert_is_text(&error.to_string());
    }
    match Script::parse_with(commands, &symbols) {
        Ok(script) => run(script, symbols, text.len()),
        Err(error) => assert_is_text(&error.to_string()),
    }
});

fn run(script: Script, symbols: Symbols, choice: usize) {
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.traps = choice.is_multiple_of(2);
    let mut bench = Workbench::new(&setup, Terminal);
    bench.set_symbols(symbols);
    let audiences = [
        Audience::Script,
        Audience::PromptAlone,
        Audience::PromptBesideView,
    ];
    let mut runner = Runner::for_audience(audiences[choice % 3], script);
    match runner.advance(&mut bench, TIME) {
        Ok(_) => runner.interrupt(&mut bench).unwrap(),
        Err(failure) => assert_is_text(&failure.to_string()),
    }
    let snapshot = bench.snapshot();
    assert!(Snapshot::from_bytes(&snapshot.to_bytes()) == Ok(snapshot));
}
