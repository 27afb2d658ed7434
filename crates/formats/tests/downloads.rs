//! Files as other tools write them and as downloads go wrong: each gives its bytes or the true cause.

mod common;

use std::io::Cursor;

use common::{PROGRAM, Random, load};
use kim1_formats::{Format, Image, ReadOptions, WriteOptions, read_bytes, tape, write};

/// Mono at 22,050 Hz, with record 01.
const MONO: &[u8] = include_bytes!("audio/hypertape.mp3");
/// Stereo at 32,000 Hz, with record 02.
const STEREO: &[u8] = include_bytes!("audio/right-channel.mp3");

fn start(file: impl AsRef<[u8]>) -> Option<u16> {
    load(file).unwrap().image.start
}

/// One S-record, from its type and what lies between its count and its checksum.
fn s(kind: u8, fields: &[u8]) -> String {
    let bytes = [&[fields.len() as u8 + 1], fields].concat();
    let sum = bytes.iter().fold(0_u8, |sum, byte| sum.wrapping_add(*byte));
    let digits = String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
    format!("S{kind}{digits}{:02X}\n", !sum)
}

#[test]
fn a_field_that_had_to_be_filled_in_is_no_start() {
    assert_eq!(start(include_str!("cases/no-start.s19")), None);
    assert_eq!(start(include_str!("cases/start-zero.hex")), None);
    assert_eq!(start(include_str!("cases/empty-record.hex")), None);
    assert_eq!(start(include_str!("cases/end-address.hex")), None);
    assert_eq!(start(":01020000EA13\n:0400000300000000F9\n"), None);
    // An empty section, at an address that is loaded.
    assert_eq!(start(":01020000EA13\n:00020000FE\n:00000001FF\n"), None);
    // Variables with values, below the code.
    let (variables, code) = (s(1, &[0, 0, 5, 6]), s(1, &[2, 0, 0x4C, 0x4F, 0x1C]));
    assert_eq!(start(variables + &code + &s(9, &[0, 0])), None);
}

#[test]
fn a_true_start_is_kept() {
    assert_eq!(start(":01020000EA13\n:00020000FE\n"), Some(0x0200));
    assert_eq!(start(":01000000EA15\n:0400000500000000F7\n"), Some(0));
    let code = s(1, &[0, 0, 0x4C, 0x4F, 0x1C]);
    assert_eq!(start(code.clone() + &s(9, &[0, 0])), Some(0));
    assert_eq!(start(code + &s(9, &[0x1C, 0x4F])), Some(0x1C4F));

    let mut image = common::program();
    image.insert(0, &[0x4C, 0x00, 0x02]).unwrap();
    for format in [Format::Ihex, Format::Srec] {
        for stated in [None, Some(0)] {
            image.start = stated;
            let file = write(&image, format, &WriteOptions::default()).unwrap();
            assert_eq!(start(file), stated, "{format}");
        }
    }
}

#[test]
fn an_empty_record_keeps_the_base_address() {
    let loaded = load(":020000020020DC\n:0000000000\n:01001000EA05\n:00000001FF").unwrap();
    assert_eq!(loaded.image, Image::from_bytes(0x0210, &[0xEA]).unwrap());
}

#[test]
fn s_records_may_be_counted_in_several_ways() {
    let loaded = load(include_str!("cases/two-counts.s19")).unwrap();
    assert_eq!((loaded.image.len(), loaded.warnings), (10, vec![]));

    let (first, second) = (s(1, &[2, 0, 0xEA]), s(1, &[2, 1, 0x60]));
    let counted = |count: &[u8]| load([&*first, &s(5, &[0, 1]), &second, &s(5, count)].concat());
    for count in [&[0, 1][..], &[0, 2], &[0, 0, 2], &[0, 0, 0, 2]] {
        assert_eq!(counted(count).unwrap().image.len(), 2, "{count:?}");
    }
    for count in [&[0, 3][..], &[0, 2, 0], &[1, 0, 0, 2]] {
        let error = counted(count).unwrap_err().to_string();
        assert!(error.starts_with("line 4: this counts"), "{error}");
    }
}

#[test]
fn an_image_of_all_memory_goes_to_0000() {
    let bytes = Random(1).bytes(0x1_0000);
    let loaded = load(&bytes).unwrap();
    assert_eq!(loaded.image, Image::from_bytes(0, &bytes).unwrap());
    assert!(loaded.notices[0].contains("goes to 0000"));
    let error = load(&bytes[1..]).unwrap_err().to_string();
    assert_eq!(error, "65535 bytes at 0200 would run past FFFF");
}

