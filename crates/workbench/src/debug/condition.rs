//! The `if` of a breakpoint or watchpoint, and what `assert` checks.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;

use kim1_board::{Cycles, Kim1};

use super::{Location, Register, Symbols};
use crate::notation::{self, shown};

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
enum Operand {
    Number(Location),
    Register(Register),
    Memory(Location),
    /// The byte that a watchpoint saw read or written.
    Value,
    /// Those of the last `call`, and a number to compare them with.
    Cycles,
    Count(u64),
}

/// What a condition belongs to, which decides the words that it may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Breakpoint,
    Watchpoint,
    Assertion,
}

#[derive(Clone, Debug)]
struct Comparison {
    sides: [Operand; 2],
    /// The left side, as it was written.
    subject: String,
    /// The outcomes that make it true.
    true_if: &'static [Ordering],
}

/// It holds if all the comparisons of any one alternative do. It displays as it was written.
#[derive(Clone, Debug)]
pub struct Condition {
    alternatives: Vec<Vec<Comparison>>,
    text: String,
}

impl Condition {
    /// Reads one such as `x == 3 and [count] > 7F`. Only a watchpoint's may use `value`.
    pub fn parse(text: &str, is_watch: bool, symbols: &Symbols) -> Result<Condition, String> {
        match is_watch {
            true => Condition::read(text, Owner::Watchpoint, symbols),
            false => Condition::read(text, Owner::Breakpoint, symbols),
        }
    }

    /// Reads one that may have `cycles` on the left, with a decimal number on the right.
    pub(crate) fn parse_assertion(text: &str, symbols: &Symbols) -> Result<Condition, String> {
        Condition::read(text, Owner::Assertion, symbols)
    }

    fn read(text: &str, owner: Owner, symbols: &Symbols) -> Result<Condition, String> {
        let spaced = text.replace("||", " or ").replace("&&", " and ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let all = |words: &[&str]| {
            let comparisons = words.split(|word| word.eq_ignore_ascii_case("and"));
            comparisons
                .map(|words| comparison(&words.concat(), owner, symbols))
                .collect()
        };
        let alternatives = words.split(|word| word.eq_ignore_ascii_case("or"));
        Ok(Condition {
            alternatives: alternatives.map(all).collect::<Result<_, String>>()?,
            text: text.into(),
        })
    }

    /// Whether it is true now. `value` is the byte that a watchpoint saw.
    pub fn holds(&self, kim: &Kim1, value: u8) -> bool {
        let is_true = |test: &Comparison| test.holds(kim, value.into());
        self.alternatives.iter().any(|all| all.iter().all(is_true))
    }

    /// If an assertion does not hold, says what was seen instead. `cycles` are the last call's.
    pub(crate) fn check(&self, kim: &Kim1, cycles: Option<Cycles>) -> Result<(), String> {
        let given = cycles.map_or(0, |cycles| cycles.0);
        let seen = |test: &Comparison| {
            let (subject, left) = (&test.subject, &test.sides[0]);
            let value = left.get(kim, given);
            let seen = match left {
                Operand::Cycles if cycles.is_none() => return Some("no call has returned".into()),
                Operand::Cycles | Operand::Register(Register::Flag(_)) => value.to_string(),
                Operand::Register(Register::Pc) => format!("{value:04X}"),
                _ => format!("{value:02X}"),
            };
            (!test.holds(kim, given)).then(|| format!("{subject} is {seen}"))
        };
        let mut faults = Vec::new();
        for all in &self.alternatives {
            let own = Vec::from_iter(all.iter().filter_map(seen));
            if own.is_empty() {
                return Ok(());
            }
            faults.extend(own);
        }
        faults.dedup();
        Err(faults.join(", "))
    }

    pub(super) fn locations(&mut self) -> impl Iterator<Item = &mut Location> {
        let comparisons = self.alternatives.iter_mut().flatten();
        comparisons
            .flat_map(|test| &mut test.sides)
            .filter_map(|operand| match operand {
                Operand::Number(location) | Operand::Memory(location) => Some(location),
                Operand::Register(_) | Operand::Value | Operand::Cycles | Operand::Count(_) => None,
            })
    }
}

impl Operand {
    /// `given` is what the machine can't tell: a watchpoint's value, or an assertion's cycles.
    fn get(&self, kim: &Kim1, given: u64) -> u64 {
        match self {
            Operand::Number(number) => number.address().into(),
            Operand::Register(register) => register.get(kim.registers()).into(),
            Operand::Memory(at) => kim.peek(at.address()).into(),
            Operand::Value | Operand::Cycles => given,
            Operand::Count(count) => *count,
        }
    }
}

impl Comparison {
    fn holds(&self, kim: &Kim1, given: u64) -> bool {
        let [left, right] = self.sides.each_ref().map(|side| side.get(kim, given));
        self.true_if.contains(&left.cmp(&right))
    }
}

/// A number of cycles: decimal, or a name of the program's.
fn count(word: &str, symbols: &Symbols) -> Result<Operand, String> {
    let named = || Vec::from_iter(symbols.meanings(word.strip_prefix('.').unwrap_or(word)));
    match (notation::count(word), &named()[..]) {
        (Err(_), &[value]) => Ok(Operand::Count(value.into())),
        (count, _) => count.map(Operand::Count),
    }
}

fn comparison(text: &str, owner: Owner, symbols: &Symbols) -> Result<Comparison, String> {
    let split = |&(sign, true_if): &(&str, _)| Some((text.split_once(sign)?, true_if));
    let Some(((left, right), true_if)) = RELATIONS.iter().find_map(split) else {
        let text = shown(text);
        return Err(format!(
            "{text} is not a comparison, such as x == 3 or [10] > 7F"
        ));
    };
    let subject = left.into();
    if owner == Owner::Assertion && left.eq_ignore_ascii_case("cycles") {
        let sides = [Operand::Cycles, count(right, symbols)?];
        return Ok(Comparison {
            sides,
            subject,
            true_if,
        });
    }
    let is_watch = owner == Owner::Watchpoint;
    let variable = |word: &str| match word
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(inside) => Location::parse(inside, symbols).map(|at| Some(Operand::Memory(at))),
        None if is_watch && word.eq_ignore_ascii_case("value") => Ok(Some(Operand::Value)),
        None => Ok(Register::named(word).map(Operand::Register)),
    };
    let Some(left) = variable(left)? else {
        let left = shown(left);
        let last = match owner {
            Owner::Assertion => "cycles",
            _ => "a watchpoint's value",
        };
        return Err(format!(
            "{left} is not a register, a flag, [ADDR] or {last}"
        ));
    };
    // On this side A, C and D are hex.
    let right = match variable(right)?.filter(|_| notation::address(right).is_err()) {
        Some(operand) => operand,
        None => Operand::Number(Location::parse(right, symbols)?),
    };
    let largest = match left {
        Operand::Register(register) => register.largest(),
        _ => 0xFF,
    };
    if let Operand::Number(number) = &right
        && number.address() > largest
    {
        let (text, number) = (shown(text), number.address());
        return Err(format!(
            "in {text}, {number:X} is too large: numbers are hex"
        ));
    }
    let sides = [left, right];
    Ok(Comparison {
        sides,
        subject,
        true_if,
    })
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
