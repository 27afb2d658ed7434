//! `kim1 pack`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use kim1_desk::load::Program;
use kim1_formats::WriteOptions;
use kim1_formats::tape::Speed;
use kim1_programs::packs::{self, Slot};

use super::convert::format_for;
use crate::console;
use crate::system::{DISK, output};

const MEGABYTES: u64 = 1;

#[derive(Args)]
pub(crate) struct Pack {
    /// A text file with up to 20 phrases, one a line, or a supplied pack such as animals
    #[arg(value_name = "FILE")]
    phrases: PathBuf,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Its first puzzle's number: 201, 221 and so on [default: 201]
    #[arg(long, value_name = "N")]
    first: Option<Slot>,

    /// The speed of a .wav: rom, 2x, 3x, or 6x for Hypertape
    #[arg(long, value_name = "SPEED", default_value = "rom")]
    tape_speed: Speed,
}

impl Pack {
    pub(super) fn run(self) -> Result<()> {
        let (pack, written) = (self.read()?, self.output.display());
        let mut options = WriteOptions::default();
        options.speed = self.tape_speed;
        let image = Program::image_of_pack(&pack);
        let file = kim1_formats::write(&image, format_for(&self.output)?, &options);
        output::write(&self.output, &file.with_context(|| written.to_string())?)?;
        let (first, last, id) = (pack.numbers.start(), pack.numbers.end(), pack.tape_id);
        console::print(&format!(
            "{written}: puzzles {first} to {last}, tape ID {id:02X}\n"
        ))
    }

    fn read(&self) -> Result<packs::Pack> {
        let path = &self.phrases;
        if DISK.stat(path).is_none() {
            return self.supplied();
        }
        output::protect_sources([path]);
        let (text, name) = (DISK.read_text(path, MEGABYTES)?, path.file_stem());
        let name = name.unwrap_or_default().to_string_lossy();
        let slot = self.first.unwrap_or(Slot::FIRST_FREE);
        packs::Pack::new(&name, &text, slot).map_err(|faults| {
            let line = |fault| format!("{}: {fault}", path.display());
            anyhow!(Vec::from_iter(faults.iter().map(line)).join("\n"))
        })
    }

    fn supplied(&self) -> Result<packs::Pack> {
        let name = self.phrases.display().to_string();
        match packs::Pack::supplied().find(|pack| pack.name == name) {
            Some(_) if self.first.is_some() => bail!("{name} keeps its numbers; leave out --first"),
            Some(pack) => Ok(pack),
            None => {
                let names = Vec::from_iter(packs::Pack::supplied().map(|pack| pack.name));
                let names = names.join(", ");
                bail!("{name}: there is no such file, nor a supplied pack; those are: {names}")
            }
        }
    }
}
