//! The names that scripts and the debugger may use for addresses.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use kim1_asm::Assembler;
use kim1_workbench::Symbols;

use crate::files;
use crate::program::{self, Named};

const LABEL_MEGABYTES: u64 = 16;

/// Those of every source among the files, and those in the label files.
pub(super) fn symbols(programs: &[Named], label_files: &[PathBuf]) -> Result<Symbols> {
    let mut symbols = Symbols::default();
    for Named {
        path, at, format, ..
    } in programs
    {
        if format.is_none() && program::is_source(path) && path.is_file() {
            let assembly = program::assemble(&Assembler::new(), path, &mut Vec::new())?;
            // The names of a program that has been moved would mislead.
            if at.is_none() || *at == assembly.origin() {
                symbols.add_assembly(&assembly);
            }
        }
    }
    for path in label_files {
        let name = || path.display().to_string();
        let bytes = files::read(path, LABEL_MEGABYTES).with_context(name)?;
        let Some(text) = kim1_asm::decode_text(&bytes) else {
            bail!("{}: this is not a text file", name());
        };
        symbols.add_labels(&text).with_context(name)?;
    }
    Ok(symbols)
}
