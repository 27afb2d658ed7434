//! Why the monitor's L has failed, or waits for ever.
//!
//! The board echoes what it is sent, so the tape can be read off the paper, whatever the ROM.

use std::ops::{Range, RangeInclusive};

use kim1_board::{Cycles, Kim1};

use crate::notice::Notice;

/// L's code lies between its entry and Q's.
const LOAD: Range<u16> = 0x1CE7..0x1D42;

/// What L can't load over: its sum, its address, its ports and the line's speed.
const VITAL: [RangeInclusive<u16>; 4] = [
    0x00F6..=0x00F7,
    0x00FA..=0x00FB,
    0x1740..=0x177F,
    0x17F2..=0x17F3,
];

/// No tape pauses for this long.
const PATIENCE: Cycles = Cycles::seconds(3);

const LONGEST_LINE: usize = 32;

const TOO_FAST: &str =
    "it came too fast: L needs two stop bits, and above 2400 baud a pause as well";
const WAY_ROUND: &str = "kim1 can open the file itself, convert it, or send it to a real board";

#[derive(Debug, Default)]
pub(super) struct PaperTape {
    /// The end of the line that is being printed.
    line: Vec<u8>,
    tape: Option<Tape>,
}

/// What has been typed since something that looked like an L command.
#[derive(Debug, Default)]
struct Tape {
    /// How many records have begun.
    records: usize,
    /// The digits of the latest, until it is whole.
    digits: Option<Vec<u8>>,
    has_ended: bool,
    fault: Option<String>,
    /// Whether L has been seen running, so that this is no other program's text.
    is_for_l: bool,
    is_told: bool,
    last_heard: Option<Cycles>,
}

impl PaperTape {
    /// Reads what has just been printed.
    pub(super) fn read(&mut self, printed: &[u8], kim: &Kim1) -> Option<Notice> {
        let mut verdict = None;
        for &character in printed {
            verdict = self.take(character, kim).or(verdict);
        }
        let verdict = verdict.or_else(|| self.tape.as_mut()?.look(kim))?;
        Some(Notice::note(format!("{verdict}: {WAY_ROUND}")))
    }

    fn take(&mut self, character: u8, kim: &Kim1) -> Option<String> {
        let is_monitors = |c: &u8| c.is_ascii_hexdigit() || matches!(c, b' ' | b';');
        let is_command = || self.line.iter().all(is_monitors);
        match (&mut self.tape, character) {
            (None, b'L') if is_command() => self.tape = Some(Tape::default()),
            (Some(tape), _) => tape.take(character, kim),
            (None, _) => {}
        }
        if character == b'\n' {
            self.line.clear();
        } else if self.line.len() == LONGEST_LINE {
            self.line.remove(0);
        }
        self.line.extend((character != b'\n').then_some(character));

        let has_failed = self.line.ends_with(b"ERR\x13");
        if !has_failed && !self.line.ends_with(b"\x13 KIM") {
            self.tape.take_if(|_| self.line == b"KIM\r");
            return None;
        }
        let tape = self.tape.take().filter(|tape| !tape.is_told)?;
        let misread = || has_failed.then(|| tape.misread(kim));
        tape.fault.clone().or_else(misread)
    }
}

impl Tape {
    fn take(&mut self, character: u8, kim: &Kim1) {
        self.last_heard = Some(kim.now());
        // The monitor's own words begin with XOFF.
        self.has_ended |= character == 0x13;
        if self.fault.is_some() || self.has_ended {
            return;
        }
        let Some(digits) = &mut self.digits else {
            if character == b';' {
                (self.records, self.digits) = (self.records + 1, Some(Vec::new()));
            }
            return;
        };
        let record = self.records;
        let is_short_end = digits.starts_with(&[0, 0]) && matches!(character, b'\r' | b'\n');
        self.fault = match character {
            b'0'..=b'9' | b'A'..=b'F' => {
                digits.extend(char::from(character).to_digit(16).map(|digit| digit as u8));
                self.check()
            }
            // An L that gives up cuts the echo off in mid-character, which garbles its ERR too.
            _ if kim.teletype().is_unpaced() && !is_short_end => Some(format!(
                "L has lost its place at record {record}, which is damaged unless {TOO_FAST}"
            )),
            b'a'..=b'f' => Some(format!(
                "L fails at record {record}, whose digits are in lower case"
            )),
            b'\r' | b'\n' => Some(self.cut_short()),
            _ => Some(format!(
                "L fails at record {record}, which has `{}` where a hex digit should be",
                character.escape_ascii()
            )),
        };
    }

