//! The first line of a recorded script: the command that replays it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::options::REPLAY_WITH;

/// Options that a replay is better without, and whether each takes a value.
const LEFT_OUT: [(&str, bool); 14] = [
    ("--record", true),
    ("--script", true),
    ("-e", true),
    ("--debug", false),
    ("--ui", true),
    ("--pty", false),
    ("--speed", true),
    ("--scale", true),
    ("--sound", false),
    ("--watch", false),
    // The script works the recorder itself, and must not record again.
    ("--tape", true),
    ("--record-sound", true),
    // Its keys are in the script.
    ("--puzzle", true),
    // It is added in any case.
    ("--no-guess", false),
];

/// `implied` has the options that one which is left out may have stood for, and whether it did.
/// `resolved` has those that stand for what was worked out.
pub(super) fn heading(
    mut words: impl Iterator<Item = OsString>,
    implied: &[(&str, bool)],
    resolved: &[String],
    script: &Path,
) -> String {
    let mut kept: Vec<OsString> = Vec::new();
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        match LEFT_OUT.iter().find(|(option, _)| *option == name) {
            Some((_, true)) if name == text => _ = words.next(),
            None if !text.starts_with("-e") => kept.push(word),
            _ => {}
        }
    }
    kept.push("--no-guess".into());
    kept.extend(resolved.iter().map(OsString::from));
    let is_game = kept.first().is_some_and(|first| first == "play");
    for &(option, is_needed) in implied {
        if is_needed && !is_game && !kept.iter().any(|word| word == option) {
            kept.push(option.into());
        }
    }
    kept.extend(["--script".into(), undashed(script.into())]);
    // What followed `--` is files. Spelt this way they need none, so options can still be added.
    kept.extend(words.map(undashed));
    let command: Vec<String> = kept.iter().map(|word| shell_word(word)).collect();
    format!("{REPLAY_WITH} kim1 {}\n", command.join(" "))
}

/// A file's name that can't be taken for an option.
fn undashed(name: OsString) -> OsString {
    match name.as_encoded_bytes().starts_with(b"-") {
        true => Path::new(".").join(name).into(),
        false => name,
    }
}

/// As a POSIX shell would want it, on one line of UTF-8.
fn shell_word(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=,:+".contains(c);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if !text.contains(char::is_control) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => {
            let spelt = word.as_encoded_bytes().iter().map(|&byte| match byte {
                b'.' | b'/' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
                _ => format!("\\{byte:03o}"),
            });
            format!("\"$(printf '{}')\"", spelt.collect::<String>())
        }
    }
}
