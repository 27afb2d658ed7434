//! The debugger's pane, in the terminal's own ink and paper.

use kim1_desk::{Inspection, action_at};
use kim1_panel::debugger::{Band, Line, Tone};

use crate::grid::{Area, Grid, Style, area};
use crate::palette::Colour;

/// The width that the pane asks for before anything may stand beside it.
pub(crate) const WIDTH: usize = 68;
/// It uses no more than this.
pub(crate) const WIDEST: usize = 100;

/// The headline, the registers, two rules and the heading of memory.
const FIXED_ROWS: usize = 5;

const RED: Colour = Colour::Idx(1);
const GREEN: Colour = Colour::Idx(2);
const YELLOW: Colour = Colour::Idx(3);
const CYAN: Colour = Colour::Idx(6);

/// Returns how many rows of code, and of memory, there is room for. `leds` is the display's
/// reading, if the board is not shown.
pub(crate) fn draw(
    grid: &mut Grid,
    place: Area,
    seen: &Inspection,
    leds: Option<&str>,
) -> (usize, usize) {
    let rows = place.height.saturating_sub(FIXED_ROWS);
    let (code, memory) = (rows - rows / 3, rows / 3);
    let columns = place.width.saturating_sub(2);
    let mut text = seen.text(columns);
    if let Some(leds) = leds {
        let column = columns.saturating_sub(leds.len());
        text.registers.put(column, leds, Tone::Lit);
    }
    let (blank, mut rule) = (Line::default(), Line::default());
    let dash = if grid.palette.unicode { "─" } else { "-" };
    rule.put(0, dash.repeat(columns), Tone::Faint);
    let lines = [&text.headline, &text.registers, &rule].into_iter();
    let lines = lines.chain(text.code.iter().chain(std::iter::repeat(&blank)).take(code));
    let lines = lines.chain([&rule]).chain(&text.memory);
    for (y, line) in (place.y..place.bottom()).zip(lines) {
        draw_line(grid, area(place.x + 1, y, columns, 1), line);
    }
    (code, memory)
}

fn draw_line(grid: &mut Grid, place: Area, line: &Line) {
    let palette = grid.palette;
    let ink = |colour| Style {
        ink: palette.nearest(colour),
        ..Style::default()
    };
    let band = match line.band {
        Some(Band::Current) => Some(('>', ink(GREEN))),
        Some(Band::Guilty) => Some(('!', ink(RED))),
        Some(Band::Cursor) => Some(('-', Style::default())),
        None => None,
    };
    let ground = band.map(|(_, style)| style.inverse(true));
    grid.fill(place, ground.unwrap_or_default());
    if let Some(((mark, _), ground)) = band.zip(ground) {
        grid.put(place.x + 1, place.y, mark, ground);
    }
    if line.has_breakpoint {
        let mark = if palette.unicode { '●' } else { '*' };
        grid.put(place.x, place.y, mark, ink(RED).bold());
    }
    if let Some(action) = line.spot.and_then(action_at) {
        grid.offer(place, action);
    }
    for span in &line.spans {
        let style = match (span.tone, ground) {
            (Tone::Lit, Some(_)) => ink(RED).bold(),
            (Tone::Lit, None) => ink(RED).bold().inverse(true),
            (_, Some(ground)) => ground,
            (Tone::Plain, _) => Style::default(),
            (Tone::Faint, _) => Style {
                dim: true,
                ..Style::default()
            },
            (Tone::Name, _) => ink(CYAN),
            (Tone::Comment, _) => ink(GREEN),
            (Tone::Changed, _) => Style {
                underline: true,
                ..ink(YELLOW).bold()
            },
            (Tone::Selected, _) => Style::default().inverse(true),
        };
        let x = place.x + span.column;
        let end = grid.text(x, place.y, &span.text, style);
        if let Some(action) = span.spot.and_then(action_at) {
            grid.offer(area(x, place.y, end - x, 1), action);
        }
    }
}
