//! The scripts of `--script` and `-e`.

use anyhow::{Context, Result, bail};
use kim1_workbench::{Script, Symbols};

use crate::args::Commands;
use crate::{files, program};

const MEGABYTES: u64 = 16;

/// The user's scripts, each with its name for messages.
pub(crate) fn scripts(commands: &Commands, symbols: &Symbols) -> Result<Vec<(String, Script)>> {
    let mut texts = Vec::new();
    if let Some(path) = &commands.script {
        texts.push((
            path.display().to_string(),
            files::read_text(path, MEGABYTES)?,
        ));
    }
    texts.extend(
        commands
            .inline
            .iter()
            .map(|text| ("-e".into(), text.clone())),
    );
    let parse = |(name, text): (String, String)| match Script::parse_with(&text, symbols) {
        Err(error) if program::is_source(name.as_ref()) => {
            bail!("{name}: {error}. To run a source, use `kim1 {name}`, without --script")
        }
        parsed => Ok((name.clone(), parsed.context(name)?)),
    };
    texts.into_iter().map(parse).collect()
}
