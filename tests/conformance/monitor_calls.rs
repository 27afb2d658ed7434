//! Our monitor against single calls of the original, from `monitor-calls.jsonl`.
//!
//! Registers, flags, RAM, ports, all output and every time must be the same, and the stack no
//! deeper, but for the differences that are listed here and in `docs/monitor.md`.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Key, Kim1, Pace, Registers};
use serde::Deserialize;

use super::notation::{Hex, Patches, same};
use super::recordings;
use super::wires::{Analyser, tape_of_tones};

const RETURN_ADDRESS: u16 = 0x0300;
const PORTS: u16 = 0x1740;
const TIMER_BY_1: u16 = 0x1744;
const TIMER_BY_64: u16 = 0x1746;
const FLAGS: u8 = 0b1100_1111;
const V: u8 = 0b0100_0000;

/// OUTCH evens out its bits, which makes it longer, and begins the start bit sooner.
const LONGER_PER_CHARACTER: i64 = 6;
const START_BIT_SOONER: i64 = 3;
const BIT_7_SHORT: i64 = 2;

/// The other calls whose time differs: each one's ID, and our cycles less the original's.
#[rustfmt::skip]
const KNOWN_TIMES: &[(&str, &[(u32, i64)])] = &[
    ("PACK", &[(171, -2), (172, -4), (173, -4), (174, -2), (175, -2), (176, -4), (179, -2), (183, -4)]),
    ("PACKT", &[(186, -2), (189, -2), (196, -2)]),
    ("DEHALF", &[(204, 1)]),
    ("GETBYT", &[(260, -1), (261, -12), (262, -3), (263, -8), (264, -8), (265, 3), (266, 3)]),
    ("OUTBT", &[(281, -7)]),
    ("OUTBTC", &[(283, -7)]),
    ("RDBIT", &[(285, -1), (291, -1)]),
    ("RDCHT", &[(286, -5), (289, -9), (292, -2), (295, -10)]),
    ("RDBYT", &[(287, -21), (290, -16), (293, -13), (296, -11)]),
    ("LOADT", &[(297, -19), (298, -15), (299, -19), (300, -19), (301, -10)]),
    ("LOADSYNC", &[(302, -16), (303, -15)]),
];

#[derive(Deserialize)]
struct Call {
    id: u32,
    name: String,
    entry: Hex,
    until: Option<Hex>,
    #[serde(rename = "in")]
    before: Before,
    #[serde(rename = "out")]
    after: After,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Before {
    a: Hex,
    x: Hex,
    y: Hex,
    s: Hex,
    p: Hex,
    ram: Patches,
    ports: Hex,
    #[serde(default)]
    keys: Vec<String>,
    #[serde(default)]
    jumper: bool,
    tty: Option<Typing>,
    tones: Option<Vec<u32>>,
    tty_bit: Option<u64>,
}

#[derive(Deserialize)]
struct Typing {
    bytes: Hex,
    start: u64,
    bit: u32,
    every: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct After {
    a: Option<Hex>,
    x: Option<Hex>,
    y: Option<Hex>,
    s: Hex,
    p: Option<Hex>,
    ram: Patches,
    ports: Hex,
    cycles: u64,
    stack: Option<u16>,
    #[serde(default)]
    lit: Vec<(u8, Hex, u64, u64)>,
    #[serde(default)]
    tty: Hex,
    #[serde(default)]
    tty_starts: Vec<u64>,
    #[serde(default)]
    tape: String,
}

fn on_time(what: &str, ours: u64, recorded: u64, known: i64) -> Result<(), String> {
    if Some(ours) == recorded.checked_add_signed(known) {
        return Ok(());
    }
    Err(format!("{what} is {ours} cycles, not {recorded}{known:+}"))
}

impl Call {
    fn is_free_to_differ(&self, address: u16) -> bool {
        matches!(
            (address, &*self.name),
            (0x0100..=0x01FF, _) | (0x17EB, "LOADT" | "LOADSYNC")
        )
    }

