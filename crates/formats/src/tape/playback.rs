//! A recording as a signal for the emulated board.
//!
//! The board's tone decoder judges each half period alone against a fixed threshold, which is far
//! less forgiving than [`Slicer`]. So the recording is heard twice: once to find the channel and
//! the records, and once to collect the signal, which is then cleaned wherever a record lies.

use std::io::{Read, Seek};
use std::ops::Range;

use super::decode::{Track, survey};
use super::framer::{Finding, Outcome};
use super::slicer::{Slicer, Tone};
use crate::{ReadError, audio};

/// Well to either side of the board's threshold of 172, and true of any clean recording.
const LONGEST_HIGH_MICROS: u32 = 164;
const SHORTEST_LOW_MICROS: u32 = 180;

/// Outside records, anything with less than this share of the usual power is silence.
const SQUELCH: f32 = 0.01;

pub(super) fn signal(
    mut source: impl Read + Seek + Send + Sync,
    mut progress: impl FnMut(f32),
) -> Result<Vec<u32>, ReadError> {
    let tracks = survey(&mut source, |done| progress(done / 2.0))?;
    let best = tracks
        .iter()
        .enumerate()
        .max_by_key(|(_, track)| merit(track));
    let Some((best_channel, track)) = best else {
        return Ok(Vec::new());
    };

    let mut records = track.findings.iter().map(extent).peekable();
    let (mut signal, mut now, mut was_silent) = (Vec::<u32>::new(), 0, false);
    let hear = |channel, half: audio::HalfPeriod| {
        if channel != best_channel {
            return;
        }
        now += u64::from(half.micros);
        while records.next_if(|record| record.end < now).is_some() {}
        let in_record = records.peek().is_some_and(|record| record.contains(&now));
        let silent = !in_record && half.power < track.mean_power * SQUELCH;
        match signal.last_mut() {
            Some(last) if silent && was_silent => *last = last.saturating_add(half.micros),
            _ => signal.push(half.micros),
        }
        was_silent = silent;
    };
    audio::listen(source, |done| progress(0.5 + done / 2.0), hear)?;

    let (mut rest, mut now) = (&mut signal[..], 0);
    for finding in &track.findings {
        let extent = extent(finding);
        split_off_until(&mut rest, &mut now, extent.start);
        clean(
            split_off_until(&mut rest, &mut now, extent.end),
            Slicer::new(finding.speed),
        );
    }
    Ok(signal)
}

/// Whole records count most, then traces of them, then sheer level.
fn merit(track: &Track) -> (usize, usize, u32) {
    let intact = |finding: &&Finding| matches!(finding.outcome, Outcome::Intact(_));
    let level = track.mean_power.to_bits();
    (
        track.findings.iter().filter(intact).count(),
        track.findings.len(),
        level,
    )
}

/// A finding's time, and a character more: LOADT needs the tone after the checksum.
fn extent(finding: &Finding) -> Range<u64> {
    finding.micros.start..finding.micros.end + 8 * finding.speed.bit_micros()
}

/// Takes from `signal`, which begins at `now`, the half periods that are over by `end`.
fn split_off_until<'a>(signal: &mut &'a mut [u32], now: &mut u64, end: u64) -> &'a mut [u32] {
    let mut count = 0;
    while let Some(&half) = signal.get(count)
        && *now + u64::from(half) <= end
    {
        *now += u64::from(half);
        count += 1;
    }
    signal.split_off_mut(..count).unwrap_or_default()
}

/// Moves each half period that strays from its tone back to that tone's side of the threshold.
fn clean(signal: &mut [u32], mut slicer: Slicer) {
    for index in 0..signal.len() {
        let (micros, tone) = slicer.push(signal[index]);
        if let Some(earlier) = index.checked_sub(slicer.delay()) {
            signal[earlier] = match tone {
                Tone::High => micros.min(LONGEST_HIGH_MICROS),
                Tone::Low => micros.max(SHORTEST_LOW_MICROS),
            };
        }
    }
}
