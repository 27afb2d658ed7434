//! The board: its display, its keypad and, where there is room, chips and a reminder of the keys.

use kim1_board::{Key, Keys, Kim1};
use kim1_desk::{Action, Focus, Front, key_for, pixels};
use kim1_panel::score::Legend;
use kim1_panel::{Control, KEYPAD, Switches};

use crate::digits::{Font, Levels};
use crate::grid::{Area, Grid, area};
use crate::palette::*;
use crate::switches;

/// All that can be seen to change on the board.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Face {
    pub levels: Levels,
    pub keys: Keys,
    pub sst: bool,
    pub jumper: bool,
    pub switches: Option<Switches>,
    /// The legend of the key, or `SST`, that a lesson wants pressed next.
    pub marked: Option<&'static str>,
}

impl Face {
    pub(crate) fn follow(&mut self, machine: &Kim1) {
        self.levels.follow(&machine.glow());
        (self.keys, self.sst, self.jumper) = (machine.keys(), machine.sst(), machine.jumper());
        self.switches = Switches::of(machine);
    }
}

const REMINDERS_WIDTH: usize = 30;

/// One size of board, in cells.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub width: usize,
    pub height: usize,
    font: Font,
    /// Each key's share of the keypad.
    key_width: usize,
    pub key_height: usize,
}

/// From the largest down.
#[rustfmt::skip]
pub(crate) const MODELS: [Model; 6] = [
    Model { width: 112, height: 35, key_width: 12, key_height: 3,
            font: Font { width: 13, height: 23, stroke: 3, pitch: 16, gap: 5 } },
    Model { width: 80, height: 30, key_width: 8, key_height: 3,
            font: Font { width: 9, height: 14, stroke: 2, pitch: 11, gap: 4 } },
    Model { width: 80, height: 21, key_width: 8, key_height: 2,
            font: Font { width: 9, height: 14, stroke: 2, pitch: 11, gap: 4 } },
    Model { width: 50, height: 21, key_width: 8, key_height: 2,
            font: Font { width: 5, height: 9, stroke: 1, pitch: 7, gap: 2 } },
    Model { width: 36, height: 18, key_width: 8, key_height: 2,
            font: Font { width: 4, height: 7, stroke: 1, pitch: 5, gap: 1 } },
    Model { width: 34, height: 11, key_width: 8, key_height: 1,
            font: Font { width: 4, height: 7, stroke: 1, pitch: 5, gap: 1 } },
];

impl Model {
    /// With room for any switches. A wide board has them in place of its chips, and a narrow one on top.
    pub(crate) fn fitted_for(self, face: &Face) -> Model {
        let height = self.height + self.rows_for_switches(face);
        Model { height, ..self }
    }

    fn rows_for_switches(self, face: &Face) -> usize {
        if face.switches.is_some() && !self.is_wide() {
            switches::HEIGHT
        } else {
            0
        }
    }

    /// Whether there is room beside the keypad.
    fn is_wide(self) -> bool {
        self.font.span() + 4 >= 4 * self.key_width + 2 + REMINDERS_WIDTH
    }

    /// Draws the board with its top left at this cell. Returns its last row beside the keypad, if it
    /// has room there.
    pub(crate) fn draw(
        self,
        grid: &mut Grid,
        x: usize,
        y: usize,
        face: &Face,
        legends: &[Legend],
    ) -> Option<Area> {
        let board = area(x, y, self.width, self.height);
        grid.fill(board, grid.style(SILK, BOARD));
        let top = self.rows_for_switches(face);
        if let Some(fitted) = face.switches.filter(|_| top > 0) {
            switches::draw(grid, area(x, y, self.width, top), &fitted);
        }

        // What the display and the keys leave over is shared out above, between and below them.
        let lens_rows = (self.font.height + 3) / 2;
        let spare = self.height - top - lens_rows - 6 * self.key_height;
        let lens = board.centred(self.font.span() + 4, lens_rows);
        let lens = Area {
            y: y + top + spare / 3,
            ..lens
        };
        self.draw_display(grid, lens, spare > 0, face);

        let mut keypad = board.centred(4 * self.key_width + 2, 6 * self.key_height);
        keypad.y = board.bottom() - keypad.height - spare / 3;
        let is_wide = self.is_wide();
        if is_wide {
            keypad.x = lens.right() - keypad.width;
            let rest = area(
                lens.x,
                keypad.y,
                lens.width - keypad.width - 2,
                keypad.height,
            );
            draw_surroundings(grid, rest, face, legends);
        }
        self.draw_keypad(grid, keypad, face, legends);
        is_wide.then(|| area(x + 1, keypad.bottom() - 1, keypad.x - x - 1, 1))
    }

