//! The Scrabbles, against a plain model of the rules.

mod club;
mod computer;
mod hints;
mod keys;
mod model;
mod real_game;
mod small;
mod table;
mod turns;
