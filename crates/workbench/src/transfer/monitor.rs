//! The teletype monitor's commands, as documented for MOS's ROM.
//!
//! The board buffers nothing, so a command is typed a key at a time, each after the echo of the
//! last. That echo is the hardware's, and shows what reached the board.

use std::ops::RangeInclusive;
use std::time::Duration;

use kim1_board::monitor::{POINTH, POINTL};
use kim1_formats::Image;

use super::line::Line;

/// Where Q stops, low byte first.
pub(super) const EAL: u16 = 0x17F7;

/// Q reads whole records, and never stops if one runs past FFFF.
pub(super) const TOO_HIGH_TO_DUMP: u16 = 0xFFD0;

const BYTES_PER_RECORD: usize = 24;
/// With its line end and six NULs.
const CHARACTERS_PER_RECORD: usize = 67;
/// A dump can't be stopped, so each lasts about this long at most.
const DUMP_TIME: Duration = Duration::from_secs(7);

/// Far longer than any USB adapter holds input back.
const PATIENCE: Duration = Duration::from_millis(500);
/// The monitor's work on a character, after the stop bit.
const THINKING: Duration = Duration::from_micros(300);
/// More line ends and NULs than any answer has in a row.
const MOST_PADDING: usize = 32;

/// Why a command has failed. The monitor may now be anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// A character came back changed, or not at all.
    Echo,
    /// The answer was not the one expected.
    Answer,
    /// The answer broke off.
    Silence,
}

/// How the body of a record is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Continuous,
    KeyByKey,
}

pub(super) struct Monitor {
    pub line: Line,
    pub timeout: Duration,
    /// The open address, if it is known.
    pub point: Option<u16>,
    /// Whether it may be in the middle of a record, and would store what it is sent.
    pub is_in_record: bool,
    /// Whether control characters get through, as they don't on a paced `--pty`.
    pub is_transparent: bool,
    /// How many commands have failed since one succeeded.
    pub failures_in_a_row: u32,
    /// How long a key takes, on average.
    pub round_trip: Duration,
}

impl Monitor {
    pub(super) fn new(line: Line, timeout: Duration) -> Monitor {
        Monitor {
            round_trip: line.character_time(),
            line,
            timeout,
            point: None,
            is_in_record: false,
            is_transparent: false,
            failures_in_a_row: 0,
        }
    }

    /// Opens an address, and returns its byte.
    pub(super) async fn open(&mut self, address: u16) -> Result<u8, Fault> {
        self.keys(format!("{address:04X} ").as_bytes()).await?;
        self.prompt_at(address).await
    }

    /// Opens an address, unless it is open.
    pub(super) async fn point_at(&mut self, address: u16) -> Result<(), Fault> {
        if self.point != Some(address) {
            self.open(address).await?;
        }
        Ok(())
    }

    pub(super) async fn deposit(&mut self, first: u16, bytes: &[u8]) -> Result<(), Fault> {
        self.point_at(first).await?;
        for (address, byte) in (first..=u16::MAX).zip(bytes) {
            self.keys(format!("{byte:02X}.").as_bytes()).await?;
            self.prompt_at(address.wrapping_add(1)).await?;
        }
        Ok(())
    }

    /// Whether an address keeps a byte other than the one that it had.
    pub(super) async fn is_ram(&mut self, address: u16) -> Result<bool, Fault> {
        let other = !self.open(address).await?;
        self.deposit(address, &[other]).await?;
        self.keys(b"\n").await?;
        Ok(self.prompt_at(address).await? == other)
    }

    /// Whether an address lies in a mirror of the first 8K. There, the two cells that hold the open
    /// address show their own.
    pub(super) async fn is_mirror(&mut self, address: u16) -> Result<bool, Fault> {
        let bank = address & 0xE000;
        Ok(self.open(bank | POINTL).await? == POINTL as u8
            && self.open(bank | POINTH).await? == (bank >> 8) as u8)
    }

