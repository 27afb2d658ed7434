//! Helping with the bundled games.

use std::collections::VecDeque;
use std::time::Duration;

use kim1_board::{Cycles, Key};
use kim1_panel::score::{Legend, Move, Score, Tally};
use kim1_programs::Bundled;

use super::{Desk, Request};
use crate::controls::{Action, Chord, Focus};
use crate::dialogs::Body;
use crate::error::Error;
use crate::games::{Command, Ending, GLANCE, Game, Leds, Puzzle};
use crate::keeping::Played;
use crate::load::{self, Card};
use crate::view::RunState;

/// For how many snapshots the score sheet is remembered, since their files don't hold it.
const MOST_SNAPSHOTS: usize = 32;

#[derive(Default)]
pub(super) struct Playing {
    game: Option<Game>,
    /// The user's date, in days since 1970.
    today: Option<i64>,
    /// When the latest result was counted, and whether time has since gone back before that.
    counted: Option<(Cycles, bool)>,
    has_hidden_manual: bool,
    /// The puzzle whose number the desk has keyed in.
    pub puzzle: Option<Puzzle>,
    /// The score sheets of saved snapshots, each by the game's name and the machine's time.
    snapshot_notes: VecDeque<((&'static str, Cycles), String)>,
    pub score: Option<Score>,
    pub legends: Vec<Legend>,
    /// The advice that was last given, and what it should be.
    pub advice: Option<String>,
    next_advice: Option<String>,
}

/// What a front end asks.
impl Desk {
    /// Says what day it is where the user is, in days since 1970. Tell it again after midnight.
    pub fn set_today(&mut self, day: i64) {
        self.dialogs.set_dated();
        if self.playing.today.replace(day) != Some(day) {
            self.show_game();
        }
    }

    /// Keys a puzzle's number into the game that has just been given its [`go`](Self::go).
    pub fn choose_puzzle(&mut self, puzzle: Puzzle) -> Result<(), Error> {
        let game = self.playing.game.as_ref();
        let game = game.ok_or_else(|| Error::new("this program has no numbered puzzles"))?;
        self.scripts
            .key_in(game.script_for(puzzle, self.playing.today)?);
        self.playing.puzzle = Some(puzzle);
        Ok(())
    }
}

/// Following the game.
impl Desk {
    /// Takes note of the card of a machine that has just been switched on or restored.
    pub(super) fn take_card(&mut self, card: Option<Card>) {
        let program = card.and_then(|card| load::bundled(card.bundled?));
        let (playing, now) = (&mut self.playing, self.bench.machine().now());
        playing.game = program.map(|program| {
            let mut remembered = playing.snapshot_notes.iter();
            let remembered = remembered.find(|(key, _)| *key == (program.name, now));
            Game::new(
                program,
                remembered.map_or(&self.work.label.notes, |it| &it.1),
            )
        });
        (playing.counted, playing.advice) = (None, None);
        // What has been said of this machine is no older than its keys.
        self.status.keys = self.work.label.keys;
        (playing.has_hidden_manual, playing.puzzle) = (false, None);
        self.survey_results();
    }

    /// Reads the wins and streaks again.
    pub(super) fn survey_results(&mut self) {
        if self.playing.game.is_some() {
            self.keeper.results.survey(&*self.files);
        }
        self.show_game();
    }

    /// Keeps the score sheet for the snapshot that is being saved.
    pub(super) fn remember_notes(&mut self) {
        if let Some(game) = &self.playing.game {
            let key = (game.program.name, self.bench.machine().now());
            let all = &mut self.playing.snapshot_notes;
            all.push_front((key, self.work.label.notes.clone()));
            all.truncate(MOST_SNAPSHOTS);
        }
    }

    /// The bundled program that is on the desk, even if it came as a file.
    pub(super) fn bundled(&self) -> Option<&'static Bundled> {
        self.playing.game.as_ref().map(|game| game.program)
    }

    pub(super) fn keeps_score(&self) -> bool {
        self.playing.score.is_some() && self.front.has_screen()
    }

    /// How far the machine may run towards this time before the LEDs are looked at.
    pub(super) fn next_glance(&self, until: Cycles) -> Cycles {
        match self.keeps_score() || self.lesson.is_some() {
            true => until.min(self.bench.machine().now() + GLANCE),
            false => until,
        }
    }

    /// Looks at the keys and the LEDs.
    pub(super) fn glance(&mut self) {
        if !self.front.has_screen() {
            return;
        }
        if let Some((time, is_undone)) = &mut self.playing.counted {
            *is_undone |= self.bench.machine().now() < *time;
        }
        let game = self.playing.game.as_mut();
        let Some(scorer) = game.and_then(|game| game.scorer.as_mut()) else {
            return;
        };
        let news = scorer.look(self.bench.machine());
        if !news.has_changed {
            return;
        }
        self.work.label.notes = scorer.written();
        // The manual lies where the score sheet goes, so the first letter puts it away.
        if scorer.has_begun() && !std::mem::replace(&mut self.playing.has_hidden_manual, true) {
            let dialog = self.dialogs.dialog();
            if dialog.is_some_and(|dialog| matches!(dialog.body, Body::Manual(_))) {
                self.dialogs.close();
            }
        }
        news.ending.into_iter().for_each(|it| self.count(&it));
        self.show_game();
    }

    /// Looks at what the teletype has just printed.
    pub(super) fn read_paper(&mut self, printed: &[u8]) {
        let game = self.playing.game.as_mut();
        if let Some(ending) = game.and_then(|game| game.reader.as_mut()?.read(printed)) {
            self.count(&ending);
            let word = if ending.is_won {
                "Well done!"
            } else {
                "Not this time."
            };
            self.say(format!("{word} {}", self.tally()));
        }
    }

    /// A game that is wound back and finished again keeps its first result.
    fn count(&mut self, ending: &Ending) {
        // Somebody who has played a game through wants its result, not the machine before it.
        self.undo_until = Duration::ZERO;
        let before = (self.playing.counted).replace((self.bench.machine().now(), false));
        let is_again = before.is_some_and(|(_, is_undone)| is_undone);
        if let Some(game) = self.playing.game.as_ref().filter(|_| !is_again) {
            let played = Played {
                date: self.keeper.date(self.now).as_millis() as u64,
                game: game.program.name.into(),
                won: ending.is_won,
                guesses: ending.guesses,
                puzzle: ending.puzzle,
            };
            self.keeper.results.add(played, &*self.files);
        }
    }

    fn tally(&self) -> Tally {
        let game = self.playing.game.as_ref();
        game.map_or_else(Tally::default, |game| {
            self.keeper.results.tally(game.program.name)
        })
    }

    /// Makes the score sheet and the legends again.
    fn show_game(&mut self) {
        let game = self.playing.game.as_ref();
        let scored = game.and_then(|game| Some((game, game.scorer.as_ref()?)));
        let (tally, has_today) = (self.tally(), self.has_today());
        self.playing.score = scored.map(|(game, it)| it.score(game.title(), tally, has_today));
        self.playing.legends = scored.map_or_else(Vec::new, |(_, scorer)| scorer.legends());
        self.playing.next_advice =
            scored.and_then(|(game, it)| it.advice(game.program.start, tally));
        self.edition += 1;
    }

    /// Passes on what has come of the game since the desk last looked at the machine.
    pub(super) fn follow_game(&mut self) {
        self.glance();
        let is_rewinding = matches!(self.state, RunState::Rewinding { .. });
        if !is_rewinding && self.playing.advice != self.playing.next_advice {
            self.playing.advice.clone_from(&self.playing.next_advice);
            if !self.jumper {
                self.advise_player();
            }
        }
        let results = &mut self.keeper.results;
        self.requests
            .extend(results.chores.drain(..).map(Request::Store));
        for notice in std::mem::take(&mut results.notices) {
            self.tell(notice);
        }
    }
}

/// The player's moves.
impl Desk {
    fn has_today(&self) -> bool {
        self.playing.today.is_some() && self.playing.game.as_ref().is_some_and(Game::has_puzzles)
    }

