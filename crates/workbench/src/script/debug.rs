//! The debugger's commands, and their grammar.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use kim1_board::Cycles;

use super::command::range;
use super::words::{Words, one_of, shown};
use crate::debugger::{Comparison, Condition, Operand, Point, Register, Trace, Trigger};
use crate::{Symbols, notation};

const DEFAULT_PROFILE: Cycles = Cycles::seconds(10);
const DEFAULT_HISTORY: u64 = 10;
const LONGEST_HISTORY: u64 = 1_000_000;

/// The longer ones come first, so that `<=` is not taken for `<`.
const RELATIONS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

#[derive(Clone, Debug)]
pub(super) enum Debug {
    Point(Point),
    ListPoints,
    Delete(Vec<usize>),
    Run {
        to: Destination,
        within: Option<Cycles>,
    },
    Back(Distance),
    Reverse,
    Who(u16),
    Where,
    Set(Vec<(Register, u16)>),
    Disasm(Option<u16>, Option<u16>),
    Asm(u16, String),
    Backtrace,
    Riots,
    Trace(Option<Trace>),
    History(Trace, u64),
    Profile(Cycles),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    AnyStop,
    Steps(u64),
    Over,
    Out,
    Address(u16),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Distance {
    Steps(u64),
    Time(Cycles),
}

impl Debug {
    pub(super) fn parse(name: &str, words: &mut Words, symbols: &Symbols) -> Result<Debug, String> {
        let address = |word: &str| symbols.address(word);
        Ok(match name {
            "break" | "watch" if words.is_empty() => Debug::ListPoints,
            "break" | "watch" => Debug::Point(point(name == "watch", words, symbols)?),
            "delete" if words.is_empty() || words.take("all") => Debug::Delete(Vec::new()),
            "delete" => Debug::Delete(words.parse_rest("a number", count)?),
            "continue" | "step" | "over" | "out" | "until" => {
                let within = words.within()?;
                let to = match name {
                    "continue" => Destination::AnyStop,
                    "step" => Destination::Steps(words.optional(count)?.unwrap_or(1)),
                    "over" => Destination::Over,
                    "out" => Destination::Out,
                    _ => Destination::Address(words.parse("an address", address)?),
                };
                Debug::Run { to, within }
            }
            "back" => Debug::Back(words.optional(distance)?.unwrap_or(Distance::Steps(1))),
            "reverse" => {
                words.take("continue");
                Debug::Reverse
            }
            "who" => Debug::Who(words.parse("an address", address)?),
            "where" => Debug::Where,
            "set" => Debug::Set(settings(words, symbols)?),
            "disasm" => match (words.optional(address)?, words.optional(address)?) {
                (Some(from), Some(to)) => {
                    range(from, to).map(|_| Debug::Disasm(Some(from), Some(to)))?
                }
                (from, to) => Debug::Disasm(from, to),
            },
            "asm" => Debug::Asm(
                words.parse("an address", address)?,
                words.rest("an instruction")?,
            ),
            "backtrace" => Debug::Backtrace,
            "riots" => Debug::Riots,
            "trace" => Debug::Trace(
                match one_of(
                    &words.next("on, bus or off")?,
                    "trace",
                    &["on", "bus", "off"],
                )? {
                    "on" => Some(Trace::Instructions),
                    "bus" => Some(Trace::Bus),
                    _ => None,
                },
            ),
            "history" => {
                let trace = if words.take("bus") {
                    Trace::Bus
                } else {
                    Trace::Instructions
                };
                match words.optional(count)?.unwrap_or(DEFAULT_HISTORY) {
                    steps @ ..=LONGEST_HISTORY => Debug::History(trace, steps),
                    _ => return Err(format!("the limit is {LONGEST_HISTORY} instructions")),
                }
            }
            "profile" => Debug::Profile(
                words
                    .optional(notation::duration)?
                    .unwrap_or(DEFAULT_PROFILE),
            ),
            _ => unreachable!("{name} is a command"),
        })
    }
}

fn count<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("{} is not a count: use a decimal number", shown(word)))
}

