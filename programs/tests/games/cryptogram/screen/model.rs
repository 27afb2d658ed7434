//! The rules, and the screen that they call for, in plain Rust.

use std::collections::{BTreeMap, BTreeSet};

use vt100::Color;

use super::{FIELDS_ROW, MESSAGE_ROW, RESULT_ROW, Solver, TEXT_ROWS};
use crate::cryptogram::VOWELS;

const WIDTH: usize = 38;
const MOST_UNDONE: usize = 38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    Code,
    Marked,
    Guess,
    Solved,
    Clash,
}

#[derive(Clone)]
pub(super) struct Model {
    phrase: String,
    /// By plain letter.
    key: BTreeMap<char, char>,
    /// By code letter, as are the rest.
    values: BTreeMap<char, char>,
    known: BTreeSet<char>,
    changes: Vec<(char, char)>,
    chosen: Option<char>,
    marked: Option<char>,
    notice: Option<&'static str>,
    guesses: u32,
    hints: u32,
}

impl Model {
    /// The puzzle that has just begun on a screen.
    pub(super) fn new(solver: &Solver, skill: u8, phrase: &str) -> Model {
        let mut key = solver.key(phrase);
        let mut values = BTreeMap::from_iter(('A'..='Z').map(|code| (code, '-')));
        let mut known = BTreeSet::new();
        for vowel in VOWELS.chars().filter(|_| skill == 1) {
            // Only the table gives the code of a vowel that is not in the text.
            let in_table = ('A'..='Z').find(|&code| {
                let (row, column) = table_place(code);
                cell(solver, row + 1, column).0 == vowel
            });
            let code = *key.entry(vowel).or_insert(in_table.unwrap());
            values.insert(code, vowel);
            known.insert(code);
        }
        Model {
            phrase: phrase.into(),
            key,
            values,
            known,
            changes: Vec::new(),
            chosen: None,
            marked: None,
            notice: None,
            guesses: 0,
            hints: 0,
        }
    }

    fn count(&self, code: char) -> usize {
        let is_it = |plain: &char| self.key.get(plain) == Some(&code);
        self.phrase.chars().filter(is_it).count()
    }

    /// The plain and code letters of the text that are not yet right.
    pub(super) fn wrong(&self) -> Vec<(char, char)> {
        let pairs = self.key.iter().map(|(&plain, &code)| (plain, code));
        let is_wrong = |&(plain, code): &_| self.count(code) > 0 && self.values[&code] != plain;
        pairs.filter(is_wrong).collect()
    }

    fn is_open(&mut self, code: char) -> bool {
        self.notice = match code {
            _ if self.count(code) == 0 => Some("Not in the text."),
            _ if self.known.contains(&code) => Some("Solved already."),
            _ => None,
        };
        self.notice.is_none()
    }

    /// Any key but ESC.
    pub(super) fn press(&mut self, key: char) {
        self.notice = None;
        match (key.to_ascii_uppercase(), self.chosen) {
            ('\x08' | '\x7F', Some(_)) => (self.chosen, self.marked) = (None, None),
            ('\x08' | '\x7F', None) => self.undo(),
            ('?', _) => self.hint(),
            (' ' | '-', Some(code)) => self.assign(code, '-'),
            (value @ 'A'..='Z', Some(code)) => self.assign(code, value),
            (code @ 'A'..='Z', None) => {
                (self.chosen, self.marked) = (Some(code), Some(code));
                self.is_open(code);
            }
            _ => {}
        }
    }

    fn assign(&mut self, code: char, value: char) {
        self.chosen = None;
        if self.is_open(code) && self.values[&code] != value {
            let old = self.values.insert(code, value).unwrap();
            self.changes.push((code, old));
            self.changes
                .drain(..self.changes.len().saturating_sub(MOST_UNDONE));
            self.guesses += u32::from(value != '-');
        }
    }

    fn undo(&mut self) {
        self.changes.retain(|(code, _)| !self.known.contains(code));
        let change = self.changes.pop();
        self.values.extend(change);
        self.marked = change.map(|(code, _)| code);
        self.notice = change.is_none().then_some("Nothing to undo.");
    }

    fn hint(&mut self) {
        let wrong = self.wrong().into_iter().rev().map(|(_, code)| code);
        let commonest = wrong.max_by_key(|&code| self.count(code));
        let code = self.chosen.take().or(commonest).unwrap();
        self.marked = Some(code);
        if self.is_open(code) {
            let (&plain, _) = self.key.iter().find(|(_, it)| **it == code).unwrap();
            self.values.insert(code, plain);
            self.known.insert(code);
            self.hints += 1;
        }
    }

    /// What a save keeps.
    pub(super) fn saved(&self) -> Model {
        Model {
            changes: Vec::new(),
            chosen: None,
            marked: None,
            notice: None,
            ..self.clone()
        }
    }

    /// As the game's last line ends.
    pub(super) fn tally(&self) -> String {
        let (guesses, hints) = (self.guesses, self.hints);
        let es = if guesses == 1 { "" } else { "es" };
        let s = if hints == 1 { "" } else { "s" };
        format!("{guesses} guess{es}, {hints} hint{s}.")
    }

