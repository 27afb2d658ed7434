//! From an image to a file.

use crate::tape::{self, Speed};
use crate::{Format, Image, Segment, WriteError, audio, binary, image, text};

/// Choices for the cassette formats. The others have none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The ID of the first record. Without one it is the image's own, or else 01.
    pub tape_id: Option<u8>,
    /// The speed of audio.
    pub speed: Speed,
}

/// Makes the whole of a file that holds `image`.
pub fn write(image: &Image, format: Format, options: &WriteOptions) -> Result<Vec<u8>, WriteError> {
    if image.is_empty() {
        return Err(WriteError::Empty);
    }
    let id = tape::first_id(image, options.tape_id);
    let segments = image.segments();
    let only_segment = || -> Result<&Segment, WriteError> {
        match &segments[..] {
            [segment] => Ok(segment),
            _ => Err(WriteError::SeveralRanges {
                format,
                ranges: image::list(&segments),
            }),
        }
    };
    Ok(match format {
        Format::Raw => only_segment()?.bytes().to_vec(),
        Format::Prg => binary::write_prg(only_segment()?),
        Format::Kimplement => return Err(WriteError::ReadOnly(format)),
        Format::Ptp => text::ptp::write(image).into(),
        Format::Ihex => text::ihex::write(image).into(),
        Format::Srec => text::srec::write(image).into(),
        Format::Dump => text::dump::write(image).into(),
        Format::Kim => tape::images::write_kim(only_segment()?, id)?,
        Format::Tap => tape::images::write_tap(only_segment()?, id),
        Format::Wav => audio::wav::write(tape::encode::signal(&segments, id, options.speed))?,
    })
}
