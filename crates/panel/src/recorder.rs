//! The cassette recorder: a tape behind its lid, a counter and five piano keys.

use kim1_board::Cycles;

use crate::button::Make;
use crate::canvas::{Canvas, Shape};
use crate::colour::{AMBER, BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};
use crate::piece::{Arrangement, Piece};
use crate::{Button, Control, Scene};

const KEYS: [(Button, &str); 5] = [
    (Button::Record, "RECORD"),
    (Button::Rewind, "REWIND"),
    (Button::Play, "PLAY"),
    (Button::Stop, "STOP"),
    (Button::Eject, "TAPE…"),
];

/// The reels move in steps of this long, which spares most frames a repaint.
const STEP: Cycles = Cycles::millis(100);

const PRINT: Colour = rgb(0xb4b6b8);
const HOLLOW: Colour = rgb(0x09090a);

/// What the cassette recorder shows. Its keys are down while they are [lit](Scene::lit).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recorder {
    /// What is written on the tape's label, if there is a tape.
    pub tape: Option<String>,
    /// What it holds, for the line under its name.
    #[doc(hidden)]
    pub records: String,
    /// How far the tape has run.
    pub position: Cycles,
    /// How much is recorded on it.
    pub length: Cycles,
}

impl Recorder {
    fn progress(&self) -> f32 {
        (self.position.0 as f32 / self.length.0.max(1) as f32).min(1.0)
    }
}

fn well(case: Rect) -> Rect {
    rect(case.x + 12.0, case.y + 12.0, 220.0, case.h - 24.0)
}

/// A strip of the case to the right of the well.
fn strip(case: Rect, top: f32, height: f32) -> Rect {
    let x = well(case).right() + 16.0;
    rect(x, case.y + top, case.right() - 16.0 - x, height)
}

fn keys(case: Rect) -> Rect {
    Rect {
        w: 275.0,
        ..strip(case, 98.0, 52.0)
    }
}

pub(crate) fn paint_case(canvas: &mut Canvas, case: Rect) {
    canvas.shadow(case, 9.0, 7.0);
    let trim = [
        (0.0, rgb(0xe4e6e8)),
        (0.05, rgb(0x9a9ca0)),
        (1.0, rgb(0x505256)),
    ];
    canvas.shaded(case, 9.0, &trim);
    let body = [(0.0, rgb(0x303134)), (1.0, rgb(0x1d1e20))];
    canvas.shaded(case.inset(2.0), 7.5, &body);
    for hollow in [well(case), keys(case).inset(-2.0)] {
        canvas.slab(hollow.moved(0.0, 1.0), 5.0, WHITE.faded(0.14));
        canvas.slab(hollow, 5.0, HOLLOW);
    }
    let hints = strip(case, 60.0, 30.0);
    for (row, (what, how)) in [
        ("LOAD", "ID at 17F9, then GO from 1873"),
        ("SAVE", "Set 17F5-17F9, then GO from 1800"),
    ]
    .into_iter()
    .enumerate()
    {
        let y = hints.y + 7.0 + 15.0 * row as f32;
        canvas.text_from(what, (hints.x, y), Face::SansBold.style(9.5, PRINT));
        canvas.text_from(how, (hints.x + 38.0, y), Face::Sans.style(11.0, PRINT));
    }
    // The loudspeaker's holes fill whatever width is left.
    let left = keys(case).right() + 28.0;
    for column in 0..((case.right() - 12.0 - left) / 9.0) as usize {
        for row in 0..10 {
            let (x, y) = (left + 9.0 * column as f32, hints.y + 5.0 + 9.0 * row as f32);
            canvas.disc((x, y + 0.7), 2.3, WHITE.faded(0.12));
            canvas.disc((x, y), 2.3, HOLLOW);
        }
    }
}

pub(crate) fn arrange(all: &mut Arrangement, case: Rect, state: &Recorder, scene: &Scene) {
    let step = |time: Cycles| Cycles(time.0 - time.0 % STEP.0);
    let state = Recorder {
        position: step(state.position),
        length: step(state.length),
        ..state.clone()
    };
    all.show(strip(case, 12.0, 42.0), Piece::Counter(state.clone()));
    let keys = keys(case);
    let width = keys.w / KEYS.len() as f32;
    for (index, key) in KEYS.into_iter().enumerate() {
        let place = rect(keys.x + index as f32 * width, keys.y, width, keys.h);
        all.button(place, key, Make::Piano, scene);
    }
    all.offer(
        well(case),
        Piece::Cassette(state),
        Control::Button(Button::Eject),
    );
}

