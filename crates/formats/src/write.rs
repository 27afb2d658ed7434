//! From an image to a file.

use crate::tape::{self, Speed};
use crate::{Format, Image, Segment, WriteError, audio, binary, text};

/// Choices for the cassette formats, and for a hex dump. The others have none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The ID of the first record. Without one it is the image's own, or else 01.
    pub tape_id: Option<u8>,
    /// The speed of audio.
    pub speed: Speed,
    /// Gives a hex dump a checksum for each row, and directions for keying it in.
    #[doc(hidden)]
    pub checksums: bool,
}

/// Makes the whole of a file that holds `image`.
pub fn write(image: &Image, format: Format, options: &WriteOptions) -> Result<Vec<u8>, WriteError> {
    if image.is_empty() {
        return Err(WriteError::Empty);
    }
    let records = tape::records_of(image, options.tape_id);
    let only_record = || match &records[..] {
        [record] => Ok(record),
        _ => Err(WriteError::SeveralRanges {
            format,
            ranges: Segment::list(&image.segments()),
        }),
    };
    Ok(match format {
        Format::Raw => only_record()?.bytes.clone(),
        Format::Prg => only_record().map(|only| binary::write_prg(only.address, &only.bytes))?,
        Format::Kimplement => return Err(WriteError::ReadOnly(format)),
        Format::Ptp => text::ptp::write(image).into(),
        Format::Ihex => text::ihex::write(image).into(),
        Format::Srec => text::srec::write(image).into(),
        Format::Dump => text::page::write(image, options.checksums).into(),
        Format::Kim => tape::images::write_kim(only_record()?)?,
        Format::Tap => tape::images::write_tap(only_record()?),
        Format::Wav => audio::wav::write(tape::encode::signal(&records, options.speed))?,
    })
}
