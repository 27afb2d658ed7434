//! Any text as ld65's debug file, beside the program and sources that the seeds were made of. What
//! is accepted can be listed and stepped through.

#![no_main]

mod at_desk;
mod common;

use at_desk::{Memory, Seat, look_at, order};
use common::assert_is_text;
use kim1_desk::load::{Guessing, Loader, Source};
use kim1_desk::{Action, Front};

macro_rules! linked {
    ($($name:literal),*) => {
        [$(($name, &include_bytes!(concat!("../../cli/linked/", $name))[..])),*]
    };
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = Memory::default();
    for (name, bytes) in linked!["out/sum.bin", "src/sum.c", "src/start.s", "src/placed.s"] {
        files.write(name, bytes);
    }
    files.write("out/sum.dbg", text);
    let mut order = order(&["out/sum.bin"]);
    order.sources.push(Source::Labels("out/sum.dbg".into()));
    order.wishes.guessing = Guessing::Off;
    if let Err(error) = Loader::new(&files).plan(&order) {
        return assert_is_text(&error.to_string());
    }

    let mut seat = Seat::with(Front::Terminal, &files, &order);
    seat.desk.act(Action::Debugger);
    for line in [
        "set pc 0200; step 9; where; backtrace; disasm 0200; fits",
        "list",
        "list main",
        "break sum.c:9",
        "break placed.s:7",
    ] {
        assert_is_text(&seat.command(line));
    }
    look_at(&mut seat);
});
