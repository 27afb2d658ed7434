//! `cryptogram-screen`, through its keys and a VT100.

mod cassette;
mod choosing;
mod model;
mod packs;
mod playing;
mod speed;

use std::collections::BTreeMap;

use kim1_board::Cycles;
use kim1_programs::packs::{ADDRESS, GAME, Pack};

use super::Puzzle;
use crate::typist::Typist;

/// Rows, counted from 0.
const TEXT_ROWS: [u16; 3] = [10, 13, 16];
const RESULT_ROW: u16 = 19;
const MESSAGE_ROW: u16 = 20;
const FIELDS_ROW: u16 = 21;

const FIRST_PROMPT: &str = "Puzzle number:";

/// The game on a terminal.
struct Solver {
    typist: Typist,
    terminal: vt100::Parser,
}

impl Solver {
    fn start(seed: u64) -> Solver {
        let mut solver = Solver {
            typist: Typist::start(GAME, seed),
            terminal: vt100::Parser::new(24, 80, 0),
        };
        solver.restart();
        solver
    }

    /// With another pack in memory, as if from a file.
    fn with_pack(bytes: &[u8]) -> Solver {
        let mut solver = Solver::start(1);
        for (address, &byte) in (ADDRESS..).zip(bytes) {
            solver.typist.kim.poke(address, byte);
        }
        solver.restart();
        solver
    }

    /// At the first turn of a phrase that the other player has typed.
    fn typed(skill: u8, phrase: &str) -> Solver {
        let mut solver = Solver::start(phrase.len() as u64);
        solver.keys(&format!("{}T{phrase}\r", ["", "S"][usize::from(skill - 1)]));
        solver
    }

    fn restart(&mut self) {
        self.typist.reset();
        self.keys("G");
    }

    /// Types, and returns what was printed.
    fn keys(&mut self, keys: &str) -> String {
        let printed = self.typist.keys(keys);
        self.terminal.process(printed.as_bytes());
        printed
    }

    fn wait(&mut self, time: Cycles) {
        self.typist.kim.run_for(time);
        self.terminal.process(self.typist.printed().as_bytes());
    }

    fn row(&self, row: u16) -> String {
        let mut rows = self.terminal.screen().rows(0, 80);
        rows.nth(row.into()).unwrap().trim_end().into()
    }

    fn text(&self) -> String {
        Vec::from_iter((0..24).map(|row| self.row(row))).join("\n")
    }

    #[track_caller]
    fn sees(&self, words: &str) {
        assert!(
            self.text().contains(words),
            "no {words:?}:\n{}",
            self.text()
        );
    }

    /// The code letter of each letter in the phrase, read off the screen.
    fn key(&self, phrase: &str) -> BTreeMap<char, char> {
        let coded: String = TEXT_ROWS.map(|row| self.row(row)).concat();
        let puzzle = Puzzle {
            coded: coded.replace(' ', ""),
            translation: String::new(),
        };
        puzzle.key(&phrase.replace(' ', ""))
    }

    /// The translation's lines, joined.
    fn translation(&self) -> String {
        let lines = TEXT_ROWS.map(|row| self.row(row + 1));
        lines.join(" ").trim_end().into()
    }

    /// The keys that give these letters their right values.
    fn answers(&self, phrase: &str, is_wanted: impl Fn(char) -> bool) -> String {
        let key = self.key(phrase).into_iter();
        let wanted = key.filter(|&(plain, _)| is_wanted(plain));
        wanted.flat_map(|(plain, code)| [code, plain]).collect()
    }
}

/// Each supplied pack, with the phrases of its text file as they are printed.
fn supplied() -> impl Iterator<Item = (Pack, Vec<String>)> {
    Pack::supplied().map(|pack| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/cryptogram-screen/packs");
        let text = std::fs::read_to_string(format!("{folder}/{}.txt", pack.name)).unwrap();
        let phrases = text.lines().skip(2).map(str::to_uppercase).collect();
        (pack, phrases)
    })
}
