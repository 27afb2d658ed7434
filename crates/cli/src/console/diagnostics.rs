//! The assembler's errors and warnings, for a person or for an editor.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use clap::ValueEnum;
use kim1_asm::Diagnostic;

use super::wording::advice;
use super::{aside, notice, tame};

static FORMAT: OnceLock<MessageFormat> = OnceLock::new();

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum MessageFormat {
    // With the line of source, and a mark under the fault.
    #[default]
    Human,
    // One line each.
    Short,
}

pub(crate) fn set_message_format(format: MessageFormat) {
    _ = FORMAT.set(format);
}

/// `syntax_note` says which dialect was taken.
pub(super) fn show(diagnostics: &[Diagnostic], syntax_note: Option<&str>) {
    if FORMAT.get() == Some(&MessageFormat::Short) {
        diagnostics.iter().for_each(|it| aside(&tame(&short(it))));
        return syntax_note.into_iter().for_each(notice);
    }
    aside(&Vec::from_iter(diagnostics.iter().map(|it| it.render(style()))).join("\n\n"));
    syntax_note.into_iter().for_each(notice);
    let wishes = diagnostics.iter().filter_map(Diagnostic::wish);
    wishes.map(advice).for_each(notice);
}

/// As `game.s:12:9: error: ...`.
fn short(diagnostic: &Diagnostic) -> String {
    let place = match diagnostic.location().zip(diagnostic.columns()) {
        Some(((file, line), columns)) => format!("{file}:{line}:{}", columns.start + 1),
        None => "kim1".into(),
    };
    let level = match diagnostic.is_error() {
        true => "error",
        false => "warning",
    };
    let text = diagnostic.sentences(advice).join("; ");
    format!("{place}: {level}: {text}")
}

fn style() -> kim1_asm::Style {
    let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wanted && io::stderr().is_terminal() && !super::is_diverted() {
        kim1_asm::Style::Coloured
    } else {
        kim1_asm::Style::Plain
    }
}
