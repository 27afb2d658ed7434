//! A word game's score sheet.

use kim1_desk::Action;
use kim1_panel::score::{Move, Score, Tile};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct ScoreSheet {
    title: String,
    rows: Vec<Vec<Letter>>,
    keyboard: Vec<Vec<Letter>>,
    /// A blank tile of each mark that this game gives.
    marks: Vec<Letter>,
    buttons: Vec<&'static str>,
    /// The word that was missed, and the wins so far.
    tally: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Letter {
    letter: String,
    /// The name of its mark, and what that says of it.
    mark: String,
    meaning: &'static str,
}

impl ScoreSheet {
    pub(crate) fn of(score: &Score) -> ScoreSheet {
        let letter = |tile: &Tile| Letter {
            letter: tile.letter.into_iter().collect(),
            mark: format!("{:?}", tile.mark),
            meaning: tile.mark.meaning(),
        };
        let row = |tiles: &[Tile]| tiles.iter().map(letter).collect();
        let blank = |&mark| letter(&Tile { letter: None, mark });
        let answer = score.answer.iter().map(|it| format!("The word was {it}. "));
        let tally = (score.tally.played > 0).then(|| score.tally.to_string());
        ScoreSheet {
            title: score.title.clone(),
            rows: score.rows.iter().map(|tiles| row(tiles)).collect(),
            keyboard: score.keyboard.iter().map(|tiles| row(tiles)).collect(),
            marks: score.marks.iter().map(blank).collect(),
            buttons: score.buttons.iter().map(|it| it.label()).collect(),
            tally: answer.chain(tally).collect(),
        }
    }
}

#[wasm_bindgen]
impl Kim {
    /// Presses the score sheet's letter or button that has this label.
    pub fn make_move(&mut self, label: &str) {
        let mut buttons = self
            .desk
            .view()
            .score
            .into_iter()
            .flat_map(|it| &it.buttons);
        let button = buttons.find(|it| it.label() == label).copied();
        if let Some(asked) = button.or(label.parse().ok().map(Move::Letter)) {
            self.desk.act(Action::Game(asked));
        }
    }

    /// Says what day it is where the user is, in days since 1970.
    pub fn set_today(&mut self, day: i32) {
        self.desk.set_today(day.into());
    }
}
