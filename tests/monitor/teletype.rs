//! The teletype monitor: finding the speed, its ways in, and paper tape at full speed.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Kim1, Pace};

use super::harness::*;
use super::wires::Analyser;

const CNTL30: u16 = 0x17F2;
const EAL: u16 = 0x17F7;

/// Each speed, and the lowest and highest delay constant that the original finds for it.
const SPEEDS: [(u32, u16, u16); 8] = [
    (110, 0x284, 0x285),
    (150, 0x1D7, 0x1D8),
    (300, 0xE9, 0xEA),
    (600, 0x72, 0x73),
    (1200, 0x37, 0x37),
    (2400, 0x19, 0x1A),
    (4800, 0x0A, 0x0B),
    (9600, 0x03, 0x03),
];

fn bit_time(baud: u32) -> u64 {
    u64::from((1_000_000 + baud / 2) / baud)
}

/// A machine just reset, whose first character starts after `delay` cycles.
fn first_character(baud: u32, character: u8, delay: u64) -> Kim1 {
    let mut kim = Kim1::new(kim1_roms::MONITOR);
    kim.set_jumper(true);
    kim.reset();
    let teletype = kim.teletype_mut();
    teletype.set_baud(NonZeroU32::new(baud).unwrap());
    teletype.send(character, Pace::At(Cycles(delay)));
    kim
}

fn record(address: u16, data: &[u8]) -> String {
    let bytes = [&[data.len() as u8][..], &address.to_be_bytes(), data].concat();
    let sum: u16 = bytes.iter().copied().map(u16::from).sum();
    let digits = String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
    format!(";{digits}{sum:04X}")
}

fn pattern(count: usize) -> Vec<u8> {
    (0..count).map(|i| (i * 73 + 0xAF) as u8).collect()
}

#[test]
fn it_finds_every_speed_at_every_phase_of_its_polling() {
    for (baud, lowest, highest) in SPEEDS {
        let mut found = Vec::new();
        for delay in 1000..1009 {
            let mut kim = first_character(baud, 0x7F, delay);
            kim.reach(START, Cycles::millis(200));
            found.push(kim.word(CNTL30));
            assert_eq!(kim.converse(""), format!("\x7F{NL}KIM{NL}0000 00 "));
        }
        let range = (found.iter().min(), found.iter().max());
        assert_eq!(range, (Some(&lowest), Some(&highest)), "{baud} baud");
    }
}

#[test]
fn any_character_with_bit_0_set_gives_the_speed() {
    for character in [b'A', b'\r', b'U', 0x01] {
        let mut kim = first_character(1200, character, 1000);
        assert!(kim.converse("").ends_with(&format!("KIM{NL}0000 00 ")));
        assert_eq!(kim.word(CNTL30), 0x37);
    }
}

#[test]
fn entry_at_1daf_prints_the_open_cell_and_entry_at_clear_prints_nothing() {
    for (entry, printed) in [(0x1DAF, "1FE7 BF "), (CLEAR, "")] {
        let mut kim = teletype_kim(2400);
        kim.converse("1FE7 99");
        kim.jump(entry);
        assert_eq!(kim.converse(""), printed);
        assert_eq!(
            kim.converse("1 "),
            format!("1 {NL}0001 00 "),
            "99 is dropped"
        );
    }
}

#[test]
fn entry_at_read_keeps_the_digits_typed() {
    let mut kim = teletype_kim(2400);
    kim.converse("1FE");
    kim.jump(0x1C6A);
    assert_eq!(kim.converse("7 "), format!("7 {NL}1FE7 BF "));
}

#[test]
fn entry_at_ttykb_signs_on() {
    let mut kim = teletype_kim(2400);
    kim.jump(TTYKB);
    assert_eq!(kim.converse(""), format!("{NL}KIM{NL}0000 00 "));
}

#[test]
fn the_jumper_switches_monitors_at_any_time() {
    let mut kim = teletype_kim(2400);
    kim.converse("1FE7 ");
    kim.set_jumper(false);
    assert_eq!(kim.keys_in(""), "1FE7 bF");
    assert_eq!(kim.keys_in("+"), "1FE8 86");
    kim.set_jumper(true);
    assert_eq!(kim.converse(""), format!("{NL}KIM{NL}1FE8 86 "));
}

#[test]
fn single_step_works_from_the_teletype() {
    let mut kim = teletype_kim(2400);
    kim.load("lda #'!'\n jsr OUTCH\n nop\n nop");
    kim.set_sst(true);
    assert!(kim.converse("200 G").ends_with("0202 20 "));
    assert!(kim.converse("G").contains("1EA0 "));
    assert_eq!(kim.converse("G"), format!("G!{NL}KIM{NL}0206 EA "));
}