    /// What the status line offers when it has nothing else to.
    pub(super) fn game_offer(&self) -> Option<Move> {
        let game = self.playing.game.as_ref()?;
        let (has_result, is_fresh) = match (&game.scorer, &self.playing.score) {
            (Some(scorer), Some(score)) => (score.buttons.contains(&Move::Copy), scorer.is_fresh()),
            _ => (
                game.reader.as_ref().is_some_and(|it| it.win().is_some()),
                self.work.label.keys == 0 && self.started.is_some(),
            ),
        };
        let is_open = is_fresh && self.has_today() && self.playing.puzzle.is_none();
        has_result
            .then_some(Move::Copy)
            .or(is_open.then_some(Move::Today))
    }

    /// The card of the game that the keypad is playing, unless the monitor has the keys.
    fn leds(&self) -> Option<&Leds> {
        let scorer = self.playing.game.as_ref()?.scorer.as_ref()?;
        let has_keys = scorer.is_running() || self.scripts.is_starting();
        (has_keys && self.focus() == Focus::Keypad).then_some(&scorer.leds)
    }

    /// What a key of the host's means to the game. `usual` is what it means otherwise.
    pub(super) fn meaning_in_game(&self, chord: Chord, usual: Option<Action>) -> Option<Action> {
        match (self.leds(), chord) {
            (Some(_), Chord::Backspace | Chord::Delete) => Some(Action::Game(Move::RubOut)),
            (Some(leds), Chord::Char(letter)) if letter.is_ascii_alphabetic() => {
                let letter = letter.to_ascii_uppercase();
                match leds.keys_for(letter) {
                    Some(&[key]) => Some(Action::Press(key)),
                    None if usual.is_some() => usual,
                    _ => Some(Action::Game(Move::Letter(letter))),
                }
            }
            _ => usual,
        }
    }

