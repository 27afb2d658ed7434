//! What each action does.

use std::path::Path;
use std::time::Duration;

use kim1_board::{Cycles, Key};

use super::{Desk, Request};
use crate::controls::{self, Action, Errand, Focus, Front, Instrument, Pane, Setting, TapeKey};
use crate::error::Error;
use crate::files::Kind;
use crate::keeping::Cause;
use crate::status::{Step, While};
use crate::view::RunState;
use crate::{load, teletype};

/// No path that is pasted into a list of files is longer.
const LONGEST_PATH: usize = 1024;

impl Desk {
    /// Does what a person has asked. Whatever goes wrong costs only a notice.
    pub fn act(&mut self, action: Action) {
        self.acting(|desk| {
            if let Err(error) = desk.try_to_act(action) {
                desk.complain(error);
            }
        });
    }

    /// Does something, and brings the view up to date with it.
    pub(super) fn acting<T>(&mut self, act: impl FnOnce(&mut Desk) -> T) -> T {
        self.edition += 1;
        let result = act(self);
        self.debugging.due = Duration::ZERO;
        self.follow_lesson(true);
        self.look_at_machine();
        result
    }

    pub(super) fn try_to_act(&mut self, action: Action) -> Result<(), Error> {
        self.work.label.keys = self.work.label.keys.saturating_add(action.keys());
        let files = &*self.files;
        // Typing waits for the G that starts the program.
        let listener = Some(&mut self.bench).filter(|_| !self.scripts.is_starting());
        match action {
            Action::Tape(_) | Action::Browse(Errand::Tape) if self.lesson.is_some() => {
                self.dialogs.close();
                self.say("A lesson's practice tape works by itself. Yours is back when you leave.");
            }
            Action::Press(key) => self.press(key),
            Action::Release(key) => self.bench.release(key),
            Action::Sst => self.bench.set_sst(!self.bench.machine().sst()),
            Action::Switch(pin) => self.flip_switch(pin),
            Action::Jumper => match self.regrets_tab() {
                true => self.put_latest_back()?,
                false => self.switch_to_teletype(!self.jumper),
            },
            Action::ResetTeletype => self.switch_to_teletype(true),
            Action::Flip => {
                self.dialogs.close();
                self.at_teletype ^= true;
            }

            Action::Type(byte) => {
                self.teletype.type_key(byte, listener);
                if byte.eq_ignore_ascii_case(&b'G') {
                    self.started = Some(self.bench.machine().now());
                }
                self.after_typing();
            }
            Action::Send(keys) => {
                self.teletype.send(keys)?;
                self.after_typing();
            }
            Action::Receive(bytes, from) => self.teletype.receive(&bytes, from, listener),
            Action::Click(row, column) => {
                self.teletype.click(row, column, listener);
                self.after_typing();
            }
            Action::Quote => self.is_quoting = true,
            Action::Paste => self.requests.push(Request::ReadClipboard),
            Action::Pasted(text) => self.paste(&text)?,
            Action::SendFile if self.teletype.unsent() > 0 => {
                self.teletype.stop_sending();
                self.dialogs.close();
            }
            Action::SendFile => self.browse(Errand::Send),

            Action::Help => self.dialogs.toggle_help(),
            Action::Programs => {
                self.survey();
                self.dialogs.toggle_programs();
                self.pass_on_chores();
            }
            Action::Browse(errand) if self.dialogs.errand() == Some(errand) => self.dialogs.close(),
            Action::Browse(errand) => self.browse(errand),
            Action::Turn => self.dialogs.turn(),
            Action::Close => self.dialogs.close(),
            Action::Select(by) => self.dialogs.select(by),
            Action::SelectAcross(by) => self.dialogs.select_across(by),
            Action::DialogButton => {
                let button = self
                    .dialogs
                    .dialog()
                    .and_then(|dialog| dialog.button.clone());
                button.map_or(Ok(()), |(_, action)| self.try_to_act(action))?;
            }
            Action::Choose(index) => {
                let chosen = self.dialogs.entry(index).map(|entry| entry.action.clone());
                chosen.map_or(Ok(()), |action| self.try_to_act(action))?;
            }
            Action::ChooseBeside(index) => {
                let button = self
                    .dialogs
                    .entry(index)
                    .and_then(|entry| entry.button.clone());
                button.map_or(Ok(()), |(_, action)| self.try_to_act(action))?;
            }
            Action::Spell(character) => self.dialogs.spell(files, |name| name.push(character)),
            Action::Unspell => self.dialogs.spell(files, |name| _ = name.pop()),
            Action::Scroll(pane, scroll) => match (pane, self.focus()) {
                (Pane::Teletype, _) | (Pane::Focused, Focus::Teletype) => {
                    self.teletype.scroll(scroll)
                }
                (Pane::Code | Pane::Memory, _)
                | (Pane::Focused, Focus::Debugger | Focus::Field) => {
                    self.scroll_debugger(pane, scroll)
                }
                _ => self.dialogs.scroll(scroll),
            },

            Action::Play(name) => {
                let game = load::bundled(name);
                self.play(game.ok_or_else(|| Error::about(name, "there is no such program"))?);
            }
            Action::PlayToday(name) => self.play_today(name)?,
            Action::Game(wanted) => self.make_move(wanted)?,
            Action::Lessons => self.dialogs.toggle_lessons(),
            Action::Learn(name) => self.learn(name)?,
            Action::Lesson(action) => self.work_lesson(action)?,
            Action::StartAt(start) => self.start_at(start),
            Action::Take(errand, path) => self.take(errand, &path)?,
            Action::Pick(path) => self.dialogs.pick(path),
            Action::ShowAllFiles => self.dialogs.show_all_files(files),
            Action::Answer(wanted, number) => self.answer(wanted, number),
            Action::Open(paths) => self.open(&paths)?,
            Action::Settings if self.dialogs.shows_settings() => self.dialogs.close(),
            Action::Settings => self.dialogs.show_settings(self.settings(), None),
            Action::Set(setting) => self.set(&setting)?,
            Action::Debugger => self.toggle_debugger(),
            Action::Debug(action) => self.work_debugger(action)?,
            Action::Show(Instrument::Recorder) if self.front == Front::Terminal => {
                let label = self.view().tape_label().zip(self.bench.tape_status());
                let label = label.map(|(name, tape)| format!("{name} ({})", tape.records));
                self.dialogs.show_recorder(label);
            }
            Action::Show(wanted) => {
                self.instrument = Some(wanted).filter(|_| self.instrument != Some(wanted));
            }
            Action::Verdict => self.toggle_verdict(),
            Action::CountAfresh => self.count_afresh(),
            Action::Tape(key) => self.work_recorder(key)?,
            Action::Sound => self.toggle_sound(),
            Action::Pause => self.toggle_pause(),
            Action::Speed => self.speed = self.speed.next(),
            Action::Rewind => self.begin_rewind(),
            Action::EndRewind => match self.state {
                RunState::Rewinding { then_pause: true } => self.set_state(RunState::Paused),
                RunState::Rewinding { then_pause: false } => self.set_state(RunState::Running),
                RunState::Running | RunState::Paused => {}
            },
            Action::Save => {
                self.remember_notes();
                self.save_snapshot()?;
            }
            Action::Restore => self.restore_latest()?,
            Action::Examples => self.dialogs.show_examples(),
            Action::Earlier => self.dialogs.show_earlier(),
            Action::PutBack(id) => self.put_back(&id)?,
            Action::SaveProgram => {
                self.dialogs.show_ranges(self.program_ranges());
                self.say_while(
                    While::Listing,
                    "Choose the bytes to save, or type a range such as 0200-02FF.",
                );
            }
            Action::SaveRanges(ranges) => {
                self.choose_ranges(ranges);
                self.limit_status(While::Listing);
            }
            Action::Remedy => self.accept_offer()?,

            Action::Command(line) => self.command(&line),
            Action::Interrupt => self.interrupt()?,
            Action::Redraw => self.requests.push(Request::Redraw),
            Action::Suspend => self.requests.push(Request::Suspend),
            Action::Quit => self.requests.push(Request::Quit),
        }
        Ok(())
    }