#[test]
fn utf16_may_begin_with_a_nul() {
    let image = load(include_bytes!("cases/utf16-leading-nul.hex"))
        .unwrap()
        .image;
    assert_eq!((image.span(), image.len()), (Some(0x0200..=0x022F), 48));
    assert_eq!(
        (image.get(0x0200), image.get(0x0201)),
        (Some(0x80), Some(0x87))
    );
}

#[test]
fn what_came_in_place_of_a_program_is_named_whatever_it_is_called() {
    let page = include_bytes!("cases/web-page.bin");
    let numbers = "\u{FEFF}\n<!-- x -->\n<HTML>\n<td>\n10 11 12 13 14 15 16 17 18 19\n</td>\n";
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 510\n";
    let tar = [&[b'a'][..], &[0; 256], b"ustar\x0000", &[0; 247], PROGRAM].concat();
    let large_zip = [&b"PK\x03\x04"[..], &vec![0; 9 << 20]].concat();
    let strangers: [(&[u8], &str); 7] = [
        (page, "a web page; download the raw file"),
        (numbers.as_bytes(), "a web page; download the raw file"),
        (pointer, "Git LFS pointer to a file; download the raw file"),
        (&large_zip, "ZIP archive or an office document; unpack it"),
        (b"\x1F\x8B\x08\0\0\0\0\0", "a gzip archive; unpack it"),
        (&tar, "a tar archive; unpack it"),
        (b"ca65 V2.18\n000200  1  4C rr rr", "a listing by ca65"),
    ];
    let mut options = ReadOptions::default();
    for (file, cause) in strangers {
        for name in ["a.bin", "a.prg", "a.ptp", "a.wav", "a"] {
            for format in [None, Some(Format::Kimplement)] {
                (options.name, options.format) = (Some(name.into()), format);
                let error = read_bytes(file, &options).unwrap_err().to_string();
                assert!(
                    error.contains(cause) && !error.contains("as raw"),
                    "{error}"
                );
            }
        }
    }
    options.format = Some(Format::Raw);
    assert_eq!(read_bytes(page, &options).unwrap().image.len(), page.len());
}

#[test]
fn a_page_that_shows_a_program_still_loads() {
    let page = |text: &str| format!("<!DOCTYPE html>\n<html><pre>\n{text}</pre></html>\n");
    let tape = include_str!("samples/ptp-lf.ptp");
    for text in [tape, include_str!("samples/dump-woz.ahex")] {
        assert_eq!(load(page(text)).unwrap().image, common::program());
    }
    let error = load(page(&tape.replace("D8", "D9")))
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("line 3: the checksum"), "{error}");
    assert!(error.contains("a web page, so download"), "{error}");
}

fn ids(file: &[u8]) -> Vec<u8> {
    let loaded = load(file).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.records.iter().map(|record| record.id).collect()
}

/// An ID3 tag that is mostly a picture, and so has what look like the starts of frames in it.
fn tag(length: usize) -> Vec<u8> {
    let size = [21, 14, 7, 0].map(|shift| (length >> shift & 0x7F) as u8);
    [&b"ID3\x03\0\0"[..], &size, &Random(2).bytes(length)].concat()
}

#[test]
fn joined_mp3s_give_every_record_whatever_their_rates_and_channels() {
    assert_eq!(ids(&[MONO, MONO].concat()), [1, 1]);
    assert_eq!(ids(&[MONO, STEREO, MONO].concat()), [1, 2, 1]);
    assert_eq!(ids(&[STEREO, MONO, STEREO].concat()), [2, 1, 2]);
    assert_eq!(ids(&[MONO, &tag(50_000), STEREO].concat()), [1, 2]);

    let file = Cursor::new([STEREO, MONO].concat());
    let signal = tape::signal_of_file(file, &ReadOptions::default(), |_| {}).unwrap();
    let played = tape::records_in(&signal).into_iter();
    assert_eq!(
        Vec::from_iter(played.map(|record| record.unwrap().id)),
        [2, 1]
    );
}

#[test]
fn damage_after_a_change_of_rate_is_reported() {
    let mut file = [STEREO, MONO].concat();
    file[STEREO.len() + MONO.len() / 2..][..400].fill(0);
    let error = load(file).unwrap_err().to_string();
    assert!(error.contains("on the tape"), "{error}");
}

#[test]
fn an_mp3_may_have_a_large_picture_or_begin_in_mid_frame() {
    assert_eq!(ids(&[&tag(2 << 20), MONO].concat()), [1]);
    for cut in [1, 2, 100, 301] {
        assert_eq!(ids(&MONO[cut..]), [1], "{cut}");
        assert_eq!(ids(&[&STEREO[cut..], MONO].concat()), [2, 1], "{cut}");
    }
}
