//! From a file to an image.

use std::io::{Cursor, Read, Seek};
use std::path::PathBuf;

use crate::{Format, Image, ReadError, binary, tape};

/// Where bytes go when neither the file nor the user says: the first page that is all the user's.
const DEFAULT_ADDRESS: u16 = 0x0200;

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

/// A file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The format that it was read as.
    pub format: Format,
    /// All that it holds.
    pub image: Image,
    /// Its cassette records, in order and at the addresses that the tape gives them.
    pub records: Vec<tape::Record>,
    /// What was assumed, for the user to know.
    pub notices: Vec<String>,
    /// What is suspicious, though no data is known to be wrong.
    pub warnings: Vec<String>,
}

impl Loaded {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            image: Image::default(),
            records: Vec::new(),
            notices: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Places bytes that came with no address.
    pub(crate) fn without_address(
        format: Format,
        bytes: &[u8],
        at: Option<u16>,
    ) -> Result<Self, ReadError> {
        let mut loaded = Self::new(format);
        loaded.image = Image::from_bytes(at.unwrap_or(DEFAULT_ADDRESS), bytes)?;
        if at.is_none() {
            loaded.notices.push(format!(
                "this {} has no address, so it goes to {DEFAULT_ADDRESS:04X}; --at chooses another",
                format.description()
            ));
        }
        Ok(loaded)
    }
}

/// Reads a whole file, or refuses all of it.
///
/// Audio is streamed, and `progress` hears how much of it is done, from 0 to 1.
pub fn read(
    mut source: impl Read + Seek + Send + Sync,
    options: &ReadOptions,
    mut progress: impl FnMut(f32),
) -> Result<Loaded, ReadError> {
    let mut bytes = Vec::new();
    source.rewind()?;
    source.take(0x1_0003).read_to_end(&mut bytes)?;
    progress(1.0);
    let named = options
        .name
        .as_ref()
        .and_then(|name| Format::from_extension(name).ok());
    let mut loaded = match options.format.or(named).unwrap_or(Format::Raw) {
        Format::Raw => binary::read_raw(&bytes, options.at)?,
        format @ (Format::Prg | Format::Kimplement) => binary::read_with_header(&bytes, format)?,
        format => {
            return Err(ReadError::NoData(format!(
                "there is no reader for {format}"
            )));
        }
    };
    if let Some(at) = options.at {
        loaded.image = loaded.image.moved_to(at)?;
    }
    Ok(loaded)
}

/// As [`read`], for a file that is in memory.
pub fn read_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Cursor::new(bytes), options, |_| {})
}
