//! The grammar of the commands whose arguments need more than a line of the table.

use std::path::PathBuf;

use kim1_board::{Cycles, Key};
use kim1_formats::{Format, WriteOptions};

use super::command::{Command, Debug, Destination, Distance, Save};
use super::words::Words;
use crate::debug::{Condition, Location, Point, Register, Trace, Trigger};
use crate::notation::{self, count, range, shown};
use crate::notice::Notice;
use crate::snapshot::Snapshot;

const DEFAULT_HISTORY: u64 = 10;
const LONGEST_HISTORY: u64 = 1_000_000;

pub(super) type Parsed = Result<Command, Notice>;

pub(super) fn debug(command: Debug) -> Parsed {
    Ok(Command::Debug(command))
}

pub(super) fn key(word: &str) -> Result<Key, String> {
    let keys = "the keys are 0-F AD DA + GO PC ST RS, with spaces between";
    Key::from_legend(word).ok_or_else(|| format!("{} is not a key; {keys}", shown(word)))
}

pub(super) fn is_on(words: &mut Words) -> Result<bool, String> {
    Ok(words.choice("on or off", "position", &["on", "off"])? == "on")
}

pub(super) fn distance(word: &str) -> Result<Distance, String> {
    let (steps, time) = (count(word), notation::duration(word));
    (steps.map(Distance::Steps).or(time.map(Distance::Time))).map_err(|_| {
        format!(
            "{} is neither a count nor a duration such as 2s",
            shown(word)
        )
    })
}

pub(super) fn path_ending(words: &mut Words, extension: &str) -> Result<PathBuf, String> {
    let path = words.path()?;
    match path.extension() {
        Some(found) if found.eq_ignore_ascii_case(extension) => Ok(path),
        _ => Err(format!("the file's name must end in .{extension}")),
    }
}

/// A command that runs to a destination, and takes a final `within`.
pub(super) fn run(words: &mut Words, to: fn(&mut Words) -> Result<Destination, String>) -> Parsed {
    let within = words.within()?;
    debug(Debug::Run(to(words)?, within))
}

/// `break`, or `watch` with the trigger that it has unless another is named.
pub(super) fn point(words: &mut Words, usual: Trigger) -> Parsed {
    if words.is_empty() {
        return debug(Debug::ListPoints);
    }
    let is_watch = usual != Trigger::Run;
    let condition = words.take_suffix("if").map(|mut suffix| {
        let text = suffix.rest("a condition after if")?;
        Condition::parse(&text, is_watch, suffix.symbols)
    });
    let mut kinds = [
        ("read", Trigger::Read),
        ("write", Trigger::Write),
        ("access", Trigger::Access),
    ]
    .into_iter();
    // A routine may well be called `read`.
    let named = kinds.find(|kind| is_watch && words.len() > 1 && words.take(kind.0));
    let mut point = Point::new(named.map_or(usual, |kind| kind.1), words.location()?);
    if is_watch && !words.is_empty() {
        let last = point.to.insert(words.location()?);
        range(point.at.address(), last.address())?;
    }
    point.condition = condition.transpose()?;
    debug(Debug::Point(Box::new(point)))
}

pub(super) fn call(words: &mut Words) -> Parsed {
    let within = words.within()?;
    debug(Debug::Call(words.address()?, within))
}

pub(super) fn assert(words: &mut Words) -> Parsed {
    let text = words.rest("a condition")?;
    debug(Debug::Assert(Condition::parse_assertion(
        &text,
        words.symbols,
    )?))
}

pub(super) fn delete(words: &mut Words) -> Parsed {
    debug(Debug::Delete(match words.is_empty() || words.take("all") {
        true => Vec::new(),
        false => words.parse_rest("a number", count)?,
    }))
}

pub(super) fn history(words: &mut Words) -> Parsed {
    let trace = match words.take("bus") {
        true => Trace::Bus,
        false => Trace::Instructions,
    };
    match words.optional(count)?.unwrap_or(DEFAULT_HISTORY) {
        steps @ ..=LONGEST_HISTORY => debug(Debug::History(trace, steps)),
        _ => Err(format!("the limit is {LONGEST_HISTORY} instructions").into()),
    }
}

pub(super) fn trace(words: &mut Words) -> Parsed {
    let choice = words.choice("on, bus or off", "trace", &["on", "bus", "off"])?;
    debug(Debug::Trace(match choice {
        "on" => Some(Trace::Instructions),
        "bus" => Some(Trace::Bus),
        _ => None,
    }))
}

pub(super) fn mem(words: &mut Words) -> Parsed {
    let from = words.address()?;
    let to = words.optional_address()?.unwrap_or(from.saturating_add(15));
    Ok(Command::Mem(range(from, to)?))
}

pub(super) fn disasm(words: &mut Words) -> Parsed {
    let (from, to) = (words.optional_address()?, words.optional_address()?);
    if let (Some(from), Some(to)) = (from, to) {
        range(from, to)?;
    }
    debug(Debug::Disasm(from, to))
}

/// `a 42 x 00`, with or without `=`.
pub(super) fn set(words: &mut Words) -> Parsed {
    let text = words.rest("a register and its value")?.replace('=', " ");
    let (mut parts, mut settings) = (text.split_whitespace(), Vec::new());
    while let Some(name) = parts.next() {
        let all = "pc a x y s p, or the flags n v d i z c";
        let register =
            Register::named(name).ok_or_else(|| format!("{} is not one of {all}", shown(name)))?;
        let value = parts.next().ok_or("expected a value".to_owned())?;
        match Location::parse(value, words.symbols)?.address() {
            value if value <= register.largest() => settings.push((register, value)),
            value => return Err(format!("{value:X} is too large for {name}").into()),
        }
    }
    debug(Debug::Set(settings))
}

pub(super) fn restore(words: &mut Words) -> Parsed {
    if words.len() != 2 || !words.take("inline") {
        return Ok(Command::Restore(words.path()?));
    }
    let snapshot = Snapshot::from_bytes(&words.parse("a snapshot", notation::bytes)?)?;
    Ok(Command::RestoreInline(Box::new(snapshot)))
}

pub(super) fn save(words: &mut Words) -> Parsed {
    let path = words.path()?;
    let format = Format::from_extension(&path)
        .map_err(|error| format!("{}: {error}", shown(&path.to_string_lossy())))?;
    let range = range(words.address()?, words.address()?)?;
    let mut options = WriteOptions::default();
    while !words.is_empty() {
        match words.choice("an option", "option", &["id", "speed"])? {
            "id" => options.tape_id = Some(words.parse("a tape ID", notation::byte)?),
            _ => options.speed = words.parse("a tape speed", str::parse)?,
        }
    }
    Ok(Command::Save(Save {
        path,
        format,
        range,
        options,
    }))
}

pub(super) fn tape(words: &mut Words) -> Parsed {
    let buttons = ["play", "record", "stop"];
    Ok(
        match words.choice("play, record or stop", "button", &buttons)? {
            "play" => match (words.path()?, words.take("from")) {
                (path, true) => Command::TapePlay(path, words.duration()?),
                (path, false) => Command::TapePlay(path, Cycles(0)),
            },
            "record" => Command::TapeRecord(path_ending(words, "wav")?),
            _ => Command::TapeStop,
        },
    )
}
