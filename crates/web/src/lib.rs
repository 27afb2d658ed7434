//! The desk as a WebAssembly module, for the page in `../page`.
//!
//! **This crate is outside the API promise**: any release may change it.
//!
//! The page calls the methods of one [`Kim`]. In each frame it tells that the time, draws its
//! changes and serves its requests. The types that cross over are declared here, and the build
//! writes them out for TypeScript.

mod board;
mod controls;
mod debugger;
mod files;
mod folder;
mod lesson;
mod links;
mod paper;
mod prose;
mod request;
mod score;
mod serial;
mod sheet;
mod sources;
mod switches;
mod view;

use std::time::Duration;

use kim1_desk::load::{Order, Wishes};
use kim1_desk::{Action, Desk, Front, StateFolder, Wake};
use kim1_workbench::Speaker;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use folder::Folder;
use request::Request;

/// A KIM-1 on a page.
#[wasm_bindgen]
pub struct Kim {
    desk: Desk,
    folder: Folder,
    /// The host's keys that are down, each with what its release will do.
    held: Vec<(String, Action)>,
    speaker: Speaker,
    board: board::Board,
    files: files::Files,
    sources: sources::Sources,
    shown: view::Shown,
}

#[wasm_bindgen]
impl Kim {
    /// Switches on, with nothing loaded.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only the page makes one")]
    pub fn new() -> Kim {
        let folder = Folder::default();
        let plan = Order::new([], Wishes::new(kim1_roms::MONITOR)).unloaded();
        let mut desk = Desk::new(Front::Page, plan, folder.clone(), folder.clone());
        desk.fit_debugger(debugger::CODE_ROWS, debugger::MEMORY_ROWS);
        Kim {
            speaker: Speaker::new(desk.view().machine.now()),
            desk,
            folder,
            held: Vec::new(),
            board: Default::default(),
            files: Default::default(),
            sources: Default::default(),
            shown: Default::default(),
        }
    }

    /// Takes a file from storage, or forgets one that has gone from there.
    pub fn follow_storage(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.folder.follow_storage(path.as_ref(), bytes);
    }

    /// Call this once storage has been read. `date` is when the page's clock was at zero, in
    /// milliseconds since 1970, and `tab` is a random number.
    pub fn begin(&mut self, date: f64, tab: u32) {
        self.desk.leave_to_chance(tab.into());
        self.desk.keep_state(&StateFolder {
            path: folder::STATE.into(),
            date: milliseconds(date),
            instance: tab,
        });
    }

    /// Goes on with an autosave, as after a reload. Returns whether there is one of that name.
    pub fn resume(&mut self, autosave: &str) -> bool {
        self.desk.resume(autosave)
    }

    /// Saves the machine now, since the page may not get another chance.
    pub fn autosave(&mut self) {
        self.desk.save_state();
    }

    /// Brings the machine towards this time on the page's clock. Returns whether it is still behind.
    pub fn tick(&mut self, now: f64) -> bool {
        self.desk.tick(milliseconds(now)) == Wake::Now
    }

    /// Puts this in the status line.
    pub fn say(&mut self, text: &str) {
        self.desk.say(text);
    }

    /// What has sounded since the last frame, at 48 kHz. Empty while the sound is off.
    pub fn sound(&mut self) -> Vec<f32> {
        let edges = self.desk.take_speaker_edges();
        let (view, speed) = (self.desk.view(), self.desk.current_speed());
        let now = view.machine.now();
        let megahertz = speed.heard_as(now - self.speaker.heard());
        let Some(megahertz) = megahertz.filter(|_| view.sound) else {
            self.speaker.skip_to(now);
            return Vec::new();
        };
        let samples = self.speaker.play(&edges, now, megahertz).into_iter();
        samples.map(|it| f32::from(it) / 32768.0).collect()
    }

    /// What the page must do, in order.
    pub fn take_requests(&mut self) -> Vec<Ts<Request>> {
        self.serve_desk();
        self.folder.take_requests().iter().map(to_page).collect()
    }
}

impl Kim {
    fn serve_desk(&mut self) {
        use kim1_desk::Request as Asked;
        for request in self.desk.take_requests() {
            match request {
                Asked::Store(chore) => self.folder.carry_out(chore),
                Asked::ReadClipboard => self.folder.request(Request::ReadClipboard),
                Asked::Copy(text) => self.folder.request(Request::Copy { text }),
                Asked::Fail(failure) => self.folder.request(Request::Print {
                    text: format!("error: {failure}\n"),
                }),
                // The status line has the rest, and a page has no log, line or shell.
                _ => {}
            }
        }
    }
}

fn milliseconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count / 1000.0).unwrap_or_default()
}

fn to_page<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    value.into_ts().expect("it is plain data")
}
