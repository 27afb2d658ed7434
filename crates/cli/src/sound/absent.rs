//! Live sound on systems without ALSA, where there is none.

use std::time::Duration;

use anyhow::{Result, bail};

pub(super) enum Device {}

impl Device {
    pub(super) fn open(_rate: u32, _latency: Duration) -> Result<Device> {
        bail!("only Linux has it live; --record-sound makes a WAV file on any system")
    }

    pub(super) fn queued(&mut self) -> Option<usize> {
        match *self {}
    }

    pub(super) fn write(&mut self, _: &[i16]) -> Result<()> {
        match *self {}
    }
}
