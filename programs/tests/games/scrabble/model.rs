//! The rules of Scrabble, as plainly as they can be put. A tile is a capital, or a small letter for
//! a blank. On a rack a blank is `?`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;

pub(super) type Words = BTreeSet<String>;

pub(super) static WORDS: LazyLock<Words> =
    LazyLock::new(|| words_in(include_str!("../../../scrabble/words.txt")));

pub(super) fn words_in(list: &str) -> Words {
    let lines = list.lines();
    let words = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    words.map(str::to_uppercase).collect()
}

pub(super) const SET: &str = "??AAAAAAAAABBCCDDDDEEEEEEEEEEEEFFGGGHHIIIIIIIIIJKLLLLMMNNNNNN\
                              OOOOOOOOPPQRRRRRRSSSSTTTTTTUUUUVVWWXYYZ";

/// A row and a column, from 0.
pub(super) type Square = (i32, i32);

pub(super) const CENTRE: Square = (7, 7);
pub(super) const RIGHT: Square = (0, 1);
pub(super) const DOWN: Square = (1, 0);

pub(super) fn value(tile: char) -> i32 {
    let values = [
        (1, "AEILNORSTU"),
        (2, "DG"),
        (3, "BCMP"),
        (4, "FHVWY"),
        (5, "K"),
        (8, "JX"),
        (10, "QZ"),
    ];
    let found = values.iter().find(|(_, tiles)| tiles.contains(tile));
    found.map_or(0, |&(value, _)| value)
}

/// The factors for a letter and for its word.
pub(super) fn premium((row, column): Square) -> (i32, i32) {
    let (a, b) = ((row - 7).abs(), (column - 7).abs());
    match (a.min(b), a.max(b)) {
        (0 | 7, 7) => (1, 3),
        (0, 0) | (3, 3) | (4, 4) | (5, 5) | (6, 6) => (1, 2),
        (2, 2 | 6) => (3, 1),
        (1, 1 | 5) | (0, 4) | (4, 7) => (2, 1),
        _ => (1, 1),
    }
}

pub(super) fn squares() -> impl Iterator<Item = Square> {
    (0..15).flat_map(|row| (0..15).map(move |column| (row, column)))
}

fn is_on_board((row, column): Square) -> bool {
    (0..15).contains(&row) && (0..15).contains(&column)
}

fn along((row, column): Square, step: Square, times: i32) -> Square {
    (row + step.0 * times, column + step.1 * times)
}

/// How a tile looks on a rack.
pub(super) fn face(tile: char) -> char {
    if tile.is_lowercase() { '?' } else { tile }
}

pub(super) fn sorted(tiles: &str) -> String {
    let mut tiles: Vec<char> = tiles.chars().map(face).collect();
    tiles.sort_unstable();
    String::from_iter(tiles)
}

