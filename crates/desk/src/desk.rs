//! The application: a workbench, and all that a person has round it.

mod acting;
mod advising;
mod debugging;
mod fitting;
mod keeping;
mod learning;
mod loading;
mod playing;
mod plugging;
mod refitting;
mod remote;
mod running;
mod sharing;
mod writing;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_board::{Cycles, Rom, SpeakerEdge};
use kim1_workbench::{Audience, History, Host, Notice, Script, Verdict, Workbench};

use crate::controls::{self, Action, Chord, Focus, Front, Instrument};
use crate::dialogs::Dialogs;
use crate::error::{Error, Remark};
use crate::files::Files;
use crate::keeping::{Chore, Keeper, Work};
use crate::lessons::LessonCard;
use crate::load::{Order, Plan, Wishes};
use crate::pacer::{Pacer, Speed};
use crate::recent::Recent;
use crate::rewind::Rewind;
use crate::scripts::{ScriptFailure, Scripts};
use crate::status::{Offer, PUT_IT_BACK, Status};
use crate::teletype::Teletype;
use crate::view::{RunState, View};
use debugging::Debugging;
use playing::Playing;
use remote::Remote;
pub use running::Wake;
pub use writing::Draft;

/// What the desk needs of its host.
#[derive(Debug)]
pub enum Request {
    /// Log this. What matters of it is in the status line already.
    Tell(Remark),
    /// The same, for something that could not be done.
    Complain(Error),
    /// Report this. Unless there is a debugger's prompt or an editor, [`Quit`](Request::Quit) follows.
    Fail(ScriptFailure),
    /// Pass what the teletype has printed down the line.
    Print(Vec<u8>),
    /// Clear the screen at the end of the line, since time has jumped.
    ClearLine,
    /// Do this in the state folder. If it fails, [`tell`](Desk::tell) the user, once.
    Store(Chore),
    /// Answer with [`Action::Pasted`].
    ReadClipboard,
    /// Put this on the clipboard.
    Copy(String),
    /// Draw everything again.
    Redraw,
    /// Go back to the shell for now.
    Suspend,
    /// Call [`Desk::finish`], and end.
    Quit,
}

/// What happens when there are no more commands to carry out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Afterwards {
    RunOn,
    Quit,
    /// The machine stands still, for this audience's next line.
    Prompt(Audience),
}

/// A KIM-1 in use.
pub struct Desk {
    bench: Workbench,
    files: Box<dyn Files>,
    requests: Vec<Request>,
    /// The wall clock, as of the latest tick.
    now: Duration,

    /// The user's wishes, which hold for every program that is loaded.
    wishes: Wishes,
    /// The other monitors that have been fitted, each with its files.
    roms: Vec<(Vec<PathBuf>, Rom)>,
    work: Work,
    keeper: Keeper,
    playing: Playing,
    /// What the work's lesson shows.
    lesson: Option<LessonCard>,
    recent: Recent,
    /// What is to be loaded again when a question has been answered.
    unanswered: Option<Box<Order>>,
    /// Until when the machine that was put aside last is on offer.
    undo_until: Duration,
    /// When GO was last pressed, unless the machine has been stopped since.
    started: Option<Cycles>,
    /// The bytes that a file is being chosen for.
    to_save: Vec<RangeInclusive<u16>>,
    /// The snapshot that was last saved or restored.
    snapshot: Option<PathBuf>,

    state: RunState,
    speed: Speed,
    pacer: Pacer,
    rewind: Rewind,
    scripts: Scripts,
    afterwards: Afterwards,
    /// The seed for how late GO comes. Without one, GO always comes in the same cycle.
    chance: Option<u64>,

    front: Front,
    /// Whether the teletype's output is also wanted on a line.
    has_line: bool,
    teletype: Teletype,
    /// The jumper as last seen, and whether the teletype is in front.
    jumper: bool,
    at_teletype: bool,
    /// Whether the next key goes to the teletype, whatever it is.
    is_quoting: bool,
    dialogs: Dialogs,
    debugging: Debugging,
    /// The editor that is debugging the machine, if one is.
    remote: Option<Remote>,
    instrument: Option<Instrument>,
    status: Status,
    verdict: Verdict,
    verdict_due: Duration,
    sound: bool,
    is_sound_recorded: bool,
    /// Counts the changes to the view; see [`View::edition`].
    edition: u64,
}

