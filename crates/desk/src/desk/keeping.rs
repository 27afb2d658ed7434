//! Undo, not questions: whatever takes the machine's place puts it aside first.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use kim1_board::Cycles;
use kim1_formats::{Format, Image, Segment, WriteError, WriteOptions};
use kim1_workbench::Notice;

use super::{Desk, Request};
use crate::controls::{Action, Errand};
use crate::dialogs::Earlier;
use crate::error::Error;
use crate::keeping::{Aside, Cause, Label, StateFolder, Work, snapshots};
use crate::status::{Offer, Step, While};

/// How long "Put it back" stays on offer. After that the machine is in the list of programs.
const UNDO_TIME: Duration = Duration::from_secs(60);

/// Putting aside, and putting back.
impl Desk {
    /// The machine as it is, for [`shelve`](Self::shelve) once something has taken its place.
    /// There is nothing to keep of an empty machine that nobody has touched.
    pub(super) fn set_aside(&mut self, cause: Cause) -> Option<Aside> {
        if self.work.is_empty() && self.work.label.keys == 0 {
            return None;
        }
        self.update_label();
        Some(Aside {
            machine: self.bench.set_aside(),
            work: self.work.clone(),
            cause,
        })
    }

    pub(super) fn shelve(&mut self, aside: Option<Aside>) {
        let Some(mut aside) = aside else { return };
        let label = &mut aside.work.label;
        match aside.cause {
            Cause::Replaced | Cause::StrayTab => {
                if let Some(autosaves) = self.keeper.autosaves.as_mut().filter(|_| label.keys > 0) {
                    autosaves.save(label, aside.machine.snapshot(), &*self.files);
                }
            }
            // The same work goes on, and so does its autosave.
            Cause::Reloaded | Cause::Rewound => {
                self.work.label.id = std::mem::take(&mut label.id);
                self.keeper.stamp(label, self.now);
            }
        }
        if aside.cause != Cause::Reloaded {
            self.undo_until = self.now + UNDO_TIME;
        }
        self.keeper.shelf.add(aside);
        self.pass_on_chores();
    }

    /// Puts back the machine with this id, and puts this one aside in its turn.
    pub(super) fn put_back(&mut self, id: &str) -> Result<(), Error> {
        let replaced = self.set_aside(Cause::Replaced);
        let work = match self.keeper.shelf.get(id) {
            Some(aside) => {
                self.bench.put_back(&aside.machine)?;
                aside.work.clone()
            }
            None => self.continue_autosave(id)?,
        };
        self.keeper.shelf.remove(id);
        let (title, age) = (
            work.label.title(),
            work.label.age(self.keeper.date(self.now)),
        );
        self.say(format!("Back as it was {age}: {title}."));
        self.take_up(work);
        self.shelve(replaced);
        self.pass_on_chores();
        // Somebody who has got what they asked for doesn't want to be asked again.
        self.undo_until = Duration::ZERO;
        Ok(())
    }

    pub(super) fn put_latest_back(&mut self) -> Result<(), Error> {
        let latest = self
            .keeper
            .shelf
            .latest()
            .map(|aside| aside.work.label.id.clone());
        latest.map_or(Ok(()), |id| self.put_back(&id))
    }

    /// Whether a Tab now is meant to undo the one that cut a teletype program off.
    pub(super) fn regrets_tab(&self) -> bool {
        // Stray typing after it does nothing that a player would miss.
        let is_regretted = |aside: &Aside| aside.work.label.is_bundled || self.work.label.keys == 0;
        let latest = self.keeper.shelf.latest();
        !self.jumper
            && latest.is_some_and(|aside| aside.cause == Cause::StrayTab && is_regretted(aside))
    }

    /// Keeps what winding back is about to forget, once for each run of steps back.
    pub(super) fn keep_the_future(&mut self) {
        let (latest, label) = (self.keeper.shelf.latest(), &self.work.label);
        let is_kept =
            |aside: &Aside| aside.cause == Cause::Rewound && aside.work.label.keys == label.keys;
        if label.keys > 0 && !latest.is_some_and(is_kept) {
            let aside = self.set_aside(Cause::Rewound);
            self.shelve(aside);
        }
    }