#[test]
fn getch_takes_a_character_that_the_caller_has_seen_begin_and_hides_its_echo() {
    let mut kim = teletype_kim(2400);
    kim.load(
        "wait: bit SAD
               bmi wait
               dec SBD
               jsr GETCH
               inc SBD
               sta $10
               jmp CLEAR",
    );
    kim.jump(0x0200);
    assert_eq!(kim.converse("K"), "");
    assert_eq!(kim.peek(0x0010), b'K');
}

#[test]
fn l_keeps_up_with_a_tape_that_never_pauses() {
    let data = pattern(48);
    // The first record crosses a page, which is the slowest case.
    let (first, second) = (record(0x02F0, &data[..24]), record(0x0308, &data[24..]));
    let tape = format!("L{first}{second}{}", record(2, &[]));
    for (baud, ..) in SPEEDS {
        let every = bit_time(baud) * if baud <= 2400 { 11 } else { 12 };
        for phase in 0..9 {
            let mut kim = first_character(baud, 0x7F, 1000 + phase);
            kim.converse("");
            let start = kim.now() + Cycles(100 + phase);
            for (index, byte) in (0..).zip(tape.bytes()) {
                kim.teletype_mut()
                    .send(byte, Pace::At(start + Cycles(index * every)));
            }
            let expected = format!("{tape}\x13 KIM{NL}{NL}KIM{NL}0002 00 ");
            assert_eq!(kim.converse(""), expected, "{baud} baud");
            assert_eq!(kim.bytes(0x02F0, 48), data);
        }
    }
}

#[test]
fn l_takes_any_count_and_may_cover_the_stack_page() {
    let mut kim = teletype_kim(9600);
    let data = pattern(0xFF);
    let tape = format!("L\x7F{}{}", record(0x0101, &data), record(1, &[]));
    assert!(!kim.converse(&tape).contains("ERR"));
    assert_eq!(kim.bytes(0x0101, 0xF7), data[..0xF7]);
}

#[test]
fn l_reports_either_half_of_a_wrong_sum_with_the_echo_off() {
    for sum in ["0144", "0045"] {
        let mut kim = teletype_kim(1200);
        let tape = format!("L;01020041{sum}");
        let start = kim.now();
        for (index, byte) in (1..).zip(format!("{tape} runs on").bytes()) {
            let time = start + Cycles(index * 12 * bit_time(1200));
            kim.teletype_mut().send(byte, Pace::At(time));
        }
        let expected = format!("{tape}\x13 ERR\x13 KIM{NL}{NL}KIM{NL}0201 00 ");
        assert_eq!(kim.converse(""), expected);
    }
}

#[test]
fn l_stores_a_byte_with_a_bad_second_digit_255_places_on() {
    let mut kim = teletype_kim(9600);
    kim.converse("L;0102007Z0000");
    assert_eq!((kim.peek(0x0200), kim.peek(0x02FF)), (0x00, 0x07));
}

#[test]
fn q_counts_more_than_255_records() {
    let mut kim = teletype_kim(9600);
    // From the 6530s' RAM on through both ROMs and the mirror of RAM.
    kim.set_word(EAL, 0x1780 + 257 * 24);
    let paper = kim.converse("1780 Q");
    assert_eq!(paper.matches(";18").count(), 257);
    assert!(paper.contains(&record(0x1810, &kim1_roms::MONITOR[0x10..0x28])));
    assert!(paper.ends_with(&format!("{NL};0001010002")));
    assert_eq!(kim.word(POINT), 257);
}

#[test]
fn it_needs_eight_bytes_of_stack() {
    let mut kim = teletype_kim(9600);
    kim.set_word(EAL, 0x0201);
    let session = format!(
        "200 1.\r\n\n\x7FQL{}{}",
        record(0x0200, &[9]),
        record(1, &[])
    );
    for byte in session.bytes() {
        kim.teletype_mut().send(byte, Pace::WhenAwaited);
    }
    let mut analyser = Analyser::default();
    _ = kim.run_probed(kim.now() + Cycles::seconds(1), &mut analyser);
    let sent = Vec::from_iter(analyser.characters(104).iter().map(|&(_, byte)| byte));
    assert!(sent.ends_with(b"0001 00 "), "{}", sent.escape_ascii());
    assert_eq!(analyser.stack_used(0xFF), 8);
}
