//! Finding every record in a recording.
//!
//! Each channel is heard on its own at each speed. So it doesn't matter which channel has the
//! signal or how their phases relate, and a dropout in one is made good by another.

use std::io::{Read, Seek};
use std::time::Duration;

use super::framer::{Finding, Framer, Outcome};
use super::record::list_ids;
use super::{Record, Speed, gather};
use crate::{Advice, Format, Loaded, Place, ReadError, audio};

/// What is on one channel.
pub(super) struct Track {
    pub(super) findings: Vec<Finding>,
    /// How strong its half periods are on average.
    pub(super) mean_power: f32,
}

struct Listener {
    framers: Vec<Framer>,
    total_power: f64,
    halves: u64,
}

pub(crate) fn read(
    source: impl Read + Seek + Send + Sync,
    wanted_id: Option<u8>,
    progress: impl FnMut(f32),
) -> Result<Loaded, ReadError> {
    let findings = survey(source, progress)?
        .into_iter()
        .flat_map(|track| track.findings);
    let (mut records, mut fragments, mut damage) = (Vec::new(), Vec::new(), None);
    for Finding {
        micros, outcome, ..
    } in best_of_each(findings.collect())
    {
        let [start, end] = [micros.start, micros.end]
            .map(Duration::from_micros)
            .map(Place::Time);
        match outcome {
            Outcome::Intact(record) => records.push((start, record)),
            Outcome::Damaged { id, cause } if wanted_id.is_none() || id == wanted_id => {
                damage.get_or_insert((end, id, cause));
            }
            Outcome::Damaged { cause, .. } => fragments.push((end, cause)),
            Outcome::Fragment(what) => fragments.push((start, format!("there is {what}"))),
        }
    }
    if let Some((place, id, cause)) = damage {
        return Err(place.damaged(cause + &advice_on_the_rest(&records, id)));
    }
    if records.is_empty() {
        return Err(match fragments.first() {
            Some((place, cause)) => place.damaged(cause),
            None => ReadError::NoData("the recording has no KIM-1 record on it".into()),
        });
    }
    let mut loaded = gather(Format::Wav, records, wanted_id)?;
    for (place, cause) in fragments {
        loaded.warn(format!("{place}: {cause}; it was left out"));
    }
    Ok(loaded)
}

/// What can still be loaded from a tape on which a record with this ID is damaged.
fn advice_on_the_rest(records: &[(Place, Record)], damaged: Option<u8>) -> String {
    let ids = records.iter().map(|(_, record)| record.id);
    match list_ids(ids.filter(|&id| Some(id) != damaged)) {
        good if good.is_empty() => good,
        good => format!(
            "; the whole records are {good}, so {}",
            Advice::ChooseRecord
        ),
    }
}

pub(super) fn records_in(signal: &[u32]) -> Vec<Result<Record, ReadError>> {
    let hear = |&speed: &Speed| {
        let mut framer = Framer::new(speed);
        signal.iter().for_each(|&micros| framer.push(micros));
        framer.finish()
    };
    let findings = best_of_each(Speed::ALL.iter().flat_map(hear).collect());
    let record = |Finding {
                      micros, outcome, ..
                  }| match outcome {
        Outcome::Intact(record) => Some(Ok(record)),
        Outcome::Damaged { cause, .. } => Some(Err(
            Place::Time(Duration::from_micros(micros.end)).damaged(cause)
        )),
        Outcome::Fragment(_) => None,
    };
    findings.into_iter().filter_map(record).collect()
}

/// Listens to a whole recording.
pub(super) fn survey(
    source: impl Read + Seek + Send + Sync,
    progress: impl FnMut(f32),
) -> Result<Vec<Track>, ReadError> {
    let mut listeners = Vec::new();
    audio::listen(source, progress, |channel, half| {
        if channel >= listeners.len() {
            listeners.resize_with(channel + 1, Listener::new);
        }
        listeners[channel].hear(half);
    })?;
    Ok(listeners.into_iter().map(Listener::finish).collect())
}

/// Puts findings in order, and keeps one wherever several are of the same record.
fn best_of_each(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.micros.start);
    let mut kept: Vec<Finding> = Vec::new();
    for finding in findings {
        match kept.last_mut() {
            Some(last) if finding.micros.start <= last.micros.end && may_be_one(last, &finding) => {
                if worth(&finding) > worth(last) {
                    *last = finding;
                }
            }
            _ => kept.push(finding),
        }
    }
    kept
}

/// Two tracks can also hold different programs side by side.
fn may_be_one(a: &Finding, b: &Finding) -> bool {
    use Outcome::{Damaged, Intact};
    match (&a.outcome, &b.outcome) {
        (Intact(a), Intact(b)) => (a.id, a.address, &a.bytes) == (b.id, b.address, &b.bytes),
        (Intact(record), Damaged { id: Some(id), .. })
        | (Damaged { id: Some(id), .. }, Intact(record)) => record.id == *id,
        _ => true,
    }
}

fn worth(finding: &Finding) -> u8 {
    match finding.outcome {
        Outcome::Fragment(_) => 0,
        Outcome::Damaged { .. } => 1,
        Outcome::Intact(_) => 2,
    }
}

impl Listener {
    fn new() -> Self {
        let framers = Speed::ALL.iter().copied().map(Framer::new).collect();
        Self {
            framers,
            total_power: 0.0,
            halves: 0,
        }
    }

    fn hear(&mut self, half: audio::HalfPeriod) {
        self.total_power += f64::from(half.power);
        self.halves += 1;
        for framer in &mut self.framers {
            framer.push(half.micros);
        }
    }

    fn finish(self) -> Track {
        Track {
            findings: best_of_each(self.framers.into_iter().flat_map(Framer::finish).collect()),
            mean_power: (self.total_power / self.halves.max(1) as f64) as f32,
        }
    }
}