    fn accept_offer(&mut self) -> Result<(), Error> {
        let is_shown = self.offer().is_some();
        let offer = self.status.offer.take_if(|_| is_shown);
        match offer.map(|offer| offer.step) {
            Some(Step::Act(action)) => self.try_to_act(action)?,
            Some(Step::Fit(setting)) => _ = self.refit(&setting, true),
            Some(Step::AddRam(more)) => {
                let ram = load::enlarged(self.bench.machine(), &more);
                self.refit(&Setting::Ram(ram), true);
            }
            Some(Step::Load(order)) => _ = self.load(*order),
            Some(Step::Ask(wanted, order)) => {
                self.unanswered = Some(order);
                self.dialogs.ask(wanted);
                self.say_while(While::Listing, "Choose one, or type it in hex.");
            }
            Some(Step::WindBackTo(time)) => {
                self.keep_the_future();
                // An instruction more, since at the moment itself the key is down.
                let distance = self
                    .bench
                    .wind_back(self.bench.machine().now() - time + Cycles(8));
                self.set_state(self.state);
                self.say(format!("Wound back {:.1} s.", distance.0 as f64 / 1e6));
            }
            None if self.now < self.undo_until => self.put_latest_back()?,
            None => self.game_offer().map_or(Ok(()), |it| self.make_move(it))?,
        }
        Ok(())
    }

