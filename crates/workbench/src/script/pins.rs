//! The user port's pins, as scripts name and show them.

use kim1_board::{Kim1, Pin, PinState, Pull};

use super::words::Words;
use crate::notation::shown;

pub(super) fn pin(words: &mut Words) -> Result<Pin, String> {
    words.parse("a pin, such as PA0", |word| {
        let all = "the user port has PA0-PA7, PB0-PB5 and PB7";
        Pin::named(word).ok_or_else(|| format!("{} is not a pin; {all}", shown(word)))
    })
}

pub(super) fn pull(words: &mut Words) -> Result<Pull, String> {
    let word = words.choice("low, high or open", "level", &["low", "high", "open"])?;
    Ok(match word {
        "low" => Pull::Low,
        "high" => Pull::High,
        _ => Pull::Open,
    })
}

pub(super) fn is_high(words: &mut Words) -> Result<bool, String> {
    Ok(words.choice("low or high", "level", &["low", "high"])? == "high")
}

pub(super) fn level(is_high: bool) -> &'static str {
    if is_high { "high" } else { "low" }
}

/// Why a pin has its level.
pub(super) fn cause(state: PinState) -> String {
    let direction = if state.is_output { "output" } else { "input" };
    match (state.pull, state.is_output) {
        (Pull::Open, true) => direction.into(),
        (Pull::Open | Pull::High, false) if !state.is_high => "input, pulled by the timer".into(),
        (Pull::Open, false) => "input, open".into(),
        (pull, _) => format!("{direction}, tied {pull}"),
    }
}

/// A line for each pin.
pub(super) fn list(kim: &Kim1) -> String {
    let line = |pin| {
        let state = kim.pin(pin);
        format!("{pin} {:4}  {}\n", level(state.is_high), cause(state))
    };
    Pin::all().map(line).collect()
}
