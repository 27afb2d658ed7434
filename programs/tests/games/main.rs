//! The games, played as a person would: through the keypad and LEDs, or the teletype line.

mod catalogue;
mod kimdle;
mod player;