    /// Presses a key on the person's behalf, and lets it go.
    pub(super) fn tap(&mut self, key: Key) {
        self.work.label.keys = self.work.label.keys.saturating_add(1);
        self.press(key);
        self.bench.release(key);
    }

    fn press(&mut self, key: Key) {
        self.finish_pressing_go();
        let now = self.bench.machine().now();
        // A press is a new one even if the last was never seen to end.
        self.bench.release(key);
        self.bench.press(key);
        let inspector = &mut self.debugging.inspector;
        (inspector.selection, inspector.cursor) = (None, None);
        match key {
            Key::Go => {
                self.started = Some(now);
                self.debugging.note_start();
            }
            Key::St => self.started = None,
            Key::Rs => {
                self.teletype.stop_sending();
                if self.started.take().is_some() && self.lesson.is_none() {
                    self.say("The KIM-1 is reset, and keeps its memory.");
                    self.offer_rewind(Some(("RS", now)));
                }
            }
            _ => {}
        }
        self.mention_pause();
    }

    /// Somebody who types wants to see the teletype, not the news that covers it.
    fn after_typing(&mut self) {
        self.status.fresh_until = Duration::ZERO;
        self.mention_pause();
    }

    fn switch_to_teletype(&mut self, on: bool) {
        let has_program = self.started.take().is_some() || self.work.label.is_bundled;
        let is_stray = has_program && !on;
        let replaced = self.set_aside(if is_stray {
            Cause::StrayTab
        } else {
            Cause::Replaced
        });
        self.teletype.stop_sending();
        self.bench.switch_to_teletype(on);
        // What is left is no game in progress, but its memory is as much worth keeping as it was.
        let label = &mut self.work.label;
        (label.id, label.is_bundled, label.keys) = (String::new(), false, 0);
        if replaced.is_some() && self.work.is_empty() {
            self.work.loaded = None;
        }
        self.shelve(replaced);
        let back = self.front.name_for(&Action::Jumper);
        match on {
            true => self.say_while(
                While::Unstarted,
                format!(
                    "The KIM-1 is reset, and listens to the teletype. Type an address and a space \
                to see a byte, or G to run from there. {back} returns to the keypad."
                ),
            ),
            false if is_stray => self.say_while(
                While::TabUndoes,
                format!(
                    "The KIM-1 is reset, and listens to the keypad. If that was a slip, \
                {back} puts the program back as it was."
                ),
            ),
            false => self.say("The KIM-1 is reset, and listens to the keypad."),
        }
    }

    /// On the keypad, where a stray letter could be taken for data, text goes in whole or not at all.
    fn paste(&mut self, text: &str) -> Result<(), Error> {
        teletype::check_length(text.len())?;
        if matches!(self.focus(), Focus::Text | Focus::List) {
            self.dialogs.close();
        }
        match self.focus() {
            Focus::Teletype => self.try_to_act(Action::Send(teletype::text_keys(text)))?,
            Focus::Files => {
                let path = text.trim().chars().take_while(|c| !c.is_control());
                let path = path.take(LONGEST_PATH);
                self.dialogs.spell(&*self.files, |name| name.extend(path));
            }
            _ => match self
                .keys_in_game(text)
                .map_or_else(|| controls::keypad_keys(text), Ok)
            {
                Ok(keys) => keys.into_iter().for_each(|key| self.tap(key)),
                Err(stray) => self.say(format!("Nothing was pasted: the keypad has no {stray:?}.")),
            },
        }
        Ok(())
    }

