//! Sound to the host's loudspeaker, through a thread that may wait on the device.

use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow};
use kim1_board::{Cycles, SpeakerEdge};
use kim1_desk::{FRAME, Speed};
use kim1_workbench::Speaker;

use super::device::Device;

/// How much the device holds, which is how late a frame can be without a gap.
const LATENCY: Duration = Duration::from_millis(100);

/// How many frames of sound may wait for the device.
const BACKLOG: usize = 16;

/// More than this at once is a jump in time, not something to be played.
const LONGEST_STRETCH: Duration = Duration::from_millis(500);

/// What the pins did in one frame.
struct Stretch {
    from: Cycles,
    to: Cycles,
    edges: Vec<SpeakerEdge>,
    megahertz: f64,
}

pub(super) struct Live {
    heard: Cycles,
    /// A frame with nothing to be played has no stretch.
    frames: SyncSender<Option<Stretch>>,
    /// Until it has failed. It is not waited for at the end, in case the device has hung.
    player: Option<JoinHandle<Result<()>>>,
}

impl Live {
    pub(super) fn start(now: Cycles) -> Live {
        let (frames, waiting) = mpsc::sync_channel(BACKLOG);
        Live {
            heard: now,
            frames,
            player: Some(std::thread::spawn(move || play(&waiting))),
        }
    }

    /// Fails if the device has.
    pub(super) fn add(&mut self, edges: &[SpeakerEdge], now: Cycles, speed: Speed) -> Result<()> {
        let from = std::mem::replace(&mut self.heard, now);
        let passed = (now - from).0 as f64 / 1e6;
        let stretch = match speed {
            Speed::Megahertz(megahertz)
                if passed > 0.0 && passed / megahertz < LONGEST_STRETCH.as_secs_f64() =>
            {
                Some(Stretch {
                    from,
                    to: now,
                    edges: edges.into(),
                    megahertz,
                })
            }
            _ => None,
        };
        let sent = self.frames.try_send(stretch);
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

/// The loudspeaker, at the device's rate.
struct Sampler {
    speaker: Speaker,
    rate: f64,
}

impl Sampler {
    fn new(rate: u32) -> Sampler {
        Sampler {
            speaker: Speaker::new(Cycles(0)),
            rate: rate.into(),
        }
    }

    fn count(&self, time: Duration) -> usize {
        (time.as_secs_f64() * self.rate) as usize
    }

    fn sample(&mut self, stretch: Option<Stretch>) -> Vec<i16> {
        let Some(stretch) = stretch else {
            return self.speaker.coast(self.count(FRAME));
        };
        if stretch.from != self.speaker.heard() {
            self.speaker.skip_to(stretch.from);
        }
        // A faster clock gives fewer samples to a cycle, just as a slower device wants.
        let megahertz = stretch.megahertz * f64::from(Speaker::RATE) / self.rate;
        self.speaker.play(&stretch.edges, stretch.to, megahertz)
    }
}

fn play(frames: &Receiver<Option<Stretch>>) -> Result<()> {
    let mut device = Device::open(LATENCY)?;
    let mut sampler = Sampler::new(device.rate);
    while let Ok(first) = frames.recv() {
        let first = sampler.sample(first);
        let waiting: Vec<_> = frames
            .try_iter()
            .map(|frame| sampler.sample(frame))
            .collect();
        // The device's crystal differs from the wall clock, and catching up on it would bend the
        // pitch. So silences are made shorter when it lags, and longer when it runs dry.
        let is_silent = first.iter().all(|&sample| sample == 0);
        if is_silent && (device.queued()).is_some_and(|queued| queued < sampler.count(LATENCY / 2))
        {
            device.write(&first)?;
        }
        if !is_silent || waiting.len() < 2 {
            device.write(&first)?;
        }
        device.write(&waiting.concat())?;
    }
    // The last note dies away.
    device.write(&sampler.speaker.coast(sampler.count(LATENCY)))
}
