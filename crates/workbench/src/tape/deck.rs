//! The tape deck: its buttons, and saving what the machine records.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kim1_board::{Cycles, Kim1, Symptom, Tape};
use kim1_formats::Image;

use super::mounted::{Motor, Mounted};
use super::spare::Spare;
use super::supplied::Supplied;
use super::take::Take;
use crate::change::Change;
use crate::diagnose::Finding;
use crate::history::{Input, Timeline};
use crate::host::{Host, HostError};
use crate::notice::{Notice, Remedy};

/// How often the deck looks at the machine. A leader lasts far longer.
const INTERVAL: Cycles = Cycles::millis(20);

/// The most that is held for the spare tape of a sound with no leader, since autosaves hold it too.
const LONGEST_TUNE: Cycles = Cycles::seconds(5 * 60);

#[derive(Default)]
pub(crate) struct TapeDeck {
    mounted: Option<Mounted>,
    /// What stands in for a mounted tape, until there is one.
    spare: Option<Spare>,
    /// Those two, while a practice tape is mounted in their place.
    stowed: Option<(Option<Mounted>, Option<Spare>)>,
    supplied: Supplied,
    /// Where `tape record` is sending the output. It takes the mounted tape's place.
    by_hand: Option<Destination>,
    take: Take,
    /// A restored snapshot's time and unsaved sound, if nothing was recording then.
    orphan: Option<(Cycles, Vec<u32>)>,
    /// When the deck next looks, which decides the very cycle at which the mounted tape starts.
    due: Cycles,
    /// `due` and the motor at each snapshot, which holds neither, by the checksum of its machine.
    bookmarks: RefCell<HashMap<u32, (Cycles, Motor)>>,
}

struct Destination {
    path: PathBuf,
    written: bool,
}

/// What the deck is connected to.
pub(crate) struct Wiring<'a> {
    pub timeline: &'a mut Timeline,
    pub host: &'a mut dyn Host,
    pub notices: &'a mut Vec<Notice>,
}

impl Wiring<'_> {
    pub(super) fn say(&mut self, sentence: String) {
        self.notices.push(sentence.into());
    }
}

/// What the recorder's face shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeStatus {
    /// The mounted cassette's file.
    pub path: PathBuf,
    /// How far it has played or, while it records, how long it has become.
    pub position: Cycles,
    /// How long it is.
    pub length: Cycles,
    /// Whether it is playing.
    pub playing: bool,
    /// Whether the record button is down, or the machine is writing a record.
    pub recording: bool,
    /// Its records, as its label lists them.
    #[doc(hidden)]
    pub records: String,
    /// Whether it is the spare tape, which is a folder and is never worked by hand.
    #[doc(hidden)]
    pub is_spare: bool,
}

impl TapeDeck {
    pub(crate) fn follow(&mut self, change: Change<'_>, wiring: &mut Wiring<'_>) {
        let (now, mut bookmark) = (wiring.timeline.now(), None);
        match change {
            Change::Restarted { .. } => self.take = Take::default(),
            Change::Restored(snapshot) => {
                let machine = crc32fast::hash(&snapshot.kim);
                bookmark = self.bookmarks.get_mut().get(&machine).copied();
                if self.replace_take(now, Take::new(now, snapshot.unsaved_sound.clone())) {
                    wiring.notices.push(
                        Notice::note("this snapshot is in the middle of a recording; to keep it, ")
                            .then(Remedy::RestoreWithTape)
                            .then(", or use `tape record FILE` before the machine runs"),
                    );
                }
            }
            Change::Wound => return,
            Change::Branched { lost_sound, .. } => {
                let kept = std::mem::take(&mut self.take).wound_back(now, lost_sound);
                self.replace_take(now, kept);
            }
        }
        let (due, motor) = bookmark.unzip();
        self.due = due.unwrap_or_default();
        if let Some(mounted) = &mut self.mounted {
            mounted.follow(wiring.timeline.kim(), motor);
        }
        if let Some(spare) = &mut self.spare {
            spare.follow(wiring.timeline.kim());
        }
        self.supplied.follow(wiring.timeline.kim());
        wiring.timeline.apply(Input::Recording(self.is_in_use()));
    }

    /// Notes how the deck stands, so that it goes on alike if these bytes of a machine are restored.
    pub(crate) fn bookmark(&self, machine: &[u8]) {
        if let Some(mounted) = &self.mounted {
            let mut bookmarks = self.bookmarks.borrow_mut();
            bookmarks.insert(crc32fast::hash(machine), (self.due, mounted.motor()));
        }
    }

    /// The sound that has been recorded up to the machine's moment, and not yet saved.
    pub(crate) fn unsaved_sound(&self, timeline: &Timeline) -> Vec<u32> {
        let taken = match &self.orphan {
            Some((time, signal)) if *time == timeline.now() => signal,
            _ => self.take.signal(),
        };
        let mut sound = [taken, timeline.untaken_sound()].concat();
        sound.truncate(sound.len().saturating_sub(timeline.future_sound()));
        sound
    }

