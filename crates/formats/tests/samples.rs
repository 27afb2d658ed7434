//! Every sample does what `samples/expected.tsv` says.

mod common;

use std::path::Path;

use common::{PROGRAM, program};
use kim1_formats::{Format, Image, Loaded, ReadError, ReadOptions, read_bytes};

fn load(name: &str, adjust: impl FnOnce(&mut ReadOptions)) -> Result<Loaded, ReadError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/samples")
        .join(name);
    let mut options = ReadOptions::default();
    options.name = Some(name.into());
    adjust(&mut options);
    read_bytes(&std::fs::read(path).unwrap(), &options)
}

/// The name and the reason of each sample with this verdict.
fn expected(verdict: &str) -> Vec<(&str, &str)> {
    let rows = include_str!("samples/expected.tsv").lines();
    let rows = rows.map(|row| row.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[1] == verdict)
        .map(|row| (row[0], row[2]))
        .collect()
}

fn format_of(name: &str) -> Format {
    match name.split(['-', '.']).collect::<Vec<_>>()[..] {
        ["bare", ..] => Format::Dump,
        ["cassette", format] | [format, ..] => format.parse().unwrap(),
        [] => unreachable!(),
    }
}

#[test]
fn good_samples_load() {
    let samples = expected("load");
    assert_eq!(samples.len(), 37);
    for (name, why) in samples {
        let format = format_of(name);
        let told = (format == Format::Kimplement).then_some(format);
        let loaded = load(name, |options| options.format = told).expect(name);
        let mut image = program();
        if name == "ptp-rom-q.ptp" {
            image.insert(0x021D, &[0; 19]).unwrap();
        }
        image.start = (why.contains("start 0200") || why.contains("(0200)")).then_some(0x0200);
        image.tape_id = matches!(format, Format::Kim | Format::Tap | Format::Wav).then_some(0x01);
        assert_eq!((loaded.format, &loaded.image), (format, &image), "{name}");
        assert_eq!(
            loaded.warnings.len(),
            why.matches("and warn").count(),
            "{name}"
        );
        assert_eq!(
            loaded.notices.len(),
            why.matches("must give address").count(),
            "{name}"
        );
    }
}

#[test]
fn bad_samples_are_refused_with_place_and_cause() {
    let samples = expected("refuse");
    assert_eq!(samples.len(), 11);
    for (name, why) in samples {
        // The content alone must be enough.
        let error = load(name, |options| options.name = None)
            .expect_err(name)
            .to_string();
        if let Some((line, _)) = why.split_once(':').filter(|_| why.starts_with("line")) {
            assert!(error.starts_with(&format!("{line}:")), "{name}: {error}");
        }
        let cause = match name.rsplit(['-', '.']).nth(1).unwrap() {
            "checksum" => "checksum",
            "o" => "\"O\" is not a hex digit",
            "data" => "no data",
            _ if name.ends_with(".kim") => "promises 29 bytes, but the file ends after 24",
            _ => "cut short",
        };
        assert!(error.contains(cause), "{name}: {error}");
    }
}

#[test]
fn a_header_on_a_raw_file_is_pointed_out() {
    let loaded = load("kimplement-4200.bin", |options| options.at = Some(0x0200)).unwrap();
    assert_eq!((loaded.format, loaded.image.len()), (Format::Raw, 31));
    assert!(loaded.notices[0].contains("for 0200; if it is one, read it as kimplement"));

    let loaded = load("prg-0200.prg", |options| {
        (options.name, options.at) = (None, Some(0x0200))
    });
    assert!(loaded.unwrap().notices[0].contains("read it as prg"));

    let zero_page = common::load([0x03, 0x40, 0x01, 0x02]).unwrap();
    assert!(zero_page.notices[1].contains("for 0003"));
    let lda_42 = common::load([0xA9, 0x42, 0x85, 0xF9, 0x00]).unwrap();
    assert_eq!(lda_42.notices.len(), 1);
}

#[test]
fn at_moves_a_file_and_its_start() {
    let mut moved = Image::from_bytes(0x2000, PROGRAM).unwrap();
    moved.start = Some(0x2000);
    assert_eq!(
        load("srec-s9.s19", |options| options.at = Some(0x2000))
            .unwrap()
            .image,
        moved
    );

    let error = load("srec-s9.s19", |options| options.at = Some(0xFFF0)).unwrap_err();
    assert_eq!(error.to_string(), "29 bytes at FFF0 would run past FFFF");
}
