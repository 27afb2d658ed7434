//! Cards of text: the help, the menu of programs, and a manual beside the board.

use super::Action;
use super::grid::{Area, Grid, Style, area, wrap};
use super::palette::{CARD, Depth, INK, PRESSED, RED_INK};
use super::view::View;

/// A manual's 60 columns, and margins.
pub(super) const WIDTH: usize = 64;

const KEYS: &str = "\
Keys

On the board (or click its keys)
  0-9  A-F  +        The same
  Enter  G  Ctrl-G   GO
  Ctrl-A  Ctrl-D     AD, DA
  Ctrl-P             PC
On the teletype
  Backspace  Delete  Code 08, RUBOUT
  PgUp  PgDn         Earlier and later lines
  Ctrl-V             Sends the next key, even one below
Anywhere (Alt-1 is F1, and so on)
  Ctrl-T  Ctrl-R     ST, RS
  Tab                Moves the teletype jumper, and resets
  F1  F2             This help, the bundled programs
  F3                 Shows the board or the teletype
  F4                 The SST switch
  F5  F9             Saves the machine, restores it
  F7                 Winds time back
  F12                Sound
  Ctrl-Z             Suspends
  Ctrl-C  F10        Quits";

/// What covers the machine while it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Help { top: usize },
    Programs { chosen: usize },
}

/// A line of a card, and whether it is a heading.
type Line = (String, bool);

/// The first line of a text is its heading.
fn lines(text: &str, room: Area) -> Vec<Line> {
    let width = room.width.min(WIDTH).saturating_sub(4);
    let wrapped = |(index, line)| {
        wrap(line, width)
            .into_iter()
            .map(move |part| (part, index == 0))
    };
    text.lines().enumerate().flat_map(wrapped).collect()
}

fn help(manual: Option<&str>, room: Area) -> Vec<Line> {
    let manual = manual.map(|manual| lines(&format!("{}\n\n\n", manual.trim_end()), room));
    [manual.unwrap_or_default(), lines(KEYS, room)].concat()
}

impl Page {
    pub(super) fn scrolled(self, by: isize, view: &View) -> Page {
        match self {
            Page::Help { top } => {
                let room = view.page_room();
                let last = (help(view.manual, room).len() + 2).saturating_sub(room.height);
                Page::Help {
                    top: top.min(last).saturating_add_signed(by).min(last),
                }
            }
            Page::Programs { chosen } => Page::Programs {
                chosen: chosen
                    .saturating_add_signed(by.signum())
                    .min(kim1_programs::ALL.len() - 1),
            },
        }
    }

    /// Returns what can be clicked.
    pub(super) fn draw(
        self,
        grid: &mut Grid,
        room: Area,
        manual: Option<&str>,
    ) -> Vec<(Area, Action)> {
        match self {
            Page::Help { top } => {
                draw_card(grid, room, &help(manual, room), top, "Down for more");
                Vec::new()
            }
            Page::Programs { chosen } => draw_programs(grid, room, chosen),
        }
    }
}

/// Returns where the card lies.
pub(super) fn draw_manual(grid: &mut Grid, room: Area, manual: &str) -> Area {
    draw_card(grid, room, &lines(manual, room), 0, "F1 for the rest")
}

fn draw_card(grid: &mut Grid, room: Area, lines: &[Line], top: usize, more: &str) -> Area {
    let card = room.centred(WIDTH, lines.len() + 2);
    let (plain, heading) = (grid.style(INK, CARD), grid.style(RED_INK, CARD).bold());
    grid.fill(card, plain);
    if grid.palette.depth == Depth::None && card.width.min(card.height) >= 2 {
        grid.frame(card, plain);
    }
    let rows = card.height.saturating_sub(2);
    let rest = &lines[top.min(lines.len() - rows)..];
    for (row, (line, is_heading)) in rest.iter().take(rows).enumerate() {
        grid.text(
            card.x + 2,
            card.y + 1 + row,
            line,
            if *is_heading { heading } else { plain },
        );
    }
    if rest.len() > rows {
        let x = card.right().saturating_sub(more.len() + 3);
        grid.text(
            x,
            card.bottom() - 1,
            &format!(" {more} "),
            Style {
                bold: false,
                ..heading
            },
        );
    }
    card
}

fn draw_programs(grid: &mut Grid, room: Area, chosen: usize) -> Vec<(Area, Action)> {
    const ROWS_EACH: usize = 3;
    let all = kim1_programs::ALL;
    let card = room.centred(WIDTH, ROWS_EACH * all.len() + 3);
    let blank = vec![(String::new(), false); ROWS_EACH * all.len()];
    draw_card(
        grid,
        room,
        &[lines("Programs", room), blank].concat(),
        0,
        "Down for more",
    );
    let fitting = (card.height.saturating_sub(3) / ROWS_EACH).max(1);
    let listed = all
        .iter()
        .enumerate()
        .skip((chosen + 1).saturating_sub(fitting));
    let mut targets = Vec::new();
    for (row, (index, game)) in listed.take(fitting).enumerate() {
        let y = card.y + 3 + ROWS_EACH * row;
        let entry = area(card.x + 1, y, card.width.saturating_sub(2), 2);
        let style = if index == chosen {
            grid.standout(INK, PRESSED)
        } else {
            grid.style(INK, CARD)
        };
        grid.fill(entry, style);
        let end = grid.text(
            entry.x + 1,
            y,
            &format!("{}  {}", index + 1, game.name),
            style.bold(),
        );
        grid.text(
            end,
            y,
            if game.baud.is_some() {
                ", on the teletype"
            } else {
                ", on the keypad"
            },
            style,
        );
        grid.text(
            entry.x + 4,
            y + 1,
            &wrap(game.summary, entry.width.saturating_sub(4))[0],
            style,
        );
        targets.push((entry, Action::Play(index)));
    }
    targets
}
