//! Saved games.

use std::io::Cursor;

use kim1_board::{Cycles, Tape};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{Image, ReadOptions, WriteOptions};

use super::model::Board;
use super::seat::Seat;

/// Game 3, as version 1 of the record holds it. It must always load.
const VERSION_1: &[u8] = include_bytes!("saved-game-1.kim");

const SEATS: usize = 8;
const LOG: usize = 72;

fn old_tape() -> Vec<u32> {
    tape::signal_of_file(Cursor::new(VERSION_1), &ReadOptions::default(), |_| ()).unwrap()
}

/// Game 3, at Hypertape's speed and aimed at the program itself.
fn tape_of(bytes: &[u8]) -> Vec<u32> {
    let mut options = WriteOptions::default();
    options.tape_id = Some(0xC3);
    options.speed = *Speed::ALL.last().unwrap();
    tape::signal_of_image(&Image::from_bytes(0x0200, bytes).unwrap(), &options).unwrap()
}

/// Asks for game 3, and plays all of a tape.
fn load(seat: &mut Seat, signal: Vec<u32>) -> &mut Seat {
    seat.keys("L").typist.queue("3");
    let tape = Tape::from_half_periods(signal);
    let length = tape.length();
    seat.wait(Cycles::millis(200)).says("Listening for game 3");
    seat.typist.kim.cassette_mut().play(tape, Cycles(0));
    seat.wait(length).keys("")
}

/// With its CRC-16/IBM-3740, worked out a bit at a time.
fn sealed(mut record: Vec<u8>) -> Vec<u8> {
    let bits = record
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let step = |crc: u16, bit| (crc << 1) ^ (0x1021 * (crc >> 15 ^ u16::from(bit)));
    let crc = bits.fold(0xFFFF, step);
    record.extend(crc.to_be_bytes());
    record
}

#[test]
fn a_game_is_saved_as_documented_and_goes_on_in_another_machine() {
    assert!(sealed(b"123456789".into()).ends_with(&[0x29, 0xB1]));
    let mut seat = Seat::new(1, "65NAL\rBO\r\r \x1B[AA?XE\r5Y3Y");
    seat.typist.kim.cassette_mut().set_recording(true);
    seat.tap_button("More")
        .tap_button("Save")
        .tap_button("Game 3");
    let signal = seat.typist.kim.cassette_mut().take_recorded();
    seat.says("gone to tape").tap_button("Back");

    let mut expected = b"CLUB\x01\x06\x80\x80".to_vec();
    for player in [&b"\0Al"[..], b"\0Bo", b"\x04", b"\x04"] {
        expected.extend(player.iter().chain(&[0; 16]).take(16));
    }
    expected.extend([0x67, 1, 0x20 + 24, 0xC0 + 5, 0xF0, 0xF8]);
    let [Ok(record)] = &tape::records_in(&signal)[..] else {
        panic!("not one good record")
    };
    assert_eq!((record.id, &record.bytes), (0xC3, &sealed(expected)));
    let mut other = Seat::new(2, "");
    load(&mut other, signal).says("Al swapped");
    assert_eq!((other.board(), other.row(1)), (seat.board(), seat.row(1)));
}

#[test]
fn version_1_loads_whole() {
    let mut seat = Seat::new(3, "");
    load(&mut seat, old_tape());
    assert_eq!(seat.text(), include_str!("saved-game-1.txt").trim_end());
    seat.unseen();
    seat.keys("\x1B[A\x1B[A1\r").says("Expert played");
}

#[test]
fn a_damaged_or_impossible_game_is_refused() {
    let whole = tape::records_in(&old_tape()).remove(0).unwrap().bytes;
    let changed = |offset: usize, bytes: &[u8]| {
        let mut record = whole[..whole.len() - 2].to_vec();
        record[offset..][..bytes.len()].copy_from_slice(bytes);
        sealed(record)
    };
    let flipped = |offset: usize| {
        let mut record = whole.clone();
        record[offset] ^= 2;
        record
    };
    let records = [
        flipped(SEATS + 2),
        flipped(whole.len() - 1),
        vec![0xFF; 400],
        changed(4, &[2]),
        changed(7, &[1]),
        changed(SEATS, &[4]),
        changed(SEATS + 16, &[5]),
        changed(SEATS + 1, b"\x1B"),
        changed(SEATS + 1, b"Abcdefgh"),
        changed(SEATS + 9, &[0]),
        changed(SEATS + 9, &[27]),
        changed(SEATS + 9, &[17, 17]),
        changed(LOG, &[0]),
        changed(LOG, &[0x7F]),
        changed(LOG + 1, &[26, 26]),
        changed(whole.len() - 3, &[1]),
    ];
    let mut seat = Seat::new(4, "");
    for (number, record) in records.iter().enumerate() {
        let text = load(&mut seat, tape_of(record)).text();
        assert!(text.contains("No game was loaded"), "{number}\n{text}");
    }
    // One that is too short ends in the monitor, and one that never comes needs RS.
    assert!(
        load(&mut seat, tape_of(&whole[..LOG]))
            .text()
            .contains("KIM")
    );
    seat.keys("G")
        .says("No game was loaded")
        .keys("L")
        .typist
        .queue("3");
    seat.wait(Cycles::seconds(1))
        .reset_and_go_on()
        .says("No game was loaded");
    assert_eq!(seat.keys("\r").board(), Board::default());
    seat.unseen();
}
