//! The spare tape, which takes the machine's saves when no other is in, and is kept between runs.
//!
//! It is a folder with a file for each save. No file is ever changed, so several windows can share
//! it, and a recorded script can name the one that was played. `docs/stored-formats.md` gives the
//! format, which every later release must go on reading.

use std::path::{Path, PathBuf};

use kim1_board::monitor::ID;
use kim1_board::{Cycles, Kim1, Tape};
use kim1_formats::tape::{records_in, to_kim};
use kim1_formats::{Format, ReadOptions, read_bytes};

use super::deck::{TapeStatus, Wiring};
use super::ids::ANY_ID;
use super::label::{self, Heading};
use super::mounted::is_listening;
use super::take::Take;
use crate::history::{Input, Timeline};
use crate::host::{Host, HostError};
use crate::notice::{Notice, Remedy};

/// The number is the format's version.
const FOLDER: &str = "spare-tape-1";

/// The bounds on the saves that are kept besides the newest of each ID.
const MOST_OTHERS: usize = 100;
const MOST_OTHER_BYTES: u64 = 100 << 20;

pub(super) struct Spare {
    folder: PathBuf,
    instance: u32,
    /// What the folder held when it was last looked at, the oldest first.
    saves: Vec<Save>,
    /// The save that was played last.
    cued: Option<(Number, Tape)>,
    motor: Motor,
}

/// A save's place in the order, and the instance that made it.
type Number = (u64, u32);

struct Save {
    number: Number,
    path: PathBuf,
    bytes: u64,
    /// Sound in another format than the monitor's has none, and nor has a damaged file.
    heading: Option<Heading>,
}

/// With the ID that the loader asked for.
#[derive(Clone, Copy)]
enum Motor {
    Stopped,
    Playing(u8),
    /// Every save that might do has been played.
    Spent(u8),
}

impl Spare {
    pub(super) fn new(state: &Path, instance: u32, host: &mut dyn Host) -> Spare {
        let mut spare = Spare {
            folder: state.join(FOLDER),
            instance,
            saves: Vec::new(),
            cued: None,
            motor: Motor::Stopped,
        };
        spare.survey(host);
        spare
    }

    pub(super) fn is_blank(&self) -> bool {
        self.saves.is_empty()
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.motor, Motor::Playing(_))
    }

    pub(super) fn status(&self, kim: &Kim1) -> TapeStatus {
        let playing = kim.cassette().playing().filter(|_| self.is_playing());
        let place = playing.map(|(tape, position)| (position, tape.length()));
        let (position, length) = place.unwrap_or_default();
        TapeStatus {
            path: self.folder.clone(),
            position,
            length,
            playing: self.is_playing(),
            recording: false,
            records: self.label(),
            is_spare: true,
        }
    }

    fn label(&self) -> String {
        label::list(self.saves.iter().filter_map(|save| save.heading))
    }

    /// Looks at the folder again, since another window may have written to it.
    fn survey(&mut self, host: &mut dyn Host) {
        let known = std::mem::take(&mut self.saves);
        for (path, bytes) in host.list_files(&self.folder) {
            let Some(number) = number_of(&path) else {
                continue;
            };
            let seen = known.iter().find(|save| save.number == number);
            let heading = (seen.and_then(|save| save.heading)).or_else(|| heading_of(&path, host));
            self.saves.push(Save {
                number,
                path,
                bytes,
                heading,
            });
        }
        self.saves.sort_by_key(|save| save.number);
    }
}

/// Recording.
impl Spare {
    pub(super) fn record(&mut self, take: &Take, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        let host = &mut *wiring.host;
        self.survey(host);
        let last = self.saves.last().map_or(0, |save| save.number.0);
        let name = format!("{:06}-{}", last.saturating_add(1), self.instance);
        let path = self.folder.join(name);
        // As bytes, a record takes a ten-thousandth of the room that its sound would.
        let plain = match &records_in(take.signal())[..] {
            [Ok(record)] if take.is_plain() => to_kim(record).zip(Some(Heading::of(record))),
            _ => None,
        };
        // If either of these fails, then so does adding to a tape, and that rescues the sound.
        _ = host.make_folder(&self.folder);
        let what = match plain {
            Some((file, heading))
                if host.write_file(&path.with_extension("kim"), &file).is_ok() =>
            {
                heading.to_string()
            }
            _ => {
                host.append_tape(&path.with_extension("wav"), take.signal())?;
                format!("{:.1} s of sound", take.length().0 as f64 / 1e6)
            }
        };
        self.survey(host);
        self.make_room(host);
        wiring.say(format!(
            "recorded {what} on the spare tape, which is kept, and plays when the KIM-1 next loads"
        ));
        Ok(())
    }