    /// What is wrong with the latest record, as far as it has come.
    fn check(&mut self) -> Option<String> {
        let (digits, record) = (self.digits.as_ref()?, self.records);
        let bytes = Vec::from_iter(digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]));
        let &[count, high, low, ..] = &bytes[..] else {
            return None;
        };
        let address = u16::from_be_bytes([high, low]);
        let is_vital = |at: &u16| VITAL.iter().any(|range| range.contains(at));
        if let Some(at) = (address..=u16::MAX).take(count.into()).find(is_vital) {
            return Some(format!(
                "L goes wrong at record {record}, which loads over {at:04X}, where L itself works"
            ));
        }
        let (summed, &stated) = bytes.split_last_chunk()?;
        if summed.len() < usize::from(count) + 3 {
            return None;
        }
        (self.digits, self.has_ended) = (None, count == 0);
        let sum = (summed.iter()).fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
        let stated = u16::from_be_bytes(stated);
        (stated != sum).then(|| match count == 0 && stated == address {
            true => format!(
                "L fails at record {record}, the end record, which repeats the count {stated:04X} \
                 where the checksum {sum:04X} should be, though all the data is loaded"
            ),
            false => format!(
                "L fails at record {record}, for {address:04X}, whose checksum is {stated:04X}, \
                 but whose bytes give {sum:04X}"
            ),
        })
    }

    fn cut_short(&self) -> String {
        let (digits, record) = (self.digits.as_deref().unwrap_or_default(), self.records);
        match digits {
            [0, 0, ..] => format!(
                "L waits for the rest of record {record}, the end record, which has {} digits \
                 and needs 10, though all the data is loaded",
                digits.len()
            ),
            _ => format!(
                "L goes wrong at record {record}, which stops after {} digits",
                digits.len()
            ),
        }
    }

    /// For a tape with nothing wrong in it.
    fn misread(&self, kim: &Kim1) -> String {
        let cause = match kim.teletype().is_unpaced() {
            true => TOO_FAST,
            false => "the monitor's speed or cells have been disturbed",
        };
        format!(
            "L has lost its place by record {}, though the tape is sound, because {cause}",
            self.records
        )
    }

    /// Looks for an L that is going wrong in silence.
    fn look(&mut self, kim: &Kim1) -> Option<String> {
        let is_idle = self
            .last_heard
            .is_some_and(|time| kim.now() > time + PATIENCE);
        let is_in_load = is_in_load(kim);
        self.is_for_l |= is_in_load;
        let is_waiting = is_in_load && is_idle && self.records > 0;
        if self.is_told || !(is_waiting || self.is_for_l && self.fault.is_some()) {
            return None;
        }
        (self.is_told, self.last_heard) = (self.fault.is_some(), None);
        Some(match (&self.fault, &self.digits) {
            (Some(fault), _) => fault.clone(),
            (None, Some(_)) => self.cut_short(),
            (None, None) if self.has_ended => self.misread(kim),
            (None, None) => format!(
                "L waits for an end record, which should follow record {}",
                self.records
            ),
        })
    }
}

/// Whether L is running, or is one of the innermost callers.
fn is_in_load(kim: &Kim1) -> bool {
    let stacked = |depth: u8| kim.peek(0x0100 | u16::from(kim.registers().s.wrapping_add(depth)));
    let callers = [1, 3, 5].map(|depth| u16::from_le_bytes([stacked(depth), stacked(depth + 1)]));
    LOAD.contains(&kim.registers().pc) || callers.iter().any(|caller| LOAD.contains(caller))
}
