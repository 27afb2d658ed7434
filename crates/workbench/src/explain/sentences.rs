//! Puts what went wrong into a sentence: what happened, where, and how to mend it.

use kim1_board::monitor::{NMIV, ROM};
use kim1_board::{Interrupt, Symptom};

use super::tapes::{load_failure, wrong_id};
use crate::debug::{Imbalance, Symbols, imbalance};
use crate::diagnose::Finding;
use crate::history::Timeline;
use crate::notice::{Notice, Remedy};
use crate::ram::Ram;

/// What a finding is explained from.
pub(super) struct Scene<'a> {
    pub timeline: &'a Timeline,
    pub symbols: &'a Symbols,
    /// The ROM's entry points, if it has only those.
    pub entries: &'a [(u16, &'a str)],
}

/// A notice that begins with formatted text.
macro_rules! note {
    ($($format:tt)*) => { Notice::note(format!($($format)*)) };
}

pub(super) fn explain(finding: &Finding, scene: &Scene) -> Option<Notice> {
    Some(match *finding {
        Finding::Board(ref symptom) => return explain_symptom(symptom, scene),
        Finding::ReadUnwritten { address, at } => note!(
            "{} read {address:04X}, which was never written, and is noise on a real KIM-1: \
             store a value there first",
            culprit(at)
        ),
        Finding::RanUnwritten { address, at } => note!(
            "the program ran into {address:04X}, where nothing was loaded or stored, {}: \
             check that address, or end the code with a JMP or BRK",
            came_from(at)
        ),
        Finding::StackOverrun { address, at } => note!(
            "{} pushed onto {address:04X}, so the stack has grown into the program: \
             look for a JSR with no RTS, or move what is there",
            culprit(at)
        ),
    })
}

fn explain_symptom(symptom: &Symptom, scene: &Scene) -> Option<Notice> {
    Some(match *symptom {
        Symptom::UnsetVector {
            vector, at, is_brk, ..
        } => {
            let cause = match (is_brk, vector) {
                (true, _) => "the BRK",
                (false, NMIV) => "an NMI (ST or single step)",
                (false, _) => "an IRQ",
            };
            note!(
                "{cause} at {at:04X} went through {vector:04X}, which was never set: \
                 press RS and store 00 1C at {vector:04X}"
            )
        }
        Symptom::InheritedDecimal { start, .. } if ROM.contains(&start) => note!(
            "GO at {start:04X} set decimal mode from 00F1, in which the monitor's routines \
             go wrong: press RS and store 00 at 00F1"
        ),
        Symptom::InheritedDecimal { start, at, .. } => note!(
            "GO at {start:04X} set decimal mode from 00F1, so the arithmetic at {at:04X} \
             was done in BCD: store 00 at 00F1, or begin with CLD"
        ),
        Symptom::LostStore { address, at, .. } => note!(
            "{} stored to {address:04X}, where there is no RAM, so the byte is lost: ",
            culprit(at)
        )
        .then(ram_for(address)),
        Symptom::RanIntoNothing { address, from, .. } => note!(
            "the program ran into {address:04X}, where there is no memory, {}: \
             press RS and check that address, or ",
            came_from(from)
        )
        .then(ram_for(address)),
        Symptom::Jam {
            opcode, at, from, ..
        } => note!(
            "opcode {opcode:02X} at {at:04X} has halted the processor, {}: \
             press RS, and check that this is code, loaded at the right address",
            came_from(from)
        ),
        Symptom::NoTeletype { at, .. } => note!(
            "the call at {at:04X} reads the teletype, but its jumper is open, "
        )
        .then("so it gets garbage: ")
        .then(Remedy::ConnectTeletype),
        Symptom::NotRecording => {
            note!("DUMPT at 1800 is writing a tape, but nothing is recording: ")
                .then(Remedy::MountTape)
                .then(", or start the recorder, and save again")
        }
        Symptom::NoTape => note!("LOADT at 1873 has heard nothing for 10 s: play a tape or ")
            .then(Remedy::MountTape)
            .then(", or press RS to give up"),
        Symptom::Hunting { id, ref tape, .. } => wrong_id(id, tape)?,
        Symptom::LoadFailed {
            sum,
            ref tape,
            position,
            ..
        } => load_failure(tape, position, sum),
        Symptom::NoPrinter { at } => note!(
            "the call at {at:04X} prints on the teletype, but its jumper is open, so nothing is seen: "
        )
        .then(Remedy::ConnectTeletype),
        Symptom::KeypadIgnored => {
            note!("the monitor ignores the keypad while the teletype's jumper is closed: ")
                .then("type on the teletype, or ")
                .then(Remedy::OpenJumper)
        }
        Symptom::StoreThroughMirror { address, cell, at } => note!(
            "{} stored to {address:04X}, which without RAM of its own is a mirror of {cell:04X}, \
             so the program has overwritten itself: ",
            culprit(at)
        )
        .then(ram_for(address)),
        Symptom::SegmentsToInput { at } => note!(
            "{} wrote segments to 1740, but that port is still an input, so they don't show: \
             store 7F at 1741 first, and again after each call of SCANDS",
            culprit(at)
        ),
        Symptom::TimerUnwired { line } => {
            let name = if line == Interrupt::Irq { "IRQ" } else { "NMI" };
            note!("the timer has run out, and the program has a handler for {name}, ")
                .then("but a KIM-1 has no wire between the two: ")
                .then(Remedy::WireTimer(line))
        }
        Symptom::OddReturn { at, to, time } => {
            let (by, done, wanted, fault) = match imbalance(scene.timeline, at, time)? {
                Imbalance::Push { at } => (at, "push", "pull", "was never pulled"),
                Imbalance::Pull { at } => (at, "pull", "push", "had no push"),
            };
            let source = scene.symbols.whereabouts(by).map(|it| format!(", {it},"));
            let mut notice = note!(
                "the RTS at {at:04X} went to {to:04X}, and not back to its JSR, because the \
                 {done} at {by:04X}{} {fault}: remove that, or add its {wanted}",
                source.unwrap_or_default()
            );
            (notice.is_crash, notice.culprit) = (true, Some(by));
            notice
        }
        Symptom::EnteredRom { entry, at } => {
            let before = scene.entries.iter().rfind(|(known, _)| *known <= entry);
            let (known, name) = before.filter(|(known, _)| *known != entry)?;
            note!(
                "{} went to {entry:04X}, after {name} at {known:04X}, which is no documented entry, \
                 so kim1's own monitor has other code there than the original: ",
                culprit(at)
            )
            .then(Remedy::UseOriginalRom)
        }
        _ => return None,
    })
}

fn culprit(at: u16) -> String {
    match ROM.contains(&at) {
        true => "the monitor".into(),
        false => format!("the instruction at {at:04X}"),
    }
}

fn came_from(from: u16) -> String {
    match ROM.contains(&from) {
        true => "straight from GO or the monitor".into(),
        false => format!("coming from {from:04X}"),
    }
}

fn ram_for(address: u16) -> Remedy {
    Remedy::AddRam(match address {
        ..0x1400 => Ram::FiveK,
        0x1400..0x2000 => Ram::Ranges(vec![0x0400..=0x16FF]),
        0x2000.. => Ram::SixtyFourK,
    })
}
