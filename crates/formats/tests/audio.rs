//! Worn cassettes, through the decoder and through the board's own way of hearing them.

mod common;

use std::io::Cursor;

use common::{MINT, PROGRAM, Random, Wear, as_the_board_hears, load, program, record, tones, wav};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{ReadOptions, read, read_bytes};

const FAST: Speed = Speed::Hypertape6x;

fn signal_of(file: &[u8]) -> Vec<u32> {
    tape::signal_of_file(Cursor::new(file), &ReadOptions::default(), |_| {}).unwrap()
}

fn sample_signal() -> Vec<u32> {
    tones(&record(0x42, 0x0200, PROGRAM), FAST)
}

/// Both ways of reading must find `data`, in record 42.
#[track_caller]
fn assert_loads(file: &[u8], data: &[u8], speed: Speed, what: impl std::fmt::Debug) {
    let loaded = load(file).unwrap_or_else(|error| panic!("{speed}, {what:?}: {error}"));
    let found: Vec<_> = loaded
        .records
        .iter()
        .map(|r| (r.id, &r.bytes[..], r.speed))
        .collect();
    assert_eq!(
        (found, loaded.warnings),
        (vec![(0x42, data, Some(speed))], vec![]),
        "{what:?}"
    );

    let characters = record(0x42, 0x0200, data);
    let wanted = &characters[30..characters.len() - 2];
    assert!(
        as_the_board_hears(&signal_of(file)).starts_with(wanted),
        "{speed}, {what:?}"
    );
}

