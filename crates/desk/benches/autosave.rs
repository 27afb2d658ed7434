//! How long an autosave of a 64K machine holds up a frame. The disk is another thread's business.

use std::time::{Duration, Instant};

use kim1_desk::load::{Order, Wishes};
use kim1_desk::{Action, Desk, FRAME, Front, NoFiles, Request, StateFolder};
use kim1_workbench::NoHost;

const AUTOSAVES: usize = 21;

fn main() {
    let plan = Order::new([], Wishes::new(kim1_roms::MONITOR)).unloaded();
    let mut desk = Desk::new(Front::Window, plan, NoHost, NoFiles);
    let (path, date) = Default::default();
    desk.keep_state(&StateFolder {
        path,
        date,
        instance: 0,
    });
    desk.act(Action::Play("scrabble"));
    let (mut saving, mut plain) = (Vec::new(), Vec::new());
    let mut now = Duration::ZERO;
    while saving.len() < AUTOSAVES {
        if plain.len() % 300 == 299 {
            desk.act(Action::Type(b'\r'));
        }
        now += FRAME;
        let began = Instant::now();
        desk.tick(now);
        let requests = desk.take_requests();
        let has_saved = requests
            .iter()
            .any(|request| matches!(request, Request::Store(_)));
        if has_saved { &mut saving } else { &mut plain }.push(began.elapsed());
    }
    for (name, mut times) in [
        ("an ordinary frame", plain),
        ("a frame with an autosave", saving),
    ] {
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{name:25} median {median:.2?}, longest {longest:.2?}");
    }
}
