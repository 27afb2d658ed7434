//! Telling a record from a tune, and from part of a record, while it is being written.

const SYNC: u8 = 0x16;
const EOT: u8 = 0x04;

/// Half periods under this many microseconds are the high tone.
pub(super) const TONE_BOUNDARY: u32 = 172;

/// Ten ordinary leaders. A program that writes more is a test signal.
const MOST_SYNCS: u32 = 1000;

/// Enough for 64K, with its ID, address and checksum.
const MOST_DIGITS: u32 = 2 * (0x1_0000 + 5);

/// The checksum's four digits, and enough of the next character for a reader to see that they end.
const CHECKSUM_BITS: u32 = 4 * 8 + 4;

/// The checksum and two EOTs.
const TRAILER_BITS: u32 = 4 * 8 + 16;

/// A record that falls out of step for longer than this is in a format of its own.
const MOST_STRAY_BITS: u32 = 64;

/// Within this many bits, sound that begins in mid-record has shown five of its characters.
const OPENING_BITS: u32 = 80;

/// Follows the characters of a leader and of the record after it, at any speed.
#[derive(Default)]
pub(super) struct Framing {
    /// The microseconds of each tone in the bit that is under way.
    high: u32,
    low: u32,
    /// The last eight characters' worth of bits, with the newest on top.
    bits: u64,
    /// How many bits of the next character have come, while characters follow a leader.
    phase: Option<u8>,
    stage: Stage,
    syncs: u32,
    digits: u32,
    /// The bits that were out of step with any record: in all, and since the last that was in step.
    all_stray: u32,
    stray: u32,
    /// Whether the sound began with the end of a record, and no leader has come since.
    is_headless: bool,
}

/// How far the latest record has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    None,
    Leader,
    Data,
    /// So many bits have followed the `/`.
    Ending(u32),
}

/// What a half period has completed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    /// A character that a record can go on with.
    Character,
    /// A record, with all that follows its checksum.
    End,
    /// The start of a leader, straight after part of a record.
    FreshStart,
}

impl Framing {
    pub(super) fn has_leader(&self) -> bool {
        self.syncs > 0
    }

    /// Whether the sound so far ends in a leader.
    pub(super) fn is_in_leader(&self) -> bool {
        self.stage == Stage::Leader && self.stray < MOST_STRAY_BITS
    }

    /// Whether the sound so far ends in a record that lacks its start or its end.
    pub(super) fn is_partial(&self) -> bool {
        let lacks_end = matches!(self.stage, Stage::Data | Stage::Ending(..CHECKSUM_BITS));
        self.is_headless || lacks_end && self.stray < MOST_STRAY_BITS
    }

    /// Whether there has been no more than a record in the monitor's format has.
    pub(super) fn is_plain(&self) -> bool {
        self.all_stray < 2 * MOST_STRAY_BITS
    }

    /// Takes a half period.
    pub(super) fn push(&mut self, micros: u32) -> Option<Event> {
        let is_high = micros < TONE_BOUNDARY;
        // A bit ends when the next high tone begins.
        let event = (is_high && self.low > 0).then(|| self.end_bit());
        let tone = if is_high {
            &mut self.high
        } else {
            &mut self.low
        };
        *tone = tone.saturating_add(micros);
        event.flatten()
    }

    fn end_bit(&mut self) -> Option<Event> {
        self.bits = self.bits >> 1 | u64::from(self.low > self.high) << 63;
        (self.high, self.low) = (0, 0);
        self.phase = self.phase.map(|bits| (bits + 1) % 8);
        // LOADT ignores bit 7.
        let newest_first = self.bits.to_be_bytes().map(|byte| byte & 0x7F);
        if newest_first.starts_with(&[SYNC; 4]) {
            return self.note_sync();
        }
        if let Stage::Ending(bits) = &mut self.stage {
            *bits += 1;
        }
        match (self.phase, newest_first[0]) {
            (Some(0), character) if is_of_record(character) => self.note(character),
            (Some(0), _) => self.phase = None,
            (Some(_), _) => {}
            (None, _) => self.note_stray_bit(),
        }
        if self.stage == Stage::Ending(TRAILER_BITS) && newest_first.starts_with(&[EOT; 2]) {
            self.stage = Stage::None;
            return Some(Event::End);
        }
        (self.phase == Some(0) && self.digits <= MOST_DIGITS).then_some(Event::Character)
    }

    fn note_sync(&mut self) -> Option<Event> {
        let event = match self.stage {
            // Four digits and four syncs leave no room for either to have cut the other short.
            Stage::Ending(63..) => Some(Event::End),
            Stage::Ending(_) => Some(Event::FreshStart),
            _ if self.is_partial() => Some(Event::FreshStart),
            _ => (self.syncs < MOST_SYNCS).then_some(Event::Character),
        };
        (self.phase, self.stage, self.syncs) = (Some(0), Stage::Leader, self.syncs + 1);
        (self.stray, self.is_headless) = (0, false);
        event
    }

    fn note(&mut self, character: u8) {
        self.digits += 1;
        self.stage = match (self.stage, character) {
            (Stage::Leader, b'*') => Stage::Data,
            (Stage::Leader, _) => Stage::None,
            (Stage::Data, b'/') => Stage::Ending(0),
            (stage, _) => stage,
        };
    }

    fn note_stray_bit(&mut self) {
        (self.stray, self.all_stray) = (self.stray + 1, self.all_stray + 1);
        let [newest, earlier @ ..] = self.bits.to_be_bytes();
        self.is_headless |= !self.has_leader()
            && self.all_stray <= OPENING_BITS
            && (newest == EOT || is_of_record(newest))
            && earlier[..4].iter().copied().all(is_of_record);
    }
}

fn is_of_record(character: u8) -> bool {
    matches!(character, b'*' | b'/' | b'0'..=b'9' | b'A'..=b'F')
}
