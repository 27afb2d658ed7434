//! Our teletype monitor against whole sessions with the original, from `tty-dialogues.json`.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Kim1, Pace};
use serde::Deserialize;

use super::notation::{Hex, Patches, same};
use super::recordings;
use super::wires::Analyser;

/// The typist waits until the line has been still for this many bit times.
const PAUSE_BITS: u64 = 25;

#[derive(Deserialize)]
struct File {
    dialogues: Vec<Dialogue>,
}

#[derive(Deserialize)]
struct Dialogue {
    name: String,
    baud: NonZeroU32,
    ram: Patches,
    input: Hex,
    /// What the monitor sent.
    output: Hex,
    /// The same, with the echo of the input.
    terminal: Hex,
    point: Hex,
    changed: Patches,
}

impl Dialogue {
    fn check(&self) -> Result<(), String> {
        let mut kim = Kim1::new(kim1_roms::MONITOR);
        for &(address, byte) in &self.ram.0 {
            kim.poke(address, byte);
        }
        let mut expected = kim.clone();
        for &(address, byte) in &self.changed.0 {
            expected.poke(address, byte);
        }

        kim.set_jumper(true);
        kim.teletype_mut().set_baud(self.baud);
        kim.reset();
        let bit = 1_000_000 / u64::from(self.baud.get());
        let give_up = Cycles((self.terminal.0.len() as u64 + 10) * 4 * PAUSE_BITS * bit);
        let mut analyser = Analyser::default();
        let mut due = 1000;
        for &byte in &self.input.0 {
            kim.teletype_mut().send(byte, Pace::At(Cycles(due)));
            due += (10 + PAUSE_BITS) * bit;
            while kim.now().0 < due {
                _ = kim.run_probed(Cycles(due), &mut analyser);
                let last_edge = analyser.edges.last().copied().unwrap_or_default();
                due = due.max(last_edge + PAUSE_BITS * bit);
                if kim.now() > give_up {
                    return Err("the monitor never stops printing".into());
                }
            }
        }

        let text = |bytes: &[u8]| bytes.escape_ascii().to_string();
        let sent = Vec::from_iter(analyser.characters(bit).iter().map(|&(_, byte)| byte));
        same("the output", text(&sent), text(&self.output.0))?;
        let printed = kim.teletype_mut().take_printed();
        same("the paper", text(&printed), text(&self.terminal.0))?;
        let point = u16::from_le_bytes([kim.peek(0x00FA), kim.peek(0x00FB)]);
        same("POINT", point, self.point.word())?;
        (0..=0x00EE).chain(0x0200..0x0400).try_for_each(|address| {
            let name = format!("{address:04X}");
            same(&name, kim.peek(address), expected.peek(address))
        })
    }
}

#[test]
fn every_dialogue_matches_byte_for_byte() {
    let file: File = serde_json::from_slice(&recordings::bytes("tty-dialogues.json")).unwrap();
    recordings::check_all(&file.dialogues, |dialogue| {
        dialogue
            .check()
            .map_err(|complaint| format!("{}: {complaint}", dialogue.name))
    });
}
