//! How much input is accepted. Each limit is far above real use, and bounds time and memory.

use std::ops::RangeInclusive;

use crate::{ReadError, WriteError};

pub(crate) struct Limit {
    most: u64,
    kind: &'static str,
    text: &'static str,
}

/// All of memory, and a header.
pub(crate) const BINARY_BYTES: Limit = Limit {
    most: 0x1_0002,
    kind: "a binary",
    text: "64 KiB",
};

/// All of memory at one byte a record in UTF-16 takes 2 MiB.
pub(crate) const FILE_BYTES: Limit = Limit {
    most: 8 << 20,
    kind: "any file but audio",
    text: "8 MiB",
};

/// As much as a WAV header can describe.
pub(crate) const AUDIO_BYTES: Limit = Limit {
    most: 4 << 30,
    kind: "audio",
    text: "4 GiB",
};

/// All of memory at the monitor's speed takes a little over two hours.
pub(crate) const AUDIO_SECONDS: Limit = Limit {
    most: 4 * 3600,
    kind: "audio",
    text: "4 hours",
};

/// At any lower rate, the high tone would be past half the sample rate.
pub(crate) const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=768_000;

impl Limit {
    pub(crate) fn check_input(&self, amount: u64) -> Result<(), ReadError> {
        if amount > self.most {
            return Err(self.exceeded());
        }
        Ok(())
    }

    pub(crate) fn exceeded(&self) -> ReadError {
        ReadError::TooLarge {
            kind: self.kind,
            limit: self.text,
        }
    }

    /// We write nothing that we would refuse to read.
    pub(crate) fn check_output(&self, amount: u64) -> Result<(), WriteError> {
        self.check_input(amount)
            .map_err(|_| WriteError::TooLong(self.text))
    }
}
