//! What kind of output a file is, if it is one.

use std::io::Read;
use std::path::Path;

use kim1_desk::Stream;
use kim1_formats::{Format, Loaded, ReadError, ReadOptions, WriteOptions};
use kim1_workbench::Speaker;

/// How the outputs that are not programs begin.
const SIGNATURES: [(&[u8], Contents); 6] = [
    (b"KIM1SNAP", Contents::Snapshot),
    (b"\x89PNG", Contents::Picture),
    (b"# Replay with: kim1 ", Contents::Script),
    (b" line  addr  bytes ", Contents::Listing),
    (b"al 00", Contents::Labels),
    (b"<!doctype html><!--KIM-1-->", Contents::Page),
];

/// The length of a PRG of all memory.
const LONGEST_BINARY: u64 = 0x1_0002;

/// The ID and address of each record on a tape.
type Records = Vec<(u8, u16)>;

#[derive(PartialEq, Eq)]
pub(super) enum Contents {
    Snapshot,
    Picture,
    Script,
    Listing,
    Labels,
    Page,
    Program(Format),
    /// Words, in a file that is named as a binary. Memory can hold those too.
    Text,
    Tape(Records),
    /// Audio as `--record-sound` writes it, which takes in what is sent to the recorder.
    Sound(Records),
    /// Anything else, including what is damaged or can't be read.
    Other,
}

impl Contents {
    pub(super) fn of(file: &mut dyn Stream, name: &Path) -> Contents {
        if let Some(contents) = Contents::signed(file) {
            return contents;
        }
        let mut options = ReadOptions::default();
        options.name = Some(name.into());
        match kim1_formats::read(&mut *file, &options, drop) {
            Ok(tape) if tape.format == Format::Wav && !tape.warnings.is_empty() => Contents::Other,
            Ok(tape) if tape.format == Format::Wav => {
                let records = tape.records.iter();
                let records = records.map(|record| (record.id, record.address)).collect();
                match is_sound(file) {
                    true => Contents::Sound(records),
                    false => Contents::Tape(records),
                }
            }
            Err(ReadError::NoData { .. }) if is_sound(file) => Contents::Sound(Vec::new()),
            Ok(dump) if dump.format == Format::Dump && !is_bare(&dump, file) => Contents::Other,
            Ok(Loaded { format, .. }) if !is_binary(format) => Contents::Program(format),
            // Any bytes at all make a binary, even too many to load at the usual address.
            _ => match Format::from_extension(name) {
                Ok(format) if is_binary(format) => Contents::binary(file, format),
                _ => Contents::Other,
            },
        }
    }

    /// The kind that a file's first bytes declare, if they do.
    pub(super) fn signed(file: &mut dyn Stream) -> Option<Contents> {
        let head = head(file, 32);
        let mut signatures = SIGNATURES.into_iter();
        signatures.find_map(|(signature, kind)| head.starts_with(signature).then_some(kind))
    }

    fn binary(file: &mut dyn Stream, format: Format) -> Contents {
        let bytes = head(file, LONGEST_BINARY + 1);
        let is_prose = |text: &str| {
            text.contains(char::is_alphabetic)
                && text.chars().all(|c| c.is_whitespace() || !c.is_control())
        };
        match bytes.len() as u64 {
            ..4 => Contents::Program(format),
            length if length > LONGEST_BINARY => Contents::Other,
            _ if str::from_utf8(&bytes).is_ok_and(is_prose) => Contents::Text,
            _ => Contents::Program(format),
        }
    }
}

fn is_binary(format: Format) -> bool {
    matches!(format, Format::Raw | Format::Prg | Format::Kimplement)
}

/// Whether a dump is just as we write one. Any other has somebody's notes or typing in it.
fn is_bare(dump: &Loaded, file: &mut dyn Stream) -> bool {
    [false, true].into_iter().any(|checksums| {
        let mut options = WriteOptions::default();
        options.checksums = checksums;
        let ours = kim1_formats::write(&dump.image, Format::Dump, &options);
        ours.is_ok_and(|ours| head(file, ours.len() as u64 + 1) == ours)
    })
}

/// Whether audio has the sample rate of `--record-sound`. Our tapes have another.
fn is_sound(file: &mut dyn Stream) -> bool {
    let is_ours = |spec: hound::WavSpec| (spec.sample_rate, spec.channels) == (Speaker::RATE, 1);
    file.rewind().is_ok() && hound::WavReader::new(file).is_ok_and(|wav| is_ours(wav.spec()))
}

/// The start of a file, as far as it can be read.
fn head(file: &mut dyn Stream, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    _ = (file.rewind()).and_then(|()| file.take(length).read_to_end(&mut bytes));
    bytes
}
