//! What a person can ask of the desk, and the keys that ask it.

mod action;
mod bindings;
mod chord;
mod debugging;
mod front;
mod plug;
mod setting;

pub use action::{Action, Errand, Instrument, LessonAction, Pane, Scroll, Sender, TapeKey, Wanted};
pub use bindings::{Focus, HelpRow, hint, key_for, keypad_keys};
pub(crate) use bindings::{help, meaning};
pub use chord::{Arrow, Chord};
pub use debugging::{DebugAction, Field, Grain};
pub use front::Front;
pub use plug::Plug;
pub use setting::Setting;
