//! What a word that makes no sense on the command line was probably meant to be.

use std::path::Path;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use kim1_workbench::notation;

use crate::{console, program};

/// Subcommands that other tools have.
#[rustfmt::skip]
const ELSEWHERE: [(&[&str], &str); 7] = [
    (&["run", "load", "open"], "a file needs no subcommand, as in `kim1 FILE --go`"),
    (&["debug"], "use `kim1 FILE --debug`"),
    (&["watch"], "use `kim1 FILE --watch`"),
    (&["restore"], "use `kim1 --restore FILE`"),
    (&["version"], "use `kim1 --version`"),
    (&["assemble", "build"], "did you mean `kim1 asm`?"),
    (&["disassemble", "dis"], "did you mean `kim1 disasm`?"),
];

/// Advice on a bare FILE that is neither a file nor a bundled program, if it looks like a command
/// or an address.
pub(super) fn not_a_file(path: &Path) -> Option<String> {
    let word = path.to_str().filter(|_| !path.exists())?;
    if program::bundled(word).is_some() || word.contains(['.', '/', '\\', '-']) {
        return None;
    }
    let command = super::command();
    let subcommands = || command.get_subcommands().map(clap::Command::get_name);
    let known = ELSEWHERE.iter().find(|(words, _)| words.contains(&word));
    let advice = if subcommands().chain(["help"]).any(|name| name == word) {
        format!("a subcommand goes first, as in `kim1 {word} ...`")
    } else if let Some((_, advice)) = known {
        (*advice).into()
    } else if notation::address(word).is_ok() && word.contains(char::is_numeric) {
        format!("an address goes after --at or --start, as in `--at {word}`")
    } else {
        let nearest = nearest(word, subcommands().chain(["help"]))?;
        format!("did you mean `kim1 {nearest}`?")
    };
    Some(format!("{word}: there is no such file; {advice}"))
}

/// The name that a word is a slip of the fingers away from.
pub(crate) fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let (slips, name) = names
        .map(|name| (strsim::osa_distance(&word, name), name))
        .min()?;
    (slips <= name.len().div_ceil(4)).then_some(name)
}

/// Where clap would advise passing an unknown option as a value, says which commands do have it.
pub(super) fn explain(mut error: clap::Error) -> clap::Error {
    let (ErrorKind::UnknownArgument, Some(ContextValue::String(option))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    else {
        return error;
    };
    let has_it = |command: &clap::Command| {
        command.get_arguments().any(|arg| {
            let long = arg.get_long().map(|long| format!("--{long}"));
            let short = arg.get_short().map(|short| format!("-{short}"));
            [long, short].contains(&Some(option.clone()))
        })
    };
    let command = super::command();
    let subcommands = command.get_subcommands().filter(|sub| has_it(sub));
    let owners: Vec<String> = (has_it(&command).then(|| "`kim1 FILE`".into()).into_iter())
        .chain(subcommands.map(|sub| format!("`kim1 {}`", sub.get_name())))
        .collect();
    let tip = StyledStr::from(format!("'{option}' goes with {}", owners.join(" or ")));
    error.remove(ContextKind::Suggested);
    if !owners.is_empty() {
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error
}

/// An address for `--at` or `--start`, with a warning if it is a round one only in decimal.
pub(crate) fn address(text: &str) -> Result<u16, notation::BadNumber> {
    let address = notation::address(text)?;
    if let Ok(decimal) = text.parse::<u16>()
        && !text.starts_with('0')
        && decimal.is_multiple_of(0x100)
        && !address.is_multiple_of(0x100)
    {
        console::warning(format_args!(
            "addresses are hex, so {text} is {address:04X}; for decimal {text}, write {decimal:04X}"
        ));
    }
    Ok(address)
}
