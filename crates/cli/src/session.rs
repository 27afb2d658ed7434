//! The desk on this computer: tells it the time, and serves the requests that every front end would
//! serve alike.

mod debugger;
mod editor;
mod replay;

use std::ffi::OsString;
use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use chrono::{Local, NaiveDate};
use kim1_desk::{Action, Desk, FRAME, Request, StateFolder, Wake};
use kim1_workbench::{Audience, Notice};

use crate::console;
use crate::outcome::Outcome;
use crate::system::output::{self, Reserved};
use crate::system::pty::Pty;
use crate::system::signals::{CTRL_C, Signals};
use crate::system::sound::Sound;
use crate::system::state::Writer;
use debugger::Debugger;
pub(crate) use editor::Editor;

/// Waking up is most of what an idle desk costs, so one that nobody is using has longer frames.
const IDLE_FRAME: Duration = Duration::from_millis(25);
/// And one that is paused too, or can't be seen, has longer ones still.
const SLOW_FRAME: Duration = Duration::from_millis(60);

/// What a front end knows of the person's attention.
#[derive(Clone, Copy)]
pub(crate) enum Attention {
    Present,
    /// For a while nothing has been done, and nothing in sight has changed.
    Idle,
    Hidden,
}

pub(crate) struct Session {
    pub desk: Desk,
    pub attention: Attention,
    began: Instant,
    next_frame: Instant,
    wake: Wake,
    signals: Signals,
    sound: Sound,
    pty: Option<Pty>,
    writer: Option<Writer>,
    debugger: Option<Debugger>,
    editor: Option<Editor>,
    /// Where `--record` writes, and the script's first line.
    record: Option<(Reserved, String)>,
    ending: Option<Result<Outcome>>,
}

impl Session {
    /// A session that is going to [`debug`](Self::debug) survives any number of Ctrl-Cs.
    pub(crate) fn new(mut desk: Desk, will_debug: bool) -> Result<Session> {
        desk.set_today(today());
        Ok(Session {
            desk,
            attention: Attention::Present,
            began: Instant::now(),
            next_frame: Instant::now(),
            wake: Wake::Now,
            signals: Signals::catch(will_debug).context("can't catch signals")?,
            sound: Sound::default(),
            pty: None,
            writer: None,
            debugger: None,
            editor: None,
            record: None,
            ending: None,
        })
    }

    /// Has the desk keep the user's work between runs.
    pub(crate) fn keep_state(&mut self, folder: Result<PathBuf>) {
        let date = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (date, instance) = (
            date.saturating_sub(self.began.elapsed()),
            std::process::id(),
        );
        match folder {
            Ok(path) => {
                self.writer = Some(Writer::start());
                self.desk.keep_state(&StateFolder {
                    path,
                    date,
                    instance,
                });
            }
            Err(error) => self.do_without_state(&error),
        }
    }

    fn do_without_state(&mut self, error: &anyhow::Error) {
        let cause =
            format!("there are no autosaves: {error:#}. KIM1_STATE_DIR can name another folder");
        self.desk.tell(Notice::warning(cause));
    }

    pub(crate) fn offer_pty(&mut self) -> Result<()> {
        let pty = Pty::open().context("--pty: can't open a pseudo-terminal")?;
        let whereabouts = format!("the teletype is on {0}; try `screen {0}`", pty.name());
        self.desk.tell(Notice::note(whereabouts));
        self.desk.attach_line();
        self.pty = Some(pty);
        self.serve();
        Ok(())
    }

    pub(crate) fn record_sound(&mut self, path: &Path) -> Result<()> {
        self.protect_tape();
        self.sound.record(path, &mut self.desk)
    }

    /// Starts recording from where a script would begin. The file is written at the end.
    pub(crate) fn record(
        &mut self,
        path: &Path,
        words: &[OsString],
        go: bool,
        resolved: &[String],
    ) -> Result<()> {
        self.protect_tape();
        let output = Reserved::new(path, "--record")?;
        let implied = [
            ("--tty", self.desk.bench().machine().jumper()),
            ("--go", go),
        ];
        let heading = replay::heading(words.iter().cloned(), &implied, resolved, path);
        self.desk.start_recording()?;
        self.record = Some((output, heading));
        Ok(())
    }

    /// Opens the prompt once the scripts are over, instead of ending with them.
    pub(crate) fn debug(&mut self, audience: Audience) -> Result<()> {
        self.debugger = Some(Debugger::open(&self.desk)?);
        self.desk.debug(audience);
        Ok(())
    }

