//! What the first release gave, to the cycle and the byte. `tests/stored/README.md` has the method.

use std::ops::{Range, RangeInclusive};

use crate::snapshots::stored;
use crate::support::{Folder, replay_arguments};

/// A stored script, and the RAM that its machine has beyond the board's own.
struct Recording {
    name: &'static str,
    expansion: &'static [RangeInclusive<u16>],
}

const fn stock(name: &'static str) -> Recording {
    let expansion = &[];
    Recording { name, expansion }
}

const RECORDINGS: [Recording; 13] = [
    stock("recorded-1"),
    stock("restored-1"),
    stock("load-file"),
    stock("load-source"),
    stock("teletype"),
    stock("save-tape"),
    stock("load-tape"),
    stock("kimdle"),
    stock("kimdle-hints"),
    stock("cryptogram-1k"),
    stock("scrabble-1k"),
    Recording {
        name: "cryptogram",
        expansion: &[0x0400..=0x13FF],
    },
    Recording {
        name: "scrabble",
        expansion: &[0x0400..=0x13FF, 0x2000..=0xFFF9],
    },
];

impl Recording {
    fn text(&self, folder: &Folder, extension: &str) -> String {
        String::from_utf8(folder.read(&format!("{}.{extension}", self.name))).unwrap()
    }

    /// Replays it as its first line says, and describes the machine as an `.end` file does.
    /// The error is what `kim1` said, if the script's own `expect` failed.
    fn replay(&self, folder: &Folder) -> Result<String, String> {
        let script = self.text(folder, "txt");
        let mut look = String::from("regs; mem 0000 03FF; mem 1780 17FF");
        for range in self.expansion {
            look += &format!("; mem {:04X} {:04X}", range.start(), range.end());
        }
        let arguments = replay_arguments(script.as_bytes());
        let ran = folder.kim1(&format!("{arguments} -e '{look}; tty'"));
        if ran.code == Some(1) {
            return Err(ran.err);
        }

        let out = ran.ok();
        let mut lines = out.split_inclusive('\n');
        let empty_row = format!(":{}\n", " 00".repeat(16));
        let registers_and_ram = lines.by_ref().take(1 + 0x480 / 16);
        let mut end: String = registers_and_ram
            .filter(|line| !line.ends_with(&empty_row))
            .collect();
        for range in self.expansion {
            let rows = lines.by_ref().take(range.len().div_ceil(16));
            let bytes: Vec<u8> = rows
                .flat_map(|row| row.split_whitespace().skip(1))
                .map(|byte| u8::from_str_radix(byte, 16).unwrap())
                .collect();
            let (first, last, sum) = (range.start(), range.end(), crc32fast::hash(&bytes));
            end += &format!("{first:04X}-{last:04X}: CRC-32 {sum:08X}\n");
        }
        if script.contains("send ") {
            let paper: String = lines.collect();
            end += &format!("Paper: CRC-32 {:08X}\n", crc32fast::hash(paper.as_bytes()));
        }
        Ok(end)
    }
}

#[test]
fn every_recording_ends_as_it_did_in_the_release() {
    let folder = stored();
    for recording in RECORDINGS {
        let name = recording.name;
        let end = recording.replay(&folder);
        let end = end.unwrap_or_else(|said| panic!("{name}: {said}"));
        assert_eq!(end, recording.text(&folder, "end"), "{name}");
    }
    let names = folder.names();
    let scripts = names.iter().filter(|name| name.ends_with(".txt"));
    assert_eq!(scripts.count(), RECORDINGS.len(), "one is not in the list");
}

/// Where the duration of each `wait` is in a script, and its microseconds.
fn waits(script: &str) -> Vec<(Range<usize>, u64)> {
    let wait = |(at, word): (usize, &str)| {
        let from = at + word.len();
        let duration = script[from..].split([';', '\n']).next().unwrap();
        let (number, unit) = duration.split_at(duration.find(char::is_alphabetic).unwrap());
        let micros = match unit {
            "us" => 1,
            "ms" => 1_000,
            "s" => 1_000_000,
            _ => panic!("wait {duration}"),
        };
        let number: u64 = number.parse().unwrap();
        (from..from + duration.len(), number * micros)
    };
    script.match_indices("wait ").map(wait).collect()
}

