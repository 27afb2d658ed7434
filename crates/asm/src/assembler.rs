//! The way in: options, and the call that assembles.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::analysis::Analysis;
use crate::assembly::Assembly;
use crate::diagnostic::{Diagnostic, Errors};
use crate::files::Files;
use crate::names;
use crate::opcodes::Cpu;
use crate::reading;
use crate::syntax::Syntax;

/// Assembles one text with the default options. It can include only `kim1.inc`.
pub fn assemble(source: &str) -> Result<Assembly, Errors> {
    Assembler::new().assemble_text("source", source)
}

/// The options for assembling.
///
/// ```no_run
/// use kim1_asm::{Assembler, Cpu};
/// use std::path::Path;
///
/// let assembler = Assembler::new().cpu(Cpu::Undocumented).define("LEVEL", 3);
/// let game = assembler.assemble("game.s", &mut |path: &Path| std::fs::read(path))?;
/// print!("{}", game.listing());
/// # Ok::<(), kim1_asm::Errors>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Assembler {
    pub(crate) syntax: Option<Syntax>,
    pub(crate) cpu: Cpu,
    pub(crate) symbols: BTreeMap<String, i64>,
    /// Where else includes are sought.
    pub(crate) folders: Vec<PathBuf>,
    /// The user's answer, for a dialect whose assembler asks where the program goes.
    pub(crate) asked_origin: Option<u16>,
    /// The address of a lone statement.
    pub(crate) line_at: Option<u16>,
}

impl Assembler {
    /// An assembler for the documented NMOS instructions that detects each file's dialect.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every file in this dialect. `None` detects it.
    #[must_use]
    pub fn syntax(self, syntax: impl Into<Option<Syntax>>) -> Self {
        Self {
            syntax: syntax.into(),
            ..self
        }
    }

    /// Allows these instructions, until a `.setcpu` says otherwise.
    #[must_use]
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Defines a constant ahead of the source, in place of any given earlier by that name.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: i64) -> Self {
        self.symbols.insert(name.into(), value);
        self
    }

    /// Seeks includes in this folder too, after those given earlier.
    #[doc(hidden)]
    #[must_use]
    pub fn include_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// The instructions, constants and folders that it has been given.
    #[doc(hidden)]
    pub fn given(&self) -> (Cpu, &BTreeMap<String, i64>, &[PathBuf]) {
        (self.cpu, &self.symbols, &self.folders)
    }

    /// Where a source for easy6502 goes if it gives no origin. Its own assembler asks.
    #[doc(hidden)]
    #[must_use]
    pub fn origin_if_asked(self, asked_origin: Option<u16>) -> Self {
        Self {
            asked_origin,
            ..self
        }
    }

    /// Assembles the file at `path`, reading it and what it includes through `files`.
    pub fn assemble(
        &self,
        path: impl AsRef<Path>,
        files: &mut impl Files,
    ) -> Result<Assembly, Errors> {
        reading::assemble(self, path.as_ref(), files, None)
    }

    /// Assembles a file, and finds out all that an editor might ask, even if it has errors.
    #[doc(hidden)]
    pub fn analyse(
        &self,
        path: &Path,
        files: &mut impl Files,
    ) -> (Analysis, Result<Assembly, Errors>) {
        let mut analysis = Analysis::default();
        let outcome = reading::assemble(self, path, files, Some(&mut analysis));
        let (diagnostics, syntax) = match &outcome {
            Ok(assembly) => (assembly.warnings(), Some(assembly.syntax())),
            Err(errors) => (errors.diagnostics(), errors.syntax()),
        };
        analysis.diagnostics = diagnostics.iter().flat_map(Diagnostic::each).collect();
        (analysis.syntax, analysis.options) = (syntax, self.clone());
        (analysis, outcome)
    }

    /// Assembles one statement at an address, as a debugger does. It may use the symbols given to
    /// [`define`](Self::define), scoped ones such as `draw::loop` too, and the names in `kim1.inc`.
    ///
    /// ```
    /// let assembler = kim1_asm::Assembler::new().define("again", 0x0200);
    /// assert_eq!(assembler.assemble_line(0x0203, "bne again")?, [0xD0, 0xFB]);
    /// assert_eq!(assembler.assemble_line(0x0205, "jmp START")?, [0x4C, 0x4F, 0x1C]);
    /// # Ok::<(), kim1_asm::Errors>(())
    /// ```
    pub fn assemble_line(&self, address: u16, line: &str) -> Result<Vec<u8>, Errors> {
        let built_in = names::all().map(|(name, value)| (name.into(), value.into()));
        let assembler = Self {
            // Detection would take a misspelt mnemonic for one of xa's labels.
            syntax: self.syntax.or(Some(Syntax::Ca65)),
            cpu: self.cpu,
            symbols: built_in.chain(self.symbols.clone()).collect(),
            line_at: Some(address),
            ..Self::default()
        };
        Ok(assembler.assemble_text("line", line)?.image())
    }

    /// Assembles one text, called `name` in messages. It can include only `kim1.inc`.
    pub fn assemble_text(&self, name: &str, source: &str) -> Result<Assembly, Errors> {
        self.assemble(name, &mut |path: &Path| {
            if path == Path::new(name) {
                Ok(source.into())
            } else {
                Err(io::ErrorKind::NotFound.into())
            }
        })
    }
}
