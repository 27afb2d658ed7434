//! This computer: its files, signals, terminals and sound card.

mod computer;
mod disk;
mod editor_pipe;
pub(crate) mod output;
pub(crate) mod prompt;
#[cfg_attr(unix, path = "system/pty.rs")]
#[cfg_attr(not(unix), path = "system/no_pty.rs")]
pub(crate) mod pty;
pub(crate) mod serial;
#[cfg(unix)]
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod state;
pub(crate) mod stdio;
pub(crate) mod takeover;
#[cfg(windows)]
pub(crate) mod windows_console;

pub(crate) use computer::Computer;
pub(crate) use disk::{DISK, Disk};
pub(crate) use editor_pipe::EditorPipe;
#[cfg(windows)]
pub(crate) use windows_console as signals;
