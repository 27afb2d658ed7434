//! Everything that can be asked of the desk.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use kim1_board::{Key, Pin};
use kim1_panel::score::Move;

use super::debugging::DebugAction;
use super::setting::Setting;

/// What a key, a click or a line has asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Puts a keypad key down.
    Press(Key),
    /// Lets it up.
    Release(Key),
    /// Moves the single-step switch.
    Sst,
    /// Moves the switch on this pin of the user port.
    Switch(Pin),
    /// Moves the teletype jumper, and resets.
    Jumper,
    /// Resets, with the jumper closed.
    ResetTeletype,
    /// Shows the board or the teletype, where there is room for only one.
    Flip,

    /// Types one key on the teletype. It reaches even a program that only tests for a break.
    Type(u8),
    /// Types these, each when the program waits for it.
    Send(Vec<u8>),
    /// Types what has come down a line, as one key if it is one.
    Receive(Vec<u8>, Sender),
    /// Clicks on this row and column of the teletype, from 0, if the program has asked for the mouse.
    Click(usize, usize),
    /// Makes the next key the teletype's, whatever it is.
    Quote,
    /// Asks the host for the clipboard.
    Paste,
    /// Gives text to whatever has the keyboard.
    Pasted(String),
    /// Chooses a file to type, or stops typing one.
    SendFile,

    /// Shows or hides the help.
    Help,
    /// Shows or hides the list of programs.
    Programs,
    /// Shows or hides a list of files.
    Browse(Errand),
    /// Turns the help over.
    Turn,
    /// Presses the button at the top of the dialog.
    DialogButton,
    /// Puts the dialog away.
    Close,
    /// Moves a list's selection down by this much.
    Select(isize),
    /// Moves it along its row, where a dialog has several choices in one.
    SelectAcross(isize),
    /// Takes this entry of the list, or the selected one.
    Choose(Option<usize>),
    /// Presses the button beside this entry, or beside the selected one.
    ChooseBeside(Option<usize>),
    /// Adds to the name that is being typed in a list of files.
    Spell(char),
    /// Takes the last character off it.
    Unspell,
    /// Scrolls.
    Scroll(Pane, Scroll),

    /// Starts the bundled program of this name.
    Play(&'static str),
    /// The same, with the day's puzzle.
    PlayToday(&'static str),
    /// Asks something of the game that is on.
    Game(Move),
    /// Shows or hides the list of lessons.
    Lessons,
    /// Begins the lesson of this name.
    Learn(&'static str),
    /// Presses a button of the lesson that is on.
    Lesson(LessonAction),
    /// Loads the program again, and runs it from this address.
    StartAt(u16),
    /// Does this with a file or, in a list of files, goes into a folder.
    Take(Errand, PathBuf),
    /// Ticks a file in a list, to be taken with the one that is chosen, or unticks it.
    Pick(PathBuf),
    /// Has a list show the files that it has left out.
    ShowAllFiles,
    /// Loads the file that a notice was about again, with the number that it wanted.
    Answer(Wanted, u16),
    /// Loads these files as one program, or restores a lone snapshot.
    Open(Vec<PathBuf>),
    /// Shows or hides the machine's settings.
    Settings,
    /// Switches on again with this changed, and the same program.
    Set(Setting),
    /// Shows or hides the debugger's pane.
    Debugger,
    /// Works the debugger.
    Debug(DebugAction),
    /// Shows or hides an instrument.
    Show(Instrument),
    /// Shows or hides the reasons for the 768-byte verdict.
    Verdict,
    /// Has that verdict forget the run so far.
    CountAfresh,
    /// Works the cassette recorder by hand.
    Tape(TapeKey),
    /// Connects or disconnects the loudspeaker.
    Sound,
    /// Stops the clock, or lets it go on.
    Pause,
    /// Goes to the next speed.
    Speed,
    /// Begins to wind time back.
    Rewind,
    /// Stops winding.
    EndRewind,
    /// Saves a snapshot.
    Save,
    /// Restores the latest snapshot.
    Restore,
    /// Lists the examples.
    Examples,
    /// Lists the machines that have been put aside or autosaved.
    Earlier,
    /// Goes on with the earlier machine that has this id.
    PutBack(String),
    /// Asks which bytes of memory to save.
    SaveProgram,
    /// Asks what file to save these in.
    SaveRanges(Vec<RangeInclusive<u16>>),
    /// Does what the status line offers.
    Remedy,

    /// Carries out a line of the debugger's commands, and then has the machine stand still.
    Command(String),
    /// Gives up whatever commands are running.
    Interrupt,
    /// Asks the host to draw everything again.
    Redraw,
    /// Asks the host to suspend itself.
    Suspend,
    /// Asks the host to end.
    Quit,
}

impl Action {
    /// What must follow when the key or button that asked for this comes up.
    pub fn ending(&self) -> Option<Action> {
        match *self {
            Action::Press(key) => Some(Action::Release(key)),
            Action::Rewind => Some(Action::EndRewind),
            _ => None,
        }
    }

    /// How many keys of work it puts into the machine.
    pub(crate) fn keys(&self) -> u32 {
        match self {
            Action::Press(_) | Action::Type(_) | Action::Click(..) | Action::Command(_) => 1,
            Action::Send(keys) | Action::Receive(keys, _) => keys.len() as u32,
            _ => 0,
        }
    }

    /// Whether a key that is held asks for this again at each of its repeats.
    pub fn repeats(&self) -> bool {
        use Action::*;
        match self {
            Debug(action) => {
                use DebugAction::*;
                matches!(
                    action,
                    Step | Over | Back | MoveCursor(_) | MoveSelection(_) | Digit(_)
                )
            }
            Type(_) | Send(_) | Select(_) | SelectAcross(_) | Spell(_) | Unspell | Scroll(..) => {
                true
            }
            _ => false,
        }
    }
}

/// A button on a lesson's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    /// Does what comes next, when that is no key of the KIM-1's.
    Onward,
    /// Takes the machine back to where the step began.
    UndoStep,
    /// Begins the lesson again.
    StartOver,
    /// Ends the lesson, and keeps its machine.
    Leave,
}

impl LessonAction {
    /// What its button says.
    pub fn label(self) -> &'static str {
        match self {
            LessonAction::Onward => "Next",
            LessonAction::UndoStep => "Undo this step",
            LessonAction::StartOver => "Start over",
            LessonAction::Leave => "Leave",
        }
    }
}

