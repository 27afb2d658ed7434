//! The cassette routines: what DUMPT writes, and what LOADT puts up with.

use kim1_board::{Cycles, Kim1, Tape};

use super::harness::*;
use super::wires::{Analyser, tape_of_tones};

const DUMPT: u16 = 0x1800;
const LOADT: u16 = 0x1873;
const LOADSYNC: u16 = 0x188C;
const PLLCAL: u16 = 0x1A6B;
const VEB: u16 = 0x17EC;
const SAL: u16 = 0x17F5;
const EAL: u16 = 0x17F7;
const ID: u16 = 0x17F9;

/// What POINT says after a transfer.
const GOOD: Option<u16> = Some(0x0000);
const BAD: Option<u16> = Some(0xFFFF);
const STILL_HUNTING: Option<u16> = None;

const DATA: [u8; 6] = [0x4B, 0x00, 0xFF, 0x9A, 0x2F, 0xD1];

/// The cycles of high tone and of low tone in a 0 bit and in a 1 bit.
type Bits = [[u32; 2]; 2];
const HYPERTAPE: Bits = [[849, 417], [429, 831]];

/// The characters of a record.
fn record(leader: usize, id: u8, address: u16, data: &[u8]) -> String {
    let hex = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
    let summed = [&address.to_le_bytes(), data].concat();
    let sum: u16 = summed.iter().copied().map(u16::from).sum();
    let (body, sum) = (hex(&summed), hex(&sum.to_le_bytes()));
    format!("{}*{id:02X}{body}/{sum}\x04\x04", "\x16".repeat(leader))
}

fn tones(text: impl AsRef<[u8]>, bits: Bits) -> Vec<u32> {
    let character = |&c: &u8| (0..8).flat_map(move |i| bits[usize::from(c >> i & 1)]);
    text.as_ref().iter().flat_map(character).collect()
}

fn hypertape(text: impl AsRef<[u8]>) -> Tape {
    tape_of_tones(&tones(text, HYPERTAPE))
}

/// Plays a tape into the loader at `entry`. Returns POINT, if it finished.
fn play(kim: &mut Kim1, entry: u16, tape: Tape) -> Option<u16> {
    let length = tape.length();
    kim.set_word(POINT, 0x5555);
    kim.cassette_mut().play(tape, Cycles(0));
    kim.jump(entry);
    let mut analyser = Analyser::default();
    let finished = analyser.run_to(kim, START, length);
    assert!(analyser.stack_used(0xFF) <= 6);
    finished.then(|| kim.word(POINT))
}

fn assert_loads(tape: Tape, what: &str) {
    let mut kim = keypad_kim();
    assert_eq!(play(&mut kim, LOADT, tape), GOOD, "{what}");
    assert_eq!(kim.bytes(0x02FD, DATA.len()), DATA, "{what}");
}

/// The half periods that DUMPT writes for `DATA`, at $02FD.
fn dump(id: u8, end: u16) -> Vec<u32> {
    let mut kim = keypad_kim();
    kim.set_bytes(0x02FD, &DATA);
    kim.set_word(SAL, 0x02FD);
    kim.set_word(EAL, end);
    kim.poke(ID, id);
    kim.set_word(POINT, DUMPT);
    kim.jump(DUMPT);
    kim.cassette_mut().set_recording(true);
    let mut analyser = Analyser::default();
    assert!(analyser.run_to(&mut kim, START, Cycles::seconds(10)));
    assert!(analyser.stack_used(0xFF) <= 7);
    assert_eq!(kim.word(POINT), 0x0000);
    let [low, high] = end.max(0x02FD).to_le_bytes();
    assert_eq!(kim.bytes(VEB, 4), [0xAD, low, high, 0x60], "the stub");
    // Before the first tone, PB7 falls as it becomes an output.
    kim.cassette_mut().take_recorded().split_off(2)
}