    /// How many cycles longer than the original ours is known to take.
    fn known_time(&self) -> i64 {
        let routine = KNOWN_TIMES.iter().filter(|(name, _)| *name == self.name);
        let mut calls = routine.flat_map(|(_, calls)| *calls);
        match calls.find(|(id, _)| *id == self.id) {
            Some(&(_, cycles)) => cycles,
            // With the jumper open it reads nothing.
            None if self.name == "GETCH" && self.before.jumper => -2,
            None => LONGER_PER_CHARACTER * self.after.tty.0.len() as i64,
        }
    }

    /// A machine about to fetch the routine's first opcode.
    fn set_up(&self) -> Kim1 {
        let before = &self.before;
        let mut kim = Kim1::new(kim1_roms::MONITOR);
        kim.poke(TIMER_BY_1, 0);
        kim.step();
        (0x0100..0x0200).for_each(|address| kim.poke(address, 0));

        for &(address, byte) in &before.ram.0 {
            kim.poke(address, byte);
        }
        for (address, &byte) in (PORTS..).zip(&before.ports.0) {
            kim.poke(address, byte);
        }
        let s = before.s.byte();
        if self.until.is_none() {
            for (offset, byte) in (1..).zip((RETURN_ADDRESS - 1).to_le_bytes()) {
                kim.poke(0x0100 + u16::from(s.wrapping_add(offset)), byte);
            }
        }
        kim.set_registers(Registers {
            pc: self.entry.word(),
            a: before.a.byte(),
            x: before.x.byte(),
            y: before.y.byte(),
            s,
            p: before.p.byte().into(),
        });

        for legend in &before.keys {
            kim.press(Key::from_legend(legend).unwrap());
        }
        kim.set_jumper(before.jumper);
        if let Some(typing) = &before.tty {
            let start = kim.now() + Cycles(typing.start);
            let teletype = kim.teletype_mut();
            teletype.set_baud(NonZeroU32::new((1_000_000 + typing.bit / 2) / typing.bit).unwrap());
            for (index, &byte) in (0..).zip(&typing.bytes.0) {
                teletype.send(byte, Pace::At(start + Cycles(index * typing.every)));
            }
        }
        if let Some(tones) = &before.tones {
            kim.poke(TIMER_BY_64, 0xFF);
            kim.cassette_mut().play(tape_of_tones(tones), Cycles(0));
        }
        kim.cassette_mut().set_recording(true);
        kim
    }

    fn check(&self) -> Result<(), String> {
        let mut kim = self.set_up();
        let mut expected = kim.clone();
        for &(address, byte) in &self.after.ram.0 {
            expected.poke(address, byte);
        }

        let origin = kim.now().0;
        let stop = self.until.as_ref().map_or(RETURN_ADDRESS, Hex::word);
        let mut analyser = Analyser::default();
        if !analyser.run_to(&mut kim, stop, Cycles(2 * self.after.cycles + 1000)) {
            return Err(format!("never reaches {stop:04X}"));
        }

        let time = kim.now().0 - origin;
        on_time("the call", time, self.after.cycles, self.known_time())?;
        self.check_registers(kim.registers())?;
        let stack = analyser.stack_used(self.before.s.byte());
        if self.after.stack.is_some_and(|limit| stack > limit) {
            return Err(format!("uses {stack} bytes of stack"));
        }
        for address in (0..0x0400).chain(0x1780..0x1800) {
            let (ours, recorded) = (kim.peek(address), expected.peek(address));
            if ours != recorded && !self.is_free_to_differ(address) {
                return same(&format!("{address:04X}"), ours, recorded);
            }
        }
        self.check_lights(&kim, origin)?;
        self.check_teletype(&analyser, origin)?;
        let tones = tone_runs(&kim.cassette_mut().take_recorded());
        if self.before.ports.0[3] & 0x80 != 0 || !self.after.tape.is_empty() {
            same("the tape", &tones, &self.after.tape)?;
        }
        same("the ports", &ports(kim)[..], &self.after.ports.0)
    }

