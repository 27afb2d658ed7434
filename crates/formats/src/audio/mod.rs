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

use crossings::Finder;
pub(crate) use crossings::HalfPeriod;
pub(crate) use signature::is_audio;

use crate::ReadError;

/// Streams a recording, and passes on each half period with the number of its channel.
pub(crate) fn listen(
    source: impl Read + Seek + Send + Sync,
    progress: impl FnMut(f32),
    mut hear: impl FnMut(usize, HalfPeriod),
) -> Result<(), ReadError> {
    let (mut finders, mut finders_rate, mut micros) = (Vec::new(), 0, 0.0);
    stream::decode(source, progress, |rate, channels| {
        if rate != finders_rate || channels.len() > finders.len() {
            let (known, count) = (finders.len(), finders.len().max(channels.len()));
            finish(&mut finders, &mut hear);
            finders.resize_with(count, || Finder::new(rate));
            finders_rate = rate;
            // A channel that joins late has been silent until now.
            for channel in known..count {
                HalfPeriod::silence(micros as u64).for_each(|half| hear(channel, half));
            }
        }
        // Where mono follows stereo, it is on both channels.
        let sound = channels.iter().cycle();
        for (channel, (finder, samples)) in finders.iter_mut().zip(sound).enumerate() {
            finder.push(samples, |half| hear(channel, half));
        }
        micros += channels.first().map_or(0, Vec::len) as f64 * 1e6 / f64::from(rate);
    })?;
    finish(&mut finders, &mut hear);
    Ok(())
}

fn finish(finders: &mut Vec<Finder>, hear: &mut impl FnMut(usize, HalfPeriod)) {
    for (channel, finder) in finders.drain(..).enumerate() {
        finder.finish(|half| hear(channel, half));
    }
}
