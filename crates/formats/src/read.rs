//! From a file to an image.

use std::cell::LazyCell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;

use crate::limits::{BINARY_BYTES, FILE_BYTES};
use crate::tape::{self, images};
use crate::text::clean::Text;
use crate::text::dump::Dump;
use crate::text::{ihex, ptp, srec};
use crate::wrong_files::{self, Wrapper};
use crate::{Format, Loaded, ReadError, audio, binary, detect, read_at};

/// Enough of a file to recognise audio by.
const HEAD_BYTES: u64 = 8192;

/// What the user said about a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format. Without one it is told from the content.
    pub format: Option<Format>,
    /// Where the lowest byte goes, whether or not the file has addresses of its own.
    pub at: Option<u16>,
    /// The file's name. Only its extension counts, and only where the content leaves doubt.
    pub name: Option<PathBuf>,
    /// Take only the cassette records that have this ID.
    pub tape_id: Option<u8>,
}

/// Reads a whole file, or refuses all of it.
///
/// Audio is streamed, and `progress` hears how much of it is done, from 0 to 1.
pub fn read(
    mut source: impl Read + Seek + Send + Sync,
    options: &ReadOptions,
    progress: impl FnMut(f32),
) -> Result<Loaded, ReadError> {
    let mut loaded = if is_recording(&mut source, options)? {
        tape::decode::read(source, options.tape_id, progress)?
    } else {
        parse(&contents(source, options.format)?, options)?
    };
    if loaded.image.is_empty() {
        let format = loaded.format.description();
        return Err(ReadError::NoData(format!(
            "read as {format}, the file holds no data"
        )));
    }
    if let Some(at) = options.at {
        loaded.image = loaded.image.moved_to(at)?;
    }
    Ok(loaded)
}

/// As [`read`], for a file that is in memory.
pub fn read_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Cursor::new(bytes), options, |_| {})
}

pub(crate) fn is_recording(
    source: &mut (impl Read + Seek),
    options: &ReadOptions,
) -> io::Result<bool> {
    if let Some(format) = options.format {
        return Ok(format == Format::Wav);
    }
    Ok(audio::is_audio(&read_at(source, 0, HEAD_BYTES)?))
}

/// Whether an archive or the like could get past the reader of this format, or the search for one.
fn is_unguarded(format: Option<Format>) -> bool {
    matches!(format, None | Some(Format::Prg | Format::Kimplement))
}

/// All of a file that isn't audio, unless its signature or size alone rules it out.
fn contents(mut source: impl Read + Seek, format: Option<Format>) -> Result<Vec<u8>, ReadError> {
    if is_unguarded(format) {
        wrong_files::check_signature(&read_at(&mut source, 0, HEAD_BYTES)?)?;
    }
    let size = source.seek(SeekFrom::End(0))?;
    match format {
        Some(Format::Raw | Format::Prg | Format::Kimplement) => BINARY_BYTES.check_input(size)?,
        _ => FILE_BYTES.check_input(size)?,
    }
    let bytes = read_at(&mut source, 0, size)?;
    if bytes.is_empty() {
        return Err(ReadError::NoData("the file is empty".into()));
    }
    Ok(bytes)
}

fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    let text = LazyCell::new(|| Text::of(bytes));
    let format = match options.format {
        Some(format) => Ok(format),
        None => detect::format(bytes, &text, options.name.as_deref()),
    };
    let wrapper = is_unguarded(options.format).then(|| Wrapper::of(bytes, &text.content));
    match (wrapper.flatten(), format) {
        (None, format) => parse_as(format?, bytes, &text, options),
        (Some(wrapper), Ok(format)) if wrapper.may_hold(format, &text.content) => {
            parse_as(format, bytes, &text, options).map_err(|error| wrapper.explain(error))
        }
        (Some(wrapper), _) => Err(wrapper.refusal()),
    }
}

fn parse_as(
    format: Format,
    bytes: &[u8],
    text: &LazyCell<Text, impl FnOnce() -> Text>,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let mut loaded = match format {
        Format::Raw => return binary::read_raw(bytes, options.at),
        Format::Prg | Format::Kimplement => return binary::read_with_header(bytes, format),
        Format::Kim => return images::read_kim(bytes, options.tape_id),
        Format::Tap => return images::read_tap(bytes, options.tape_id),
        Format::Wav => return Err(ReadError::Audio("it begins as no sound file does".into())),
        Format::Ptp => ptp::read(text)?,
        Format::Ihex => ihex::read(text)?,
        Format::Srec => srec::read(text)?,
        Format::Dump => Dump::of(&text.content).read(options.at)?,
    };
    if text.junk_bytes > 0 {
        let count = text.junk_bytes;
        loaded.notices.push(format!(
            "{count} bytes after the end-of-file mark (Ctrl-Z) were left out"
        ));
    }
    Ok(loaded)
}