    /// Returns the requests that are the front end's to serve.
    pub(crate) fn act(&mut self, action: Action) -> Vec<Request> {
        self.desk.act(action);
        self.serve()
    }

    /// Brings the machine up to the wall clock, or runs it flat out for a frame, or until `pause`.
    /// Returns the requests that are the front end's to serve.
    pub(crate) fn run_frame(&mut self, pause: impl Fn(&Desk) -> bool) -> Vec<Request> {
        let (mut requests, first) = (self.serve(), self.began.elapsed());
        self.desk.set_today(today());
        let mut now = first;
        while self.ending.is_none() && now < first + FRAME {
            self.wake = self.desk.tick(now);
            self.heed_signals();
            self.heed_reader();
            requests.extend(self.serve());
            self.heed_editor();
            if self.wake != Wake::Now || pause(&self.desk) {
                break;
            }
            now = self.began.elapsed();
        }
        self.sound.follow(&mut self.desk);
        if let Some(Err(error)) = self.pty.as_mut().map(|pty| pty.exchange(&mut self.desk)) {
            let name = self
                .pty
                .take()
                .map(|pty| pty.name().to_owned())
                .unwrap_or_default();
            self.desk
                .complain(Notice::error(format!("lost {name}: {error}")).into());
        }
        requests
    }

    /// How the session has ended, if it has.
    pub(crate) fn ending(&mut self) -> Option<Result<Outcome>> {
        self.ending.take()
    }

    /// Waits until the next frame is due, or until the prompt or the editor has a command.
    pub(crate) fn rest(&mut self) {
        let now = Instant::now();
        let frame = match (self.wake, self.attention) {
            (Wake::Now, _) => Duration::ZERO,
            _ if let Some(pty) = &self.pty => pty.frame(),
            _ if self.desk.view().sound => FRAME,
            (_, Attention::Present) => FRAME,
            (Wake::NextFrame, Attention::Idle) => IDLE_FRAME,
            (Wake::Seldom, Attention::Idle) | (_, Attention::Hidden) => SLOW_FRAME,
        };
        self.next_frame = (self.next_frame + frame).clamp(now, now + frame);
        let time = self.next_frame - now;
        if let Some(editor) = &mut self.editor {
            return editor
                .listen(time)
                .unwrap_or_else(|error| self.ending = Some(Err(error)));
        }
        match self.debugger.as_mut().filter(|_| !self.desk.is_scripted()) {
            Some(debugger) => match debugger.ask(&self.desk, time) {
                Ok(action) => action.into_iter().for_each(|action| self.desk.act(action)),
                Err(error) => self.ending = Some(Err(error)),
            },
            None => std::thread::sleep(time),
        }
    }

    /// Runs a front end and then, however it has ended, saves all that there is to save. Nothing
    /// runs if a script would write where it may not.
    pub(crate) fn run(
        &mut self,
        front_end: impl FnOnce(&mut Session) -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.protect_tape();
        output::check_all(self.desk.scripted_outputs())?;
        match panic::catch_unwind(AssertUnwindSafe(|| front_end(self))) {
            Ok(result) => self.finish(result),
            // Whatever has gone wrong with us, the user's work is most likely still sound.
            Err(cause) => {
                _ = self
                    .finish(Ok(Outcome::Success))
                    .inspect_err(console::error);
                panic::resume_unwind(cause)
            }
        }
    }

    /// The same for an editor, which outlives the desk.
    pub(crate) fn run_for(
        mut self,
        editor: Editor,
        front_end: impl FnOnce(&mut Session) -> Result<Outcome>,
    ) -> (Result<Outcome>, Editor) {
        self.editor = Some(editor);
        let result = self.run(front_end);
        (result, self.editor.expect("the editor is never taken"))
    }

    /// An earlier error stays the one that is returned.
    fn finish(&mut self, result: Result<Outcome>) -> Result<Outcome> {
        self.debugger = None;
        let recorded = self.save_record();
        let finished = self.desk.finish().map_err(Into::into);
        self.serve();
        self.writer.iter_mut().for_each(Writer::finish);
        self.serve();
        let saved = console::first_error(finished, recorded);
        let result = console::first_error(result, saved);
        console::first_error(
            result,
            std::mem::take(&mut self.sound).finish(&mut self.desk),
        )
    }

