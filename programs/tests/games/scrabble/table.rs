//! Someone at the terminal of the full game, who knows it by its screen.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use kim1_asm::{Assembler, Assembly};
use kim1_board::Cycles;

use super::model::{self, Board, Play, SET, Square, face, sorted};
use crate::typist::Typist;

/// Longer than the computer ever thinks.
const PATIENCE: Cycles = Cycles::seconds(120);

/// For the addresses of the bag and the racks, which the screen keeps secret.
static SOURCE: LazyLock<Assembly> = LazyLock::new(|| {
    let made = Path::new(env!("OUT_DIR")).join("scrabble");
    let mut files =
        |path: &Path| fs::read(path).or_else(|_| fs::read(made.join(path.file_name().unwrap())));
    let main = concat!(env!("CARGO_MANIFEST_DIR"), "/scrabble/scrabble.s");
    Assembler::new().assemble(main, &mut files).unwrap()
});

pub(super) struct Table {
    pub(super) typist: Typist,
    pub(super) terminal: vt100::Parser,
    /// All that the last keys brought.
    pub(super) printed: String,
    /// The longest that they left the screen as it was, the thinking wheel aside.
    pub(super) longest_wait: Cycles,
}

impl Table {
    /// Starts the program, and answers its questions after a pause that depends on the seed.
    pub(super) fn new(seed: u64, answers: &str) -> Table {
        let mut table = Table {
            typist: Typist::start("scrabble", seed),
            terminal: vt100::Parser::new(24, 80, 0),
            printed: String::new(),
            longest_wait: Cycles(0),
        };
        table.keys("\x0C");
        table.typist.kim.run_for(Cycles(12 * seed));
        table.keys(answers);
        table
    }

    /// Types, and runs until the program wants more.
    pub(super) fn keys(&mut self, keys: &str) -> &mut Table {
        self.typist.queue(keys);
        self.printed.clear();
        self.longest_wait = Cycles(0);
        let mut changed = self.typist.kim.now();
        while !self.typist.kim.teletype().is_awaited() {
            self.typist.kim.run_for(Cycles::millis(1));
            let (now, printed) = (self.typist.kim.now(), self.typist.printed());
            assert!(now < changed + PATIENCE, "hung at\n{}", self.text());
            let is_wheel = |c: char| "|/-\\\x08".contains(c);
            if !printed.chars().all(is_wheel) {
                self.longest_wait = self.longest_wait.max(now - changed);
                changed = now;
            }
            self.terminal.process(printed.as_bytes());
            self.printed += &printed;
        }
        self
    }

    pub(super) fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    /// Part of a row, counting from 1 as the terminal does.
    fn at(&self, row: usize, column: u16, width: u16) -> String {
        let mut rows = self.terminal.screen().rows(column - 1, width);
        rows.nth(row - 1).unwrap().trim().to_owned()
    }

    pub(super) fn message(&self) -> String {
        self.at(21, 1, 80)
    }

    /// The words that are said not to be listed, each after a space.
    pub(super) fn warning(&self) -> String {
        let line = self.at(23, 1, 80);
        let words = line.strip_prefix("Not in my word list:");
        words.unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub(super) fn says(&mut self, words: &str) -> &mut Table {
        assert!(self.message().contains(words), "{}", self.text());
        self
    }

    pub(super) fn panel(&self) -> Vec<String> {
        let rows: Vec<String> = (12..20).map(|row| self.at(row, 52, 29)).collect();
        let text = rows.join(" ");
        text.split_whitespace().map(str::to_owned).collect()
    }

    pub(super) fn score(&self, player: usize) -> i32 {
        self.at(3 + 2 * player, 72, 9).parse().unwrap()
    }

    pub(super) fn news(&self, player: usize) -> String {
        self.at(4 + 2 * player, 52, 29)
    }

    pub(super) fn turn(&self) -> usize {
        let is_next = |player: &usize| self.at(3 + 2 * player, 52, 1) == ">";
        (0..4).find(is_next).unwrap()
    }

    pub(super) fn is_over(&self) -> bool {
        self.message().contains("The game is over")
    }

    pub(super) fn bag(&self) -> usize {
        self.at(19, 46, 3).parse().unwrap()
    }

    /// The rack with its marker.
    pub(super) fn items(&self) -> String {
        (0..8).map(|slot| self.at(18, 5 + 5 * slot, 1)).collect()
    }

    pub(super) fn rack(&self) -> String {
        self.items().replace('<', "")
    }

    pub(super) fn cell(&self, (row, column): Square, offset: u16) -> &vt100::Cell {
        let (row, column) = (1 + row as u16, 3 + 3 * column as u16 + offset);
        self.terminal.screen().cell(row, column).unwrap()
    }

    pub(super) fn board(&self) -> Board {
        let mut board = Board::default();
        for square in model::squares() {
            let cell = self.cell(square, 1);
            let tile = cell.contents().chars().find(char::is_ascii_alphabetic);
            if let Some(tile) = tile.filter(|_| cell.inverse()) {
                board.set(square, tile);
            }
        }
        board
    }

    pub(super) fn cursor(&self) -> Option<Square> {
        model::squares().find(|&square| self.cell(square, 0).contents() == "[")
    }

    /// From the typing of tiles, up to the approval or refusal of a play.
    pub(super) fn propose(&mut self, play: &Play) -> &mut Table {
        let faces: String = play.tiles.chars().map(face).collect();
        let (row, column) = self.keys(&(faces + "\r")).cursor().unwrap();
        let moves = |by: i32, back: &str, on: &str| {
            if by < 0 { back } else { on }.repeat(by.unsigned_abs() as usize)
        };
        self.keys(&moves(play.start.0 - row, "W", "Z"));
        self.keys(&moves(play.start.1 - column, "A", "S"));
        self.keys(if play.step == model::DOWN { "D" } else { "R" });
        if self.message().contains("Which letter") {
            self.keys(&play.tiles.replace(char::is_uppercase, ""));
        }
        self
    }

    /// Checks that the board, the racks and the bag of a game on the screen hold the whole set.
    #[track_caller]
    pub(super) fn count_tiles(&self) {
        let address = |name| SOURCE.value_of(name).unwrap() as u16;
        let peek = |address: u16| self.typist.kim.peek(address);
        let tile = |code: u8| match code % 32 {
            0 => "?".to_owned(),
            31 => String::new(),
            letter => char::from(b'@' + letter).to_string(),
        };
        let pool = |code| tile(code).repeat(peek(address("pool") + u16::from(code)).into());
        let mut tiles: String = (0..=26).map(pool).collect();
        assert_eq!(tiles.len(), self.bag());
        for seat in 0..4 {
            let rack = address("seat_rack") + seat * address("SEAT_BYTES");
            tiles.extend((0..peek(rack + 8)).map(|item| tile(peek(rack + u16::from(item)))));
        }
        assert_eq!(sorted(&(tiles + &self.board().tiles())), SET);
    }
}
