//! What a word that makes no sense on the command line was probably meant to be.

use std::path::Path;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use kim1_desk::load::{bundled, nearest};
use kim1_workbench::notation;

/// Subcommands that other tools have.
#[rustfmt::skip]
const ELSEWHERE: [(&[&str], &str); 9] = [
    (&["run", "load", "open"], "a file needs no subcommand, as in `kim1 FILE --go`"),
    (&["debug"], "use `kim1 FILE --debug`"),
    (&["watch"], "use `kim1 FILE --watch`"),
    (&["restore"], "use `kim1 --restore FILE`"),
    (&["version"], "use `kim1 --version`"),
    (&["lesson", "lessons", "tutorial"], "did you mean `kim1 learn`?"),
    (&["example", "examples", "games"], "did you mean `kim1 list`?"),
    (&["assemble", "build"], "did you mean `kim1 asm`?"),
    (&["disassemble", "dis"], "did you mean `kim1 disasm`?"),
];

/// Advice on a bare FILE that is neither a file nor a bundled program, if it looks like a command
/// or an address.
pub(crate) fn not_a_file(path: &Path, command: fn() -> clap::Command) -> Option<String> {
    let word = path.to_str().filter(|_| !path.exists())?;
    if bundled(word).is_some() || word.contains(['.', '/', '\\', '-']) {
        return None;
    }
    let command = command();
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

/// Where clap would advise passing an unknown option as a value, says which commands do have it.
pub(crate) fn explain(mut error: clap::Error, command: &clap::Command) -> clap::Error {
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
    let subcommands = command.get_subcommands().filter(|sub| has_it(sub));
    let owners: Vec<String> = (has_it(command).then(|| "`kim1 FILE`".into()).into_iter())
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