    /// Removes the oldest saves that are past the bounds, but never the newest of an ID, or of all.
    fn make_room(&mut self, host: &mut dyn Host) {
        let (mut ids, mut others, mut bytes) = (Vec::new(), 0, 0);
        for (age, save) in std::mem::take(&mut self.saves)
            .into_iter()
            .rev()
            .enumerate()
        {
            match save.heading {
                Some(Heading { id, .. }) if !ids.contains(&id) => ids.push(id),
                _ => {
                    (others, bytes) = (others + 1, bytes + save.bytes);
                    if age > 0 && (others > MOST_OTHERS || bytes > MOST_OTHER_BYTES) {
                        // Another window may have removed it already.
                        _ = host.remove_file(&save.path);
                        continue;
                    }
                }
            }
            self.saves.insert(0, save);
        }
    }
}

/// Playing.
impl Spare {
    /// Plays the saves that might be what a loader wants, the newest first, until it has had enough.
    pub(super) fn update(&mut self, wiring: &mut Wiring<'_>) {
        let kim = wiring.timeline.kim();
        let (wanted, rolling) = (kim.peek(ID), kim.cassette().position().is_some());
        match self.motor {
            _ if !is_listening(kim) => self.pause(wiring.timeline),
            Motor::Playing(id) | Motor::Spent(id) if id != wanted => self.pause(wiring.timeline),
            // A tape that was put on by hand comes first.
            Motor::Stopped if !rolling => {
                self.survey(wiring.host);
                self.cued = None;
                self.play_next(wanted, wiring);
            }
            Motor::Playing(_) if !rolling => self.play_next(wanted, wiring),
            _ => {}
        }
    }

    fn play_next(&mut self, wanted: u8, wiring: &mut Wiring<'_>) {
        let played = self.cued.as_ref().map(|(number, _)| *number);
        let might_do = |save: &&Save| {
            let has_id = |heading: Heading| heading.id == wanted || ANY_ID.contains(&wanted);
            played.is_none_or(|played| save.number < played) && save.heading.is_none_or(has_id)
        };
        for save in self.saves.iter().rev().filter(might_do) {
            let tape = match wiring.host.read_tape(&save.path) {
                Ok(signal) => Tape::from_half_periods(signal),
                Err(error) => {
                    let cause = format!("a save on the spare tape was passed over: {error}");
                    wiring.notices.push(Notice::warning(cause));
                    continue;
                }
            };
            (self.cued, self.motor) = (Some((save.number, tape.clone())), Motor::Playing(wanted));
            let (path, from) = (save.path.clone(), Cycles(0));
            wiring.timeline.apply(Input::Play { path, tape, from });
            let what = save.heading.map_or("a save".into(), |it| it.to_string());
            return wiring.say(format!("playing {what} from the spare tape"));
        }
        self.motor = Motor::Spent(wanted);
        if !self.is_blank() {
            let (label, waits) = (self.label(), "the loader waits for ID");
            let cause = format!("{waits} {wanted:02X}, and the spare tape has {label}: ");
            let notice = Notice::note(cause).then(Remedy::MountTape);
            wiring.notices.push(notice.then(", or press RS to give up"));
        }
    }

    pub(super) fn pause(&mut self, timeline: &mut Timeline) {
        if self.is_playing() {
            timeline.apply(Input::StopPlaying);
        }
        self.motor = Motor::Stopped;
    }

    /// Sets the motor to suit a machine that has changed.
    pub(super) fn follow(&mut self, kim: &Kim1) {
        self.motor = match (kim.cassette().playing(), &self.cued) {
            (Some((tape, _)), Some((_, cued))) if tape == cued => Motor::Playing(kim.peek(ID)),
            _ => Motor::Stopped,
        };
    }
}

/// From a name such as `000012-4321.kim`. A file with any other is none of ours.
fn number_of(path: &Path) -> Option<Number> {
    let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let (place, instance) = stem.split_once('-')?;
    let number = (place.parse().ok()?, instance.parse().ok()?);
    matches!(extension, "kim" | "wav").then_some(number)
}

fn heading_of(path: &Path, host: &mut dyn Host) -> Option<Heading> {
    path.extension().filter(|&extension| extension == "kim")?;
    let mut options = ReadOptions::default();
    options.format = Some(Format::Kim);
    let loaded = read_bytes(&host.read_file(path, 1).ok()?, &options).ok()?;
    loaded.records.first().map(Heading::of)
}
