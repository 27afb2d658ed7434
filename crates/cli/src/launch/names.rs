//! The names that scripts and the debugger may use for addresses.

use std::path::PathBuf;

use anyhow::{Context, Result};
use kim1_asm::Assembler;
use kim1_workbench::Symbols;

use crate::files;
use crate::program::{self, Named};

const LABEL_MEGABYTES: u64 = 16;

/// Those of every source among the files, and those in the label files.
pub(crate) fn symbols(programs: &[Named], label_files: &[PathBuf]) -> Result<Symbols> {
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
        let text = files::read_text(path, LABEL_MEGABYTES)?;
        symbols
            .add_labels(&text)
            .with_context(|| path.display().to_string())?;
    }
    Ok(symbols)
}