    fn draw_display(self, grid: &mut Grid, lens: Area, lowered: bool, face: &Face) {
        let top = 2 * lens.y + usize::from(lowered);
        if grid.palette.has_pixels() {
            grid.paint(area(lens.x, top, lens.width, self.font.height + 2), LENS);
        } else if lowered {
            let outline = Area {
                height: lens.height + 1,
                ..lens
            };
            grid.frame(outline, grid.style(PIN, LENS));
        } else {
            grid.fill(lens, grid.style(PIN, LENS));
        }
        self.font.draw(grid, lens.x + 2, top + 1, &face.levels);
    }

    fn draw_keypad(self, grid: &mut Grid, case: Area, face: &Face, legends: &[Legend]) {
        grid.fill(case, grid.style(PIN, CASE));
        if grid.palette.has_pixels() {
            grid.paint(area(case.x, 2 * case.y - 1, case.width, 1), CASE);
        }
        let (width, height) = (self.key_width, self.key_height);
        for (index, &control) in KEYPAD.as_flattened().iter().enumerate() {
            let cell = area(
                case.x + 1 + index % 4 * width,
                case.y + index / 4 * height,
                width,
                height,
            );
            let name = match control {
                Control::Key(key) => {
                    draw_key(grid, cell, &label(key, legends), face.keys.contains(key));
                    key.legend()
                }
                _ => {
                    draw_switch(grid, cell, face.sst);
                    "SST"
                }
            };
            if face.marked == Some(name) {
                let (label, style) = (format!(">{name:^0$}<", width - 4), grid.standout(INK, GOLD));
                grid.text(cell.x + 1, cell.y + (height - 1) / 2, &label, style.bold());
            }
            if let Some(action) = pixels::action(control) {
                grid.offer(cell, action);
            }
        }
    }
}

/// A key's legend, or what a game makes of it: `O/Q` types O, and Q after the shift key.
fn label(key: Key, legends: &[Legend]) -> String {
    let own = key.legend();
    match legends.iter().find(|legend| legend.key == key) {
        None => own.into(),
        Some(Legend { meaning, .. }) if meaning.is_empty() => "-".into(),
        Some(Legend { meaning, .. }) if meaning.len() != 1 || meaning == own => meaning.clone(),
        Some(Legend {
            meaning,
            shifted: Some(second),
            ..
        }) => format!("{meaning}/{second}"),
        Some(Legend { meaning, .. }) => format!("{own}={meaning}"),
    }
}

fn draw_key(grid: &mut Grid, cell: Area, legend: &str, down: bool) {
    let (x, width) = (cell.x + 1, cell.width - 2);
    let row = cell.y + (cell.height - 1) / 2;
    let style = if down {
        grid.standout(INK, PRESSED)
    } else {
        grid.style(LEGEND, KEY)
    };
    if grid.palette.has_pixels() && cell.height > 1 {
        // A raised key shows its skirt, and a pressed one sinks over it.
        let rim = cell.height - 2;
        let cap = area(x, 2 * row - rim, width, 2 + 2 * rim);
        if down {
            grid.paint(
                Area {
                    y: cap.y + rim,
                    height: cap.height + 1 - rim,
                    ..cap
                },
                PRESSED,
            );
        } else {
            grid.paint(cap, KEY);
            grid.paint(area(x, cap.bottom(), width, 1), SKIRT);
        }
    } else if cell.height > 2 {
        grid.frame(area(x, cell.y, width, cell.height), grid.style(PIN, CASE));
        let width = width - 2;
        let legend: String = legend.chars().take(width).collect();
        grid.text(x + 1, row, &format!("{legend:^width$}"), style);
        return;
    }
    let label = match grid.palette.depth == Depth::None || cell.height == 1 {
        true if legend.len() + 2 <= width => format!("[{legend:^0$}]", width - 2),
        _ => format!("{legend:^width$}"),
    };
    grid.text(x, row, &label, style);
}