#[track_caller]
fn assert_refused(file: &[u8], message: &str) {
    let error = load(file).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn worn_tapes_load_at_every_speed() {
    let worn = Wear {
        wow: 0.02,
        fading: 0.5,
        dullness: 0.7,
        offset: 1.0,
        hum: 1.0,
        hiss: 0.05,
        ..MINT
    };
    let wears = [
        Wear {
            speed: 0.87,
            ..MINT
        },
        Wear {
            speed: 1.13,
            ..MINT
        },
        Wear { hiss: 0.25, ..MINT },
        Wear {
            level: -0.002,
            hum: 30.0,
            offset: 200.0,
            ..MINT
        },
        Wear { level: 8.0, ..MINT },
        Wear { speed: 0.9, ..worn },
        Wear {
            speed: 1.1,
            rate: 48_000,
            ..worn
        },
    ];
    for &speed in Speed::ALL {
        let data = Random(1).bytes(if speed == Speed::Rom { 6 } else { 24 });
        let signal = tones(&record(0x42, 0x0200, &data), speed);
        for wear in wears {
            assert_loads(&wear.wav(&signal), &data, speed, wear);
        }
    }
}

#[test]
fn any_rate_and_depth_loads() {
    for (rate, bits) in [
        (11_025, 8),
        (16_000, 16),
        (22_050, 8),
        (32_000, 32),
        (96_000, 24),
        (192_000, 16),
    ] {
        let samples = Wear { rate, ..MINT }.play(&sample_signal());
        assert_loads(&wav(rate, bits, &[samples]), PROGRAM, FAST, rate);
    }
    let signal = tones(&record(0x42, 0x0200, PROGRAM), Speed::Hypertape3x);
    assert_loads(
        &Wear {
            rate: 8_000,
            ..MINT
        }
        .wav(&signal),
        PROGRAM,
        Speed::Hypertape3x,
        8_000,
    );
}

#[test]
fn the_signal_may_be_on_any_channel() {
    let tape = Wear {
        level: 0.05,
        ..MINT
    }
    .play(&sample_signal());
    let inverted: Vec<_> = tape.iter().map(|sample| -sample).collect();
    let silence = vec![0.0; tape.len()];
    let roar = Wear { hiss: 1.0, ..MINT }.play(&[1_000_000]);
    let mut spoilt = tape.clone();
    spoilt[40_000..42_000].fill(0.0);
    let recordings = [
        ("opposite phase", vec![tape.clone(), inverted]),
        ("right only", vec![silence.clone(), tape.clone()]),
        ("beside louder noise", vec![tape.clone(), roar]),
        ("dropout on the left", vec![spoilt, tape.clone()]),
        (
            "fourth of four",
            vec![silence.clone(), silence.clone(), silence, tape],
        ),
    ];
    for (what, channels) in recordings {
        assert_loads(&wav(44_100, 16, &channels), PROGRAM, FAST, what);
    }
}

#[test]
fn compressed_recordings_load() {
    let files: [&[u8]; 2] = [
        include_bytes!("audio/hypertape.flac"),
        include_bytes!("audio/hypertape.mp3"),
    ];
    for file in files {
        assert_eq!(load(file).unwrap().image.segments(), program().segments());
    }
    assert_refused(b"OggS\0\x02\0\0", "this is Ogg audio");
    assert_refused(
        b"FORM\0\0\0\x2EAIFFCOMM\0\0\0\x12\xFF\x02\0\0\0\0\0\x10",
        "AIFF header",
    );
}

#[test]
fn adpcm_whose_step_grows_without_end_is_only_noise() {
    let header = b"RIFF\0\0\0\0WAVE\
        fmt \x32\0\0\0\x02\0\x01\0\x40\x1F\0\0\0\x10\0\0\0\x01\x04\0\x20\0\xF4\x01\x07\0\
        \0\x01\0\0\0\x02\0\xFF\0\0\0\0\xC0\0\x40\0\xF0\0\0\0\xCC\x01\x30\xFF\x88\x01\x18\xFF\
        data\0\x01\0\0";
    // Each 8 trebles the step.
    let file = [&header[..], &[0], &[0x88; 255]].concat();
    assert_refused(&file, "no KIM-1 record");
}

#[test]
fn wrong_lengths_in_the_header_do_not_matter() {
    for length in [0, 0x7FFF_FFFF, u32::MAX] {
        let mut file = MINT.wav(&sample_signal());
        file[4..8].copy_from_slice(&length.to_le_bytes());
        file[40..44].copy_from_slice(&length.to_le_bytes());
        assert_loads(&file, PROGRAM, FAST, length);
    }
}

#[test]
fn every_record_is_found_with_its_time_and_speed() {
    let signal = [
        tones(&record(1, 0x0000, b"zero"), FAST),
        tones(&record(2, 0x0200, b"two"), Speed::Hypertape2x),
        vec![2_000_000],
        tones(&record(3, 0x0201, b"!"), Speed::Hypertape3x),
    ];
    let file = Wear { hiss: 0.05, ..MINT }.wav(&signal.concat());
    let loaded = load(&file).unwrap();
    let found = loaded.records.iter().map(|record| {
        (
            record.id,
            record.time.unwrap().as_millis() / 100,
            record.speed.unwrap().to_string(),
        )
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (1, 2, "6x".into()),
            (2, 7, "2x".into()),
            (3, 42, "3x".into())
        ]
    );
    assert_eq!(loaded.image.segments()[1].bytes(), b"t!o");
    assert!(loaded.warnings[0].starts_with("0:04.2 on the tape: this replaces"));
}

#[test]
fn a_damaged_record_refuses_the_tape_unless_another_is_asked_for() {
    let mut damaged = record(2, 0x0300, &[0x11]);
    damaged[38] = b'2';
    let file = MINT.wav(&tones(
        &[record(1, 0x0200, PROGRAM), damaged].concat(),
        FAST,
    ));
    assert_refused(
        &file,
        "0:01.6 on the tape: record 02 has the checksum 0014, but its bytes add up to 0015",
    );

    let with_id = |id| {
        let mut options = ReadOptions::default();
        options.tape_id = Some(id);
        read_bytes(&file, &options)
    };
    assert_eq!(with_id(1).unwrap().image.segments(), program().segments());
    assert!(with_id(2).unwrap_err().to_string().contains("checksum"));
    assert!(
        with_id(3)
            .unwrap_err()
            .to_string()
            .contains("no record has the ID 03; the tape has 01")
    );
}

#[test]
fn cut_records_are_refused() {
    let whole = record(0x42, 0x0200, PROGRAM);
    let recording = |parts: &[&[u8]]| MINT.wav(&tones(&parts.concat(), FAST));
    assert_refused(
        &recording(&[&whole[..60]]),
        "0:00.7 on the tape: record 42 breaks off after 11 bytes",
    );
    assert_refused(
        &recording(&[&whole[..60], &whole]),
        "record 42 becomes unreadable after 11 bytes",
    );
    assert_refused(&recording(&[&whole[..98]]), "in its checksum");
    assert_refused(&recording(&[&whole[40..]]), "without its start");
    assert_refused(&recording(&[&whole[..25]]), "a leader with no record");
    assert_refused(
        &recording(&[&whole, &whole[..30], b"+", &whole[31..]]),
        "the start of a record",
    );
    assert_refused(&recording(&[&whole])[..70_000], "breaks off");
    assert_refused(&recording(&[&whole])[..30], "header");
    assert_refused(
        &Wear { hiss: 1.0, ..MINT }.wav(&[5_000_000]),
        "no KIM-1 record",
    );
}

#[test]
fn the_tail_of_a_record_that_was_taped_over_is_only_a_warning() {
    let whole = record(0x42, 0x0200, PROGRAM);
    let loaded = load(MINT.wav(&tones(&[&whole, &whole[50..]].concat(), FAST))).unwrap();
    assert_eq!((loaded.records.len(), loaded.warnings.len()), (1, 1));
}

#[test]
fn a_recording_plays_back_with_its_own_timing() {
    // The calibration tone, which is no record, between silences with some dither in them.
    let signal = signal_of(
        &Wear {
            hiss: 0.002,
            ..MINT
        }
        .wav(&[166; 3000]),
    );
    let [first, tone @ .., last] = &signal[..] else {
        panic!("{signal:?}")
    };
    assert!(
        first.abs_diff(200_000) < 1000 && last.abs_diff(200_000) < 1000,
        "{first} {last}"
    );
    assert!(tone.len().abs_diff(3000) < 8);
    assert!(tone[8..2990].iter().all(|half| half.abs_diff(166) <= 1));
    assert!(signal.iter().sum::<u32>().abs_diff(898_000) < 100);
}

#[test]
fn any_file_can_be_played() {
    let heard = as_the_board_hears(&signal_of(include_bytes!("samples/cassette.kim")));
    assert_eq!(heard, record(0x01, 0x0200, PROGRAM)[30..]);
}

#[test]
fn progress_rises_to_one() {
    let mut reports = Vec::new();
    let file = Cursor::new(MINT.wav(&[10_000_000]));
    read(file, &ReadOptions::default(), |done| reports.push(done)).unwrap_err();
    assert!(
        reports.len() > 10 && reports.is_sorted() && reports.ends_with(&[1.0]),
        "{reports:?}"
    );
}
