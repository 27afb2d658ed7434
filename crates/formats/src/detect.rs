//! Telling a file's format from its content. Audio has been ruled out by now.
//!
//! Any bytes at all are a raw binary, so that comes last. The other formats are recognised even
//! when damaged, to be refused by their own readers rather than loaded as nonsense.

use std::cell::LazyCell;
use std::path::Path;

use crate::tape::images;
use crate::text::clean::Text;
use crate::text::dump::Dump;
use crate::text::records;
use crate::wrong_files::no_program;
use crate::{Advice, Format, ReadError};

pub(crate) fn format(
    bytes: &[u8],
    text: &LazyCell<Text, impl FnOnce() -> Text>,
    name: Option<&Path>,
) -> Result<Format, ReadError> {
    let named = name.and_then(|name| Format::from_extension(name).ok());
    let named_binary = matches!(named, Some(Format::Raw | Format::Prg));
    if images::is_kim(bytes) {
        return Ok(Format::Kim);
    }
    if images::is_tap(bytes) {
        return Ok(Format::Tap);
    }
    if let Some(format) = records::recognise(&text.content, text.is_textual) {
        return Ok(format);
    }
    if text.is_textual && name.is_some_and(|name| is_source(name) || ends_in(name, &["inc"])) {
        // Its tables would pass for a dump.
        let refusal = format!("this is source code; {}", Advice::Assemble);
        return Err(ReadError::NoData(refusal));
    }
    if is_dump(text, named.is_some() && !named_binary) {
        return Ok(Format::Dump);
    }
    match named {
        Some(format) if named_binary => Ok(format),
        // Cut short, a tape image has nothing left to know it by but its first byte.
        Some(Format::Tap) if bytes.starts_with(b"*") => Ok(Format::Tap),
        Some(Format::Wav | Format::Kim) if !text.is_plain => Err(no_program(
            "the file lacks the header that its name promises",
        )),
        _ if text.is_plain || text.is_textual && named.is_some() => Err(no_program(
            "this is text, with no records or hex dump in it",
        )),
        _ => Ok(Format::Raw),
    }
}

/// Whether a file is named as the source of a whole program.
pub fn is_source(name: &Path) -> bool {
    ends_in(name, &["s", "asm", "a65", "xa", "src", "ca65"])
}

fn ends_in(name: &Path, extensions: &[&str]) -> bool {
    let found = name.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| found.eq_ignore_ascii_case(known))
}

fn is_dump(text: &Text, named_otherwise: bool) -> bool {
    let (content, evidence) = (&text.content, Dump::of(&text.content).evidence());
    if !text.is_textual {
        // Text with a burst of noise in it.
        return evidence >= 24 && 2 * evidence > content.len();
    }
    if evidence < 24 && 20 * evidence < content.len() {
        // A stray number or two in a long text.
        return false;
    }
    // A few bytes of code or a table can happen to spell hex, but hardly with spaces or lines.
    let is_laid_out = content.trim().contains([' ', '\t', ',']) || content.contains('\n');
    evidence >= 5 && is_laid_out || evidence > 0 && named_otherwise || evidence >= 48
}
