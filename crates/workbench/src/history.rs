//! The machine's past: bringing back any moment of it, and writing it down as a script.

mod input;
mod moment;
mod probes;
mod session_log;
mod timeline;

pub(crate) use input::Input;
pub(crate) use moment::Moment;
pub(crate) use session_log::SessionLog;
pub use timeline::History;
pub(crate) use timeline::Timeline;
