//! All that a front end draws.

use kim1_board::Kim1;
use kim1_panel::Screen;
use kim1_panel::score::{Legend, Score};
use kim1_workbench::{TapeStatus, Usage, Verdict};

use crate::controls::{Action, Focus, Instrument, TapeKey};
use crate::debugger::Inspection;
use crate::dialogs::Dialog;
use crate::lessons::LessonCard;
use crate::pacer::Speed;

/// Whether time passes for the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// It does.
    Running,
    /// The clock is stopped: by Pause, by a breakpoint, or for the debugger's next command.
    Paused,
    /// It runs backwards, until the key comes up.
    Rewinding {
        /// Whether the clock then stops.
        then_pause: bool,
    },
}

/// The desk at one moment.
#[derive(Clone)]
pub struct View<'a> {
    /// The KIM-1.
    pub machine: &'a Kim1,
    /// Where the K-1008 display card is fitted, if it is.
    pub k1008: Option<u16>,
    /// What the program has done with memory, if that is known.
    pub usage: Option<&'a Usage>,
    /// Whether it fits in 768 bytes.
    pub verdict: &'a Verdict,
    /// Whether it does not fit and was never meant to, so that the verdict is no error.
    pub is_large_by_design: bool,
    /// Whether time passes.
    pub state: RunState,
    /// The speed that was chosen.
    pub speed: Speed,
    /// Whether the loudspeaker is connected.
    pub sound: bool,

    /// The teletype's screen.
    pub screen: &'a Screen,
    /// Whether it is in front, where it and the board can't both be.
    pub at_teletype: bool,
    /// How much text is waiting to be sent.
    pub unsent: usize,
    /// The cassette that is in.
    pub tape: Option<TapeStatus>,
    /// What stands at the front of the desk.
    pub instrument: Option<Instrument>,

    /// What has the keyboard.
    pub focus: Focus,
    /// The dialog that is open.
    pub dialog: Option<&'a Dialog>,
    /// What the debugger's pane shows, if it is open. A dialog may cover it.
    pub debugger: Option<&'a Inspection>,
    /// How to play the program that is loaded.
    pub manual: Option<&'static str>,
    /// The score sheet of a word game on the LEDs.
    pub score: Option<&'a Score>,
    /// What the keys mean to that game, while it runs. The rest mean what is printed on them.
    pub legends: &'a [Legend],
    /// The step of the lesson that is being taken.
    pub lesson: Option<&'a LessonCard>,
    /// What was loaded and what to press, or the latest notice.
    pub status: &'a str,
    /// Whether the status is new enough to cover something else.
    pub is_news: bool,
    /// The label for [`Action::Remedy`](crate::Action::Remedy), if there is one to apply.
    pub offer: Option<&'a str>,

    /// This changes whenever anything does but the machine, the tape, `unsent` and `is_news`.
    pub edition: u64,
}

impl View<'_> {
    /// Whether the button for an action is on, or down.
    pub fn is_lit(&self, action: &Action) -> bool {
        let tape = self.tape.as_ref();
        match action {
            Action::Jumper => self.machine.jumper(),
            Action::Debugger => self.debugger.is_some(),
            Action::Sound => self.sound,
            Action::Pause => self.state == RunState::Paused,
            Action::Rewind => matches!(self.state, RunState::Rewinding { .. }),
            Action::Speed => self.speed != Speed::TRUE,
            Action::SendFile => self.unsent > 0,
            Action::Show(instrument) => self.instrument == Some(*instrument),
            Action::Tape(TapeKey::Record) => tape.is_some_and(|tape| tape.recording),
            Action::Tape(TapeKey::Play) => tape.is_some_and(|tape| tape.playing && !tape.recording),
            _ => (self.dialog).is_some_and(|dialog| dialog.closable && dialog.opener == *action),
        }
    }

    /// The name that is written on the cassette that is in.
    pub fn tape_label(&self) -> Option<String> {
        match self.tape.as_ref()? {
            tape if tape.is_spare => Some("Spare tape".into()),
            tape => Some(tape.path.file_name()?.to_string_lossy().into()),
        }
    }
}
