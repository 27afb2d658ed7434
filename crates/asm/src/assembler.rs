//! The way in: options, and the call that assembles.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crate::assembly::Assembly;
use crate::diagnostic::Errors;
use crate::files::Files;
use crate::names;
use crate::opcodes::Cpu;
use crate::pass;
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
    /// Where to start, in place of the dialect's default.
    pub(crate) origin: Option<u16>,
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

    /// Assembles the file at `path`, reading it and what it includes through `files`.
    pub fn assemble(
        &self,
        path: impl AsRef<Path>,
        files: &mut impl Files,
    ) -> Result<Assembly, Errors> {
        pass::run(self, path.as_ref(), files)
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
            origin: Some(address),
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
