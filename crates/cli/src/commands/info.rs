//! `kim1 info`: what a file holds, what it needs, and what looks wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use kim1_formats::tape::Record;
use kim1_formats::{Image, Segment};

use crate::console;
use crate::program::{self, Named, Origin, Program};
use crate::ram::{self, Ram};

const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const ROM: RangeInclusive<u16> = 0x1800..=0x1FFF;

/// Places where loading works here, but can go wrong on a real board.
const HAZARDS: [(RangeInclusive<u16>, &str); 3] = [
    (
        0x00F6..=0x00FB,
        "where the monitor's L command works, so a paper tape of it fails on a real KIM-1",
    ),
    (
        0x01F8..=0x01FF,
        "the monitor's stack, which can crash a real KIM-1's loader",
    ),
    (
        0x17E7..=0x17F9,
        "where the monitor keeps its cassette and teletype settings",
    ),
];

pub(super) fn run(named: &Named) -> Result<()> {
    let program = Program::open_quietly(named)?;
    let image = &program.image;
    let mut text = String::new();
    let mut row = |label: &str, values: Vec<String>| {
        for (n, value) in values.iter().enumerate() {
            _ = writeln!(text, "{:<9}{value}", if n == 0 { label } else { "" });
        }
    };

    let (format, records, notices, mut warnings) = match &program.origin {
        Origin::File(file) => {
            let format = format!("{} ({})", file.format.description(), file.format);
            (
                format,
                &file.records[..],
                file.notices.clone(),
                file.warnings.clone(),
            )
        }
        Origin::Source(assembly) => {
            let warnings = assembly
                .warnings()
                .iter()
                .map(|warning| warning.message().into());
            (
                "assembly source".into(),
                &[][..],
                Vec::new(),
                warnings.collect(),
            )
        }
        Origin::Bundled(bundled) => (
            format!("the bundled {}", bundled.name),
            &[][..],
            Vec::new(),
            Vec::new(),
        ),
    };
    warnings.extend(suspicions(image));
    let guess = || program::guess_start(image).map(|start| format!("{start:04X} (a guess)"));
    let mut needed = Ram::needed_for(image, None);
    if let Some(bundled) = program.as_bundled() {
        needed = needed.at_least(bundled.memory.into());
    }

    row("File", vec![program.name.clone()]);
    row("Format", vec![format]);
    row(
        "Ranges",
        image
            .segments()
            .iter()
            .map(|range| format!("{range}  {} bytes", range.bytes().len()))
            .collect(),
    );
    row(
        "Start",
        image
            .start
            .map(|start| format!("{start:04X}"))
            .or_else(guess)
            .into_iter()
            .collect(),
    );
    row("Tape", records.iter().map(describe).collect());
    row(
        "RAM",
        vec![format!(
            "{needed}{}",
            if needed == Ram::Stock {
                " (a stock KIM-1)"
            } else {
                ""
            }
        )],
    );
    row("Calls", monitor_calls(image));
    row("Note", notices);
    row("Warning", warnings);
    console::print(&text)
}

fn describe(record: &Record) -> String {
    let mut text = format!(
        "ID {:02X}, {} bytes for {:04X}",
        record.id,
        record.bytes.len(),
        record.address
    );
    if let Some((time, speed)) = record.time.zip(record.speed) {
        _ = write!(
            text,
            ", at {}:{:02}, {speed} speed",
            time.as_secs() / 60,
            time.as_secs() % 60
        );
    }
    text
}

/// Every place that looks like a JSR or JMP, and where it leads. Data can look like one too.
fn jumps(image: &Image) -> impl Iterator<Item = (u8, u16)> {
    image
        .iter()
        .filter(|(_, byte)| matches!(*byte, JSR | JMP))
        .filter_map(|(address, opcode)| {
            let operand = |offset| image.get(address.checked_add(offset)?);
            Some((opcode, u16::from_le_bytes([operand(1)?, operand(2)?])))
        })
}

fn monitor_calls(image: &Image) -> Vec<String> {
    let targets: BTreeSet<u16> = jumps(image)
        .map(|(_, target)| target)
        .filter(|target| ROM.contains(target))
        .collect();
    let named = |target: u16| Some(format!("{} {target:04X}", kim1_asm::monitor_name(target)?));
    let names: Vec<String> = targets.into_iter().filter_map(named).collect();
    names.chunks(5).map(|line| line.join(", ")).collect()
}

fn suspicions(image: &Image) -> Vec<String> {
    let mut found = Vec::new();
    if let Some(home) = built_for(image) {
        found.push(format!(
            "its jumps suggest that it was built for {home:04X}; try --at {home:04X}"
        ));
    }
    for (place, why) in HAZARDS {
        if place.clone().any(|address| image.get(address).is_some()) {
            found.push(format!(
                "it loads into {:04X}-{:04X}, {why}",
                place.start(),
                place.end()
            ));
        }
    }
    if image.get(0x00F1).is_some_and(|status| status & 0x08 != 0) {
        found.push("it sets bit 3 of 00F1, so GO starts it in decimal mode".into());
    }
    let unloadable = ram::unloadable(image);
    if !unloadable.is_empty() {
        found.push(format!(
            "{} is where the board has ROM or ports, and can't be loaded",
            Segment::list(&unloadable.segments())
        ));
    }
    found
}

/// Another address for the image's lowest byte, if most of its jumps would then land inside it and
/// few do now.
fn built_for(image: &Image) -> Option<u16> {
    let low = *image.span()?.start();
    let targets: Vec<u16> = jumps(image)
        .map(|(_, target)| target)
        .filter(|target| !ROM.contains(target))
        .collect();
    let landing = |home: u16| {
        let inside = |target: &&u16| {
            image
                .get(target.wrapping_sub(home).wrapping_add(low))
                .is_some()
        };
        targets.iter().filter(inside).count()
    };
    let here = landing(low);
    // Programs are moved by whole pages, and the pages that the jumps name are the ones to try.
    let homes = targets.iter().map(|target| target & 0xFF00 | low & 0x00FF);
    let scores: BTreeMap<u16, usize> = homes
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(|home| (home, landing(home)))
        .collect();
    let (&home, &there) = scores
        .iter()
        .max_by_key(|&(&home, &score)| (score, home == 0x0200, home))?;
    // One stray match proves little, unless it points at the usual address.
    let enough = there >= 3 || home == 0x0200;
    (enough && there * 2 > targets.len() && here * 4 < there).then_some(home)
}
