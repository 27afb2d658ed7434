//! Someone at the terminal, who knows the game only by its screen.

use kim1_board::Cycles;

use super::model::{self, Board, DOWN, Play, SET, Square, face, sorted};
use crate::typist::Typist;

/// Longer than the computer thinks, or a tape takes.
const PATIENCE: Cycles = Cycles::seconds(120);

/// What xterm sends for a click on a row and a column, which count from 1.
pub(super) fn click(row: i32, column: i32) -> String {
    format!("\x1B[<0;{column};{row}M\x1B[<0;{column};{row}m")
}

pub(super) fn click_square((row, column): Square) -> String {
    click(3 + row, 5 + 3 * column)
}

pub(super) struct Seat {
    pub(super) typist: Typist,
    terminal: vt100::Parser,
    /// All that the last keys brought.
    pub(super) printed: String,
}

impl Seat {
    /// Starts the program, and types on its form.
    pub(super) fn new(seed: u64, keys: &str) -> Seat {
        let mut seat = Seat {
            typist: Typist::start("scrabble-club", seed),
            terminal: vt100::Parser::new(24, 80, 0),
            printed: String::new(),
        };
        seat.keys("\x0C").keys(keys);
        seat
    }

    /// Types, and runs until the program wants more.
    pub(super) fn keys(&mut self, keys: &str) -> &mut Seat {
        self.typist.queue(keys);
        self.printed.clear();
        let deadline = self.typist.kim.now() + PATIENCE;
        while !self.typist.kim.teletype().is_awaited() {
            assert!(self.typist.kim.now() < deadline, "hung at\n{}", self.text());
            self.wait(Cycles::millis(2));
        }
        // It waits a moment for whatever may follow an ESC.
        if keys.ends_with('\x1B') {
            self.wait(Cycles::millis(50)).keys("");
        }
        self
    }

    pub(super) fn wait(&mut self, time: Cycles) -> &mut Seat {
        self.typist.kim.run_for(time);
        let printed = self.typist.printed();
        self.terminal.process(printed.as_bytes());
        self.printed += &printed;
        self
    }

    /// Taps the first place where some text is, from a row on.
    #[track_caller]
    fn tap_from(&mut self, first: usize, text: &str) -> &mut Seat {
        let find = |row| Some((row as i32, self.row(row).find(text)? as i32 + 1));
        let place = (first..=24).find_map(find);
        let (row, column) = place.unwrap_or_else(|| panic!("no {text} in\n{}", self.text()));
        self.keys(&click(row, column))
    }

    #[track_caller]
    pub(super) fn tap_line(&mut self, text: &str) -> &mut Seat {
        self.tap_from(1, text)
    }

    #[track_caller]
    pub(super) fn tap_button(&mut self, label: &str) -> &mut Seat {
        self.tap_from(23, label)
    }

    #[track_caller]
    pub(super) fn tap_alphabet(&mut self, letters: &str) -> &mut Seat {
        for letter in letters.to_uppercase().chars() {
            self.tap_from(20, &letter.to_string());
        }
        self
    }

    /// Taps a tile that is still on the rack, and then the letter that a blank is to be.
    pub(super) fn tap_tile(&mut self, tile: char) -> &mut Seat {
        let is_there = |&slot: &i32| self.slot(slot) == Some(face(tile));
        let slot = (0..7).find(is_there).unwrap();
        self.keys(&click(21, 1 + 6 * slot));
        if tile.is_lowercase() && self.message().contains("Which letter") {
            self.tap_alphabet(&tile.to_string());
        }
        self
    }

    /// Types a new tile, after any old ones that it would be taken for.
    pub(super) fn type_tile(&mut self, tile: char) -> &mut Seat {
        if tile.is_lowercase() {
            return self.keys(&format!("?{tile}"));
        }
        let is_under = |seat: &Seat| {
            let old = seat
                .cursor()
                .and_then(|(square, _)| seat.board().get(square));
            old.is_some_and(|old| old.eq_ignore_ascii_case(&tile))
        };
        while is_under(self) {
            self.keys(&tile.to_string());
        }
        self.keys(&tile.to_ascii_lowercase().to_string())
    }

    /// Lays a play's tiles with taps alone.
    pub(super) fn tap_play(&mut self, play: &Play) -> &mut Seat {
        while self.cursor() != Some((play.start, play.step)) {
            self.keys(&click_square(play.start));
        }
        play.tiles.chars().fold(self, Seat::tap_tile)
    }