    fn code_cell(&self, code: char) -> (char, Option<Look>) {
        let is_marked = self.marked == Some(code);
        let look = if is_marked { Look::Marked } else { Look::Code };
        (code, Some(look))
    }

    fn value_cell(&self, code: char) -> (char, Option<Look>) {
        let value = self.values[&code];
        let holders = self.values.values().filter(|&&it| it == value).count();
        let look = match value {
            _ if self.known.contains(&code) => Look::Solved,
            'A'..='Z' if holders > 1 => Look::Clash,
            _ => Look::Guess,
        };
        (value, Some(look))
    }

    fn message(&self) -> &'static str {
        let clashes = |code| self.value_cell(code).1 == Some(Look::Clash);
        let is_blank = |(_, code): &(char, char)| self.values[code] == '-';
        match self.notice {
            Some(notice) => notice,
            None if ('A'..='Z').any(clashes) => "Two letters have one value.",
            None if !self.wrong().iter().any(is_blank) => "Not right yet.",
            None if self.guesses == 0 => "Type a code letter, then its value.",
            None => "",
        }
    }

    /// The phrase's lines, broken after the last space that leaves 38 characters or fewer.
    fn lines(&self) -> Vec<&str> {
        let (mut lines, mut rest) = (Vec::new(), &self.phrase[..]);
        while rest.len() > WIDTH {
            let space = rest[..=WIDTH].rfind(' ').filter(|&place| place > 0);
            let (line, after) = rest.split_at(space.map_or(WIDTH, |place| place + 1));
            lines.push(line);
            rest = after;
        }
        lines.push(rest);
        lines
    }

    /// Compares a screen, on which the puzzle is not yet won, with what it should be.
    #[track_caller]
    pub(super) fn check(&self, solver: &Solver) {
        let expect = |row: u16, column: u16, wanted: (char, Option<Look>)| {
            let found = cell(solver, row, column);
            assert!(
                found == wanted,
                "{found:?}, not {wanted:?}, at {row},{column}:\n{}",
                solver.text()
            );
        };
        for code in 'A'..='Z' {
            let (row, column) = table_place(code);
            expect(row, column, self.code_cell(code));
            expect(row + 1, column, self.value_cell(code));
            let count = format!("{:2}", self.count(code)).replace(" 0", "  ");
            for (column, digit) in (column - 1..).zip(count.chars()) {
                expect(row + 2, column, (digit, None));
            }
        }
        let lines = self.lines();
        for (number, row) in TEXT_ROWS.into_iter().enumerate() {
            let line = format!("{:80}", lines.get(number).unwrap_or(&""));
            for (column, plain) in (0..).zip(line.chars()) {
                let (above, below) = match (plain, self.key.get(&plain)) {
                    (' ', _) => ((' ', None), (' ', None)),
                    (_, Some(&code)) => (self.code_cell(code), self.value_cell(code)),
                    _ => ((plain, Some(Look::Code)), (plain, Some(Look::Guess))),
                };
                expect(row, column, above);
                expect(row + 1, column, below);
            }
        }
        let is_used = |letter| self.values.values().any(|&value| value == letter);
        let unused = ('A'..='Z').map(|letter| if is_used(letter) { ' ' } else { letter });
        let unused = format!("Unused {}", String::from_iter(unused));
        let (fields, column) = match self.chosen {
            None => ("> Code:     Value:".into(), 8),
            Some(code) => (format!("  Code: {code} > Value:"), 19),
        };
        assert_eq!(
            [RESULT_ROW, MESSAGE_ROW, FIELDS_ROW].map(|row| solver.row(row)),
            [unused.trim_end(), self.message(), &fields]
        );
        let cursor = solver.terminal.screen().cursor_position();
        assert_eq!(cursor, (FIELDS_ROW, column));
        assert!(solver.text().lines().all(|line| line.len() <= 45));
    }
}

fn table_place(code: char) -> (u16, u16) {
    let place = code as u16 - 'A' as u16;
    (2 + place / 13 * 4, 7 + place % 13 * 3)
}

fn cell(solver: &Solver, row: u16, column: u16) -> (char, Option<Look>) {
    let cell = solver.terminal.screen().cell(row, column).unwrap();
    let character = cell.contents().chars().next().unwrap_or(' ');
    let look = match (
        cell.fgcolor(),
        cell.bold(),
        cell.underline(),
        cell.inverse(),
    ) {
        (Color::Idx(3), false, false, true) => Some(Look::Marked),
        _ if character == ' ' && !cell.underline() && !cell.inverse() => None,
        (Color::Default, false, false, false) => None,
        (Color::Idx(6), false, false, false) => Some(Look::Code),
        (Color::Default, true, false, false) => Some(Look::Guess),
        (Color::Idx(2), true, false, false) => Some(Look::Solved),
        (Color::Idx(1), true, true, false) => Some(Look::Clash),
        other => panic!("{other:?} at {row},{column}:\n{}", solver.text()),
    };
    (character, look)
}