/// Setting up, before the first tick.
impl Desk {
    /// Switches a machine on, and leaves its monitor showing the start address.
    pub fn new(
        front: Front,
        mut plan: Plan,
        host: impl Host + 'static,
        files: impl Files + 'static,
    ) -> Desk {
        plan.setup.note_usage |= front.has_screen();
        let bench = Workbench::new(&plan.setup, host);
        let mut wishes = plan.order.wishes.clone();
        wishes.setup.note_usage = plan.setup.note_usage;
        let mut desk = Desk {
            verdict: bench.verdict(),
            verdict_due: Duration::ZERO,
            bench,
            files: Box::new(files),
            requests: Vec::new(),
            now: Duration::ZERO,
            wishes,
            roms: Vec::new(),
            work: Work::default(),
            keeper: Keeper::default(),
            playing: Playing::default(),
            lesson: None,
            recent: Recent::default(),
            unanswered: None,
            undo_until: Duration::ZERO,
            started: None,
            to_save: Vec::new(),
            snapshot: None,
            state: RunState::Running,
            speed: Speed::TRUE,
            pacer: Pacer::default(),
            rewind: Rewind::default(),
            scripts: Scripts::default(),
            afterwards: Afterwards::RunOn,
            chance: None,
            front,
            has_line: front == Front::Line,
            teletype: Teletype::default(),
            jumper: false,
            at_teletype: false,
            is_quoting: false,
            dialogs: Dialogs::new(front),
            debugging: Debugging::default(),
            remote: None,
            instrument: None,
            status: Status::default(),
            sound: false,
            is_sound_recorded: false,
            edition: 0,
        };
        desk.bench.keep_history(match front {
            Front::Window | Front::Page | Front::Terminal => History::Thin,
            Front::Line | Front::None => History::Sparse,
        });
        let manual = plan.manual();
        desk.adopt(plan);
        desk.lay_out(manual);
        desk
    }

    /// Moves to another front end, as when no window will open.
    pub fn set_front(&mut self, front: Front) {
        let manual = self.dialogs.manual();
        (self.front, self.dialogs) = (front, Dialogs::new(front));
        self.lay_out(manual);
        self.follow_lesson(true);
    }

    /// Chooses the speed.
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// Has GO come a moment late from now on, by a time left to this number and the clock. Nobody
    /// presses it in the same cycle every time, and games that take their luck from the timer
    /// count on that. Leave it out where a run must be repeatable.
    pub fn leave_to_chance(&mut self, seed: u64) {
        self.chance = Some(seed);
    }

    /// Puts a cassette in the recorder, where it plays and records by itself.
    pub fn mount_tape(&mut self, path: &Path) -> Result<(), Error> {
        self.bench.mount_tape(path)?;
        self.instrument = Some(Instrument::Recorder);
        Ok(())
    }

    /// Runs these scripts, each with its name for messages, and then ends.
    pub fn follow(&mut self, scripts: Vec<(String, Script)>) {
        for (name, script) in scripts {
            if script.debugs() {
                self.bench.keep_history(History::Dense);
            }
            self.scripts.add(name, script);
        }
        self.afterwards = Afterwards::Quit;
    }

    /// Has the machine wait for an [`Action::Command`] once the scripts are over.
    pub fn debug(&mut self, audience: Audience) {
        self.bench.keep_history(History::Dense);
        self.afterwards = Afterwards::Prompt(audience);
        if self.scripts.is_empty() {
            self.set_state(RunState::Paused);
        }
    }

    /// Starts keeping all that is done, for [`Workbench::recorded_script`].
    pub fn start_recording(&mut self) -> Result<(), ScriptFailure> {
        // The press of GO is over at once, so that no key of the person's can come before it.
        if self.scripts.cancel_go() {
            let pressed = Script::go(&self.bench).run(&mut self.bench);
            pressed.map_err(|failure| ScriptFailure::new(Some("GO"), failure))?;
        }
        self.bench.start_recording();
        Ok(())
    }

    /// Has the teletype's output come as [`Request::Print`] as well.
    pub fn attach_line(&mut self) {
        self.has_line = true;
    }

    /// Sends what a serial port has sent to an unpaced line.
    pub fn stream(&mut self, bytes: &[u8], two_stop_bits: bool) {
        self.bench.stream(bytes, two_stop_bits);
    }

    /// What such a line has carried the other way since the last call.
    pub fn take_transmitted(&mut self) -> Vec<u8> {
        self.bench.take_transmitted()
    }

    /// Has [`take_speaker_edges`](Self::take_speaker_edges) give the edges even with the sound off.
    pub fn record_sound(&mut self) {
        self.is_sound_recorded = true;
        self.bench.set_listening(true);
    }
}

