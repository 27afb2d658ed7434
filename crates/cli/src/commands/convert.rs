//! `kim1 convert` and `kim1 export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use kim1_formats::tape::Speed;
use kim1_formats::{Format, Image, WriteOptions};
use kim1_workbench::notation;

use super::Input;
use crate::program::Program;
use crate::{files, launch};

const ROM_ADDRESS: u16 = 0x1800;

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    input: Input,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    writing: Writing,
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        let format = format_for(&self.output)?;
        self.writing.write(
            Program::open(&self.input.into())?.image,
            &self.output,
            format,
        )
    }
}

#[derive(Args)]
pub(crate) struct Export {
    /// A name that `kim1 list` shows, or monitor
    name: String,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    writing: Writing,
}

impl Export {
    pub(super) fn run(self) -> Result<()> {
        let image = if self.name == "monitor" {
            Image::from_bytes(ROM_ADDRESS, kim1_roms::MONITOR)?
        } else {
            let convert = format!("kim1 convert {} {}", self.name, self.output.display());
            Program::bundled(launch::find_game(&self.name, &convert)?).image
        };
        self.writing
            .write(image, &self.output, format_for(&self.output)?)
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
}

impl Writing {
    fn write(&self, image: Image, path: &Path, format: Format) -> Result<()> {
        files::write(path, &self.encode(image, path, format)?)
    }

    pub(super) fn encode(&self, mut image: Image, path: &Path, format: Format) -> Result<Vec<u8>> {
        if let Some(byte) = self.fill {
            image.fill_gaps(byte);
        }
        let mut options = WriteOptions::default();
        (options.tape_id, options.speed) = (self.id, self.tape_speed);
        kim1_formats::write(&image, format, &options).with_context(|| path.display().to_string())
    }
}

pub(super) fn format_for(path: &Path) -> Result<Format> {
    Format::from_extension(path).with_context(|| path.display().to_string())
}
