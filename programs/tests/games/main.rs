//! The games, played as a person would: through the keypad and LEDs, or the teletype line.

mod catalogue;
mod cryptogram;
mod examples;
mod kimdle;
mod kimdle_az;
mod kimdle_hints;
mod player;
mod scrabble;
mod typist;
