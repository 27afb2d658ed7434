//! Files that people try to load by mistake, and what they should do instead.

use crate::{Advice, Format, ReadError};

const ARCHIVES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a ZIP archive or an office document"),
    (b"\x1F\x8B\x08", "a gzip archive"),
    (b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"),
    (b"Rar!\x1A\x07", "a RAR archive"),
    (b"\xFD7zXZ\0", "an xz archive"),
    (b"BZh91AY&SY", "a bzip2 archive"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive"),
];

const OTHERS: [(&[u8], &str); 4] = [
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\x7FELF", "a program for another computer"),
    (b"C64-TAPE-RAW", "a Commodore tape"),
];

const GIT_LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";
const DOWNLOAD: &str = "download the raw file instead";
const UNPACK: &str = "unpack it, and open what is inside";

/// Refuses a file that begins as no program does.
pub(crate) fn check_signature(head: &[u8]) -> Result<(), ReadError> {
    let begins = |(magic, _): &&(&[u8], &str)| head.starts_with(magic);
    if let Some((_, what)) = ARCHIVES.iter().find(begins) {
        Err(refusal(what, UNPACK))
    } else if let Some((_, what)) = OTHERS.iter().find(begins) {
        Err(no_program(&format!("this is {what}")))
    } else if head.starts_with(GIT_LFS_POINTER) {
        Err(refusal("a Git LFS pointer to a file", DOWNLOAD))
    } else if head.starts_with(b"ca65 V") {
        let what = "a listing by ca65, which leaves out some of the bytes";
        Err(refusal(what, "open the source or the linked program"))
    } else {
        Ok(())
    }
}

/// A file that may have a program's text inside it, but is no binary.
#[derive(Clone, Copy)]
pub(crate) enum Wrapper {
    WebPage,
    Tar,
}

impl Wrapper {
    pub(crate) fn of(bytes: &[u8], text: &str) -> Option<Self> {
        const TAR_MAGIC_AT: usize = 257;
        let opening: String = text.trim_start().chars().take(1024).collect();
        let opening = opening.to_ascii_lowercase();
        let has_tag = |tag| opening.contains(tag);
        if opening.starts_with('<') && ["<!doctype html", "<html"].into_iter().any(has_tag) {
            return Some(Self::WebPage);
        }
        let magic = bytes.get(TAR_MAGIC_AT..)?;
        (magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0")).then_some(Self::Tar)
    }

    /// Whether what passes for this format in it may be a program. Records have checksums, but any
    /// page has stray numbers, so a dump must be laid out as one.
    pub(crate) fn may_hold(self, format: Format, text: &str) -> bool {
        match (self, format) {
            (_, Format::Ptp | Format::Ihex | Format::Srec) | (Self::Tar, Format::Dump) => true,
            (Self::WebPage, Format::Dump) => text.contains("<pre") || text.contains("<PRE"),
            _ => false,
        }
    }

    pub(crate) fn refusal(self) -> ReadError {
        let (what, remedy) = self.description();
        refusal(what, remedy)
    }

    /// Adds the likelier cause to a reader's complaint.
    pub(crate) fn explain(self, error: ReadError) -> ReadError {
        let ReadError::Damaged { place, cause } = error else {
            return self.refusal();
        };
        let (what, remedy) = self.description();
        place.damaged(format!("{cause}; this is {what}, so {remedy}"))
    }

    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::WebPage => ("a web page", DOWNLOAD),
            Self::Tar => ("a tar archive", UNPACK),
        }
    }
}

fn refusal(what: &str, remedy: &str) -> ReadError {
    ReadError::NoData(format!("this is {what}; {remedy}"))
}

pub(crate) fn no_program(what: &str) -> ReadError {
    ReadError::NoData(format!(
        "{what}; to load its bytes as they are, {}; if it is assembly source, name it .s",
        Advice::ReadAs(Format::Raw)
    ))
}