    /// Adds rewinding to the status, with a button that goes to just before something, unless the
    /// status has a better one.
    pub(super) fn offer_rewind(&mut self, before: Option<(&str, Cycles)>) {
        self.status.text = format!(
            "{}. {} winds time back.",
            self.status.text.trim_end_matches('.'),
            self.front.name_for(&Action::Rewind)
        );
        let offer = before.map(|(what, time)| {
            Offer::new(format!("Back to before {what}"), Step::WindBackTo(time))
        });
        self.status.offer = self.status.offer.take().or(offer);
    }

    /// Brings the label up to date, for a machine that is about to be kept.
    fn update_label(&mut self) {
        self.work.label.program = self.program_ranges();
        self.keeper.stamp(&mut self.work.label, self.now);
    }
}

/// Autosaves.
impl Desk {
    /// Has the machine saved in this folder from time to time, and at [`finish`](Self::finish).
    /// The spare tape is kept there too. Only a person's desk should do this: never a script's.
    pub fn keep_state(&mut self, state: &StateFolder) {
        self.keeper.keep_in(state);
        self.bench.keep_spare_tape(&state.path, state.instance);
        let is_unused = self.work.watch.is_none() && self.lesson.is_none();
        if self.work.is_empty() && is_unused && self.work.label.keys == 0 {
            self.survey();
            self.dialogs.refresh();
            let today = self.keeper.date(self.now);
            if let Some(&last) = self.keeper.earlier("").first() {
                let (title, age) = (last.title(), last.age(today));
                let step = Step::Act(Action::PutBack(last.id.clone()));
                let key = self.front.key_beside(&Action::Programs);
                self.say_while(
                    While::Offered,
                    format!(
                        "Saved {age}: {title}. Continue, choose a program{key}, or key one in."
                    ),
                );
                self.status.offer = Some(Offer::new("Continue", step));
            }
            self.pass_on_chores();
        }
    }

    /// Saves the machine now, for a host that may be ended with no more warning.
    pub fn save_state(&mut self) {
        self.autosave(true);
    }

    /// What [`resume`](Self::resume) knows this machine by. Empty until it has been saved.
    pub fn autosave_name(&self) -> &str {
        &self.work.label.id
    }

    /// Goes on with an autosave if it is still there, and returns whether it is.
    pub fn resume(&mut self, name: &str) -> bool {
        let is_there = self.keeper.earlier("").iter().any(|label| label.id == name);
        is_there && self.put_back(name).is_ok()
    }

    pub(super) fn autosave_if_due(&mut self) {
        // A record that is being written or read would make the snapshot huge, and soon ends.
        if !self.bench.is_tape_busy() && self.keeper.is_due(self.now) {
            self.autosave(false);
        }
    }

    /// The `last` is written even if nothing has changed, since another window may have taken
    /// this machine's file over.
    pub(super) fn autosave(&mut self, last: bool) {
        if self.work.label.keys == 0 || self.keeper.autosaves.is_none() {
            return;
        }
        self.update_label();
        if self
            .keeper
            .has_changed(&self.work.label, self.bench.machine())
            | last
            && let Some(autosaves) = &mut self.keeper.autosaves
        {
            autosaves.save(&self.work.label, &self.bench.snapshot(), &*self.files);
        }
        self.pass_on_chores();
    }

    /// Tells the dialogs which machines can be had back.
    pub(super) fn survey(&mut self) {
        if let Some(autosaves) = &mut self.keeper.autosaves {
            autosaves.survey(&*self.files);
        }
        let today = self.keeper.date(self.now);
        let earlier = |label: &Label| Earlier {
            id: label.id.clone(),
            title: label.title(),
            game: label
                .game()
                .filter(|_| label.keys > 0)
                .map(|game| game.name),
            note: format!("{}, {} keys", label.age(today), label.keys),
        };
        let all = self
            .keeper
            .earlier(&self.work.label.id)
            .into_iter()
            .map(earlier);
        self.dialogs.set_earlier(all.collect());
    }