    fn check_registers(&self, ours: Registers) -> Result<(), String> {
        let after = &self.after;
        let flags = match &*self.name {
            "RDBIT" | "RDCHT" | "RDBYT" => FLAGS & !V,
            _ => FLAGS,
        };
        for (name, ours, recorded, mask) in [
            ("A", ours.a, after.a.as_ref(), 0xFF),
            ("X", ours.x, after.x.as_ref(), 0xFF),
            ("Y", ours.y, after.y.as_ref(), 0xFF),
            ("S", ours.s, Some(&after.s), 0xFF),
            ("P", ours.p.into(), after.p.as_ref(), flags),
        ] {
            if let Some(recorded) = recorded {
                same(name, ours & mask, recorded.byte() & mask)?;
            }
        }
        Ok(())
    }

    fn check_lights(&self, kim: &Kim1, origin: u64) -> Result<(), String> {
        let flashes: Vec<_> = kim.flashes().filter(|f| f.end > f.start).collect();
        let lit = &self.after.lit;
        same(
            "the order of digits",
            Vec::from_iter(flashes.iter().map(|f| (f.digit, f.segments))),
            Vec::from_iter(lit.iter().map(|(digit, shape, ..)| (*digit, shape.byte()))),
        )?;
        for (flash, &(_, _, start, length)) in flashes.iter().zip(lit) {
            on_time("a digit's start", flash.start.0 - origin, start, 0)?;
            on_time("a digit's lit time", (flash.end - flash.start).0, length, 0)?;
        }
        Ok(())
    }

    fn check_teletype(&self, analyser: &Analyser, origin: u64) -> Result<(), String> {
        let Some(bit) = self.before.tty_bit else {
            return same("the text", &[][..], &self.after.tty.0);
        };
        let (starts, bytes): (Vec<_>, Vec<_>) = analyser.characters(bit).into_iter().unzip();
        same("the text", &bytes, &self.after.tty.0)?;
        for (index, (start, &recorded)) in (0..).zip(starts.iter().zip(&self.after.tty_starts)) {
            let known = LONGER_PER_CHARACTER * index - START_BIT_SOONER;
            on_time("a start edge", start - origin, recorded, known)?;
        }
        // Within a character, edges are a whole number of bits apart, but for the end of bit 7.
        for &edge in &analyser.edges {
            if !starts.contains(&edge) {
                let start = starts.iter().rfind(|&&start| start < edge).unwrap();
                let time = edge - start;
                let bits = (time + bit / 2) / bit;
                let known = if bits > 8 { -BIT_7_SHORT } else { 0 };
                on_time("an edge", time, bits * bit, known)?;
            }
        }
        Ok(())
    }
}

/// SAD's latch, PADD, SBD's output bits and PBDD.
fn ports(mut kim: Kim1) -> [u8; 4] {
    let [padd, sbd, pbdd] = [1, 2, 3].map(|offset| kim.peek(PORTS + offset));
    // Only an output reads back its latch.
    kim.poke(PORTS + 1, 0xFF);
    [kim.peek(PORTS), padd, sbd & pbdd, pbdd]
}

/// The intervals between edges as runs of high and low tone, such as `H18 L12`.
fn tone_runs(recorded: &[u32]) -> String {
    let between_edges = recorded.get(1..).unwrap_or_default();
    let letter = |half: u32| if half < 172 { 'H' } else { 'L' };
    let runs = between_edges.chunk_by(|&a, &b| letter(a) == letter(b));
    let runs = runs.map(|run| format!("{}{}", letter(run[0]), run.len()));
    runs.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_call_does_what_the_original_did() {
    let calls: Vec<Call> = recordings::cases("monitor-calls.jsonl");
    recordings::check_all(&calls, |call| {
        call.check()
            .map_err(|complaint| format!("call {} ({}): {complaint}", call.id, call.name))
    });
}
