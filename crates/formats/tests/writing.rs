//! What we write, against files made by other programs and against a WAV reader that isn't ours.

mod common;

use std::io::Cursor;

use common::{MINT, PROGRAM, as_the_board_hears, load, program, record, tones, wav};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{Format, Image, WriteError, WriteOptions, write};

#[test]
fn files_equal_the_samples() {
    let image = program();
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

fn samples(file: &[u8]) -> (hound::WavSpec, Vec<i32>) {
    let mut reader = hound::WavReader::new(file).unwrap();
    (
        reader.spec(),
        reader.samples().map(Result::unwrap).collect(),
    )
}

/// The microseconds at which 44.1 kHz samples change sign.
fn crossings(samples: &[i32]) -> Vec<f64> {
    let pairs = samples
        .windows(2)
        .map(|pair| (f64::from(pair[0]), f64::from(pair[1])));
    let crossing = |(at, (a, b)): (usize, (f64, f64))| {
        (a != 0.0 && a * b <= 0.0).then(|| (at as f64 + a / (a - b)) / 0.0441)
    };
    pairs.enumerate().filter_map(crossing).collect()
}

#[test]
fn audio_has_the_record_with_true_timing() {
    for &speed in Speed::ALL {
        let mut options = WriteOptions::default();
        (options.tape_id, options.speed) = (Some(0xC1), speed);
        let signal = tape::signal_of_image(&program(), &options).unwrap();
        assert_eq!(
            as_the_board_hears(&signal),
            record(0xC1, 0x0200, PROGRAM)[30..]
        );

        let crossings = crossings(&samples(&write(&program(), Format::Wav, &options).unwrap()).1);
        assert_eq!(crossings.len(), signal.len());
        let mut due = 500_000.0;
        for (half, crossing) in signal.iter().zip(&crossings[..crossings.len() - 1]) {
            due += f64::from(*half);
            assert!(
                (crossing - due).abs() < 3.0,
                "{speed}: {crossing} for {due}"
            );
        }
    }
}

#[test]
fn gaps_are_refused_by_formats_that_cannot_hold_them() {
    let mut image = program();
    image.insert(0x0003, &[1, 2]).unwrap();
    for format in [Format::Raw, Format::Prg, Format::Kim, Format::Tap] {
        let error = write(&image, format, &WriteOptions::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("(0003-0004, 0200-021C); use .ptp"),
            "{error}"
        );
    }
    image.fill_gaps(0);
    assert_eq!(
        write(&image, Format::Raw, &WriteOptions::default())
            .unwrap()
            .len(),
        0x21A
    );
}

#[test]
fn each_segment_is_a_record_with_the_next_id() {
    let mut image = Image::default();
    for address in [0x0000, 0x0200, 0x1780] {
        image.insert(address, &[0xEA]).unwrap();
    }
    let mut options = WriteOptions::default();
    (options.tape_id, options.speed) = (Some(0xFD), Speed::Hypertape6x);
    let loaded = load(write(&image, Format::Wav, &options).unwrap()).unwrap();
    let records: Vec<_> = loaded
        .records
        .iter()
        .map(|record| (record.id, record.address))
        .collect();
    assert_eq!(records, [(0xFD, 0x0000), (0xFE, 0x0200), (0x01, 0x1780)]);
}

#[test]
fn what_cannot_be_written_is_refused() {
    let attempt = |image: &Image, format| write(image, format, &WriteOptions::default());
    assert!(matches!(
        attempt(&Image::default(), Format::Ptp),
        Err(WriteError::Empty)
    ));
    assert!(matches!(
        attempt(&program(), Format::Kimplement),
        Err(WriteError::ReadOnly(_))
    ));
    let full = Image::from_bytes(0, &[0; 0x1_0000]).unwrap();
    assert!(matches!(
        attempt(&full, Format::Kim),
        Err(WriteError::TooLong(_))
    ));
    assert!(matches!(
        tape::to_wav(&[u32::MAX; 4]),
        Err(WriteError::TooLong(_))
    ));
}

fn appended(old: &[u8]) -> Vec<u8> {
    let mut new = Vec::new();
    tape::check_appendable(Cursor::new(old)).unwrap();
    let signal = tones(&record(2, 0x0300, b"new"), Speed::Hypertape6x);
    tape::append(Cursor::new(old), &signal, &mut new).unwrap();
    new
}

fn ids(file: &[u8]) -> Vec<u8> {
    load(file)
        .unwrap()
        .records
        .iter()
        .map(|record| record.id)
        .collect()
}

#[test]
fn appending_keeps_every_sample() {
    let signal = tones(&record(1, 0x0200, b"old"), Speed::Hypertape6x);
    for (rate, bits, channels) in [
        (22_050, 8, 1),
        (44_100, 16, 2),
        (48_000, 24, 3),
        (11_025, 32, 1),
    ] {
        let old = wav(
            rate,
            bits,
            &vec![common::Wear { rate, ..MINT }.play(&signal); channels],
        );
        let new = appended(&old);
        let ((old_spec, old_samples), (new_spec, new_samples)) = (samples(&old), samples(&new));
        assert!(
            old_spec == new_spec && new_samples.starts_with(&old_samples),
            "{old_spec:?}"
        );
        assert_eq!(new[4..8], (new.len() as u32 - 8).to_le_bytes());
        assert_eq!(ids(&new), [1, 2]);
    }
}

#[test]
fn appending_copes_with_blank_tagged_and_unfinished_recordings() {
    assert_eq!(ids(&appended(&[])), [2]);
    assert_eq!(
        ids(&appended(include_bytes!(
            "samples/wav-2x-22050-u8-stray.wav"
        ))),
        [1, 2]
    );

    let plain = include_bytes!("samples/wav-6x-44100-s16-stereo.wav");
    let tag = b"LIST\x10\0\0\0INFOINAM\x04\0\0\0KIM\0";
    let tagged = appended(&[&plain[..], tag].concat());
    assert!(tagged.ends_with(tag) && ids(&tagged) == [1, 2]);

    let mut unfinished = plain[..plain.len() - 1].to_vec();
    unfinished[4..8].fill(0);
    unfinished[40..44].fill(0);
    assert_eq!(ids(&appended(&unfinished)), [1, 2]);
}

#[test]
fn appending_refuses_what_it_would_have_to_alter() {
    let mut mu_law = include_bytes!("samples/wav-1x-22050-u8.wav").to_vec();
    mu_law[20] = 7;
    for old in [&mu_law[..], b"fLaC", PROGRAM, &mu_law[..30]] {
        let mut new = Vec::new();
        assert!(matches!(
            tape::check_appendable(Cursor::new(old)),
            Err(WriteError::CannotAppend(_))
        ));
        assert!(tape::append(Cursor::new(old), &[136], &mut new).is_err() && new.is_empty());
    }
}
