//! `kim1 convert` and `kim1 export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use kim1_asm::KIM1_INC;
use kim1_desk::load::{self, Program};
use kim1_formats::tape::Speed;
use kim1_formats::{Format, Image, WriteError, WriteOptions};
use kim1_workbench::notation;

use super::{Input, find_game, read_image};
use crate::console;
use crate::options::SourceOptions;
use crate::system::output;

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    input: Input,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    writing: Writing,
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        let format = format_for(&self.output)?;
        self.writing
            .write(self.input.image(&self.sources)?, &self.output, format)
    }
}

#[derive(Args)]
pub(crate) struct Export {
    /// A name that `kim1 list` shows, a file, monitor, or kim1.inc for the KIM-1's names
    name: String,

    /// The file to write: .s for the source, or .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    writing: Writing,
}

impl Export {
    pub(super) fn run(self) -> Result<()> {
        let (name, path) = (&*self.name, Path::new(&self.name));
        if name == "kim1.inc" {
            return output::write(self.output.as_deref().unwrap_or(path), KIM1_INC.as_bytes());
        }
        let example = kim1_programs::EXAMPLES.iter().find(|it| it.name == name);
        if let (None, Some(example)) = (&self.output, example) {
            let file = format!("{name}.s");
            output::write(file.as_ref(), load::whole_source(example).as_bytes())?;
            console::notice(format_args!(
                "wrote {file}; `kim1 {file} --watch` runs it again at each save"
            ));
            return Ok(());
        }
        let output = self
            .output
            .context("name the file to write, as in `--output game.ptp`")?;
        if kim1_formats::is_source(&output) {
            let source = match name {
                "monitor" => load::monitors_source(),
                _ => load::whole_source(find_game(name, "kim1 disasm")?),
            };
            return output::write(&output, source.as_bytes());
        }
        let image = if name == "monitor" {
            Image::from_bytes(*kim1_board::monitor::ROM.start(), kim1_roms::MONITOR)?
        } else if load::bundled(name).is_none() && path.is_file() {
            read_image(&path.into(), &self.sources)?
        } else {
            Program::bundled(find_game(name, "kim1 convert")?).image
        };
        self.writing.write(image, &output, format_for(&output)?)
    }
}

/// Choices for the file that is written.
#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub(super) struct Writing {
    /// The ID for a cassette [default: the one it had, or 01]
    #[arg(long, value_name = "ID", value_parser = notation::byte)]
    id: Option<u8>,

    /// The speed of a .wav: rom, 2x, 3x, or 6x for Hypertape
    #[arg(long, value_name = "SPEED", default_value = "rom")]
    tape_speed: Speed,

    /// Fill the gaps between ranges with this byte
    #[arg(long, value_name = "BYTE", value_parser = notation::byte)]
    pub fill: Option<u8>,

    /// Give a .txt a checksum for each row, and directions for keying it in
    #[arg(long)]
    checksums: bool,
}

impl Writing {
    fn write(&self, image: Image, path: &Path, format: Format) -> Result<()> {
        output::write(path, &self.encode(image, path, format)?)
    }

    pub(super) fn encode(&self, mut image: Image, path: &Path, format: Format) -> Result<Vec<u8>> {
        if let Some(byte) = self.fill {
            image.fill_gaps(byte);
        }
        ensure!(
            !self.checksums || format == Format::Dump,
            "{}: --checksums is for a page to key in from, whose name ends in .txt",
            path.display()
        );
        for hazard in image.hazards_as(format) {
            console::warning(format_args!("{}: {hazard}", path.display()));
        }
        let mut options = WriteOptions::default();
        (options.tape_id, options.speed) = (self.id, self.tape_speed);
        options.checksums = self.checksums;
        let written = kim1_formats::write(&image, format, &options).map_err(|error| match error {
            WriteError::SeveralRanges { .. } => anyhow!("{error}, or join them with --fill 00"),
            other => other.into(),
        });
        written.with_context(|| path.display().to_string())
    }
}

pub(super) fn format_for(path: &Path) -> Result<Format> {
    Format::from_extension(path).with_context(|| path.display().to_string())
}