    fn continue_autosave(&mut self, id: &str) -> Result<Work, Error> {
        let autosaves = self.keeper.autosaves.as_mut();
        let Some((label, snapshot)) = autosaves.and_then(|all| all.open(id, &*self.files)) else {
            self.survey();
            self.dialogs.refresh();
            return Err(Error::new(
                "that autosave is damaged, or another window has taken it over",
            ));
        };
        self.bench.restore_program(&snapshot, &label.program)?;
        // Another window may still be writing that file, so this one goes on in its own.
        let mut own = Label {
            id: String::new(),
            ..label
        };
        self.keeper.stamp(&mut own, self.now);
        if let Some(autosaves) = &mut self.keeper.autosaves {
            autosaves.discard(id);
            autosaves.save(&own, &snapshot, &*self.files);
        }
        let label = Label {
            date: label.date,
            ..own
        };
        Ok(Work {
            label,
            ..Work::default()
        })
    }

    pub(super) fn pass_on_chores(&mut self) {
        let Some(autosaves) = &mut self.keeper.autosaves else {
            return;
        };
        self.requests
            .extend(autosaves.chores.drain(..).map(Request::Store));
        for notice in std::mem::take(&mut autosaves.notices) {
            let offer = self.status.offer.take();
            self.tell(notice);
            self.status.offer = offer;
        }
    }
}

/// Saving by hand.
impl Desk {
    pub(super) fn save_snapshot(&mut self) -> Result<(), Error> {
        let path = snapshots::next(&self.work.label.name, &*self.files)?;
        self.bench.save_snapshot(&path)?;
        self.tell(Notice::note(format!(
            "Saved the machine as {}.",
            path.display()
        )));
        self.snapshot = Some(path);
        Ok(())
    }

    /// Goes back to the snapshot last saved or restored, or else to the newest in the folder.
    pub(super) fn restore_latest(&mut self) -> Result<(), Error> {
        let newest = || snapshots::newest(&self.work.label.name, &*self.files);
        match self.snapshot.clone().or_else(newest) {
            Some(path) => self.open_snapshot(&path)?,
            None => self.say("There is no snapshot to restore yet."),
        }
        self.tell(Notice::note(self.status.text.clone()));
        Ok(())
    }

    /// The bytes that were loaded or keyed in.
    pub(super) fn program_ranges(&self) -> Vec<RangeInclusive<u16>> {
        self.bench.program_ranges(&self.work.label.program)
    }

    pub(super) fn choose_ranges(&mut self, ranges: Vec<RangeInclusive<u16>>) {
        self.to_save = ranges;
        self.dialogs.name_program(&self.work.label.name);
        self.dialogs.browse(Errand::Save, None, &*self.files);
        self.say("Choose a format, or type a name. Its ending says what format it is.");
    }

    pub(super) fn save_program(&mut self, path: &Path) -> Result<(), Error> {
        let refusal = |error: &dyn std::fmt::Display| Error::about(path.display(), error);
        let format = Format::from_extension(path).map_err(|error| refusal(&error))?;
        let write = |image: &Image| kim1_formats::write(image, format, &WriteOptions::default());
        let mut image = self.image_of(self.to_save.iter().cloned());
        // A format that holds one range gets all that lies between.
        if let Err(WriteError::SeveralRanges { .. }) = write(&image) {
            image = self.image_of(image.span().into_iter());
        }
        let file = write(&image).map_err(|error| refusal(&error))?;
        self.bench.host().write_file(path, &file)?;
        let places = Segment::list(&image.segments());
        self.tell(Notice::note(format!(
            "Saved {places} as {}.",
            path.display()
        )));
        for hazard in image.hazards_as(format) {
            self.tell(Notice::warning(hazard).about(format_args!("Saved {}", path.display())));
        }
        Ok(())
    }

    fn image_of(&self, ranges: impl Iterator<Item = RangeInclusive<u16>>) -> Image {
        let mut image = Image::default();
        for address in ranges.flatten() {
            _ = image.insert(address, &[self.bench.machine().peek(address)]);
        }
        let start = self.work.loaded.as_ref().and_then(|loaded| loaded.start);
        image.start = start.filter(|&start| image.get(start).is_some());
        image
    }
}
