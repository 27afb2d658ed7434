//! A card of switches and lamps, plugged into the application connector.
//!
//! ```text
//!   PORT A   7 6 5 4 3 2 1 0      a lamp, and under it a switch
//!   PORT B   7   5 4 3 2 1 0
//! ```

use kim1_board::{Kim1, Pin, Pull};

use crate::Control;
use crate::canvas::Canvas;
use crate::colour::{BLACK, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::layout::on_board;
use crate::piece::{Arrangement, Piece};

/// Over the cassette circuits, clear of the keypad and the verdict. It has room for its shadow.
const PLACE: Rect = on_board(rect(24.0, 400.0, 241.0, 196.0));
const CARD: Rect = rect(PLACE.x + 4.0, PLACE.y + 4.0, 230.0, 184.0);

const PITCH: f32 = 27.0;
const PORT_HEIGHT: f32 = 88.0;

/// A switch, with its lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The pin that both are on.
    pub pin: Pin,
    /// Off is `Low`, and on `High`. Only a script can leave it between the two.
    pub pull: Pull,
    /// How bright the lamp is, from 0 to [`BRIGHTEST`](Self::BRIGHTEST).
    pub light: u8,
}

impl Switch {
    /// The light of a lamp that is lit all the time.
    pub const BRIGHTEST: u8 = 8;

    /// Its place in its port's row, where bit 7 is on the left.
    pub fn column(self) -> u8 {
        7 - self.pin.bit()
    }
}

/// Those of the whole user port, from PA0 to PB7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches(pub [Switch; 15]);

impl Switches {
    /// A machine's, if it has them.
    pub fn of(machine: &Kim1) -> Option<Switches> {
        let switch = |pin| {
            let light = (machine.lamp(pin)? * f32::from(Switch::BRIGHTEST)).round() as u8;
            let pull = machine.pin(pin).pull;
            Some(Switch { pin, pull, light })
        };
        let all: Vec<Switch> = Pin::all().map(switch).collect::<Option<_>>()?;
        all.try_into().ok().map(Switches)
    }
}

pub(crate) fn arrange(all: &mut Arrangement, switches: Switches) {
    all.show(PLACE, Piece::Switches(switches));
    let controls = switches
        .0
        .map(|switch| (cell(switch), Control::Switch(switch.pin)));
    all.controls.extend(controls);
}

/// Where a pin's number, lamp and switch are.
fn cell(switch: Switch) -> Rect {
    let row = f32::from(switch.pin.port() == 'B');
    let x = CARD.x + 7.0 + f32::from(switch.column()) * PITCH;
    rect(x, CARD.y + 21.0 + row * PORT_HEIGHT, PITCH, 68.0)
}

pub(crate) fn paint(canvas: &mut Canvas, switches: &Switches) {
    canvas.shadow(CARD, 5.0, 4.0);
    let laminate = [
        (0.0, rgb(0x5c6f94)),
        (0.015, rgb(0x25375c)),
        (1.0, rgb(0x182440)),
    ];
    canvas.shaded(CARD, 5.0, &laminate);
    let (title, note) = (
        Face::SansBold.style(10.0, WHITE),
        Face::Sans.style(10.0, WHITE.faded(0.7)),
    );
    for (row, name, address) in [(0.0, "PORT A", "1700"), (1.0, "PORT B", "1702")] {
        let y = CARD.y + 12.0 + row * PORT_HEIGHT;
        canvas.text_from(name, (CARD.x + 12.0, y), title);
        canvas.text_to(address, (CARD.right() - 12.0, y), note);
    }
    for switch in switches.0 {
        let place = cell(switch);
        let x = place.centre().0;
        canvas.label(&switch.pin.bit().to_string(), (x, place.y + 6.0), note);
        paint_lamp(canvas, (x, place.y + 21.0), switch.light);
        paint_slide(
            canvas,
            Rect::around((x, place.y + 49.0), 17.0, 32.0),
            switch.pull,
        );
    }
}

fn paint_lamp(canvas: &mut Canvas, (x, y): (f32, f32), light: u8) {
    let (light, red) = (
        f32::from(light) / f32::from(Switch::BRIGHTEST),
        rgb(0xff3a24),
    );
    canvas.disc((x, y), 10.0, red.faded(0.25 * light));
    canvas.disc((x, y), 7.0, BLACK.faded(0.6));
    canvas.disc((x, y), 6.0, rgb(0x3c1210).towards(red, light));
    canvas.disc((x, y), 3.0, rgb(0xffc8a0).faded(0.8 * light * light));
    canvas.disc((x - 2.0, y - 2.5), 1.2, WHITE.faded(0.4));
}

/// The knob is up for on, and is marked with what the pin then reads.
fn paint_slide(canvas: &mut Canvas, slot: Rect, pull: Pull) {
    canvas.slab(slot, 3.0, rgb(0x0b0d12));
    let (x, y) = slot.centre();
    let (travel, digit) = match pull {
        Pull::High => (-7.0, "1"),
        Pull::Open => (0.0, ""),
        Pull::Low => (7.0, "0"),
    };
    let knob = Rect::around((x, y + travel), 14.0, 15.0);
    let ivory = if pull == Pull::High {
        rgb(0xfff6dc)
    } else {
        rgb(0xb4b6b8)
    };
    canvas.shaded(
        knob,
        2.0,
        &[(0.0, ivory), (1.0, ivory.towards(BLACK, 0.25))],
    );
    canvas.label(
        digit,
        knob.centre(),
        Face::SansBold.style(10.0, rgb(0x1a1c20)),
    );
}