    /// Makes this the unsaved sound. Returns whether it is data that no recorder is there to finish.
    fn replace_take(&mut self, now: Cycles, take: Take) -> bool {
        (self.take, self.orphan) = (take, None);
        if self.is_in_use() {
            return false;
        }
        let take = std::mem::take(&mut self.take);
        self.orphan = Some((now, take.signal().to_vec()));
        take.is_data()
    }

    fn is_in_use(&self) -> bool {
        self.has_tape() || self.by_hand.is_some()
    }

    /// Whether a tape that looks after itself is in.
    fn has_tape(&self) -> bool {
        self.mounted.is_some() || self.spare.is_some()
    }

    pub(crate) fn next_look(&self) -> Option<Cycles> {
        (self.is_in_use() || !self.supplied.is_empty()).then_some(self.due)
    }

    pub(crate) fn is_busy(&self) -> bool {
        let writing = self.by_hand.is_none() && self.take.is_record();
        writing && self.has_tape()
            || self.mounted.as_ref().is_some_and(Mounted::is_loading)
            || self.spare.as_ref().is_some_and(Spare::is_playing)
            || self.supplied.is_playing()
    }

    /// Whether the mounted tape will give a notice of its own about this.
    pub(crate) fn covers(&self, finding: &Finding) -> bool {
        match finding {
            Finding::Board(Symptom::Hunting { .. }) => self.is_busy(),
            Finding::Board(Symptom::NoTape) => {
                self.mounted.is_some() || self.spare.as_ref().is_some_and(|spare| !spare.is_blank())
            }
            _ => false,
        }
    }

    pub(crate) fn status(&self, kim: &Kim1) -> Option<TapeStatus> {
        let (mut status, recording) = match (&self.mounted, &self.spare) {
            (Some(mounted), _) => (
                mounted.status(kim),
                self.by_hand.is_some() || self.take.is_data(),
            ),
            (None, Some(spare)) => (
                spare.status(kim),
                self.by_hand.is_none() && self.take.is_record(),
            ),
            (None, None) => return None,
        };
        if recording {
            status.length += self.take.length();
            (status.position, status.recording) = (status.length, true);
        }
        // The spare tape is out of sight until it is first needed.
        let is_unused = self.spare.as_ref().is_some_and(Spare::is_blank) && !recording;
        (!is_unused).then_some(status)
    }

    pub(crate) fn mount(&mut self, path: &Path, signal: &[u32], timeline: &mut Timeline) {
        let (mounted, spare) = self.own_tapes();
        (*mounted, *spare) = (Some(Mounted::new(path, signal)), None);
        self.start_recording(timeline);
    }

    pub(crate) fn keep_spare(&mut self, state: &Path, instance: u32, wiring: &mut Wiring<'_>) {
        if let (None, spare) = self.own_tapes() {
            *spare = Some(Spare::new(state, instance, wiring.host));
            self.start_recording(wiring.timeline);
        }
    }

    /// The user's mounted and spare tapes, wherever they are.
    fn own_tapes(&mut self) -> (&mut Option<Mounted>, &mut Option<Spare>) {
        match &mut self.stowed {
            Some((mounted, spare)) => (mounted, spare),
            None => (&mut self.mounted, &mut self.spare),
        }
    }

    pub(crate) fn is_practising(&self) -> bool {
        self.stowed.is_some()
    }

    /// Changes the user's tapes for a practice tape, or that for those.
    pub(crate) fn swap_practice_tape(&mut self, timeline: &mut Timeline) {
        self.pause(timeline);
        match self.stowed.take() {
            Some(own) => (self.mounted, self.spare) = own,
            None => {
                let mounted = self.mounted.replace(Mounted::for_practice());
                self.stowed = Some((mounted, self.spare.take()));
            }
        }
        timeline.apply(Input::Recording(self.is_in_use()));
    }

    pub(crate) fn supply(&mut self, records: Vec<(PathBuf, Image)>) {
        self.supplied.replace(records);
    }

    /// The supplied cassette of this name, or else the file.
    pub(crate) fn read(&self, path: &Path, host: &mut dyn Host) -> Result<Tape, HostError> {
        match self.supplied.named(path) {
            Some(tape) => Ok(tape),
            None => Ok(Tape::from_half_periods(host.read_tape(path)?)),
        }
    }

    pub(crate) fn play_mounted(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        (self.mounted.as_mut()).map_or(Ok(()), |mounted| mounted.play_by_hand(wiring))
    }

    pub(crate) fn rewind(&mut self, timeline: &mut Timeline) {
        if let Some(mounted) = &mut self.mounted {
            mounted.rewind(timeline);
        }
    }

    fn pause(&mut self, timeline: &mut Timeline) {
        if let Some(mounted) = &mut self.mounted {
            mounted.pause(timeline);
        }
        if let Some(spare) = &mut self.spare {
            spare.pause(timeline);
        }
        self.supplied.pause(timeline);
    }