    pub(super) async fn go(&mut self, address: u16) -> Result<(), Fault> {
        self.point_at(address).await?;
        self.keys(b"G").await
    }

    /// Loads a paper tape of one record. L stores before it checks the sum, so the data is not
    /// sent until the address is known to have arrived.
    pub(super) async fn load(&mut self, at: u16, data: &[u8], flow: Flow) -> Result<(), Fault> {
        const HEADER: usize = ";180200".len();
        let (text, end) = (record(at, data), record(1, &[]));
        let (header, body) = text.as_bytes().split_at(HEADER);
        self.keys(b"L").await?;
        self.is_in_record = true;
        self.keys(header).await?;
        self.send(body, flow).await?;
        // ERR switches the echo off.
        self.send(end.as_bytes(), flow)
            .await
            .or(Err(Fault::Answer))?;
        self.expect(" KIM").await?;
        self.sign_on().await
    }

    /// Gives up to 256 bytes of one page to `loader.s`, which is at `home`.
    pub(super) async fn feed_loader(
        &mut self,
        home: u16,
        at: u16,
        data: &[u8],
    ) -> Result<(), Fault> {
        const GO_AHEAD: u8 = 0;
        let [low, high] = at.to_le_bytes();
        self.go(home).await?;
        self.is_in_record = true;
        self.keys(&[high, low, data.len() as u8]).await?;
        self.burst(&[&[GO_AHEAD], data].concat()).await?;
        self.expect(&format!("{:02X}", sum(data) as u8)).await
    }

    /// The most that one dump should cover.
    pub(super) fn dump_size(&self) -> usize {
        let record_time = self.line.character_time() * CHARACTERS_PER_RECORD as u32;
        (DUMP_TIME.div_duration_f32(record_time) as usize).max(4) * BYTES_PER_RECORD
    }

    /// About how long it takes to read this many bytes.
    pub(super) fn time_to_read(&self, count: usize) -> Duration {
        let dumps = count.div_ceil(self.dump_size());
        let characters = count.div_ceil(BYTES_PER_RECORD) * CHARACTERS_PER_RECORD + dumps * 83;
        self.line.character_time() * characters as u32 + self.round_trip * 17 * dumps as u32
    }

    /// Has Q print a range, and returns the part of it whose records were sound. That spoils 17F7
    /// and 17F8.
    pub(super) async fn dump(&mut self, range: RangeInclusive<u16>) -> Result<Image, Fault> {
        self.deposit(EAL, &(range.end() + 1).to_le_bytes()).await?;
        self.point_at(*range.start()).await?;
        self.point = None;
        self.keys(b"Q").await?;
        let (mut image, mut digits) = (Image::default(), Vec::new());
        let records = range.len().div_ceil(BYTES_PER_RECORD) + 1;
        for _ in 0..records * CHARACTERS_PER_RECORD {
            match self.character().await? {
                b';' => digits.clear(),
                digit => digits.push(digit),
            }
            match parse_record(&digits) {
                Some((_, data)) if data.is_empty() => return Ok(image),
                Some((at, data)) if range.contains(&at) => {
                    let wanted = data.len().min((at..=*range.end()).len());
                    _ = image.insert(at, &data[..wanted]);
                }
                _ => {}
            }
        }
        Err(Fault::Answer)
    }

    pub(super) async fn sign_on(&mut self) -> Result<(), Fault> {
        self.expect("KIM").await?;
        self.prompt().await.map(drop)
    }

    async fn prompt_at(&mut self, address: u16) -> Result<u8, Fault> {
        let byte = self.prompt().await?;
        (self.point == Some(address))
            .then_some(byte)
            .ok_or(Fault::Answer)
    }

    async fn prompt(&mut self) -> Result<u8, Fault> {
        let mut text = [0; PROMPT_LENGTH];
        for character in &mut text {
            *character = self.character().await?;
        }
        let (address, byte) = parse_prompt(&text).ok_or(Fault::Answer)?;
        self.point = Some(address);
        Ok(byte)
    }

