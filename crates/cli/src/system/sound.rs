//! The speaker pins, heard live or recorded.

#[cfg_attr(any(windows, target_os = "macos"), path = "sound/cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "sound/alsa.rs")]
mod device;
mod live;
#[cfg(any(windows, target_os = "macos", test))]
mod queue;
mod wav;

use std::path::Path;

use anyhow::Result;
use kim1_desk::Desk;
use kim1_workbench::Notice;

use live::Live;
use wav::Wav;

#[derive(Default)]
pub(crate) struct Sound {
    live: Option<Live>,
    wav: Option<Wav>,
}

impl Sound {
    pub(crate) fn record(&mut self, path: &Path, desk: &mut Desk) -> Result<()> {
        self.wav = Some(Wav::create(path, desk.bench().machine().now())?);
        desk.record_sound();
        Ok(())
    }

    /// Passes on what has sounded since the last call. Live sound needs a call every frame.
    pub(crate) fn follow(&mut self, desk: &mut Desk) {
        let (edges, now) = (desk.take_speaker_edges(), desk.bench().machine().now());
        if let Some(wav) = &mut self.wav {
            wav.add(&edges, now);
        }
        if desk.view().sound != self.live.is_some() {
            self.live = self.live.is_none().then(|| Live::start(now));
        }
        let speed = desk.current_speed();
        if let Some(Err(error)) = self.live.as_mut().map(|live| live.add(&edges, now, speed)) {
            desk.tell(Notice::note(format!("there is no sound: {error:#}")));
            desk.set_sound(false);
        }
    }

    /// Saves any recording.
    pub(crate) fn finish(mut self, desk: &mut Desk) -> Result<()> {
        self.follow(desk);
        self.wav.map_or(Ok(()), Wav::save)
    }
}
