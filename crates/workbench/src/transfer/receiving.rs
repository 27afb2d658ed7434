//! Reading a board's memory.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kim1_formats::Image;

use super::monitor::{EAL, Fault, Monitor, TOO_HIGH_TO_DUMP};
use super::payload::{LIVE, is_in};
use super::{Done, Failure, Phase};
use crate::notice::Notice;

/// Up to this many bytes are quicker opened than dumped.
const FEW: usize = 2;

/// A timer never reads the same twice, so the last of this many readings stands.
const MOST_READINGS: u8 = 5;

/// A stretch of memory to read next.
pub(super) enum Reading {
    Cell(u16),
    Dump(RangeInclusive<u16>),
}

impl Monitor {
    /// How best to begin on some addresses, which are in rising order.
    pub(super) fn next_reading(&self, mut wanted: impl Iterator<Item = u16>) -> Option<Reading> {
        let first = wanted.next()?;
        let is_near =
            |&at: &u16| at < TOO_HIGH_TO_DUMP && usize::from(at - first) < self.dump_size();
        let (mut last, mut count) = (first, 1);
        // A gap of a few records costs less to read through than another command would.
        for address in wanted.take_while(is_near) {
            if address - last > 64 {
                break;
            }
            (last, count) = (address, count + 1);
        }
        Some(match count {
            ..=FEW => Reading::Cell(first),
            _ => Reading::Dump(first..=last),
        })
    }

    /// Returns what was read soundly, which is at least a byte.
    pub(super) async fn read(&mut self, reading: Reading) -> Result<Image, Fault> {
        match reading {
            Reading::Cell(address) => {
                let byte = self.open(address).await?;
                Ok(Image::from_bytes(address, &[byte]).unwrap_or_default())
            }
            Reading::Dump(range) => {
                let image = self.dump(range).await?;
                Some(image).filter(|it| !it.is_empty()).ok_or(Fault::Answer)
            }
        }
    }
}

/// What has been read at an address.
#[derive(Clone, Copy, Default)]
struct Sighting {
    byte: u8,
    count: u8,
    has_checksum: bool,
    is_confirmed: bool,
}

pub(super) async fn receive(
    mut monitor: Monitor,
    range: RangeInclusive<u16>,
) -> Result<Done, Failure> {
    let line = monitor.line.clone();
    if range.clone().any(|address| is_in(&LIVE[..2], address)) {
        line.tell(Notice::note(
            "00F6-00FF and 01F8-01FF hold what the monitor itself is working on",
        ));
    }
    monitor.wake().await?;
    let mut seen = BTreeMap::from_iter(range.map(|address| (address, Sighting::default())));
    // Two errors can cancel in a checksum, so on a line that has had one, all is read twice.
    let mut is_noisy = false;
    loop {
        let is_settled = |it: &Sighting| it.is_confirmed || it.has_checksum && !is_noisy;
        let wanted = seen.iter().filter(|(_, it)| !is_settled(it));
        let wanted: Vec<u16> = wanted.map(|(&address, _)| address).collect();
        let left = monitor.time_to_read(wanted.len());
        line.report(|progress| {
            progress.phase = Phase::Receiving;
            progress.read = progress.total - wanted.len();
            progress.next = wanted.first().copied();
            progress.left = left;
        });
        // The cells that say where a dump ends are read before there is one, and only then.
        let is_end_cell = |address: &u16| (EAL..=EAL + 1).contains(address);
        let end_cell = wanted.iter().copied().find(is_end_cell).map(Reading::Cell);
        let Some(reading) = end_cell.or_else(|| monitor.next_reading(wanted.into_iter())) else {
            break;
        };
        let dumped = match &reading {
            Reading::Cell(_) => None,
            Reading::Dump(range) => Some(range.len()),
        };
        match monitor.read(reading).await {
            Ok(image) => {
                monitor.failures_in_a_row = 0;
                is_noisy |= dumped.is_some_and(|length| image.len() < length);
                for (address, byte) in image.iter() {
                    if let Some(it) = seen.get_mut(&address).filter(|it| !it.is_confirmed) {
                        it.count += 1;
                        it.is_confirmed =
                            it.count > 1 && it.byte == byte || it.count == MOST_READINGS;
                        (it.byte, it.has_checksum) = (byte, dumped.is_some());
                    }
                }
            }
            Err(fault) => {
                is_noisy = true;
                monitor.recover(fault).await?;
            }
        }
    }
    let mut image = Image::default();
    for (address, sighting) in seen {
        _ = image.insert(address, &[sighting.byte]);
    }
    Ok(Done::Received(image))
}