    fn browse(&mut self, errand: Errand) {
        let recent = match errand {
            Errand::Open => self
                .recent
                .shown(self.keeper.folder.as_deref(), &*self.files),
            _ => Vec::new(),
        };
        self.dialogs.browse_from(errand, &recent, &*self.files);
        let click = self.front.click();
        let several = match errand {
            Errand::Open => " If a program is in several, tick them (Right).",
            Errand::Rom => " If the monitor is in two, tick both (Right).",
            _ => "",
        };
        self.say_while(
            While::Listing,
            format!("{click} a file, or type part of its name, or a path.{several}"),
        );
    }

    /// If this fails, the list stays open for another try.
    fn take(&mut self, errand: Errand, path: &Path) -> Result<(), Error> {
        let (files, name) = (&*self.files, path.display());
        let mut all = self.dialogs.picked().to_vec();
        all.extend((!all.iter().any(|picked| picked == path)).then(|| path.into()));
        match errand {
            _ if files.kind(path) == Some(Kind::Folder) => {
                self.dialogs.browse(errand, Some(path), files);
                return Ok(());
            }
            Errand::Open => return self.open(&all),
            Errand::Rom => return self.set(&Setting::Rom(all)),
            Errand::RomCard => return self.add_card(path),
            Errand::Send => {
                self.teletype.send_file(path, files)?;
                self.work.label.keys = self.work.label.keys.saturating_add(1);
                self.say_while(While::Sending, format!("The teletype types {name}."));
            }
            Errand::Save => self.save_program(path)?,
            Errand::Tape => {
                self.mount_tape(path)?;
                self.say(format!(
                    "{name} is in. It plays and records by itself when the KIM-1 loads or saves."
                ));
            }
        }
        self.dialogs.close();
        Ok(())
    }

    fn work_recorder(&mut self, key: TapeKey) -> Result<(), Error> {
        if self.front == Front::Terminal {
            self.dialogs.close();
        }
        self.bench.stop_tape()?;
        match (key, self.bench.tape_status().filter(|tape| !tape.is_spare)) {
            (TapeKey::Stop, _) => {}
            (TapeKey::Rewind, _) => self.bench.rewind_tape(),
            (TapeKey::Play, Some(_)) => self.bench.play_mounted_tape(),
            (TapeKey::Play, None) => self.browse(Errand::Tape),
            (TapeKey::Record, Some(tape)) => {
                self.bench.record_tape(&tape.path)?;
                self.say_while(
                    While::Recording,
                    format!("Recording onto the end of {}.", tape.path.display()),
                );
            }
            (TapeKey::Record, None) => {
                self.mount_tape(&self.dialogs.blank_tape(&*self.files))?;
                self.work_recorder(key)?;
            }
        }
        Ok(())
    }

    fn toggle_sound(&mut self) {
        self.set_sound(!self.sound);
        self.say(if self.sound {
            "Sound is on."
        } else {
            "Sound is off."
        });
    }

    /// Connects or disconnects the loudspeaker.
    pub fn set_sound(&mut self, on: bool) {
        self.sound = on;
        if !self.is_sound_recorded {
            self.bench.set_listening(on);
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        let pauses = self.state != RunState::Paused;
        self.set_state(if pauses {
            RunState::Paused
        } else {
            RunState::Running
        });
        // The pane says as much, and a diagnosis is what one pauses to look into.
        if self.is_debugging() && self.status.offer.is_some() {
            return;
        }
        let key = self.front.name_for(&Action::Pause);
        match pauses {
            true => self.say_while(
                While::Paused,
                format!("The clock is stopped. {key} lets it go on."),
            ),
            false => self.say_while(While::Standing, self.standing_advice()),
        }
    }

    fn begin_rewind(&mut self) {
        let then_pause = matches!(
            self.state,
            RunState::Paused | RunState::Rewinding { then_pause: true }
        );
        self.teletype.stop_sending();
        self.keep_the_future();
        self.set_state(RunState::Rewinding { then_pause });
        self.wind_back();
    }
}
