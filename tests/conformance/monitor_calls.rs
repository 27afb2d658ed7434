//! Our monitor against single calls of the original, from `monitor-calls.jsonl`.
//!
//! Registers, the flags N, Z, D and I, RAM, ports and all output must be the same, and the stack
//! no deeper. Times may be off by 1% or 12 cycles. C, V and the scratch cells are free, except in
//! the routines that the board's traps stand in for, which must be exact in everything.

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
const FLAGS_NZDI: u8 = 0b1000_1110;
const FLAGS_ALL: u8 = 0b1100_1111;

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

fn near(what: &str, ours: u64, recorded: u64, slack: u64) -> Result<(), String> {
    if ours.abs_diff(recorded) <= slack {
        return Ok(());
    }
    Err(format!("{what} is {ours} cycles, not {recorded} ± {slack}"))
}

impl Call {
    fn is_trapped(&self) -> bool {
        matches!(&*self.name, "SCANDS" | "SCAND" | "GETKEY")
    }

    fn is_free_to_differ(&self, address: u16) -> bool {
        match (address, &*self.name) {
            (0x0100..=0x01FF, _) => true,
            _ if self.is_trapped() => false,
            (0x00FC, "SEGOUT") | (0x17E9, "PACKT" | "RDBYT") => false,
            _ => matches!(address, 0x00FC..=0x00FE | 0x17E9..=0x17EB | 0x17F4),
        }
    }

    fn on_time(&self, what: &str, ours: u64, recorded: u64) -> Result<(), String> {
        let slack = if self.is_trapped() {
            0
        } else {
            (recorded / 100).max(12)
        };
        near(what, ours, recorded, slack)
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

        self.on_time("the call", kim.now().0 - origin, self.after.cycles)?;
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
        let flags = if self.is_trapped() {
            FLAGS_ALL
        } else {
            FLAGS_NZDI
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
            self.on_time("a digit's start", flash.start.0 - origin, start)?;
            self.on_time("a digit's lit time", (flash.end - flash.start).0, length)?;
        }
        Ok(())
    }

    fn check_teletype(&self, analyser: &Analyser, origin: u64) -> Result<(), String> {
        let Some(bit) = self.before.tty_bit else {
            return same("the text", &[][..], &self.after.tty.0);
        };
        let (starts, bytes): (Vec<_>, Vec<_>) = analyser.characters(bit).into_iter().unzip();
        same("the text", &bytes, &self.after.tty.0)?;
        for (start, &recorded) in starts.iter().zip(&self.after.tty_starts) {
            self.on_time("a start edge", start - origin, recorded)?;
        }
        // Within a character, edges are a whole number of bits apart.
        for pair in analyser.edges.windows(2) {
            if !starts.contains(&pair[1]) {
                let time = pair[1] - pair[0];
                let bits = (time + bit / 2) / bit;
                near("a run of bits", time, bits * bit, bits * (bit / 100).max(2))?;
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