/// Who is at the other end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// A terminal, whose LINE FEED key is the monitor's key for the cell before.
    Terminal,
    /// A pipe, where a line feed ends a line.
    Pipe,
}

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// To load or restore.
    Open,
    /// To type on the teletype.
    Send,
    /// To put in the recorder.
    Tape,
    /// To save a program in.
    Save,
    /// To fit as the monitor.
    Rom,
    /// To fit as a ROM card.
    RomCard,
}

/// A number that a file doesn't give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Where its lowest byte goes.
    LoadAddress,
    /// Where its program begins.
    Start,
    /// Which of a cassette's records to take.
    RecordId,
}

/// Something for the front of the desk, where there is room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// The cassette recorder.
    Recorder,
    /// The map of the 1K.
    Map,
}

/// A key of the cassette recorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum TapeKey {
    Play,
    Record,
    Rewind,
    Stop,
}

/// Something that scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    /// Whichever has the keyboard.
    Focused,
    /// The dialog.
    Dialog,
    /// The teletype's earlier lines.
    Teletype,
    /// The debugger's code.
    Code,
    /// The debugger's memory.
    Memory,
}

/// How far to scroll down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    /// By rows.
    Rows(isize),
    /// By pages, less a row to keep one's place by.
    Pages(isize),
    /// To this share of the way, from 0 to 1.
    To(f32),
}

impl Scroll {
    /// A mouse wheel's turn.
    pub fn notches(notches: isize) -> Scroll {
        Scroll::Rows(3 * notches)
    }

    /// The new top row of a pane with this much room, given the old and the last that can be.
    pub(crate) fn from(self, top: usize, last: usize, room: usize) -> usize {
        let by = |rows: isize| top.min(last).saturating_add_signed(rows);
        last.min(match self {
            Scroll::Rows(rows) => by(rows),
            Scroll::Pages(pages) => by(pages * (room.max(2) - 1) as isize),
            Scroll::To(share) => (share * last as f32).round() as usize,
        })
    }
}