    async fn expect(&mut self, text: &str) -> Result<(), Fault> {
        for expected in text.bytes() {
            if self.character().await? != expected {
                return Err(Fault::Answer);
            }
        }
        Ok(())
    }

    /// The next character of an answer that shows on paper.
    async fn character(&mut self) -> Result<u8, Fault> {
        for _ in 0..MOST_PADDING {
            let byte = self.hear().await.ok_or(Fault::Silence)?;
            self.is_in_record = false;
            if let Some(character) = printed(byte) {
                return Ok(character);
            }
        }
        Err(Fault::Answer)
    }

    async fn send(&mut self, text: &[u8], flow: Flow) -> Result<(), Fault> {
        match flow {
            Flow::Continuous => self.burst(text).await,
            Flow::KeyByKey => self.keys(text).await,
        }
    }

    pub(super) async fn keys(&mut self, keys: &[u8]) -> Result<(), Fault> {
        for &key in keys {
            let began = self.line.now();
            self.burst(&[key]).await?;
            self.round_trip = (self.round_trip * 15 + (self.line.now() - began)) / 16;
        }
        Ok(())
    }

    async fn burst(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.say(bytes).await;
        let mut is_true = true;
        for &byte in bytes {
            is_true &= self.hear().await.ok_or(Fault::Echo)? == byte;
        }
        is_true.then_some(()).ok_or(Fault::Echo)
    }

    /// A character is heard in the middle of its stop bit, before the monitor is ready for more.
    pub(super) async fn say(&self, bytes: &[u8]) {
        self.line.pause(self.line.bit_time() * 2 + THINKING).await;
        self.line.say(bytes);
    }

    async fn hear(&self) -> Option<u8> {
        self.line.hear(self.patience()).await
    }

    /// How long an answer may take. A line that is slow to answer gets longer each time.
    pub(super) fn patience(&self) -> Duration {
        PATIENCE * (1 + self.failures_in_a_row / 2) + self.line.character_time() * 4
    }
}

/// What a Teletype prints for a byte, if anything.
pub(super) fn printed(byte: u8) -> Option<u8> {
    Some(byte & 0x7F).filter(|character| !character.is_ascii_control())
}

pub(super) const PROMPT_LENGTH: usize = "0200 A9 ".len();

/// The address and its byte.
pub(super) fn parse_prompt(text: &[u8]) -> Option<(u16, u8)> {
    let &[a, b, c, d, b' ', e, f, b' '] = text else {
        return None;
    };
    let address = u16::from_be_bytes([hex_byte(&[a, b])?, hex_byte(&[c, d])?]);
    Some((address, hex_byte(&[e, f])?))
}

fn record(address: u16, data: &[u8]) -> String {
    let mut bytes = [&[data.len() as u8][..], &address.to_be_bytes(), data].concat();
    bytes.extend(sum(&bytes).to_be_bytes());
    let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    format!(";{digits}")
}

/// The address and data, if these are all the digits of a sound record.
fn parse_record(digits: &[u8]) -> Option<(u16, Vec<u8>)> {
    let count = usize::from(hex_byte(digits.get(..2)?)?);
    let digits = Some(digits).filter(|digits| digits.len() == 2 * (count + 5))?;
    let bytes: Vec<u8> = digits.chunks(2).map(hex_byte).collect::<Option<_>>()?;
    let (summed, stated) = bytes.split_last_chunk()?;
    let address = u16::from_be_bytes([summed[1], summed[2]]);
    (sum(summed).to_be_bytes() == *stated).then(|| (address, summed[3..].to_vec()))
}

fn hex_byte(digits: &[u8]) -> Option<u8> {
    let value = |index: usize| char::from(digits[index]).to_digit(16);
    Some((value(0)? << 4 | value(1)?) as u8)
}

fn sum(bytes: &[u8]) -> u16 {
    (bytes.iter()).fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}
