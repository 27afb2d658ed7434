//! Results to standard output; notices, warnings and errors to standard error.

mod held;
mod shared;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};

use held::Stream;
pub(crate) use held::{hold, is_held, release, take_latest};
pub(crate) use shared::{defer_asides, teletype};

/// Prints a result. A reader that has had enough, such as `head`, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let text = tame(text);
    if held::keep(Stream::Output, &text) {
        return Ok(());
    }
    let text = line_ends(text, io::stdout().is_terminal());
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("can't write to standard output"),
    }
}

pub(crate) fn notice(message: impl Display) {
    aside(&tame(&format!("kim1: {message}")));
}

pub(crate) fn warning(message: impl Display) {
    notice(format_args!("warning: {message}"));
}

pub(crate) fn error(error: &anyhow::Error) {
    match error.downcast_ref::<kim1_asm::Errors>() {
        Some(errors) => aside(&errors.render(style())),
        None => notice(format_args!("error: {error:#}")),
    }
}

/// Joins the results of two steps that were both taken. If both failed, the second is reported here.
pub(crate) fn first_error<T>(first: Result<T>, second: Result<()>) -> Result<T> {
    if let (Err(_), Err(second)) = (&first, &second) {
        error(second);
    }
    first.and_then(|value| second.and(Ok(value)))
}

pub(crate) fn diagnostic(diagnostic: &kim1_asm::Diagnostic) {
    aside(&diagnostic.render(style()));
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

fn style() -> kim1_asm::Style {
    let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wanted && io::stderr().is_terminal() {
        kim1_asm::Style::Coloured
    } else {
        kim1_asm::Style::Plain
    }
}

/// Spells out control characters, so that a file's name can't command the terminal.
fn tame(text: &str) -> String {
    let mut tamed = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            tamed.extend(c.escape_default());
        } else {
            tamed.push(c);
        }
    }
    tamed
}
