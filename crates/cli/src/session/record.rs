//! `--record`: what a person did, as a script.

use std::path::PathBuf;

use anyhow::{Context, Result};
use kim1_workbench::Script;

use super::Session;
use crate::{console, files};

/// Options that a replay is better without, and whether each takes a value.
const LEFT_OUT: [(&str, bool); 12] = [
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
];

pub(super) struct Record {
    path: PathBuf,
    heading: String,
}

impl Session {
    /// Starts recording from where a script would begin. The file is written at the end.
    pub(crate) fn record(&mut self, path: PathBuf, go: bool) -> Result<()> {
        files::check_writable(&path)?;
        let mut arguments = replay_arguments(
            std::env::args_os()
                .skip(1)
                .map(|word| word.to_string_lossy().into()),
        );
        // Either may have been implied by an option that is left out.
        for (option, needed) in [("--tty", self.bench.machine().jumper()), ("--go", go)] {
            if needed
                && !arguments
                    .iter()
                    .any(|word| word == option || word == "play")
            {
                arguments.push(option.into());
            }
        }
        arguments.extend(["--script".into(), path.display().to_string()]);
        let command: Vec<String> = arguments.iter().map(|word| shell_word(word)).collect();
        let heading = format!("# Replay with: kim1 {}\n", command.join(" "));
        // The press of GO is over at once, so that no key of the person's can come before it.
        if self
            .scripts
            .pop_front_if(|(name, _)| name == "--go")
            .is_some()
        {
            Script::go(&self.bench)
                .run(&mut self.bench)
                .context("--go")?;
        }
        self.bench.start_recording();
        self.record = Some(Record { path, heading });
        Ok(())
    }

    pub(super) fn save_record(&mut self) -> Result<()> {
        let (Some(record), Some(script)) = (self.record.take(), self.bench.recorded_script())
        else {
            return Ok(());
        };
        files::write(&record.path, (record.heading + &script).as_bytes())?;
        console::notice(format_args!("recorded {}", record.path.display()));
        Ok(())
    }
}

fn replay_arguments(mut words: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let name = word.split('=').next().unwrap_or_default();
        match LEFT_OUT.iter().find(|(option, _)| *option == name) {
            Some((_, true)) if name == word => _ = words.next(),
            None if !word.starts_with("-e") => kept.push(word),
            _ => {}
        }
    }
    kept
}

/// As a shell would want it, on one line.
fn shell_word(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || "-_./=,:+".contains(c))
    {
        return word.into();
    }
    format!(
        "'{}'",
        word.replace(char::is_control, "?").replace('\'', r"'\''")
    )
}
