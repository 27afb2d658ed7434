//! Seeded properties: what we write reads back, and no input makes a reader panic.

mod common;

use common::{Random, load, program};
use kim1_formats::tape::Speed;
use kim1_formats::{Format, Image, ReadOptions, WriteOptions, read_bytes, write};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6502),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn images(most_segments: usize, longest: usize) -> impl Strategy<Value = Image> {
    let address = prop_oneof![Just(0), Just(0xFFFF), 0..0x400_u16, any::<u16>()];
    let byte = prop_oneof![any::<u8>(), 0..2_u8, b'0'..b'G'];
    vec((address, vec(byte, 1..=longest)), 1..=most_segments).prop_map(|segments| {
        let mut image = Image::default();
        for (address, bytes) in segments {
            let room = 0x1_0000 - usize::from(address);
            image
                .insert(address, &bytes[..bytes.len().min(room)])
                .unwrap();
        }
        image
    })
}

fn read_as(format: Option<Format>, file: &[u8]) -> Option<Image> {
    let mut options = ReadOptions::default();
    options.format = format;
    read_bytes(file, &options).ok().map(|loaded| loaded.image)
}

/// A place, how many bytes to take out there, and what to put in.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let byte = prop_oneof![any::<u8>(), select(&b"\0\xFF\n\x1A\x1B\x08 ;:S*$#0F"[..])];
    vec((any::<Index>(), 0..4_usize, vec(byte, 0..4)), 1..4)
}

fn mangle(file: &mut Vec<u8>, reach: usize, edits: Vec<(Index, usize, Vec<u8>)>) {
    for (at, removed, added) in edits {
        let at = at.index(reach.min(file.len()));
        file.splice(at..file.len().min(at + removed), added);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn text_round_trips(mut image in images(5, 80), start in proptest::option::of(1..=u16::MAX)) {
        for format in [Format::Ptp, Format::Ihex, Format::Srec, Format::Dump] {
            image.start = start.filter(|_| format != Format::Ptp);
            let loaded = load(write(&image, format, &WriteOptions::default())?)?;
            prop_assert_eq!((loaded.format, &loaded.image, loaded.warnings), (format, &image, vec![]));
        }
    }

    #[test]
    fn binaries_round_trip(mut image in images(1, 300), id: u8) {
        let written = |image: &Image, format| write(image, format, &WriteOptions::default());
        let prg = read_as(Some(Format::Prg), &written(&image, Format::Prg)?);
        prop_assert_eq!(prg.as_ref(), Some(&image));
        let raw = read_as(Some(Format::Raw), &written(&image, Format::Raw)?);
        prop_assert_eq!(raw, Some(image.moved_to(0x0200)?));

        image.tape_id = Some(id);
        for format in [Format::Kim, Format::Tap] {
            let loaded = load(written(&image, format)?)?;
            prop_assert_eq!((loaded.format, &loaded.image), (format, &image));
        }
    }

    #[test]
    fn random_bytes_are_a_raw_binary(seed: u64, length in 8..2000_usize) {
        let bytes = Random(seed).bytes(length);
        prop_assert_eq!(load(&bytes)?.image, Image::from_bytes(0x0200, &bytes)?);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_reader_panics_on_a_mangled_file(format in select(Format::ALL), edits in edits()) {
        let format = if matches!(format, Format::Wav | Format::Kimplement) { Format::Dump } else { format };
        let mut file = write(&program(), format, &WriteOptions::default())?;
        mangle(&mut file, usize::MAX, edits);
        for format in Format::ALL.iter().copied().map(Some).chain([None]) {
            read_as(format, &file);
        }
    }

    #[test]
    fn mangled_records_never_load_as_something_else(
        format in select(&[Format::Ptp, Format::Ihex, Format::Srec][..]),
        edits in edits(),
    ) {
        let mut file = write(&program(), format, &WriteOptions::default())?;
        mangle(&mut file, usize::MAX, edits);
        if let Ok(loaded) = load(&file) {
            let is_whole = loaded.image.segments() == program().segments();
            prop_assert!(loaded.format == format && is_whole, "{}", file.escape_ascii());
        }
    }

    #[test]
    fn no_reader_panics_on_odd_text(text in "([0-9A-F]{1,8}|[ :;$#*|.,hxRS\t\n\u{e9}\u{20AC}/-]{1,3}){0,30}") {
        for format in [None, Some(Format::Ptp), Some(Format::Ihex), Some(Format::Srec), Some(Format::Dump)] {
            read_as(format, text.as_bytes());
        }
    }

    #[test]
    fn no_compressed_recording_causes_a_panic(is_flac: bool, edits in edits(), reach in 50..1500_usize) {
        let (flac, mp3) = (include_bytes!("audio/hypertape.flac"), include_bytes!("audio/hypertape.mp3"));
        let mut file = if is_flac { &flac[..1500] } else { &mp3[..1500] }.to_vec();
        mangle(&mut file, reach, edits);
        prop_assert_eq!(read_as(Some(Format::Wav), &file), None);
    }

    #[test]
    fn no_wav_header_causes_a_panic(changes in vec((4..44_usize, any::<u8>()), 1..4), edits in edits(), shift: bool) {
        let mut file = include_bytes!("samples/wav-6x-44100-s16-stereo.wav")[..1000].to_vec();
        for (at, byte) in changes {
            file[at] = byte;
        }
        if shift {
            mangle(&mut file, 60, edits);
        }
        prop_assert_eq!(read_as(Some(Format::Wav), &file), None);
        let _ = kim1_formats::tape::check_appendable(std::io::Cursor::new(file));
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn audio_round_trips(mut image in images(2, 8), id in 1..0xFE_u8, speed in select(Speed::ALL)) {
        image.tape_id = Some(id);
        let mut options = WriteOptions::default();
        options.speed = speed;
        prop_assert_eq!(load(write(&image, Format::Wav, &options)?)?.image, image);
    }

    #[test]
    fn mangled_audio_never_loads_as_something_else(at: Index, length in 1..2000_usize, seed: u64) {
        let mut file = include_bytes!("samples/wav-2x-22050-u8-stray.wav").to_vec();
        let at = 44 + at.index(file.len() - 44 - length);
        file[at..at + length].copy_from_slice(&Random(seed).bytes(length));
        if let Some(image) = read_as(None, &file) {
            prop_assert_eq!(image.segments(), program().segments());
        }
    }
}
