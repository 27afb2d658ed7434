//! Any bytes as a program file or a recording. What is read can be written and read back.

#![no_main]

use std::io::Cursor;

use kim1_formats::tape::{self, Speed};
use kim1_formats::{
    Format, Image, ReadError, ReadOptions, WriteError, WriteOptions, read_bytes, write,
};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The length picks the options, so that the input is a file that `kim1 info` can be given.
    let format = Format::ALL[file.len() % Format::ALL.len()];
    let mut told = ReadOptions::default();
    told.format = Some(format);
    told.at = [None, Some(0x0000), Some(0xFFE0)][file.len() % 3];

    for options in [ReadOptions::default(), told] {
        match read_bytes(file, &options) {
            Ok(loaded) => {
                assert!(!loaded.image.is_empty());
                for remark in loaded.notices.iter().chain(&loaded.warnings) {
                    assert_is_text(remark);
                }
                write_and_read_back(&loaded.image, format);
            }
            Err(error) => assert_is_text(&error.to_string()),
        }
    }
    // Making sound is slow, so few inputs are used for it.
    if file.len().is_multiple_of(8) {
        use_as_tape(file);
    }
});

/// Messages quote the file, and go to a terminal.
fn assert_is_text(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

fn write_and_read_back(image: &Image, format: Format) {
    if format == Format::Wav && (image.len() > 8 || image.segments().len() > 1) {
        return; // Seconds of sound would slow the search.
    }
    let mut options = WriteOptions::default();
    options.speed = Speed::Hypertape6x;
    let file = match write(image, format, &options) {
        Ok(file) => file,
        Err(WriteError::SeveralRanges { .. }) => return assert!(image.segments().len() > 1),
        Err(_) if format == Format::Kimplement => return,
        // Its length field has 16 bits.
        Err(_) if format == Format::Kim && image.len() > 0xFFFF => return,
        Err(error) => panic!("{format}: {error}"),
    };
    let mut options = ReadOptions::default();
    if matches!(format, Format::Raw | Format::Prg) {
        options.format = Some(format);
        options.at = image.span().map(|span| *span.start());
    }
    let has_no_mark = matches!(format, Format::Prg | Format::Kimplement);
    let again = match read_bytes(&file, &options) {
        // With the signature of an archive or a web page, such a file is refused as one on purpose.
        Err(ReadError::NoData(why)) if has_no_mark && why.starts_with("this is a") => return,
        again => again.unwrap(),
    };
    assert_eq!(again.format, format);
    assert_eq!(again.image.segments(), image.segments(), "{format}");
    // In records, 0000 means "no start" unless there is a byte there.
    let has_start = image
        .start
        .is_some_and(|at| at != 0 || image.get(0).is_some());
    if has_start && matches!(format, Format::Ihex | Format::Dump) {
        assert_eq!(again.image.start, image.start, "{format}");
    }
}

/// Plays a recording, and records after it. A tape that passes the check does take a recording,
/// and can take another.
fn use_as_tape(file: &[u8]) {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Wav);
    if let Ok(signal) = tape::signal_of_file(Cursor::new(file), &options, |_| {}) {
        tape::records_in(&signal);
    }
    if tape::check_appendable(Cursor::new(file)).is_ok() {
        let mut longer = Vec::new();
        tape::append(Cursor::new(file), &[207; 8], &mut longer).unwrap();
        tape::check_appendable(Cursor::new(longer)).unwrap();
    }
}
