//! The speaker pins, heard live or recorded.

#[cfg_attr(target_os = "linux", path = "sound/alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sound/absent.rs")]
mod device;
mod live;
mod wav;

use anyhow::Result;

use crate::args::Options;
use crate::session::Session;
use crate::{Outcome, console};
use live::Live;
use wav::Wav;

pub(crate) struct Sound {
    live: Option<Live>,
    wav: Option<Wav>,
}

impl Sound {
    pub(crate) fn new(session: &mut Session, options: &Options) -> Result<Sound> {
        let now = session.bench.machine().now();
        let wav = options
            .record_sound
            .as_ref()
            .map(|path| Wav::create(path, now));
        let mut sound = Sound {
            live: None,
            wav: wav.transpose()?,
        };
        sound.set_live(session, options.sound);
        Ok(sound)
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(crate) fn set_live(&mut self, session: &mut Session, on: bool) {
        self.live = on.then(|| Live::start(session.bench.machine().now()));
        let edges = session.bench.take_speaker_edges();
        if let Some(wav) = &mut self.wav {
            wav.add(&edges, session.bench.machine().now());
        }
        session.bench.set_listening(on || self.wav.is_some());
    }

    /// Passes on what has sounded since the last call. Live sound needs a call every frame.
    pub(crate) fn follow(&mut self, session: &mut Session) {
        let edges = session.bench.take_speaker_edges();
        let now = session.bench.machine().now();
        if let Some(wav) = &mut self.wav {
            wav.add(&edges, now);
        }
        let speed = session.current_speed();
        if let Some(Err(error)) = self.live.as_mut().map(|live| live.add(&edges, now, speed)) {
            console::notice(format_args!("there is no sound: {error:#}"));
            session.status = format!("There is no sound: {error:#}.");
            self.set_live(session, false);
        }
    }

    /// Saves any recording. An earlier error stays the one that is returned.
    pub(crate) fn finish(
        mut self,
        session: &mut Session,
        result: Result<Outcome>,
    ) -> Result<Outcome> {
        self.follow(session);
        console::first_error(result, self.wav.map_or(Ok(()), Wav::save))
    }
}