/// What a front end asks.
impl Desk {
    /// All that there is to draw.
    pub fn view(&self) -> View<'_> {
        View {
            machine: self.bench.machine(),
            k1008: self.bench.k1008(),
            usage: self.bench.usage(),
            verdict: &self.verdict,
            is_large_by_design: self.excuse_for(&self.verdict).is_some(),
            state: self.state,
            speed: self.speed,
            sound: self.sound,
            screen: &self.teletype.screen,
            at_teletype: self.at_teletype,
            unsent: self.teletype.unsent(),
            tape: self.bench.tape_status(),
            instrument: self.instrument,
            focus: self.focus(),
            dialog: self.dialogs.dialog(),
            debugger: self.debugging.shown.as_ref(),
            manual: self.dialogs.manual(),
            score: self.playing.score.as_ref(),
            legends: &self.playing.legends,
            lesson: self.lesson.as_ref(),
            status: &self.status.text,
            is_news: self.now < self.status.fresh_until,
            offer: (self.offer().map(|offer| offer.label.as_str()))
                .or((self.now < self.undo_until).then_some(PUT_IT_BACK))
                .or(self.game_offer().map(|offer| offer.label())),
            edition: self.edition,
        }
    }

    /// The machine and what stands round it, to look at.
    pub fn bench(&self) -> &Workbench {
        &self.bench
    }

    /// What the desk needs of its host. Call this after each tick and each action.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// What has happened on the speaker pins since the last call.
    pub fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.bench.take_speaker_edges()
    }

    /// What has the keyboard.
    pub fn focus(&self) -> Focus {
        let taken = self.dialogs.focus().or(self.debugger_focus());
        taken.unwrap_or(match self.at_teletype {
            true => Focus::Teletype,
            false => Focus::Keypad,
        })
    }

    /// What a key of the host's would do now. Call this once for each time that it goes down.
    pub fn meaning(&mut self, chord: Chord) -> Option<Action> {
        let quoted = std::mem::take(&mut self.is_quoting);
        let usual = controls::meaning(chord, self.front, self.focus(), quoted);
        // The settings are not numbered, and a digit that was meant for the keypad must not change one.
        let is_stray =
            self.dialogs.shows_settings() && matches!(usual, Some(Action::Choose(Some(_))));
        let is_idle = self.lesson.is_none() && matches!(usual, Some(Action::Lesson(_)));
        self.meaning_in_game(chord, usual.filter(|_| !is_stray && !is_idle))
    }

    /// Says how many rows the front end has made of the dialog, and how many it has room for.
    pub fn fit_dialog(&mut self, rows: usize, room: usize) {
        self.dialogs.fit(rows, room);
    }

    /// Whether any command, or the press of GO, is still to be carried out.
    pub fn is_scripted(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// How many typed characters the machine has yet to take.
    pub fn backlog(&self) -> usize {
        self.teletype.unsent() + self.bench.machine().teletype().unsent()
    }

    /// Lets the machine finish a record that it is writing, and saves that and the machine. Call
    /// this on every way out, and serve the requests that it leaves.
    pub fn finish(&mut self) -> Result<(), Error> {
        let finished = self.bench.finish();
        self.pass_on_notices();
        self.autosave(true);
        Ok(finished?)
    }
}

/// Speaking to the user.
impl Desk {
    /// Puts this in the status line.
    pub fn say(&mut self, text: impl Into<String>) {
        self.status = Status::new(text.into(), self.now, self.work.label.keys);
        self.edition += 1;
    }

    /// Adds this to the end of the status line, which keeps its button.
    pub fn add_to_status(&mut self, text: &str) {
        self.status.text += text;
        self.edition += 1;
    }

    /// Puts this in the status line, with a button for its remedy, and has the host log it.
    pub fn tell(&mut self, notice: Notice) {
        self.say(notice.to_string());
        // A lesson has its own way on, which another machine would spoil.
        self.status.offer = Offer::of(&notice, None).filter(|_| self.lesson.is_none());
        if notice.is_crash {
            self.offer_rewind(self.started.map(|time| ("GO", time)));
        }
        if let Some(address) = notice.culprit {
            self.show_culprit(address);
            (self.remote.iter_mut()).for_each(|it| it.diagnosis = Some(notice.clone()));
        }
        self.requests.push(Request::Tell(notice.into()));
    }

    /// The same for an error.
    pub fn complain(&mut self, error: Error) {
        self.complain_of(error, None);
    }

    fn complain_of(&mut self, error: Error, order: Option<&Order>) {
        self.say(format!("Error: {}", error.headline()));
        if let Error::Refused(notice) = &error {
            self.status.offer = Offer::of(notice, order);
        }
        self.requests.push(Request::Complain(error));
    }

    /// The status line's offer, unless it is a minor one and there is a machine to put back.
    fn offer(&self) -> Option<&Offer> {
        let offer = self.status.offer.as_ref();
        offer.filter(|offer| !offer.is_minor() || self.now >= self.undo_until)
    }

    fn pass_on_notices(&mut self) {
        for notice in self.bench.take_news() {
            // A lesson explains its own program, and a diagnosis would advise against its next step.
            if self.work.course.is_none() || notice.culprit.is_none() {
                self.tell(notice);
            }
        }
    }
}
