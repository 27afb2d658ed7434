//! Sound to the host's loudspeaker, through a thread that may wait on the device.

use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow};
use kim1_board::{Cycles, SpeakerEdge};
use kim1_workbench::Speaker;

use super::device::Device;
use crate::pacer::Speed;
use crate::session::FRAME;

/// How much the device holds, which is how late a frame can be without a gap.
const LATENCY: Duration = Duration::from_millis(100);

/// How many frames of sound may wait for the device.
const BACKLOG: usize = 16;

/// More than this at once is a jump in time, not something to be played.
const LONGEST_STRETCH: Duration = Duration::from_millis(500);

pub(super) struct Live {
    speaker: Speaker,
    frames: SyncSender<Vec<i16>>,
    /// Until it has failed.
    player: Option<JoinHandle<Result<()>>>,
}

fn samples(time: Duration) -> usize {
    (time.as_secs_f64() * f64::from(Speaker::RATE)) as usize
}

impl Live {
    pub(super) fn start(now: Cycles) -> Live {
        let (frames, waiting) = mpsc::sync_channel(BACKLOG);
        Live {
            speaker: Speaker::new(now),
            frames,
            player: Some(std::thread::spawn(move || play(&waiting))),
        }
    }

    /// Fails if the device has.
    pub(super) fn add(&mut self, edges: &[SpeakerEdge], now: Cycles, speed: Speed) -> Result<()> {
        let passed = (now - self.speaker.heard()).0 as f64 / 1e6;
        let frame = match speed {
            Speed::Megahertz(megahertz)
                if passed > 0.0 && passed / megahertz < LONGEST_STRETCH.as_secs_f64() =>
            {
                self.speaker.play(edges, now, megahertz)
            }
            _ => {
                self.speaker.skip_to(now);
                self.speaker.coast(samples(FRAME))
            }
        };
        let sent = self.frames.try_send(frame);
        match self
            .player
            .take_if(|_| matches!(sent, Err(TrySendError::Disconnected(_))))
        {
            Some(player) => player
                .join()
                .map_err(|_| anyhow!("its thread has failed"))?,
            None => Ok(()),
        }
    }
}

impl Drop for Live {
    /// Lets the last note die away. The thread is not waited for, in case the device has hung.
    fn drop(&mut self) {
        _ = self.frames.try_send(self.speaker.coast(samples(LATENCY)));
    }
}

fn play(frames: &Receiver<Vec<i16>>) -> Result<()> {
    let mut device = Device::open(Speaker::RATE, LATENCY)?;
    while let Ok(first) = frames.recv() {
        // The device's crystal differs from the wall clock, and catching up on it would bend the
        // pitch. So silences are made shorter when it lags, and longer when it runs dry.
        let is_silent = |frame: &[i16]| frame.iter().all(|&sample| sample == 0);
        let waiting: Vec<_> = frames.try_iter().collect();
        if is_silent(&first)
            && device
                .queued()
                .is_some_and(|queued| queued < samples(LATENCY / 2))
        {
            device.write(&first)?;
        }
        if !is_silent(&first) || waiting.len() < 2 {
            device.write(&first)?;
        }
        device.write(&waiting.concat())?;
    }
    Ok(())
}