    /// Plays another tape than the mounted one.
    pub(crate) fn play(&mut self, path: &Path, tape: Tape, from: Cycles, timeline: &mut Timeline) {
        self.pause(timeline);
        let path = path.into();
        timeline.apply(Input::Play { path, tape, from });
    }

    pub(crate) fn record(&mut self, path: &Path, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        self.end_recording(wiring)?;
        let (path, written) = (path.into(), false);
        self.by_hand = Some(Destination { path, written });
        self.start_recording(wiring.timeline);
        Ok(())
    }

    pub(crate) fn stop(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        self.pause(wiring.timeline);
        wiring.timeline.apply(Input::StopPlaying);
        self.end_recording(wiring)
    }

    /// A recorder that is started before the machine has run gets the whole of a snapshot's record.
    fn start_recording(&mut self, timeline: &mut Timeline) {
        let now = timeline.now();
        if let Some((_, signal)) = self.orphan.take().filter(|(time, _)| *time == now) {
            self.take.extend(now, signal);
        }
        timeline.apply(Input::Recording(true));
    }

    fn end_recording(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        // No key of the recorder's cuts a record that the machine is writing by itself.
        if self.by_hand.is_some() || !self.take.is_record() {
            self.save_sound(wiring)?;
        }
        if let Some(Destination { path, .. }) = self.by_hand.take().filter(|to| !to.written) {
            wiring.say(format!("nothing was recorded on {}", path.display()));
        }
        wiring.timeline.apply(Input::Recording(self.is_in_use()));
        Ok(())
    }

    /// Whether the machine should run on to finish a record, having begun to at `since`.
    pub(crate) fn awaits_end_of_record(&self, since: Cycles) -> bool {
        self.take.is_worth_awaiting(since)
    }

    /// Saves what there is to save, and stops.
    pub(crate) fn finish(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        self.discard_tune(wiring);
        let saved = self.save_sound(wiring);
        saved.and(self.stop(wiring))
    }

    /// Keeps off a tape that looks after itself a sound that has neither a leader nor an end.
    fn discard_tune(&mut self, wiring: &mut Wiring<'_>) {
        if self.by_hand.is_none() && self.take.is_data() && !self.take.is_record() {
            self.take = Take::default();
            // Nobody who listens to a tune has asked the spare tape for it.
            if let Some(path) = self.mounted.as_ref().map(|tape| tape.path().display()) {
                wiring.say(format!(
                    "the sound on PB7 has no leader, so it was not recorded on {path}"
                ));
            }
        }
    }

    /// Works the mounted tape and saves each record as it ends, if a look is due.
    pub(crate) fn update(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        let now = wiring.timeline.now();
        if self.next_look().is_none_or(|due| now < due) {
            return Ok(());
        }
        self.due = now + INTERVAL;
        self.supplied.update(wiring.timeline);
        if let Some(mounted) = &mut self.mounted {
            mounted.update(wiring)?;
        }
        if let Some(spare) = &mut self.spare {
            spare.update(wiring);
        }
        self.take.extend(now, wiring.timeline.take_recorded());
        let is_unasked = self.spare.is_some() && self.by_hand.is_none();
        if is_unasked && self.take.length() > LONGEST_TUNE && !self.take.is_record() {
            self.take = Take::default();
        } else if self.take.is_full() {
            self.discard_tune(wiring);
        }
        // Other sounds than data are kept together, if they are kept at all.
        let take = &self.take;
        if take.is_full() || take.has_paused() && (take.is_data() || self.by_hand.is_none()) {
            self.save_sound(wiring)?;
        }
        Ok(())
    }

    /// Saves whatever has been recorded so far, but for any record that is not whole.
    pub(crate) fn save_sound(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        let sound = wiring.timeline.take_recorded();
        self.take.extend(wiring.timeline.now(), sound);
        let mut take = self.take.end();
        if take.drop_cut_records(self.by_hand.is_some()) {
            let cause = "a save was cut short, so that record was left off the tape";
            wiring.notices.push(Notice::warning(cause));
        }
        let path = match (&mut self.by_hand, &mut self.mounted, &mut self.spare) {
            (Some(destination), ..) if take.is_audible() => {
                destination.written = true;
                destination.path.clone()
            }
            (None, Some(practice), _) if take.is_data() && self.stowed.is_some() => {
                practice.gain_in_memory(&take);
                return Ok(());
            }
            (None, Some(mounted), _) if take.is_data() => mounted.path().into(),
            (None, None, Some(spare)) if take.is_data() => return spare.record(&take, wiring),
            _ => return Ok(()),
        };
        wiring.host.append_tape(&path, take.signal())?;
        let seconds = take.length().0 as f64 / 1e6;
        wiring.say(format!("recorded {seconds:.1} s on {}", path.display()));
        if let Some(mounted) = self.mounted.as_mut().filter(|tape| tape.path() == path) {
            mounted.gain(&take);
        }
        Ok(())
    }
}
