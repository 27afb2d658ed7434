//! Sound files, to and from the half periods of the tones in them.
//!
//! ```text
//! file ── stream ── samples ── crossings ── half periods ── wav ── file
//! ```

mod crossings;
mod riff;
mod signature;
mod stream;
pub(crate) mod wav;

use std::io::{Read, Seek};

pub(crate) use crossings::HalfPeriod;
pub(crate) use signature::is_audio;

use crate::ReadError;

/// Streams a recording, and passes on each half period with the number of its channel.
pub(crate) fn listen(
    source: impl Read + Seek + Send + Sync,
    progress: impl FnMut(f32),
    mut hear: impl FnMut(usize, HalfPeriod),
) -> Result<(), ReadError> {
    let mut finders = Vec::new();
    stream::decode(source, progress, |rate, channels| {
        finders.resize_with(channels.len(), || crossings::Finder::new(rate));
        for (channel, (finder, samples)) in finders.iter_mut().zip(channels).enumerate() {
            finder.push(samples, |half| hear(channel, half));
        }
    })?;
    for (channel, finder) in finders.into_iter().enumerate() {
        finder.finish(|half| hear(channel, half));
    }
    Ok(())
}