    fn save_record(&mut self) -> Result<()> {
        let (Some((output, heading)), Some(script)) =
            (self.record.take(), self.desk.bench().recorded_script())
        else {
            return Ok(());
        };
        output.write(&mut Cursor::new(heading + &script))?;
        console::notice(format_args!("recorded {}", output.path().display()));
        Ok(())
    }

    /// Under the debugger, Ctrl-C stops whatever is running. Only at a prompt that reads a pipe
    /// does it end the session.
    fn heed_signals(&mut self) {
        match (self.signals.take(), &self.debugger) {
            (None, _) => {}
            (Some(CTRL_C), Some(debugger)) if self.desk.is_scripted() => {
                if debugger.is_for_a_person() {
                    // The terminal has echoed ^C.
                    console::aside("");
                }
                self.desk.act(Action::Interrupt);
            }
            (Some(CTRL_C), Some(debugger)) if debugger.is_for_a_person() => {}
            (Some(signal), _) => self.ending = Some(Ok(Outcome::Interrupted(signal))),
        }
    }

    fn heed_editor(&mut self) {
        while let Some(editor) = self.editor.as_mut().filter(|_| self.ending.is_none()) {
            match editor.step(Some(&mut self.desk)) {
                Ok(false) => return,
                // The editor may have set the machine going.
                Ok(true) => self.wake = Wake::Now,
                Err(error) => self.ending = Some(Err(error)),
            }
            self.serve();
        }
    }

    /// A trace that nobody reads would go on for minutes. It stops, and so does a run that has
    /// nothing else to show for itself.
    fn heed_reader(&mut self) {
        if console::has_lost_reader()
            && self.desk.end_trace()
            && self.desk.only_prints()
            && !output::is_recording()
        {
            self.desk.act(Action::Quit);
        }
    }

    fn protect_tape(&self) {
        output::protect_tape(self.desk.bench().tape_status().map(|tape| tape.path));
    }

    fn serve(&mut self) -> Vec<Request> {
        self.protect_tape();
        if let Some(headline) = console::take_headline() {
            self.desk.say(headline);
        }
        if let Some(error) = self.writer.as_ref().and_then(Writer::take_failure) {
            self.do_without_state(&error);
        }
        let mut left = Vec::new();
        for request in self.desk.take_requests() {
            self.pty.iter_mut().for_each(|pty| pty.serve(&request));
            let request = match &mut self.editor {
                Some(editor) => editor.serve(request),
                None => Some(request),
            };
            let Some(request) = request else { continue };
            match (request, &mut self.debugger) {
                // It would land in the middle of what is being typed.
                (Request::Tell(_), Some(debugger)) if debugger.is_asking() => {}
                (Request::Tell(remark), _) => console::remark(&remark),
                (Request::Complain(error), _) => console::error(&error.into()),
                (Request::Fail(failure), Some(debugger)) => debugger.report(&failure.into()),
                (Request::Fail(failure), None) => self.ending = Some(Err(failure.into())),
                (Request::Store(chore), _) => {
                    _ = self.writer.as_ref().map(|writer| writer.add(chore))
                }
                (Request::Quit, debugger) => {
                    let outcome = debugger
                        .as_ref()
                        .map_or(Outcome::Success, Debugger::outcome);
                    self.ending.get_or_insert(Ok(outcome));
                }
                (request, _) => left.push(request),
            }
        }
        left
    }
}

/// The date where the user is, in days since 1970.
fn today() -> i64 {
    (Local::now().date_naive() - NaiveDate::default()).num_days()
}

#[cfg(test)]
mod tests {
    use kim1_board::Key;
    use kim1_desk::Front;
    use kim1_desk::load::{Order, Wishes};
    use kim1_workbench::NoHost;

    use super::*;
    use crate::system::Disk;

    #[test]
    fn a_panic_costs_no_work() {
        let state = tempfile::tempdir().unwrap();
        let open = || {
            let plan = Order::new([], Wishes::new(kim1_roms::MONITOR)).unloaded();
            let mut session =
                Session::new(Desk::new(Front::Window, plan, NoHost, Disk), true).unwrap();
            session.keep_state(Ok(state.path().into()));
            session
        };
        let ended = panic::catch_unwind(AssertUnwindSafe(|| {
            open().run(|session| {
                session.act(Action::Press(Key::A));
                panic!("a bug")
            })
        }));
        assert!(ended.is_err());
        assert_eq!(open().desk.view().offer, Some("Continue"));
    }
}
