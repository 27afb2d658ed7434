//! What a stock machine lacks, as tagged parts after the rest of its state.
//!
//! A part is written only if the machine has it, so one with none is still a snapshot of format 1.
//! To add a part, give it a row at the end of [`PARTS`], and one in `docs/stored-formats.md`.

use super::field::{Field, put_list, take_list};
use super::{MOST_BLOCKS, Unreadable};
use crate::user_port::Pins;
use crate::{Charset, Kim1};

struct Part {
    tag: &'static [u8; 4],
    /// Its contents, if the machine has it.
    put: fn(&Kim1) -> Option<Vec<u8>>,
    /// Gives the part to a machine. The caller encodes the machine again and compares, so this need
    /// not notice bytes left over.
    take: fn(&mut Kim1, &mut &[u8]) -> Option<()>,
}

/// In the order in which they are written.
const PARTS: [Part; 6] = [
    Part {
        tag: b"CARD",
        put: |kim| {
            let cards = kim.rom_cards();
            (!cards.is_empty()).then(|| encoded(|out| put_list(cards.iter(), out)))
        },
        take: |kim, input| {
            let cards: Vec<(u16, Vec<u8>)> = take_list(input, MOST_BLOCKS)?;
            let size: usize = cards.iter().map(|(_, bytes)| bytes.len()).sum();
            let bytes =
                (cards.into_iter()).flat_map(|(first, bytes)| (first..=u16::MAX).zip(bytes));
            (size <= 0x1_0000).then(|| kim.fit_rom_card(bytes))
        },
    },
    Part {
        tag: b"PINS",
        put: |kim| {
            let port = &kim.board.user_port;
            let held = (port.held_low.bits, port.held_high.bits);
            (held != (0, 0)).then(|| encoded(|out| held.put(out)))
        },
        take: |kim, input| {
            let (low, high): (u16, u16) = Field::take(input)?;
            let held = [low, high & !low].map(|bits| Pins::of(bits.to_le_bytes()));
            kim.plug_in(|port| [port.held_low, port.held_high] = held);
            Some(())
        },
    },
    Part {
        tag: b"LAMP",
        put: |kim| kim.has_switches().then(Vec::new),
        take: |kim, _| {
            kim.fit_lamps();
            Some(())
        },
    },
    Part {
        tag: b"DAC8",
        put: |kim| kim.has_dac().then(Vec::new),
        take: |kim, _| {
            kim.fit_dac();
            Some(())
        },
    },
    Part {
        tag: b"C437",
        put: |kim| (kim.teletype().charset() == Charset::Cp437).then(Vec::new),
        take: |kim, _| {
            kim.teletype_mut().set_charset(Charset::Cp437);
            Some(())
        },
    },
    Part {
        tag: b"UNPC",
        put: |kim| kim.teletype().is_unpaced().then(Vec::new),
        take: |kim, _| {
            kim.teletype_mut().set_unpaced(true);
            Some(())
        },
    },
];

fn encoded(put: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes);
    bytes
}

impl Kim1 {
    /// Whether its [bytes](Self::to_bytes) end in a trailer, which the first release can't read.
    #[doc(hidden)]
    pub fn has_trailer(&self) -> bool {
        PARTS.iter().any(|part| (part.put)(self).is_some())
    }

    pub(super) fn trailer(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for part in &PARTS {
            if let Some(contents) = (part.put)(self) {
                out.extend(part.tag);
                contents.put(&mut out);
            }
        }
        out
    }

    pub(super) fn take_trailer(&mut self, mut input: &[u8]) -> Result<(), Unreadable> {
        let mut still_to_come = PARTS.iter();
        while !input.is_empty() {
            let tagged = <(u32, Vec<u8>)>::take(&mut input);
            let (tag, contents) = tagged.ok_or(Unreadable::Impossible)?;
            let has_tag = |part: &Part| *part.tag == tag.to_le_bytes();
            if !PARTS.iter().any(has_tag) {
                return Err(Unreadable::UnknownPart);
            }
            let part = still_to_come.find(|part| has_tag(part));
            (part.and_then(|part| (part.take)(self, &mut &contents[..])))
                .ok_or(Unreadable::Impossible)?;
        }
        Ok(())
    }
}
