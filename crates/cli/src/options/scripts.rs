//! The scripts of `--script` and `-e`.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use kim1_desk::load::Guessing;
use kim1_formats::is_source;
use kim1_workbench::{Script, Symbols};

use crate::system::DISK;

const MEGABYTES: u64 = 16;

/// How a recorded script begins.
pub(crate) const REPLAY_WITH: &str = "# Replay with:";

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct Commands {
    /// Run a file of commands, then exit; `kim1 -e help` lists them
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    /// Run commands such as "keys 1 2; display", then exit
    #[arg(short = 'e', value_name = "COMMANDS")]
    inline: Vec<String>,

    /// The file's text. It may come down a pipe, so it is read only once.
    #[arg(skip)]
    text: OnceCell<String>,
}

impl Commands {
    pub(crate) fn is_empty(&self) -> bool {
        self.script.is_none() && self.inline.is_empty()
    }

    /// How much may be guessed without spoiling them. `go` is whether the program is started for them.
    pub(crate) fn allow_guessing(&self, go: bool) -> Result<Guessing> {
        let allowed = |(_, text): (String, &str)| match text {
            // It either names every option, or was recorded when nothing was guessed.
            _ if !go || text.starts_with(REPLAY_WITH) => Guessing::Off,
            _ if Script::needs_keypad(text) => Guessing::SparingTheKeypad,
            _ => Guessing::All,
        };
        let least = self.texts()?.into_iter().map(allowed).min();
        Ok(least.unwrap_or(Guessing::All))
    }

    /// Each script's name and text.
    fn texts(&self) -> Result<Vec<(String, &str)>> {
        let mut texts = Vec::new();
        if let Some(path) = &self.script {
            if self.text.get().is_none() {
                _ = self.text.set(DISK.read_text(path, MEGABYTES)?);
            }
            texts.extend((self.text.get()).map(|text| (path.display().to_string(), &**text)));
        }
        texts.extend(self.inline.iter().map(|text| ("-e".into(), &**text)));
        Ok(texts)
    }

    /// The user's scripts, each with its name for messages.
    pub(crate) fn scripts(&self, symbols: &Symbols) -> Result<Vec<(String, Script)>> {
        let parse = |(name, text): (String, &str)| match Script::parse_with(text, symbols) {
            Ok(script) => Ok((name, script)),
            Err(mistake) => {
                let mut notice = mistake
                    .notice()
                    .about(format_args!("{name}: line {}", mistake.line()));
                if is_source(name.as_ref()) {
                    notice = notice.then(format!(
                        ". To run a source, use `kim1 {name}`, without --script"
                    ));
                }
                Err(anyhow!(notice))
            }
        };
        self.texts()?.into_iter().map(parse).collect()
    }
}