/// Reads a signal by counting its periods, and checks each half period on the way.
fn characters(half_periods: &[u32]) -> String {
    let runs = Vec::from_iter(half_periods.chunk_by(|&a, &b| (a < 172) == (b < 172)));
    let bits = runs.chunks(2).map(|bit| {
        for (run, [up, down], burst) in [(bit[0], [137, 135], 18), (bit[1], [207, 205], 12)] {
            for (index, &half) in run.iter().enumerate() {
                let nominal = if index % 2 == 0 { up } else { down };
                let slack = if (index + 1) % burst == 0 { 4 } else { 0 };
                assert!(half.abs_diff(nominal) <= slack, "{half} in {run:?}");
            }
        }
        // The last half period of all is still running.
        match (bit[0].len(), bit[1].len().next_multiple_of(2)) {
            (36, 12) => 0,
            (18, 24) => 1,
            other => panic!("a bit of {other:?} half periods"),
        }
    });
    let bits = Vec::from_iter(bits);
    let character = |bits: &[u8]| char::from(bits.iter().rfold(0, |c, bit| c << 1 | bit));
    bits.chunks(8).map(character).collect()
}

#[test]
fn dumpt_writes_a_record_in_unbroken_tones_and_loadt_reads_it_back() {
    let signal = dump(0xC7, 0x0303);
    assert_eq!(characters(&signal), record(100, 0xC7, 0x02FD, &DATA));
    assert_loads(Tape::from_half_periods(signal), "our own tape");
}

#[test]
fn dumpt_writes_no_data_unless_the_end_is_past_the_start() {
    for end in [0x02FD, 0x01FF] {
        assert_eq!(characters(&dump(1, end)), record(100, 1, 0x02FD, &[]));
    }
}

#[test]
fn pllcal_writes_3003_hz() {
    let mut kim = keypad_kim();
    kim.jump(PLLCAL);
    kim.cassette_mut().set_recording(true);
    kim.run_for(Cycles::millis(100));
    let signal = kim.cassette_mut().take_recorded();
    assert!(signal.len() > 590);
    assert!(
        signal[2..]
            .chunks_exact(2)
            .all(|period| period == [165, 168])
    );
    assert_eq!([kim.peek(0x1742) & 0x3F, kim.peek(0x1743)], [0x27, 0xBF]);
}

#[test]
fn the_id_chooses_the_record_and_where_it_goes() {
    let tape = [(0x11, 0x0210), (0x22, 0x0220), (0xFF, 0x0230)]
        .map(|(id, address)| record(12, id, address, &[id, 0xAA]));
    for (tape, wanted, expected) in [
        (&tape[..], 0x22, Some((0x22, 0x0220))),
        (&tape[..], 0x00, Some((0x11, 0x0210))),
        (&tape[..], 0xFF, Some((0x11, 0x0300))),
        (&tape[2..], 0xFF, Some((0xFF, 0x0230))),
        (&tape[..], 0x33, None),
    ] {
        let mut kim = keypad_kim();
        kim.poke(ID, wanted);
        kim.set_word(SAL, 0x0300);
        let outcome = play(&mut kim, LOADT, hypertape(tape.concat()));
        assert_eq!(outcome, expected.and(GOOD), "ID {wanted:02X}");

        let mut memory = vec![0; 0x200];
        if let Some((id, address)) = expected {
            memory[usize::from(address) - 0x200..][..2].copy_from_slice(&[id, 0xAA]);
            assert_eq!(kim.word(VEB + 1), address + 2, "the running address");
        }
        assert_eq!(kim.bytes(0x0200, 0x200), memory, "ID {wanted:02X}");
    }
}

#[test]
fn the_leader_needs_eleven_syns_in_a_row_at_any_bit_offset() {
    let outcome = |text: &str| play(&mut keypad_kim(), LOADT, hypertape(text));
    let with_leader = |count| record(count, 1, 0x0200, &DATA);
    // The loader mistimes the first bit that it hears, so each tape starts with a NUL.
    assert_eq!(outcome(&format!("\0{}", with_leader(11))), GOOD);
    assert_eq!(outcome(&format!("\0{}", with_leader(10))), STILL_HUNTING);
    let broken = format!("{}?{}", "\x16".repeat(20), with_leader(10));
    assert_eq!(outcome(&broken), STILL_HUNTING);

    let tones = tones(record(13, 1, 0x02FD, &DATA), HYPERTAPE);
    for missed in 1..8 {
        assert_loads(tape_of_tones(&tones[2 * missed..]), "a late start");
    }
}

#[test]
fn bit_7_is_ignored_after_the_leader() {
    let mut text = record(12, 1, 0x02FD, &DATA).into_bytes();
    text[12..]
        .iter_mut()
        .for_each(|character| *character |= 0x80);
    assert_loads(hypertape(text), "bit 7 set");
}

