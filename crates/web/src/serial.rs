//! Loading a real KIM-1. The page has the port, and the workbench the dialogue.

use std::num::NonZeroU32;
use std::time::Duration;

use kim1_desk::load::{Carried, Program};
use kim1_workbench::transfer::{self, Phase, Port, Transfer};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Kim, milliseconds, to_page};

/// Time enough to read what is wrong, and to press RS.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A program on its way to a real board.
#[wasm_bindgen]
pub struct Upload {
    transfer: Transfer,
    /// When the monitor first answered.
    began: Duration,
}

/// What the page must do for an upload, in this order.
#[derive(Serialize, Tsify)]
pub struct UploadStep {
    /// Show these.
    notices: Vec<String>,
    /// Show this and stop, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    ending: Option<String>,
    /// Have the port at this speed.
    baud: u32,
    /// Send these.
    bytes: Vec<u8>,
    /// Show how far it has got, in words.
    progress: String,
    /// And from 0 to 1.
    fraction: f64,
    /// Poll again as soon as something is heard, or else at this time.
    alarm: f64,
}

#[wasm_bindgen]
impl Kim {
    /// Begins to send the program on the desk, with whatever has been keyed in over it, if there is one.
    pub fn upload(&self, baud: u32, go: bool) -> Option<Upload> {
        let link = self.desk.link(None).ok()?;
        let mut setup = link.wishes.setup;
        setup.image = match link.program {
            Carried::Bundled(game) => Program::bundled(game).image,
            Carried::Bytes(_, image) => image,
        };
        setup.start = setup.start.or(setup.image.start);
        let upload = transfer::Upload::of(&setup, go, true);
        let (baud, timeout) = (NonZeroU32::new(baud)?, TIMEOUT);
        (!upload.image.is_empty()).then(|| Upload {
            transfer: Transfer::send(upload, Port { baud, timeout }),
            began: Duration::ZERO,
        })
    }
}

#[wasm_bindgen]
impl Upload {
    /// Goes on, given the milliseconds since the first call and what has been heard since the last.
    pub fn poll(&mut self, now: f64, heard: &[u8]) -> Ts<UploadStep> {
        let now = milliseconds(now);
        let (step, progress) = (self.transfer.poll(now, heard), self.transfer.progress());
        if progress.phase == Phase::Waking {
            self.began = now;
        }
        let ending = step.ending.map(|ending| match ending {
            Ok(done) => sentence(done),
            Err(failure) => format!("{} {}", sentence(failure.notice()), self.how_far()),
        });
        to_page(&UploadStep {
            notices: step.notices.iter().map(sentence).collect(),
            ending,
            baud: step.baud.get(),
            bytes: step.bytes,
            progress: sentence(progress),
            fraction: progress.fraction(now.saturating_sub(self.began)),
            alarm: step.alarm.as_secs_f64() * 1000.0,
        })
    }

    /// What to say if it ends here.
    pub fn how_far(&self) -> String {
        format!("Stopped: {}.", self.transfer.progress().how_far())
    }
}

fn sentence(words: impl std::fmt::Display) -> String {
    let mut sentence = format!("{words}.");
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}