/// Every way to spell some letters from a rack. The first uses blanks only for want of a letter.
pub(super) fn spellings(letters: &str, rack: &str) -> Vec<String> {
    let Some(letter) = letters.chars().next() else {
        return vec![String::new()];
    };
    let mut all = Vec::new();
    for tile in [letter, letter.to_ascii_lowercase()] {
        if rack.contains(face(tile)) {
            let rests = spellings(&letters[1..], &rack.replacen(face(tile), "", 1));
            all.extend(rests.iter().map(|rest| format!("{tile}{rest}")));
        }
    }
    all
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    pub(super) start: Square,
    pub(super) step: Square,
    pub(super) tiles: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Refusal {
    OnATile,
    OffTheBoard,
    NotJoined,
    NotCentred,
    LoneTile,
}

#[derive(Debug)]
pub(super) struct Outcome {
    pub(super) board: Board,
    pub(super) score: i32,
    pub(super) placed: usize,
    pub(super) words: Vec<String>,
    /// What each of the words scores.
    pub(super) points: Vec<i32>,
    pub(super) play: Play,
}

impl Outcome {
    pub(super) fn unlisted(&self, words: &Words) -> Vec<&String> {
        let is_unlisted = |word: &&String| !words.contains(&word.to_uppercase());
        self.words.iter().filter(is_unlisted).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Board([[Option<char>; 15]; 15]);

impl Board {
    pub(super) fn get(&self, square: Square) -> Option<char> {
        is_on_board(square).then(|| self.0[square.0 as usize][square.1 as usize])?
    }

    pub(super) fn set(&mut self, (row, column): Square, tile: char) {
        self.0[row as usize][column as usize] = Some(tile);
    }

    pub(super) fn tiles(&self) -> String {
        self.0.iter().flatten().flatten().collect()
    }

    /// The squares of the unbroken run of tiles through a square.
    fn run(&self, square: Square, step: Square) -> Vec<Square> {
        let before = (1..).take_while(|&n| self.get(along(square, step, -n)).is_some());
        let run = (-(before.count() as i32)..).map(|n| along(square, step, n));
        run.take_while(|&at| self.get(at).is_some()).collect()
    }

    pub(super) fn judge(&self, play: &Play) -> Result<Outcome, Refusal> {
        if self.get(play.start).is_some() {
            return Err(Refusal::OnATile);
        }
        let mut board = self.clone();
        let mut runs = BTreeSet::new();
        let mut new = Vec::new();
        let line = (0..).map(|n| along(play.start, play.step, n));
        let gaps = line.filter(|&at| self.get(at).is_none());
        for (at, tile) in gaps.zip(play.tiles.chars()) {
            if !is_on_board(at) {
                return Err(Refusal::OffTheBoard);
            }
            board.set(at, tile);
            new.push(at);
        }
        for &at in &new {
            runs.extend([board.run(at, RIGHT), board.run(at, DOWN)]);
        }
        runs.retain(|run| run.len() > 1);
        if self.get(CENTRE).is_some() {
            if runs.iter().flatten().all(|at| new.contains(at)) {
                return Err(Refusal::NotJoined);
            }
        } else if !new.contains(&CENTRE) {
            return Err(Refusal::NotCentred);
        } else if runs.is_empty() {
            return Err(Refusal::LoneTile);
        }

        let (mut words, mut points) = (Vec::new(), Vec::new());
        for run in runs {
            let (mut sum, mut factor) = (0, 1);
            for at in &run {
                let (letter, word) = if new.contains(at) {
                    premium(*at)
                } else {
                    (1, 1)
                };
                sum += value(board.get(*at).unwrap()) * letter;
                factor *= word;
            }
            points.push(sum * factor);
            words.push(run.iter().filter_map(|&at| board.get(at)).collect());
        }
        Ok(Outcome {
            board,
            score: points.iter().sum::<i32>() + if new.len() == 7 { 50 } else { 0 },
            placed: new.len(),
            words,
            points,
            play: play.clone(),
        })
    }

    /// Every play whose words are all listed, by trying each word in each place. If `thrifty`,
    /// only those with no more blanks than they need.
    pub(super) fn all_plays(&self, words: &Words, rack: &str, thrifty: bool) -> Vec<Outcome> {
        let counts = |tiles: &str| {
            let mut counts = [0; 32];
            let letters = tiles.bytes().filter(u8::is_ascii_alphabetic);
            letters.for_each(|letter| counts[usize::from(letter % 32)] += 1);
            counts
        };
        let blanks = rack.matches('?').count();
        let mut outcomes = Vec::new();
        let lines = (0..15).flat_map(|n| [((n, 0), RIGHT), ((0, n), DOWN)]);
        for (first, step) in lines {
            let line: Vec<Square> = (0..15).map(|n| along(first, step, n)).collect();
            let old: String = line.iter().filter_map(|&at| self.get(at)).collect();
            let at_hand = counts(&(old + rack));
            for word in words {
                // Most words can be ruled out by their letters alone.
                let mut left = at_hand;
                let mut lacking = word.bytes().filter(|letter| {
                    left[usize::from(letter % 32)] -= 1;
                    left[usize::from(letter % 32)] < 0
                });
                if lacking.nth(blanks).is_none() {
                    for place in line.windows(word.len()) {
                        let ways = self.try_word(word, place, step, rack, thrifty);
                        outcomes.extend(ways.take_while(|way| way.unlisted(words).is_empty()));
                    }
                }
            }
        }
        outcomes
    }

    fn try_word(
        &self,
        word: &str,
        place: &[Square],
        step: Square,
        rack: &str,
        thrifty: bool,
    ) -> impl Iterator<Item = Outcome> {
        let is_anchor = |at: Square| {
            let steps = [(RIGHT, 1), (RIGHT, -1), (DOWN, 1), (DOWN, -1)];
            let mut beside = steps.iter().map(|&(step, n)| along(at, step, n));
            at == CENTRE || beside.any(|at| self.get(at).is_some())
        };
        let pairs = || place.iter().copied().zip(word.chars());
        let clashes = |(at, letter)| {
            self.get(at)
                .is_some_and(|old| old.to_ascii_uppercase() != letter)
        };
        let (mut start, mut ways) = (place[0], Vec::new());
        if !pairs().any(clashes) && place.iter().any(|&at| is_anchor(at)) {
            let (gaps, letters): (Vec<Square>, String) =
                pairs().filter(|&(at, _)| self.get(at).is_none()).unzip();
            if let Some(&gap) = gaps.first() {
                (start, ways) = (gap, spellings(&letters, rack));
            }
        }
        let blanks = |tiles: &str| tiles.matches(char::is_lowercase).count();
        let fewest = ways.first().map(|tiles| blanks(tiles));
        ways.retain(|tiles| !thrifty || Some(blanks(tiles)) == fewest);
        let judge = move |tiles| self.judge(&Play { start, step, tiles }).ok();
        ways.into_iter().map_while(judge)
    }
}

/// Some of a rack's tiles in any order, anywhere: seldom words, and often not legal.
pub(super) fn wild_play(rng: &mut Rng, rack: &str) -> Play {
    let mut tiles: Vec<char> = rack.chars().collect();
    rng.shuffle(&mut tiles);
    tiles.truncate(rng.usize(1..=9));
    let named = |&tile: &char| if tile == '?' { rng.lowercase() } else { tile };
    Play {
        tiles: tiles.iter().map(named).collect(),
        start: (rng.i32(0..15), rng.i32(0..15)),
        step: if rng.bool() { RIGHT } else { DOWN },
    }
}