#[test]
fn a_recording_with_any_one_wait_changed_ends_otherwise() {
    // A wait ends with an instruction, so a change of less than the longest may be lost.
    const LONGER: u64 = 20;
    let folder = stored();
    for recording in RECORDINGS {
        let name = recording.name;
        let script = recording.text(&folder, "txt");
        let waits = waits(&script);
        assert!(waits.len() >= 3, "{name}");
        for (place, micros) in waits {
            let mut changed = script.clone();
            changed.replace_range(place.clone(), &format!("{}us", micros + LONGER));
            folder.write(&format!("{name}.txt"), changed);
            let end = recording.text(&folder, "end");
            assert_ne!(recording.replay(&folder), Ok(end), "{name}, at {place:?}");
        }
    }
}

/// Without this, a recording could pin nothing but the sum of its waits.
#[test]
fn a_recording_with_late_inputs_ends_otherwise_even_at_the_same_time() {
    // A prime, so that no idle loop comes round to the same place.
    const LATE: u64 = 1_009;
    let folder = stored();
    for recording in RECORDINGS {
        let name = recording.name;
        let mut script = recording.text(&folder, "txt");
        let waits = waits(&script);
        let [(first, before), .., (last, after)] = &waits[..] else {
            panic!("{name} has too few waits");
        };
        script.replace_range(last.clone(), &format!("{}us", after - LATE));
        script.replace_range(first.clone(), &format!("{}us", before + LATE));
        folder.write(&format!("{name}.txt"), script);
        let timeless = |end: String| {
            let (registers, rest) = end.split_once("cycles=").unwrap();
            format!("{registers}{}", rest.trim_start_matches(char::is_numeric))
        };
        let on_time = timeless(recording.text(&folder, "end"));
        assert_ne!(
            recording.replay(&folder).map(timeless),
            Ok(on_time),
            "{name}"
        );
    }
}

#[test]
fn the_recording_of_a_save_writes_the_program_when_it_is_given_a_tape() {
    let folder = stored();
    let replay = replay_arguments(&folder.read("save-tape.txt"));
    folder.kim1(&format!("{replay} --tape new.wav")).ok();
    let memory = |file| folder.kim1(&format!("{file} -e 'mem 0200 021F'")).ok();
    assert_eq!(memory("new.wav"), memory("squares.ptp"));
}

#[test]
fn released_games_keep_their_bytes() {
    // A block's first and last address, and its CRC-32.
    type Block = (u16, usize, u32);
    let released: [(&str, &[Block]); 9] = [
        ("kimdle", &[(0x0200, 0x03D4, 0x4015_96EF)]),
        ("kimdle-hints", &[(0x0200, 0x03FA, 0x16A6_A442)]),
        ("cryptogram", &[(0x0200, 0x1220, 0x7998_D3EA)]),
        ("cryptogram-1k", &[(0x0200, 0x03FF, 0x7E1F_AC0E)]),
        (
            "scrabble",
            &[(0x0200, 0x13F0, 0xD7B7_44A7), (0x2D2F, 0xFECB, 0x2FBD_EC54)],
        ),
        ("scrabble-1k", &[(0x0200, 0x03FF, 0xD1B4_72D6)]),
        ("kimdle-az", &[(0x0200, 0x1274, 0x208E_7954)]),
        ("cryptogram-screen", &[(0x0200, 0x13FF, 0xF382_7FE8)]),
        (
            "scrabble-club",
            &[(0x0200, 0x1354, 0xA3C7_4D7C), (0x2D75, 0xFF9E, 0x4715_E30B)],
        ),
    ];
    for (name, blocks) in released {
        let game = kim1_programs::ALL.iter().find(|game| game.name == name);
        let game = game.unwrap_or_else(|| panic!("{name} has gone"));
        let block = |&(first, bytes): &(u16, &[u8])| {
            let last = usize::from(first) + bytes.len() - 1;
            (first, last, crc32fast::hash(bytes))
        };
        let today: Vec<_> = game.segments.iter().map(block).collect();
        assert_eq!((game.start, &today[..]), (0x0200, blocks), "{name}");
    }
}
