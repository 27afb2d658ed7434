//! The commands, and their grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use kim1_board::{Cycles, Key};
use kim1_formats::{Format, Image, WriteOptions};

use super::expect::Condition;
use super::words::{Words, one_of, shown};
use crate::notation;

const NAMES: &[&str] = &[
    "keys",
    "hold",
    "release",
    "sst",
    "wait",
    "type",
    "display",
    "segments",
    "expect",
    "mem",
    "poke",
    "regs",
    "tty",
    "save",
    "tape",
    "screenshot",
    "snapshot",
    "restore",
];

const DEFAULT_PATIENCE: Cycles = Cycles::seconds(5);

#[derive(Clone, Debug)]
pub(super) enum Command {
    Keys(Vec<Key>),
    Hold(Key),
    Release(Key),
    Sst(bool),
    Wait(Cycles),
    Type(Vec<u8>),
    Display,
    Segments,
    Expect {
        condition: Condition,
        within: Cycles,
    },
    Mem(RangeInclusive<u16>),
    Poke(Image),
    Regs,
    Tty,
    Save(Save),
    TapePlay(PathBuf),
    TapeRecord(PathBuf),
    TapeStop,
    Screenshot(PathBuf),
    Snapshot(PathBuf),
    Restore(PathBuf),
}

#[derive(Clone, Debug)]
pub(super) struct Save {
    pub path: PathBuf,
    pub format: Format,
    pub range: RangeInclusive<u16>,
    pub options: WriteOptions,
}

impl Save {
    fn parse(words: &mut Words) -> Result<Save, String> {
        let path = words.path()?;
        let format = Format::from_extension(&path).map_err(|error| error.to_string())?;
        let range = range(address(words)?, address(words)?)?;
        let mut options = WriteOptions::default();
        while !words.is_empty() {
            match one_of(&words.next("an option")?, "option", &["id", "speed"])? {
                "id" => options.tape_id = Some(words.parse("a tape ID", notation::byte)?),
                _ => options.speed = words.parse("a tape speed", str::parse)?,
            }
        }
        Ok(Save {
            path,
            format,
            range,
            options,
        })
    }
}

impl Command {
    pub(super) fn parse(mut words: Words) -> Result<Command, String> {
        let name = one_of(&words.next("a command")?, "command", NAMES)?;
        let command = Command::parse_arguments(name, &mut words);
        command
            .and_then(|command| words.end().map(|()| command))
            .map_err(|cause| format!("{name}: {cause}"))
    }

    fn parse_arguments(name: &str, words: &mut Words) -> Result<Command, String> {
        Ok(match name {
            "keys" => Command::Keys(words.parse_rest("a key", key)?),
            "hold" => Command::Hold(words.parse("a key", key)?),
            "release" => Command::Release(words.parse("a key", key)?),
            "sst" => {
                Command::Sst(one_of(&words.next("on or off")?, "position", &["on", "off"])? == "on")
            }
            "wait" => Command::Wait(words.parse("a duration", notation::duration)?),
            "type" => Command::Type(words.string()?),
            "display" => Command::Display,
            "segments" => Command::Segments,
            "expect" => {
                let within = within(words, DEFAULT_PATIENCE)?;
                Command::Expect {
                    condition: Condition::parse(words)?,
                    within,
                }
            }
            "mem" => {
                let from = address(words)?;
                // Without an end, one line.
                let to = if words.is_empty() {
                    from.saturating_add(15)
                } else {
                    address(words)?
                };
                Command::Mem(range(from, to)?)
            }
            "poke" => Command::Poke(bytes_at_address(words)?),
            "regs" => Command::Regs,
            "tty" => Command::Tty,
            "save" => Command::Save(Save::parse(words)?),
            "tape" => match one_of(
                &words.next("play, record or stop")?,
                "button",
                &["play", "record", "stop"],
            )? {
                "play" => Command::TapePlay(words.path()?),
                "record" => Command::TapeRecord(path_ending(words, "wav")?),
                _ => Command::TapeStop,
            },
            "screenshot" => Command::Screenshot(path_ending(words, "png")?),
            "snapshot" => Command::Snapshot(words.path()?),
            "restore" => Command::Restore(words.path()?),
            _ => unreachable!("{name} is in NAMES"),
        })
    }
}

fn key(word: &str) -> Result<Key, String> {
    Key::from_legend(word).ok_or_else(|| {
        format!(
            "{} is not a key; the keys are 0-F AD DA + GO PC ST RS, with spaces between",
            shown(word)
        )
    })
}

fn address(words: &mut Words) -> Result<u16, String> {
    words.parse("an address", notation::address)
}

fn range(from: u16, to: u16) -> Result<RangeInclusive<u16>, String> {
    if from <= to {
        Ok(from..=to)
    } else {
        Err(format!("the range {from:04X} to {to:04X} runs backwards"))
    }
}

pub(super) fn bytes_at_address(words: &mut Words) -> Result<Image, String> {
    let at = address(words)?;
    Image::from_bytes(at, &words.parse_rest("a byte", notation::byte)?)
        .map_err(|error| error.to_string())
}

fn within(words: &mut Words, default: Cycles) -> Result<Cycles, String> {
    let Some(mut suffix) = words.take_suffix("within") else {
        return Ok(default);
    };
    let time = suffix.parse("a duration after within", notation::duration)?;
    suffix.end().map(|()| time)
}

fn path_ending(words: &mut Words, extension: &str) -> Result<PathBuf, String> {
    let path = words.path()?;
    if path
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
    {
        Ok(path)
    } else {
        Err(format!("the file's name must end in .{extension}"))
    }
}
