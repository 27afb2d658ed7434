//! Which files a list shows: those that could serve for what it is choosing.

use std::path::Path;

use kim1_formats::{Format, ReadError, ReadOptions, is_source};

use crate::controls::Errand;
use crate::files::{Files, Stat};
use crate::rom::CHIP;

/// Any bytes at all are a raw binary, so these can be told only by their names.
const STRANGERS: &str = "a bak bmp class dbg dll doc dylib exe gif ico jpeg jpg lbl lnk lock map \
    o obj otf pyc so sym svg tmp ttf webp woff";
const LONG_TEXTS: &str = "asm bas hex pap ptp s txt";
const AUDIO: &str = "wav mp3 flac";

/// A binary has no more than all of memory and a header, and is read to see what it is.
const LARGEST_BINARY: u64 = 0x1_0002;
/// So that a large folder is listed at once, no more than this of it is read.
const MOST_BYTES: u64 = 1 << 20;
const MOST_FILES: u64 = 200;

/// Judges the files of one folder.
pub(super) struct Judge {
    errand: Errand,
    bytes_left: u64,
}

impl Judge {
    pub(super) fn new(errand: Errand) -> Judge {
        let bytes_left = MOST_BYTES;
        Judge { errand, bytes_left }
    }

    /// A damaged program counts as one, so that choosing it says what is wrong.
    pub(super) fn could_serve(&mut self, path: &Path, stat: Stat, files: &dyn Files) -> bool {
        let is_audio = ends_in(path, AUDIO);
        match self.errand {
            // One click on a file's name must not replace it.
            Errand::Save => false,
            Errand::Rom => [CHIP, 2 * CHIP].contains(&(stat.length as usize)),
            _ if stat.length == 0 || ends_in(path, STRANGERS) => false,
            Errand::Send if is_audio => false,
            Errand::Send => match self.read(path, stat, files) {
                Some(bytes) => kim1_formats::plain_text(&bytes).is_some(),
                None => stat.length <= LARGEST_BINARY || ends_in(path, LONG_TEXTS),
            },
            Errand::RomCard if is_source(path) => true,
            _ if is_source(path) || ends_in(path, "snap") => self.errand == Errand::Open,
            _ if is_audio => true,
            Errand::Open | Errand::Tape | Errand::RomCard => match self.read(path, stat, files) {
                Some(bytes) if kim1_workbench::Snapshot::is_one(&bytes) => {
                    self.errand == Errand::Open
                }
                Some(bytes) => holds_program(path, &bytes),
                None => Format::from_extension(path).is_ok() || stat.length <= LARGEST_BINARY,
            },
        }
    }

    fn read(&mut self, path: &Path, stat: Stat, files: &dyn Files) -> Option<Vec<u8>> {
        let cost = Some(stat.length).filter(|&length| length <= LARGEST_BINARY)?;
        self.bytes_left = (self.bytes_left).checked_sub(cost.max(MOST_BYTES / MOST_FILES))?;
        files.read(path, 1).ok()
    }
}

fn holds_program(path: &Path, bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    options.name = Some(path.into());
    !matches!(
        kim1_formats::read_bytes(bytes, &options),
        Err(ReadError::NoData(_))
    )
}

fn ends_in(path: &Path, extensions: &str) -> bool {
    let found = path.extension().unwrap_or_default();
    (extensions.split(' ')).any(|known| found.eq_ignore_ascii_case(known))
}
