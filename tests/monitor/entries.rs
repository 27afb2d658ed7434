//! The list of entry points, and those in mid-routine that no recording has.

use kim1_board::{Cycles, Kim1, Registers};
use kim1_roms::ENTRIES;

use super::harness::*;

/// From the cassette sum to SAH.
const CASSETTE_CELLS: u16 = 0x17E7;

#[test]
fn the_entry_points_are_those_of_the_manual() {
    let manual = include_str!("../../docs/monitor.md");
    let (_, tables) = manual.split_once("\n## Entry points").unwrap();
    let (tables, _) = tables.split_once("\n## ").unwrap();
    let mut documented = Vec::new();
    for row in tables.lines().filter(|line| line.starts_with("| `")) {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let address = |text: &str| u16::from_str_radix(text.trim_matches('`'), 16).unwrap();
        documented.extend(cells[1].split(", ").map(address).zip(cells[2].split(", ")));
    }
    documented.retain(|(_, name)| !["TOP", "TABLE"].contains(name));
    documented.sort();
    assert_eq!(ENTRIES, documented);
}

#[test]
fn the_source_pins_every_entry_point() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/roms/monitor");
    let files = std::fs::read_dir(folder).unwrap();
    let source =
        String::from_iter(files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()));
    for (_, name) in ENTRIES {
        let pins = [format!(" entry {name}\n"), format!(" falls_into {name}\n")];
        assert!(pins.iter().any(|pin| source.contains(pin)), "{name}");
    }
}

#[test]
fn intveb_may_be_entered_after_each_of_its_steps() {
    let before: [u8; 16] = std::array::from_fn(|index| 0xE0 + index as u8);
    // The entry, its cycles, and the three bytes from 17ED.
    let calls = [
        (0x1932, 38, [0xEE, 0xEF, 0x60]),
        (0x193E, 22, [0xE6, 0xE7, 0x60]),
        (0x1943, 16, [0xE6, 0xE7, 0xE8]),
    ];
    for (entry, cycles, stub) in calls {
        let mut kim = keypad_kim();
        kim.set_bytes(CASSETTE_CELLS, &before);
        kim.set_word(0x01FE, 0x02FF);
        let mut registers = Registers {
            pc: entry,
            a: 0x11,
            x: 0x22,
            y: 0x33,
            s: 0xFD,
            p: 0xCD.into(),
        };
        kim.set_registers(registers);
        let start = kim.now();
        kim.reach(0x0300, Cycles(100));

        let mut after = before;
        after[..2].fill(0);
        after[6..9].copy_from_slice(&stub);
        (registers.pc, registers.a, registers.s) = (0x0300, 0, 0xFF);
        (registers.p.n, registers.p.z) = (false, true);
        assert_eq!(kim.bytes(CASSETTE_CELLS, 16), after, "{entry:04X}");
        assert_eq!(kim.registers(), registers, "{entry:04X}");
        assert_eq!(kim.now() - start, Cycles(cycles), "{entry:04X}");
    }
}

#[test]
fn a_jump_to_1c14_saves_only_the_stack_pointer() {
    let mut kim = keypad_kim();
    kim.set_bytes(0x00EF, &[1, 2, 3, 4, 5, 6, 7]);
    kim.set_word(POINT, 0x1234);
    kim.poke(MODE, 0);
    run(&mut kim, "ldx #$F0\njmp $1C14");
    kim.reach(START, Cycles(100));
    assert_eq!(kim.bytes(0x00EF, 7), [1, 2, 3, 0xF0, 5, 6, 7]);
    assert_eq!((kim.peek(MODE), kim.word(POINT)), (1, 0x1234));
}

#[test]
fn a_jump_to_1dac_shows_the_open_cell_on_a_new_line() {
    let mut kim = teletype_kim(1200);
    kim.set_word(POINT, 0x0200);
    run(&mut kim, "jmp $1DAC");
    assert_eq!(kim.converse(""), format!("{NL}0200 4C "));
    assert_eq!(kim.converse("\r"), format!("\r{NL}0201 AC "));
}

fn run(kim: &mut Kim1, source: &str) {
    kim.load(source);
    kim.jump(0x0200);
}
