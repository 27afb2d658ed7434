//! Results to standard output; notices, warnings and errors to standard error.

mod diagnostics;
mod held;
mod shared;
pub(crate) mod wording;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use kim1_desk::{Error, Remark, ScriptFailure};
use kim1_workbench::{Level, Notice};

pub(crate) use diagnostics::{MessageFormat, set_message_format};
pub(crate) use held::{Stream, divert, end_diversion, is_diverted, take_diverted};
pub(crate) use held::{hold, is_held, note_latest, release, take_latest};
pub(crate) use shared::{defer_asides, teletype};
pub(crate) use wording::sentence;

static HAS_LOST_READER: AtomicBool = AtomicBool::new(false);
static HEADLINE: Mutex<Option<String>> = Mutex::new(None);

/// Prints a result. A reader that has had enough, such as `head`, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let text = tame(text);
    if held::keep(Stream::Output, &text) {
        return Ok(());
    }
    let text = line_ends(text, io::stdout().is_terminal());
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            HAS_LOST_READER.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.context("can't write to standard output"),
    }
}

/// The same for JSON, which spells control characters in its own way.
pub(crate) fn print_json(value: &serde_json::Value) -> Result<()> {
    let spell = |c: char| match is_wild(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    print(&String::from_iter(
        format!("{value:#}\n").chars().map(spell),
    ))
}

/// Whether results have been printed to a pipe that is closed.
pub(crate) fn has_lost_reader() -> bool {
    HAS_LOST_READER.load(Ordering::Relaxed)
}

/// Leaves a sentence for the status line, from where the desk is out of reach.
pub(crate) fn set_headline(sentence: String) {
    *HEADLINE.lock().unwrap_or_else(PoisonError::into_inner) = Some(sentence);
}

/// That sentence, once.
pub(crate) fn take_headline() -> Option<String> {
    (HEADLINE.lock().unwrap_or_else(PoisonError::into_inner)).take()
}

pub(crate) fn notice(message: impl Display) {
    aside(&tame(&format!("kim1: {message}")));
}

pub(crate) fn warning(message: impl Display) {
    notice(format_args!("warning: {message}"));
}

pub(crate) fn remark(remark: &Remark) {
    match remark {
        Remark::Notice(said) if said.level == Level::Warning => warning(sentence(said)),
        Remark::Notice(said) => notice(sentence(said)),
        Remark::Assembly(diagnostic) => diagnostics::show(std::slice::from_ref(diagnostic), None),
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    let failure = error.downcast_ref::<ScriptFailure>();
    let said = error
        .downcast_ref::<Notice>()
        .or(failure.map(|failure| &failure.cause));
    match (error.downcast_ref(), said) {
        (Some(Error::Assembly(errors)), _) => {
            diagnostics::show(errors.diagnostics(), errors.syntax_note());
        }
        (Some(Error::Refused(said)), _) | (_, Some(said)) => {
            notice(format_args!("error: {}", sentence(said)))
        }
        _ => notice(format_args!("error: {error:#}")),
    }
}

/// Ends with clap's help, or its account of a mistake, which may quote an argument.
pub(crate) fn exit_with(error: &clap::Error) -> ! {
    let mut arguments = std::env::args_os();
    if !error.use_stderr() || !arguments.any(|word| word.to_string_lossy().contains(is_wild)) {
        error.exit();
    }
    aside(tame(&error.render().to_string()).trim_end());
    std::process::exit(error.exit_code())
}

/// Joins the results of two steps that were both taken. If both failed, the second is reported here.
pub(crate) fn first_error<T>(first: Result<T>, second: Result<()>) -> Result<T> {
    if let (Err(_), Err(second)) = (&first, &second) {
        error(second);
    }
    first.and_then(|value| second.and(Ok(value)))
}

/// Writes lines of our own to standard error, where a failure has nowhere to be reported.
pub(crate) fn aside(text: &str) {
    let text = format!("{text}\n");
    if !held::keep(Stream::Error, &text) {
        let text = shared::place(text);
        _ = io::stderr().write_all(line_ends(text, io::stderr().is_terminal()).as_bytes());
    }
}

/// A terminal in raw mode doesn't return the cursor by itself.
fn line_ends(text: String, to_terminal: bool) -> String {
    match to_terminal && crossterm::terminal::is_raw_mode_enabled().unwrap_or(false) {
        true => text.replace('\n', "\r\n"),
        false => text,
    }
}

/// Spells out control characters, so that a file's name can't command the terminal.
fn tame(text: &str) -> String {
    let mut tamed = String::with_capacity(text.len());
    for c in text.chars() {
        if is_wild(c) {
            tamed.extend(c.escape_default());
        } else {
            tamed.push(c);
        }
    }
    tamed
}

fn is_wild(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}
