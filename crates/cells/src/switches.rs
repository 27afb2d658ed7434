//! The user port's lamps, each with its switch beside it.

use kim1_board::Pull;
use kim1_desk::Action;
use kim1_panel::Switches;

use crate::grid::{Area, Grid, area};
use crate::palette::{CASE, GOLD, INK, KEY, LED, LEGEND, PIN, PRESSED};

/// A row for the bits' numbers, and one for each port.
pub(crate) const HEIGHT: usize = 3;

/// A port's letter and a space, then a lamp and a switch such as `[1]` for each bit.
const WIDTH: usize = 2 + 8 * PITCH;
const PITCH: usize = 4;

pub(crate) fn draw(grid: &mut Grid, room: Area, switches: &Switches) {
    let card = room.centred(WIDTH, HEIGHT);
    grid.fill(card, grid.style(PIN, CASE));
    for switch in switches.0 {
        let x = card.x + 2 + usize::from(switch.column()) * PITCH;
        let y = card.y + 1 + usize::from(switch.pin.port() == 'B');
        grid.put(card.x, y, switch.pin.port(), grid.style(GOLD, CASE).bold());
        grid.text(
            x + 2,
            card.y,
            &switch.pin.bit().to_string(),
            grid.style(PIN, CASE),
        );

        let light = usize::from(switch.light);
        let (lamp, ink) = match (light, grid.palette.unicode) {
            (0, true) => ('○', PIN),
            (0, false) => ('.', PIN),
            (_, true) => ('●', LED[light.div_ceil(2)]),
            (_, false) => ('*', LED[light.div_ceil(2)]),
        };
        grid.put(x, y, lamp, grid.style(ink, CASE));
        let (label, style) = match switch.pull {
            Pull::High => ("[1]", grid.standout(INK, PRESSED)),
            Pull::Open => ("[-]", grid.style(LEGEND, KEY)),
            Pull::Low => ("[0]", grid.style(LEGEND, KEY)),
        };
        grid.text(x + 1, y, label, style);
        grid.offer(area(x, y, PITCH, 1), Action::Switch(switch.pin));
    }
}
