//! The row of buttons at the desk's front edge.

use crate::button::{INLAY, Make};
use crate::geometry::{Rect, rect};
use crate::piece::Arrangement;
use crate::{Button, Scene};

/// The label of the speed is only the one that its button is sized for.
#[rustfmt::skip]
const GROUPS: [&[(Button, &str)]; 4] = [
    &[(Button::Lessons, "Learn"), (Button::Programs, "Programs"), (Button::Open, "Open"), (Button::SaveAs, "Save as"), (Button::Help, "Help")],
    &[(Button::Jumper, "Teletype"), (Button::Recorder, "Tape"), (Button::Map, "Map"), (Button::Debugger, "Debug"), (Button::Settings, "Settings")],
    &[(Button::Sound, "Sound"), (Button::Pause, "Pause"), (Button::Speed, "10 MHz")],
    &[(Button::WindBack, "Back"), (Button::Save, "Save"), (Button::Restore, "Restore")],
];

/// How many buttons' worth of padding lies between two groups.
const GAP: f32 = 0.8;

pub(crate) fn arrange(all: &mut Arrangement, place: Rect, scene: &Scene) {
    let width = |label: &str| INLAY.width(label).max(24.0);
    let buttons = GROUPS.concat();
    let spare = place.w - buttons.iter().map(|(_, label)| width(label)).sum::<f32>();
    let padding = spare / (buttons.len() as f32 + GAP * (GROUPS.len() - 1) as f32);
    let mut x = place.x;
    for group in GROUPS {
        for &(button, label) in group {
            let right = x + width(label) + padding;
            let cell = rect(x.round(), place.y, right.round() - x.round(), place.h);
            let label = if button == Button::Speed {
                scene.speed
            } else {
                label
            };
            all.button(cell, (button, label), Make::Inlay, scene);
            x = right;
        }
        x += GAP * padding;
    }
}
