//! Published programs, known by the CRC-32 of some stretches of their code.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use kim1_board::{Interrupt, Kim1};
use kim1_formats::Image;
use kim1_workbench::{Notice, Ram, Remedy, notation};
use serde::Deserialize;

use crate::load::card::{self, Card};

/// The bytes in a stretch that is summed.
const STRETCH: usize = 32;

/// Where several match, the earliest wins: a patched build comes before the plain one, and a module
/// before what it runs on.
static TABLE: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let rows: Vec<Row> = serde_json::from_str(include_str!("known-programs.json")).expect(SOUND);
    let known = |(rank, row)| Known::from_row(rank, row).expect(SOUND);
    rows.into_iter().enumerate().map(known).collect()
});

/// The program that has each sum, and the address of that stretch.
static SUMS: LazyLock<HashMap<u32, (&Known, u16)>> = LazyLock::new(|| {
    let sums =
        |known: &'static Known| (known.sums.iter()).map(move |&(at, sum)| (sum, (known, at)));
    TABLE.iter().flat_map(sums).collect()
});

const SOUND: &str = "the tests read every row of the table";

/// One build of a program.
#[derive(Default)]
pub(super) struct Known {
    /// Its place in the table.
    pub rank: usize,
    author: Option<String>,
    text: String,
    sums: Vec<(u16, u32)>,
    pub start: u16,
    /// What must be loaded, if it comes in parts.
    pub needs: Vec<RangeInclusive<u16>>,
    pub tty: bool,
    pub ram: Option<Ram>,
    pub k1008: Option<u16>,
    pub timer_to: Option<Interrupt>,
    pub pokes: Image,
    pub switches: bool,
    pub dac: bool,
    makes_sound: bool,
    /// The hardware that it needs and can't be given.
    lacks: Vec<String>,
}

/// A known program in an image.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub known: &'static Known,
    /// How far up the image must move for the program to be where it was built for.
    pub shift: i32,
}

/// Each known program in an image, the one that wins first.
pub(super) fn sightings(image: &Image) -> Vec<Sighting> {
    let (mut found, fresh) = (Vec::new(), crc32fast::Hasher::new());
    for segment in image.segments() {
        for (address, stretch) in segment.range().zip(segment.bytes().windows(STRETCH)) {
            let mut hasher = fresh.clone();
            hasher.update(stretch);
            if let Some(&(known, at)) = SUMS.get(&hasher.finalize()) {
                let shift = i32::from(at) - i32::from(address);
                found.push(Sighting { known, shift });
            }
        }
    }
    found.sort_by_key(|sighting| (sighting.known.rank, sighting.shift.abs()));
    found.dedup_by_key(|sighting| sighting.known.rank);
    found
}

/// The card of the known or bundled program that is in a machine's memory, in its right place.
pub(crate) fn card_in(machine: &Kim1) -> Option<Card> {
    let is_there = |&(at, sum): &(u16, u32)| {
        let stretch: [u8; STRETCH] = std::array::from_fn(|n| machine.peek(at + n as u16));
        crc32fast::hash(&stretch) == sum
    };
    let known = TABLE.iter().find(|known| known.sums.iter().any(is_there));
    (known.map(Known::card)).or_else(|| Card::of_bundled(|at| Some(machine.peek(at))))
}

impl Known {
    pub(super) fn card(&'static self) -> Card {
        Card {
            author: self.author.as_deref(),
            text: &self.text,
            bundled: None,
        }
    }

    /// The addresses of its parts at which an image has nothing.
    pub(super) fn missing_from(&self, image: &Image) -> Image {
        let mut missing = Image::default();
        for address in self.needs.iter().cloned().flatten() {
            if image.get(address).is_none() {
                _ = missing.insert(address, &[0]);
            }
        }
        missing
    }

    /// What to say of the hardware that it was written for.
    pub(super) fn hardware_notices(&'static self) -> impl Iterator<Item = Notice> {
        let title = self.card().title();
        let lacks = self
            .lack()
            .map(|lack| Notice::warning(format!("{title} {lack}")));
        let sound =
            || Notice::note(format!("{title} makes sound; to hear it, ")).then(Remedy::Listen);
        lacks.into_iter().chain(self.makes_sound.then(sound))
    }

    fn lack(&self) -> Option<String> {
        let lacks = self.lacks.join(", ");
        (!lacks.is_empty()).then(|| format!("needs hardware that is not emulated: {lacks}"))
    }

    fn from_row(rank: usize, row: Row) -> Option<Known> {
        let address = |text: &str| notation::address(text).ok();
        let range = |text: &String| {
            let (first, last) = text.split_once('-')?;
            Some(address(first)?..=address(last)?)
        };
        let sum = |Signature { at, crc32 }: &Signature| {
            address(at).zip(u32::from_str_radix(crc32, 16).ok())
        };
        let mut known = Known {
            rank,
            sums: row.signature.iter().map(sum).collect::<Option<_>>()?,
            start: address(&row.start)?,
            needs: row.needs.iter().map(range).collect::<Option<_>>()?,
            ..Known::default()
        };
        for thing in row.hardware {
            match thing.as_str() {
                "speaker" => known.makes_sound = true,
                "dac" => (known.dac, known.makes_sound) = (true, true),
                "switches" | "lamps" => known.switches = true,
                // It runs as well from RAM.
                "rom card" => {}
                _ => known.lacks.push(thing),
            }
        }
        let mut words = row.options.iter().map(|word| word.trim_start_matches('-'));
        while let Some(option) = words.next() {
            match option {
                "tty" => known.tty = true,
                "ram" => known.ram = Some(words.next()?.parse().ok()?),
                "k1008" => known.k1008 = Some(address(words.next()?)?),
                "timer-to" if words.next()? == "nmi" => known.timer_to = Some(Interrupt::Nmi),
                "timer-to" => known.timer_to = Some(Interrupt::Irq),
                "poke" => {
                    let (at, bytes) = words.next()?.split_once('=')?;
                    let bytes = notation::bytes(bytes).ok()?;
                    known.pokes.insert(address(at)?, &bytes).ok()?;
                }
                _ => return None,
            }
        }
        let credits = [
            row.author.as_ref().map(|name| format!("By {name}")),
            row.source,
        ];
        let credits = Vec::from_iter(credits.into_iter().flatten().map(|credit| credit + "."));
        let paragraphs = [
            Some(row.title),
            (!credits.is_empty()).then(|| credits.join(" ")),
            Some(row.how),
            known.lack().map(|lack| format!("It {lack}.")),
        ];
        known.text = card::lay_out(paragraphs.into_iter().flatten());
        known.author = row.author;
        Some(known)
    }
}

/// A row of the table. `docs/stored-formats.md` describes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    title: String,
    author: Option<String>,
    source: Option<String>,
    how: String,
    signature: Vec<Signature>,
    start: String,
    #[serde(default)]
    needs: Vec<String>,
    options: Vec<String>,
    #[serde(default)]
    hardware: Vec<String>,
}

#[derive(Deserialize)]
struct Signature {
    at: String,
    crc32: String,
}
