//! Puts what went wrong into a sentence: what happened, where, and how to mend it.

use std::collections::HashSet;
use std::time::Duration;

use kim1_board::{Cycles, Symptom, Tape};
use kim1_formats::tape::{Record, records_in};
use kim1_formats::{Place, ReadError};

use crate::Workbench;
use crate::addresses::ROM;
use crate::inspector::{Finding, Inspector};
use crate::notation::spaced;

/// IDs that take the next record, whatever its own.
pub(crate) const ANY_ID: [u8; 2] = [0x00, 0xFF];

/// What has been said already.
#[derive(Debug, Default)]
pub(crate) struct Diagnoses(HashSet<String>);

impl Workbench {
    /// Turns the symptoms of the last run into notices.
    pub(crate) fn diagnose(&mut self) {
        for symptom in self.kim.observers().take_symptoms() {
            // A mounted tape says for itself when it has nothing to offer.
            let is_covered = match symptom {
                Symptom::Hunting { .. } => self.is_tape_busy(),
                Symptom::NoTape => self.deck.is_mounted(),
                _ => false,
            };
            if let Some(sentence) = explain(&symptom).filter(|_| !is_covered) {
                self.say_once(sentence);
            }
        }
        let findings = self.inspector.as_mut().map(Inspector::take_findings);
        for finding in findings.into_iter().flatten() {
            self.say_once(explain_finding(finding));
        }
    }

    fn say_once(&mut self, sentence: String) {
        if self.diagnoses.0.insert(sentence.clone()) {
            self.notices.push(sentence);
        }
    }
}

fn explain(symptom: &Symptom) -> Option<String> {
    Some(match *symptom {
        Symptom::UnsetVector {
            vector, at, is_brk, ..
        } => {
            let cause = match (is_brk, vector) {
                (true, _) => "the BRK",
                (false, 0x17FA) => "an NMI (ST or single step)",
                (false, _) => "an IRQ",
            };
            format!(
                "{cause} at {at:04X} went through {vector:04X}, which was never set: press RS and store 00 1C at {vector:04X}"
            )
        }
        Symptom::InheritedDecimal { start, at, .. } => {
            let mend = "store 00 at 00F1";
            let what = format!("GO at {start:04X} set decimal mode from 00F1");
            if ROM.contains(&start) {
                format!("{what}, in which the monitor's routines go wrong: press RS and {mend}")
            } else {
                format!(
                    "{what}, so the arithmetic at {at:04X} was done in BCD: {mend}, or begin with CLD"
                )
            }
        }
        Symptom::LostStore { address, at, .. } => {
            format!(
                "{} stored to {address:04X}, where there is no RAM, so the byte is lost: add --ram {}", culprit(at),
                ram_for(address)
            )
        }
        Symptom::RanIntoNothing { address, from, .. } => format!(
            "the program ran into {address:04X}, where there is no memory, {}: press RS and check that address, or add --ram {}",
            came_from(from),
            ram_for(address)
        ),
        Symptom::Jam {
            opcode, at, from, ..
        } => format!(
            "opcode {opcode:02X} at {at:04X} has halted the processor, {}: press RS, and check that this is code, loaded at the right address",
            came_from(from)
        ),
        Symptom::NoTeletype { at, .. } => {
            format!(
                "the call at {at:04X} reads the teletype, but its jumper is open, so it gets garbage: add --tty"
            )
        }
        Symptom::NotRecording => "DUMPT at 1800 is writing a tape, but nothing is recording: add --tape FILE, or start the recorder, and save again".into(),
        Symptom::NoTape => "LOADT at 1873 has heard nothing for 10 s: play a tape or add --tape FILE, or press RS to give up".into(),
        Symptom::Hunting { id, ref tape, .. } => wrong_id(id, tape)?,
        Symptom::LoadFailed {
            sum,
            ref tape,
            position,
            ..
        } => {
            let cause = damage_near(tape, position).unwrap_or(format!(
                "the bytes that it read add up to {sum:04X}, which is not the tape's checksum"
            ));
            format!("LOADT at 1873 shows FFFF because {cause}: try another copy of the tape")
        }
        _ => return None,
    })
}

fn explain_finding(finding: Finding) -> String {
    match finding {
        Finding::ReadUnwritten { address, at } => format!(
            "{} read {address:04X}, which was never written, and is noise on a real KIM-1: store a value there first",
            culprit(at)
        ),
        Finding::RanUnwritten { address, at } => format!(
            "the program ran into {address:04X}, where nothing was loaded or stored, {}: check that address, or end the code with a JMP or BRK",
            came_from(at)
        ),
        Finding::StackOverrun { address, at } => format!(
            "{} pushed onto {address:04X}, so the stack has grown into the program: look for a JSR with no RTS, or move what is there",
            culprit(at)
        ),
    }
}

fn culprit(at: u16) -> String {
    if ROM.contains(&at) {
        "the monitor".into()
    } else {
        format!("the instruction at {at:04X}")
    }
}

fn came_from(from: u16) -> String {
    if ROM.contains(&from) {
        "straight from GO or the monitor".into()
    } else {
        format!("coming from {from:04X}")
    }
}

fn ram_for(address: u16) -> &'static str {
    match address {
        ..0x1400 => "5k",
        0x1400..0x2000 => "0400-16FF",
        0x2000.. => "64k",
    }
}

fn contents(tape: &Tape) -> Vec<Result<Record, ReadError>> {
    records_in(&tape.half_periods().collect::<Vec<_>>())
}

fn wrong_id(wanted: u8, tape: &Tape) -> Option<String> {
    if ANY_ID.contains(&wanted) {
        return None;
    }
    // A damaged record may be the one wanted, and then the loader will say so.
    let records: Vec<Record> = contents(tape).into_iter().collect::<Result<_, _>>().ok()?;
    let ids: Vec<u8> = records.iter().map(|record| record.id).collect();
    let first = *ids.first().filter(|_| !ids.contains(&wanted))?;
    Some(format!(
        "LOADT wants ID {wanted:02X}, but {}, so it will hunt for ever: press RS and store {first:02X} at 17F9, or 00 for any",
        list_ids(ids)
    ))
}

/// Such as `the tape has only 01 02`.
pub(crate) fn list_ids(mut ids: Vec<u8>) -> String {
    ids.sort_unstable();
    ids.dedup();
    if ids.is_empty() {
        "the tape has no whole record".into()
    } else {
        format!("the tape has only {}", spaced(ids))
    }
}

fn damage_near(tape: &Tape, position: Cycles) -> Option<String> {
    let damage = contents(tape)
        .into_iter()
        .filter_map(|record| match record {
            Err(ReadError::Damaged {
                place: Place::Time(time),
                cause,
                ..
            }) => Some((time.abs_diff(Duration::from_micros(position.0)), cause)),
            _ => None,
        });
    damage.min().map(|(_, cause)| cause)
}
