//! The commands, and their grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use kim1_board::{Cycles, Key, Pace};
use kim1_formats::{Format, Image, WriteOptions};

use super::debug::Debug;
use super::expect::Condition;
use super::help;
use super::words::{Words, one_of, shown};
use crate::{Snapshot, Symbols, notation};

const DEFAULT_PATIENCE: Cycles = Cycles::seconds(5);

#[derive(Clone, Debug)]
pub(super) enum Command {
    Keys(Vec<Key>),
    Hold(Key),
    Release(Key),
    Sst(bool),
    Jumper(bool),
    Reset,
    Send(Vec<u8>, Pace),
    Unsend,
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
    TapePlay(PathBuf, Cycles),
    TapeRecord(PathBuf),
    TapeStop,
    Screenshot(PathBuf),
    Snapshot(PathBuf),
    Restore(PathBuf),
    RestoreInline(Box<Snapshot>),
    Help(Option<&'static str>),
    Quit,
    Debug(Debug),
}

#[derive(Clone, Debug)]
pub(super) struct Save {
    pub path: PathBuf,
    pub format: Format,
    pub range: RangeInclusive<u16>,
    pub options: WriteOptions,
}

impl Save {
    fn parse(words: &mut Words, symbols: &Symbols) -> Result<Save, String> {
        let path = words.path()?;
        let format = Format::from_extension(&path)
            .map_err(|error| format!("{}: {error}", shown(&path.to_string_lossy())))?;
        let range = range(address(words, symbols)?, address(words, symbols)?)?;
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
    pub(super) fn parse(mut words: Words, symbols: &Symbols) -> Result<Command, String> {
        let name = help::command(&words.next("a command")?)?;
        let command = Command::parse_arguments(name, &mut words, symbols);
        command
            .and_then(|command| words.end().map(|()| command))
            .map_err(|cause| match cause.starts_with("expected") {
                true => format!("{name}: {cause}; {}", help::usage(name)),
                false => format!("{name}: {cause}"),
            })
    }

    fn parse_arguments(
        name: &str,
        words: &mut Words,
        symbols: &Symbols,
    ) -> Result<Command, String> {
        Ok(match name {
            "keys" => Command::Keys(words.parse_rest("a key", key)?),
            "hold" => Command::Hold(words.parse("a key", key)?),
            "release" => Command::Release(words.parse("a key", key)?),
            "sst" => Command::Sst(is_on(words)?),
            "jumper" => Command::Jumper(is_on(words)?),
            "reset" => Command::Reset,
            "send" => {
                let pace = words.within()?.map_or(Pace::WhenAwaited, Pace::Impatient);
                Command::Send(words.string()?, pace)
            }
            "unsend" => Command::Unsend,
            "wait" => Command::Wait(words.parse("a duration", notation::duration)?),
            "type" => Command::Type(words.string()?),
            "display" => Command::Display,
            "segments" => Command::Segments,
            "expect" => {
                let within = words.within()?.unwrap_or(DEFAULT_PATIENCE);
                Command::Expect {
                    condition: Condition::parse(words, symbols)?,
                    within,
                }
            }
            "mem" => {
                let from = address(words, symbols)?;
                // Without an end, one line.
                let to = if words.is_empty() {
                    from.saturating_add(15)
                } else {
                    address(words, symbols)?
                };
                Command::Mem(range(from, to)?)
            }
            "poke" => Command::Poke(bytes_at_address(words, symbols)?),
            "regs" => Command::Regs,
            "tty" => Command::Tty,
            "save" => Command::Save(Save::parse(words, symbols)?),
            "tape" => match one_of(
                &words.next("play, record or stop")?,
                "button",
                &["play", "record", "stop"],
            )? {
                "play" => {
                    let path = words.path()?;
                    let from = words
                        .take("from")
                        .then(|| words.parse("a duration", notation::duration));
                    Command::TapePlay(path, from.transpose()?.unwrap_or_default())
                }
                "record" => Command::TapeRecord(path_ending(words, "wav")?),
                _ => Command::TapeStop,
            },
            "screenshot" => Command::Screenshot(path_ending(words, "png")?),
            "snapshot" => Command::Snapshot(words.path()?),
            "restore" if words.len() == 2 && words.take("inline") => {
                Command::RestoreInline(words.parse("a snapshot", inline_snapshot)?)
            }
            "restore" => Command::Restore(words.path()?),
            "help" => Command::Help(words.optional(help::command)?),
            "quit" => Command::Quit,
            _ => Command::Debug(Debug::parse(name, words, symbols)?),
        })
    }
}

fn is_on(words: &mut Words) -> Result<bool, String> {
    Ok(one_of(&words.next("on or off")?, "position", &["on", "off"])? == "on")
}

fn inline_snapshot(hex: &str) -> Result<Box<Snapshot>, String> {
    let bytes = notation::bytes(hex).map_err(|error| error.to_string())?;
    Snapshot::from_bytes(&bytes)
        .map(Box::new)
        .map_err(|error| error.to_string())
}

fn key(word: &str) -> Result<Key, String> {
    Key::from_legend(word).ok_or_else(|| {
        format!(
            "{} is not a key; the keys are 0-F AD DA + GO PC ST RS, with spaces between",
            shown(word)
        )
    })
}

fn address(words: &mut Words, symbols: &Symbols) -> Result<u16, String> {
    words.parse("an address", |word| symbols.address(word))
}

pub(super) fn range(from: u16, to: u16) -> Result<RangeInclusive<u16>, String> {
    if from <= to {
        Ok(from..=to)
    } else {
        Err(format!("the range {from:04X} to {to:04X} runs backwards"))
    }
}

pub(super) fn bytes_at_address(words: &mut Words, symbols: &Symbols) -> Result<Image, String> {
    let at = address(words, symbols)?;
    Image::from_bytes(at, &words.parse_rest("a byte", notation::byte)?)
        .map_err(|error| error.to_string())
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