    /// Lays them with keys alone.
    pub(super) fn type_play(&mut self, play: &Play) -> &mut Seat {
        let ((row, column), step) = self.cursor().unwrap();
        let arrows = |by: i32, back: &str, on: &str| {
            if by < 0 { back } else { on }.repeat(by.unsigned_abs() as usize)
        };
        self.keys(&arrows(play.start.0 - row, "\x1B[A", "\x1B[B"));
        self.keys(&arrows(play.start.1 - column, "\x1BOD", "\x1BOC"));
        self.keys(if step == play.step { "" } else { " " });
        play.tiles.chars().fold(self, Seat::type_tile)
    }

    pub(super) fn text(&self) -> String {
        Vec::from_iter((1..=24).map(|row| self.row(row))).join("\n")
    }

    /// The text with its colours.
    pub(super) fn picture(&self) -> Vec<String> {
        let look = |(row, column)| {
            let cell = self.cell(row, column);
            let (paper, is_blank) = (cell.bgcolor(), cell.contents().trim().is_empty());
            let ink = (!is_blank || cell.inverse()).then(|| (cell.fgcolor(), cell.inverse()));
            format!(
                "{row} {column} {} {ink:?} {paper:?}",
                cell.contents().trim()
            )
        };
        let cells = (1..=24).flat_map(|row| (1..=80).map(move |column| (row, column)));
        cells.map(look).collect()
    }

    pub(super) fn row(&self, row: usize) -> String {
        let mut rows = self.terminal.screen().rows(0, 80);
        rows.nth(row - 1).unwrap().trim_end().to_owned()
    }

    pub(super) fn cell(&self, row: i32, column: i32) -> &vt100::Cell {
        let screen = self.terminal.screen();
        screen.cell(row as u16 - 1, column as u16 - 1).unwrap()
    }

    pub(super) fn message(&self) -> String {
        format!("{} {}", self.row(18), self.row(19))
            .trim()
            .to_owned()
    }

    #[track_caller]
    pub(super) fn says(&mut self, words: &str) -> &mut Seat {
        assert!(self.message().contains(words), "{words}?\n{}", self.text());
        self
    }

    pub(super) fn is_over(&self) -> bool {
        self.row(23).contains("Quit")
    }

    /// Guest 2 has a number in its name, so the tests give names.
    pub(super) fn scores(&self) -> Vec<i32> {
        let row = self.row(1);
        let numbers = row.split(' ').filter_map(|word| word.parse().ok());
        numbers.collect()
    }

    pub(super) fn bag(&self) -> usize {
        self.row(21)[44..].parse().unwrap()
    }

    fn slot(&self, slot: i32) -> Option<char> {
        let cell = self.cell(20, 3 + 6 * slot);
        cell.contents().chars().next().filter(|_| cell.inverse())
    }

    /// The tiles that are on the rack, and not picked.
    pub(super) fn rack(&self) -> String {
        (0..7).filter_map(|slot| self.slot(slot)).collect()
    }

    /// With the tiles that are only laid.
    pub(super) fn board(&self) -> Board {
        let mut board = Board::default();
        for (row, column) in model::squares() {
            let cell = self.cell(3 + row, 5 + 3 * column);
            let is_arrow = self.cursor_on((row, column)).is_some()
                && self.cell(3 + row, 6 + 3 * column).contents() == " ";
            let tile = cell.contents().chars().find(char::is_ascii_alphabetic);
            if let Some(tile) = tile.filter(|_| cell.inverse() && !is_arrow) {
                board.set((row, column), tile);
            }
        }
        board
    }

    fn cursor_on(&self, (row, column): Square) -> Option<Square> {
        let [middle, right] = [5, 6].map(|first| self.cell(3 + row, first + 3 * column));
        let arrow = if right.contents() == " " {
            middle
        } else {
            right
        };
        let step = if arrow.contents() == "v" {
            DOWN
        } else {
            model::RIGHT
        };
        (middle.fgcolor() == vt100::Color::Idx(2)).then_some(step)
    }

    /// Its square, and the way that it points.
    pub(super) fn cursor(&self) -> Option<(Square, Square)> {
        model::squares().find_map(|square| Some((square, self.cursor_on(square)?)))
    }

    /// Asks for the unseen tiles, and checks that they are the rest of the set.
    #[track_caller]
    pub(super) fn unseen(&mut self) -> String {
        let (seen, bag) = (self.board().tiles() + &self.rack(), self.bag());
        self.keys("7");
        let unseen = String::from_iter((19..=21).map(|row| self.row(row))).replace(' ', "");
        self.says(&format!("Unseen: {}, of which {bag} in", unseen.len()));
        assert_eq!(sorted(&(seen + &unseen)), SET, "{}", self.text());
        self.keys(" ");
        unseen
    }

    /// RS, and G.
    pub(super) fn reset_and_go_on(&mut self) -> &mut Seat {
        self.typist.reset();
        self.keys("G")
    }
}