fn distance(word: &str) -> Result<Distance, String> {
    count(word)
        .map(Distance::Steps)
        .or_else(|_| notation::duration(word).map(Distance::Time))
        .map_err(|_| {
            format!(
                "{} is neither a count nor a duration such as 2s",
                shown(word)
            )
        })
}

fn point(is_watch: bool, words: &mut Words, symbols: &Symbols) -> Result<Point, String> {
    let condition = words.take_suffix("if").map(|mut suffix| {
        let text = suffix.rest("a condition after if")?;
        condition(text, is_watch, symbols)
    });
    let kinds = [
        ("read", Trigger::Read),
        ("write", Trigger::Write),
        ("access", Trigger::Access),
    ];
    let kind =
        |words: &mut Words| Some(kinds.iter().find(|kind| is_watch && words.take(kind.0))?.1);
    // A routine may well be called `read`.
    let trigger = if words.len() > 1 { kind(words) } else { None };
    let first = words.parse("an address", |word| symbols.address(word))?;
    let (trigger, last) = match is_watch {
        true => (
            trigger.unwrap_or(Trigger::Write),
            words.optional(|word| symbols.address(word))?,
        ),
        false => (Trigger::Run, None),
    };
    Ok(Point {
        trigger,
        range: range(first, last.unwrap_or(first))?,
        condition: condition.transpose()?,
    })
}

fn condition(text: String, is_watch: bool, symbols: &Symbols) -> Result<Condition, String> {
    let spaced = text.replace("||", " or ").replace("&&", " and ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let all = |words: &[&str]| {
        let comparisons = words.split(|word| word.eq_ignore_ascii_case("and"));
        comparisons
            .map(|words| comparison(&words.concat(), is_watch, symbols))
            .collect()
    };
    let alternatives = words.split(|word| word.eq_ignore_ascii_case("or"));
    Ok(Condition {
        alternatives: alternatives.map(all).collect::<Result<_, String>>()?,
        text,
    })
}

fn comparison(text: &str, is_watch: bool, symbols: &Symbols) -> Result<Comparison, String> {
    let split = |&(sign, true_if): &(&str, _)| Some((text.split_once(sign)?, true_if));
    let Some(((left, right), true_if)) = RELATIONS.iter().find_map(split) else {
        return Err(format!(
            "{} is not a comparison, such as x == 3 or [10] > 7F",
            shown(text)
        ));
    };
    let variable = |word: &str| {
        if let Some(inside) = word
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            return Some(symbols.address(inside).map(Operand::Memory));
        }
        let value = (is_watch && word.eq_ignore_ascii_case("value")).then_some(Operand::Value);
        Register::named(word)
            .map(Operand::Register)
            .or(value)
            .map(Ok)
    };
    let left = variable(left).unwrap_or_else(|| {
        Err(format!(
            "{} is not a register, a flag, [ADDR] or a watchpoint's value",
            shown(left)
        ))
    })?;
    // On this side A, C and D are hex.
    let right = match variable(right).filter(|_| notation::address(right).is_err()) {
        Some(operand) => operand?,
        None => Operand::Number(symbols.address(right)?),
    };
    let largest = match left {
        Operand::Register(register) => register.largest(),
        _ => 0xFF,
    };
    match right {
        Operand::Number(number) if number > largest => Err(format!(
            "in {}, {number:X} is too large: numbers are hex",
            shown(text)
        )),
        _ => Ok(Comparison {
            left,
            true_if,
            right,
        }),
    }
}

/// `a 42 x 00`, with or without `=`.
fn settings(words: &mut Words, symbols: &Symbols) -> Result<Vec<(Register, u16)>, String> {
    let text = words.rest("a register and its value")?.replace('=', " ");
    let setting = |pair: &[&str]| {
        let register = Register::named(pair[0]).ok_or_else(|| {
            format!(
                "{} is not one of pc a x y s p, or the flags n v d i z c",
                shown(pair[0])
            )
        })?;
        match symbols.address(pair.get(1).ok_or("expected a value")?)? {
            value if value <= register.largest() => Ok((register, value)),
            value => Err(format!("{value:X} is too large for {}", pair[0])),
        }
    };
    text.split_whitespace()
        .collect::<Vec<_>>()
        .chunks(2)
        .map(setting)
        .collect()
}
