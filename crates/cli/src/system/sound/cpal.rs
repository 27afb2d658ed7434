//! The default device of Windows or macOS.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::queue::Queue;

/// How often a full queue is tried again.
const GLANCE: Duration = Duration::from_millis(5);

/// An open device that takes one channel of 16 bits.
pub(super) struct Device {
    /// Samples in a second. It is the device's own, since macOS would change that for every program.
    pub rate: u32,
    queue: Arc<Mutex<Queue>>,
    failures: Receiver<cpal::Error>,
    _stream: cpal::Stream,
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Device {
    pub(super) fn open(latency: Duration) -> Result<Device> {
        let device = cpal::default_host().default_output_device();
        let device = device.context("this computer has no sound device")?;
        let config = device
            .default_output_config()
            .context("the device can't be set up")?
            .config();
        let (rate, channels) = (config.sample_rate, config.channels.into());
        let queue = Queue::new((latency.as_secs_f64() * f64::from(rate)) as usize);
        let (queue, (report, failures)) = (Arc::new(Mutex::new(queue)), mpsc::channel());
        let source = Arc::clone(&queue);
        let stream = device.build_output_stream(
            config,
            move |buffer: &mut [f32], _: &_| lock(&source).play(buffer, channels),
            move |error: cpal::Error| match error.kind() {
                // The sound goes on after these.
                ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun => {}
                _ => _ = report.send(error),
            },
            None,
        );
        let stream = stream.context("the device can't be set up")?;
        stream.play().context("the device won't start")?;
        Ok(Device {
            rate,
            queue,
            failures,
            _stream: stream,
        })
    }

    /// How many samples have yet to be heard, if it is playing.
    pub(super) fn queued(&mut self) -> Option<usize> {
        lock(&self.queue).queued()
    }

    /// Waits until there is room.
    pub(super) fn write(&mut self, mut samples: &[i16]) -> Result<()> {
        loop {
            if let Ok(failure) = self.failures.try_recv() {
                return Err(failure).context("the device has stopped");
            }
            samples = lock(&self.queue).add(samples);
            if samples.is_empty() {
                return Ok(());
            }
            std::thread::sleep(GLANCE);
        }
    }
}
