//! The files to load, and which options go with which.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, FromArgMatches};
use kim1_desk::load::Named;
use kim1_formats::Format;
use kim1_workbench::notation;

/// Files, and the options that go with the file before them.
#[derive(Args)]
#[command(next_help_heading = "Loading")]
pub(crate) struct Loads {
    /// Load a file, as a bare FILE does
    #[arg(long, value_name = "FILE")]
    load: Vec<PathBuf>,

    /// Fit a file as read-only memory; it takes --at, as any file does
    #[arg(long, value_name = "FILE")]
    rom_card: Vec<PathBuf>,

    /// Where the file before it goes, or FILE=ADDR
    #[arg(long, value_name = "ADDR", value_parser = |text: &str| ForFile::parse(text, super::address))]
    at: Vec<ForFile<u16>>,

    /// Its format: raw prg kimplement ptp ihex srec dump kim tap wav [default: told from content]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| ForFile::parse(text, str::parse::<Format>))]
    format: Vec<ForFile<Format>>,

    /// Take only its cassette records with this ID
    #[arg(long, value_name = "ID", value_parser = |text: &str| ForFile::parse(text, notation::byte))]
    from_id: Vec<ForFile<u8>>,
}

impl Loads {
    /// Every file, in order. `bare` is the values of the argument `files`.
    pub(crate) fn with(self, bare: Vec<PathBuf>, line: &ArgMatches) -> Result<Vec<Named>> {
        let mut paths = placed(bare, "files", line);
        paths.extend(placed(self.load, "load", line));
        let named = |(place, path): (usize, PathBuf)| (place, Named::from(&*path));
        let mut files: Vec<_> = paths.into_iter().map(named).collect();
        for (place, mut card) in placed(self.rom_card, "rom_card", line)
            .into_iter()
            .map(named)
        {
            card.is_card = true;
            files.push((place, card));
        }
        files.sort_by_key(|&(place, _)| place);
        let at = placed(self.at, "at", line);
        attach(&mut files, "--at", at, |file| &mut file.at)?;
        let formats = placed(self.format, "format", line);
        attach(&mut files, "--format", formats, |file| &mut file.format)?;
        let ids = placed(self.from_id, "from_id", line);
        attach(&mut files, "--from-id", ids, |file| &mut file.tape_id)?;
        Ok(files.into_iter().map(|(_, file)| file).collect())
    }
}

/// An option's value, and the file that it names, as in `data.bin=0100`.
#[derive(Clone)]
struct ForFile<T>(Option<String>, T);

impl<T> ForFile<T> {
    fn parse<E>(text: &str, value: fn(&str) -> Result<T, E>) -> Result<ForFile<T>, E> {
        Ok(match text.rsplit_once('=') {
            Some((file, text)) => ForFile(Some(file.into()), value(text)?),
            None => ForFile(None, value(text)?),
        })
    }
}

/// Gives each value to the file that it names, or the one before it, or the only one.
fn attach<T>(
    files: &mut [(usize, Named)],
    option: &str,
    values: Vec<(usize, ForFile<T>)>,
    field: fn(&mut Named) -> &mut Option<T>,
) -> Result<()> {
    let only = files.len() == 1;
    let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).display().to_string();
    for (place, ForFile(name, value)) in values {
        let is_meant = |(file_place, file): &&mut (usize, Named)| match &name {
            Some(name) => plain(name.as_ref()) == plain(&file.path),
            None => only || *file_place < place,
        };
        let file = match (files.iter_mut().rfind(is_meant), &name) {
            (Some((_, file)), _) => file,
            (None, Some(name)) => bail!("{option} names {name}, which is not among the files"),
            (None, None) => bail!(
                "{option} must follow the file that it is for, as in `kim1 FILE {option} ...`"
            ),
        };
        if field(file).replace(value).is_some() {
            bail!("{option} is given twice for {}", file.path.display());
        }
    }
    Ok(())
}

/// An argument's values, each with its place on the command line.
fn placed<T>(values: Vec<T>, id: &str, line: &ArgMatches) -> Vec<(usize, T)> {
    if values.is_empty() {
        return Vec::new();
    }
    let places = line.indices_of(id).into_iter().flatten();
    places.zip(values).collect()
}

/// A copy of all that clap has matched, for a subcommand that needs to know the order of its arguments.
pub(crate) struct CommandLine(pub ArgMatches);

impl FromArgMatches for CommandLine {
    fn from_arg_matches(matches: &ArgMatches) -> Result<CommandLine, clap::Error> {
        Ok(CommandLine(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

impl Args for CommandLine {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}
