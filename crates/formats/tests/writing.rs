//! What we write, against files made by other programs.

use kim1_formats::{Format, Image, WriteOptions, write};

#[test]
fn files_equal_the_samples() {
    let image = Image::from_bytes(0x0200, include_bytes!("samples/raw.bin")).unwrap();
    let samples: [(Format, &[u8]); 6] = [
        (Format::Prg, include_bytes!("samples/prg-0200.prg")),
        (Format::Ptp, include_bytes!("samples/ptp-crlf.pap")),
        (Format::Ihex, include_bytes!("samples/ihex-16-crlf.hex")),
        (Format::Dump, include_bytes!("samples/dump-woz.ahex")),
        (Format::Kim, include_bytes!("samples/cassette.kim")),
        (Format::Tap, include_bytes!("samples/cassette.tap")),
    ];
    for (format, sample) in samples {
        let written = write(&image, format, &WriteOptions::default()).unwrap();
        assert_eq!(written, sample, "{format}");
    }
}