#[test]
fn damage_is_reported_and_what_came_before_it_stays() {
    let good = record(12, 1, 0x0200, &[0x12, 0x34]);
    for (from, to) in [
        ("34/", "G4/"),
        ("34/", "3G/"),
        ("/4800", "/4900"),
        ("/4800", "/4801"),
    ] {
        let mut kim = keypad_kim();
        let outcome = play(&mut kim, LOADT, hypertape(good.replace(from, to)));
        assert_eq!((outcome, kim.peek(0x0200)), (BAD, 0x12), "{to}");
    }
}

#[test]
fn a_record_may_cover_the_stack_page() {
    let mut kim = keypad_kim();
    let data = [0xA5; 0x20];
    let tape = hypertape(record(12, 1, 0x01F0, &data));
    assert_eq!(play(&mut kim, LOADT, tape), GOOD);
    assert_eq!(kim.bytes(0x0200, 0x10), data[0x10..]);
}

#[test]
fn loadsync_runs_a_stub_that_reaches_17f6() {
    // Notes how each byte differs from memory, and stops at the first that doesn't. The BRK
    // leaves POINT two past itself.
    let source = "eor $FFFF\n sta $10,x\n beq *+5\n jmp $190F\n brk";
    let stub = assemble(VEB, source);
    assert_eq!(VEB + stub.len() as u16, 0x17F7);
    for (memory, stops_early) in [([0x0F; 3], false), ([0x0F, 0x22, 0x0F], true)] {
        let mut kim = keypad_kim();
        kim.set_bytes(VEB, &stub);
        kim.set_bytes(0x0200, &memory);
        let tape = hypertape(record(12, 1, 0x0200, &[0x11, 0x22, 0x33]));
        let outcome = play(&mut kim, LOADSYNC, tape);
        assert_eq!(outcome, if stops_early { Some(0x17F8) } else { GOOD });
        assert_eq!(
            kim.word(0x17E7),
            if stops_early { 0x35 } else { 0x68 },
            "the sum"
        );
        assert_eq!(kim.bytes(0x0200, 3), memory, "nothing is stored");
        assert_eq!(kim.bytes(VEB + 3, 8), stub[3..]);
    }
}

#[test]
fn any_speed_loads_whose_short_tone_is_200_to_8100_cycles() {
    for short in [200, 201, 230, 260, 320, 420, 820, 1230, 2460, 5000, 8100] {
        let bits = [[2 * short, short], [short, 2 * short]];
        let tape = tape_of_tones(&tones(record(12, 1, 0x02FD, &DATA), bits));
        assert_loads(tape, &format!("{short} cycles"));
    }
}

#[test]
fn hypertape_loads_with_its_middle_edge_displaced() {
    for shift in (-190..=210).step_by(10) {
        let bits = HYPERTAPE
            .map(|[high, low]| [high.strict_add_signed(shift), low.strict_sub_signed(shift)]);
        let tape = tape_of_tones(&tones(record(12, 1, 0x02FD, &DATA), bits));
        assert_loads(tape, &format!("displaced by {shift}"));
    }
}

/// The board's PLL never chatters, so this test is the PLL: it drives PB7 through the port's latch.
#[test]
fn chatter_after_a_change_of_tone_is_ignored() {
    let mut kim = keypad_kim();
    kim.jump(LOADT);
    kim.reach(LOADSYNC, Cycles(200));
    kim.run_for(Cycles(20));
    kim.poke(0x1743, 0xBF);

    let tones = tones(record(12, 1, 0x02FD, &DATA), HYPERTAPE);
    let mut analyser = Analyser::default();
    let mut time = kim.now();
    let finished = tones.iter().enumerate().any(|(index, &length)| {
        let (level, chatter) = [(0x07, 70), (0x87, 100)][index % 2];
        // The new tone shows for one turn of the polling loop, then falls back for a while.
        [
            (level, 7),
            (level ^ 0x80, chatter - 7),
            (level, length - chatter),
        ]
        .into_iter()
        .any(|(level, length)| {
            kim.poke(0x1742, level);
            time += Cycles(length.into());
            let budget = time - kim.now();
            analyser.run_to(&mut kim, START, budget)
        })
    });
    assert!(finished);
    assert_eq!(kim.word(POINT), 0x0000);
    assert_eq!(kim.bytes(0x02FD, DATA.len()), DATA);
}