fn draw_switch(grid: &mut Grid, cell: Area, on: bool) {
    let (label, style) = match on {
        true => ("SST on", grid.style(PRESSED, CASE).bold()),
        false => ("SST off", grid.style(PIN, CASE)),
    };
    let x = cell.x + (cell.width - 6) / 2;
    let row = cell.y + (cell.height - 1) / 2;
    if grid.palette.has_pixels() && cell.height > 1 {
        grid.text(x, row, if on { "SST ON" } else { " SST" }, style);
        let slot = area(x, 2 * row + 2, 6, 1);
        grid.paint(slot, SKIRT);
        let knob = area(x + if on { 3 } else { 0 }, slot.y, 3, 1);
        grid.paint(knob, if on { PRESSED } else { CERAMIC });
    } else {
        grid.text(x, row, label, style);
    }
}

fn draw_surroundings(grid: &mut Grid, rest: Area, face: &Face, legends: &[Legend]) {
    let (silk, gold) = (grid.style(SILK, BOARD), grid.style(GOLD, BOARD));
    let is_tall = rest.height > 12;
    grid.text(rest.x + 1, rest.y + 2, "KIM-1", gold.bold());
    if let Some(fitted) = &face.switches {
        switches::draw(
            grid,
            area(rest.x, rest.y + 1, rest.width.min(36), switches::HEIGHT),
            fitted,
        );
    } else if grid.palette.has_pixels() {
        let width = ((rest.width - 12) / 2 - 1) | 1;
        let left = area(rest.x + 9, rest.y + 1, width, 3);
        let right = Area {
            x: left.right() + 2,
            ..left
        };
        draw_chip(grid, left, "6502", INK, CERAMIC);
        draw_chip(grid, right, "6530", LEGEND, KEY);
        if is_tall {
            let lower = |chip: Area| area(chip.x, chip.y + 4, chip.width, chip.height);
            draw_chip(grid, lower(left), "1K RAM", LEGEND, KEY);
            draw_chip(grid, lower(right), "6530", LEGEND, KEY);
        }
    }
    let reminders = reminders(face, !legends.is_empty());
    for (y, (host, kim)) in (rest.bottom() - reminders.len() - 1..).zip(reminders) {
        grid.text(rest.x + 1, y, &host, gold);
        grid.text(rest.x + 13, y, kim, silk);
    }
}

/// The host's keys for the board, and what they are.
fn reminders(face: &Face, is_in_game: bool) -> [(String, &'static str); 6] {
    let keys = |actions: &[Action]| {
        let keys = actions
            .iter()
            .filter_map(|action| key_for(action, Front::Terminal, Focus::Keypad));
        let names: Vec<String> = keys.map(|key| key.to_string()).collect();
        names.join(" ").replace(" Ctrl-", " ")
    };
    let other = if face.jumper {
        "back to the keypad"
    } else {
        "teletype"
    };
    [
        match is_in_game {
            true => ("A-Z".into(), "the game's letters"),
            false => ("0-9 A-F +".into(), "as marked"),
        },
        (keys(&[Action::Press(Key::Go)]), "GO"),
        (
            keys(&[Key::Ad, Key::Da, Key::Pc].map(Action::Press)),
            "AD DA PC",
        ),
        (keys(&[Key::St, Key::Rs].map(Action::Press)), "ST RS"),
        (keys(&[Action::Sst]), "SST"),
        (keys(&[Action::Jumper]), other),
    ]
}

fn draw_chip(grid: &mut Grid, place: Area, name: &str, ink: Tint, body: Tint) {
    let style = grid.style(ink, body);
    let top = 2 * place.y;
    grid.paint(area(place.x, top + 1, place.width, 4), body);
    for x in (place.x + 1..place.right()).step_by(2) {
        grid.paint(area(x, top, 1, 1), PIN);
        grid.paint(area(x, top + 5, 1, 1), PIN);
    }
    grid.text(place.centred(name.len(), 1).x, place.y + 1, name, style);
}