    /// The keys that pasted text stands for, if it is all letters of the game.
    pub(super) fn keys_in_game(&self, text: &str) -> Option<Vec<Key>> {
        let leds = self.leds()?;
        let letters = text.split_whitespace().flat_map(str::chars);
        let keys = letters.map(|letter| leds.keys_for(letter.to_ascii_uppercase()));
        Some(keys.collect::<Option<Vec<_>>>()?.concat())
    }

    pub(super) fn make_move(&mut self, wanted: Move) -> Result<(), Error> {
        let Some(game) = &self.playing.game else {
            return Ok(());
        };
        let command = |commands: &[Command]| {
            let key = commands.iter().find_map(|&it| self.leds()?.key_for(it));
            Vec::from_iter(key)
        };
        let keys = match (wanted, self.leds()) {
            (Move::Today, _) => return self.play_today(game.program.name),
            (Move::Copy, _) => {
                if let Some(result) = game.result() {
                    self.requests.push(Request::Copy(result));
                    self.say("The result is on the clipboard, and gives nothing away.");
                }
                return Ok(());
            }
            (_, None) => Vec::new(),
            (Move::RubOut, _) => command(&[Command::RubOut, Command::Wipe]),
            (Move::Send | Move::Again, _) => vec![Key::Go],
            (Move::Letter(letter), Some(leds)) => match leds.keys_for(letter) {
                Some(keys) => keys.into(),
                None => {
                    let letters: Vec<String> = leds.alphabet().map(String::from).collect();
                    let letters = letters.join(" ");
                    self.say(format!(
                        "This game has no {letter}. Its letters are {letters}."
                    ));
                    return Ok(());
                }
            },
        };
        keys.into_iter().for_each(|key| self.tap(key));
        Ok(())
    }

    /// Starts a game afresh, since it may be at any point, and keys in the day's number.
    pub(super) fn play_today(&mut self, name: &'static str) -> Result<(), Error> {
        self.try_to_act(Action::Play(name))?;
        self.choose_puzzle(Puzzle::Today)
    }
}
