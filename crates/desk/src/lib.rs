//! The application under every front end of `kim1`.
//!
//! **This crate is outside the API promise**: any release may change it.
//!
//! A front end turns its host's events into [`Action`]s, tells the [`Desk`] the time, serves its
//! [`Request`]s and draws its [`View`]. The desk has no clock, thread, file or signal of its own.
//!
//! ```
//! use std::time::Duration;
//!
//! use kim1_desk::load::{Order, Wishes};
//! use kim1_desk::{Action, Desk, FRAME, Front, NoFiles};
//! use kim1_workbench::NoHost;
//!
//! let order = Order::new([], Wishes::new(kim1_roms::MONITOR));
//! let mut desk = Desk::new(Front::Window, order.unloaded(), NoHost, NoFiles);
//! desk.act(Action::Play("kimdle"));
//! for frame in 0..60 {
//!     desk.tick(FRAME * frame);
//! }
//! assert_eq!(desk.view().machine.display().to_string(), "dEC0 dE");
//! ```

mod command_line;
mod controls;
mod debugger;
mod desk;
mod dialogs;
mod error;
mod files;
mod games;
mod keeping;
mod lessons;
pub mod load;
mod pacer;
pub mod pixels;
mod recent;
mod review;
mod rewind;
mod rom;
mod scripts;
mod status;
mod teletype;
mod view;
mod watch;
mod wrap;

pub use command_line::arguments_for;
pub use controls::Plug;
pub use controls::{
    Action, Arrow, Chord, DebugAction, Errand, Field, Focus, Front, Grain, HelpRow, Instrument,
    LessonAction, Pane, Scroll, Sender, Setting, TapeKey, Wanted, hint, key_for, keypad_keys,
};
pub use debugger::{
    Call, CodeRow, Inspection, Keying, KeypadMode, MemoryByte, MemoryRow, RegisterValue, Selection,
    SourcePlace, action_at,
};
pub use desk::{Desk, Draft, Request, Wake};
pub use dialogs::{Body, Dialog, Entry, SettingRow, Settings};
pub use error::{Error, Remark};
pub use files::{Files, Kind, NoFiles, Stat, Stream};
pub use games::Puzzle;
pub use keeping::{Chore, StateFolder};
pub use lessons::{Lesson, LessonCard, find_lesson, lessons};
pub use pacer::{FRAME, Speed};
pub use review::{Review, includers, is_editable, main_source};
pub use rom::{RomError, read_rom};
pub use scripts::ScriptFailure;
pub use teletype::file_keys;
pub use view::{RunState, View};
pub use watch::Watch;
pub use wrap::wrap;