pub(crate) fn paint_cassette(canvas: &mut Canvas, well: Rect, state: &Recorder) {
    let shell = well.inset(5.0);
    let (x, y) = (shell.centre().0, shell.y + 60.0);
    let hubs = [(x - 44.0, y), (x + 44.0, y)];
    let Some(name) = &state.tape else {
        for hub in hubs {
            paint_hub(canvas, hub, 0.0, rgb(0x3c3d40));
        }
        let style = Face::Sans.style(12.0, PRINT);
        canvas.label("Click to put a tape in", (x, y + 44.0), style);
        return;
    };
    canvas.shaded(shell, 6.0, &[(0.0, rgb(0x4c4d52)), (1.0, rgb(0x36373b))]);
    let label = rect(shell.x + 10.0, shell.y + 9.0, shell.w - 20.0, 88.0);
    canvas.slab(label, 4.0, rgb(0xf1e8d0));
    canvas.block(rect(label.x, y - 8.0, label.w, 14.0), rgb(0xe8a030));
    canvas.block(rect(label.x, y + 8.0, label.w, 18.0), rgb(0xc8462c));
    let ink = Face::MonoBold.style(12.0, rgb(0x22305c));
    canvas.label(&ink.fit(name, label.w - 12.0), (x, label.y + 9.0), ink);
    let small = Face::Sans.style(9.5, ink.colour);
    canvas.label(
        &small.fit(&state.records, label.w - 8.0),
        (x, label.y + 24.5),
        small,
    );
    let rule = rect(label.x + 8.0, label.y + 17.0, label.w - 16.0, 1.0);
    canvas.block(rule, BLACK.faded(0.25));

    canvas.slab(Rect::around((x, y), 128.0, 38.0), 19.0, rgb(0x2c2d30));
    let window = Rect::around((x, y), 52.0, 22.0);
    canvas.slab(window, 1.0, rgb(0x8c8a84));
    let progress = state.progress();
    for (hub, share) in hubs.into_iter().zip([1.0 - progress, progress]) {
        paint_pack(canvas, window, hub.0, 22.0 + 24.0 * share.sqrt());
        let turns = (state.position.0 % 2_500_000) as f32 / 2_500_000.0;
        paint_hub(canvas, hub, -turns, rgb(0xeceae2));
    }

    let bottom = shell.bottom();
    let mouth = [
        (x - 72.0, bottom),
        (x - 62.0, bottom - 26.0),
        (x + 62.0, bottom - 26.0),
        (x + 72.0, bottom),
    ];
    canvas.fill(&Shape::polygon(&mouth, 1.5), rgb(0x2a2b2e));
    for side in [-1.0, 1.0] {
        canvas.disc((x + side * 47.0, bottom - 9.0), 4.2, HOLLOW);
        canvas.disc((x + side * 25.0, bottom - 12.0), 3.2, HOLLOW);
        for y in [shell.y + 5.5, bottom - 5.5] {
            canvas.disc((x + side * (shell.w / 2.0 - 5.5), y), 2.2, rgb(0x8c8e92));
        }
    }
}

/// As much of the tape on a reel as shows through the window.
fn paint_pack(canvas: &mut Canvas, window: Rect, hub: f32, radius: f32) {
    let (middle, y) = window.centre();
    let side = (middle - hub).signum();
    let edge = middle - side * window.w / 2.0;
    let rim = (-4..=4).map(|step| {
        let rise = step as f32 * window.h / 8.0;
        (
            hub + side * (radius * radius - rise * rise).sqrt(),
            y + rise,
        )
    });
    let corners: Vec<Point> = rim
        .chain([(edge, window.bottom()), (edge, window.y)])
        .collect();
    canvas.fill(&Shape::polygon(&corners, 0.0), rgb(0x4a2814));
}

fn paint_hub(canvas: &mut Canvas, (x, y): Point, turns: f32, plastic: Colour) {
    canvas.disc((x, y), 14.0, plastic);
    canvas.disc((x, y), 10.0, HOLLOW);
    canvas.disc((x, y), 3.5, rgb(0x707276));
    for tooth in 0..6 {
        let (sin, cos) = (std::f32::consts::TAU * (turns + tooth as f32 / 6.0)).sin_cos();
        let at = |radius: f32| (x + radius * cos, y + radius * sin);
        canvas.line(at(7.5), at(11.0), 2.6, plastic);
    }
}

/// Minutes and seconds on number wheels, and a bar for the share of the tape that has passed.
pub(crate) fn paint_counter(canvas: &mut Canvas, place: Rect, state: &Recorder) {
    let clock = |time: Cycles| {
        let seconds = (time.0 / 1_000_000).min(99 * 60 + 59);
        format!("{:02}:{:02}", seconds / 60, seconds % 60)
    };
    let y = place.centre().1 - 2.0;
    canvas.slab(rect(place.x, y - 16.0, 92.0, 32.0), 4.0, HOLLOW);
    let wheel = [
        (0.0, rgb(0x77756e)),
        (0.3, rgb(0xf4f1e6)),
        (0.7, rgb(0xf4f1e6)),
        (1.0, rgb(0x77756e)),
    ];
    let places = [12.0, 31.0, 46.0, 61.0, 80.0];
    for (character, x) in clock(state.position).chars().zip(places) {
        let centre = (place.x + x, y);
        let ink = if character == ':' {
            PRINT
        } else {
            canvas.shaded(Rect::around(centre, 17.0, 26.0), 1.5, &wheel);
            HOLLOW
        };
        canvas.label(
            &character.to_string(),
            centre,
            Face::SansBold.style(16.0, ink),
        );
    }
    let bar = rect(place.x + 106.0, y + 6.0, place.w - 106.0, 6.0);
    canvas.slab(bar, 3.0, HOLLOW);
    if state.position > Cycles(0) {
        let w = (bar.w * state.progress()).max(bar.h);
        canvas.slab(Rect { w, ..bar }, 3.0, AMBER);
    }
    let name = Face::SansBold.style(10.0, PRINT);
    canvas.text_from("C A S S E T T E", (bar.x, y - 7.0), name);
    if state.tape.is_some() && state.length > Cycles(0) {
        let length = format!("of {}", clock(state.length));
        canvas.text_to(
            &length,
            (bar.right(), y - 7.0),
            Face::Sans.style(11.0, PRINT),
        );
    }
}
