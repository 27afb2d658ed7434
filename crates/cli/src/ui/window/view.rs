//! The machine and the desk as the panel draws them.

use kim1_board::Kim1;
use kim1_panel::{Button, Control, Instrument, Map, Picture, Recorder, Scene, Screen};

use super::desk::Desk;
use super::{memory_map, recorder};
use crate::pacer::Speed;

/// What the K-1008 at this address shows.
pub(crate) fn picture(machine: &Kim1, base: u16) -> Picture {
    std::array::from_fn(|offset| machine.peek(base + offset as u16))
}

/// The board and its screens.
pub(crate) fn scene<'a>(
    machine: &Kim1,
    screen: &'a Screen,
    picture: Option<&'a Picture>,
) -> Scene<'a> {
    let mut scene = Scene::default();
    scene.glow = machine.glow();
    scene.keys = machine.keys();
    scene.sst = machine.sst();
    scene.teletype = machine.jumper().then_some(screen);
    scene.picture = picture;
    scene
}

/// All that a scene borrows and the desk does not keep.
pub(super) struct View {
    picture: Option<Picture>,
    map: Option<Map>,
    recorder: Option<Recorder>,
    lit: Vec<Button>,
    speed: String,
    note: String,
    pointed: Option<Control>,
}

impl View {
    pub(super) fn of(desk: &Desk, pointed: Option<Control>) -> View {
        let (bench, speed) = (&desk.session.bench, desk.session.speed);
        let byte = match pointed {
            Some(Control::Byte(address)) => Some(address),
            _ => None,
        };
        let (face, key) = recorder::face(bench);
        let switches = [
            (Button::Jumper, bench.machine().jumper()),
            (Button::Sound, desk.sound.is_live()),
            (Button::Pause, desk.paused),
            (Button::Speed, speed != Speed::TRUE),
            (Button::WindBack, desk.winding),
            (Button::Send, desk.teletype.is_sending()),
        ];
        let on = switches
            .into_iter()
            .filter_map(|(button, on)| on.then_some(button));
        View {
            picture: bench.k1008().map(|base| picture(bench.machine(), base)),
            map: (desk.instrument == Some(Button::Map)).then(|| memory_map::map(bench, byte)),
            recorder: (desk.instrument == Some(Button::Recorder)).then_some(face),
            lit: on
                .chain(key)
                .chain(desk.instrument)
                .chain(desk.papers.lit())
                .collect(),
            speed: match speed {
                Speed::Megahertz(megahertz) if megahertz < 1.0 => format!("{megahertz}×"),
                Speed::Megahertz(megahertz) => format!("{megahertz} MHz"),
                Speed::Max => "Max".into(),
            },
            note: desk.teletype.note(),
            pointed,
        }
    }

    pub(super) fn scene<'a>(&'a self, desk: &'a Desk) -> Scene<'a> {
        let machine = desk.session.bench.machine();
        let mut scene = scene(machine, &desk.teletype.screen, self.picture.as_ref());
        scene.status = &desk.session.status;
        scene.teletype_note = &self.note;
        scene.sheet = desk.papers.sheet();
        let recorder = self.recorder.as_ref().map(Instrument::Recorder);
        scene.instrument = recorder.or(self.map.as_ref().map(Instrument::Map));
        scene.toolbar = true;
        scene.speed = &self.speed;
        scene.lit = &self.lit;
        scene.pointed = self.pointed;
        scene
    }
}
