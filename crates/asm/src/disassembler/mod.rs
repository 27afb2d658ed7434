//! From a memory image back to source.

mod survey;
mod writer;

use crate::opcodes::Cpu;
use crate::output::ADDRESS_SPACE;

/// Writes ca65 source that assembles back to the same bytes at the same addresses.
///
/// ```
/// let bytes = [0x20, 0x1F, 0x1F, 0x4C, 0x00, 0x02];
/// let source = kim1_asm::Disassembler::new().disassemble([(0x0200, bytes)]);
/// assert!(source.contains("L0200:  jsr SCANDS"));
/// assert_eq!(kim1_asm::assemble(&source)?.image(), bytes);
/// # Ok::<(), kim1_asm::Errors>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Disassembler {
    cpu: Cpu,
    entries: Vec<u16>,
}

impl Disassembler {
    /// A disassembler for the documented NMOS instructions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes these instructions as code.
    #[must_use]
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Adds an address where code is known to start. With none, the first segment's is tried.
    #[must_use]
    pub fn entry(mut self, address: u16) -> Self {
        self.entries.push(address);
        self
    }

    /// Disassembles segments, each an address and its bytes. They are laid down as a loader would:
    /// a later byte replaces an earlier one, and $0000 follows $FFFF.
    pub fn disassemble(
        &self,
        segments: impl IntoIterator<Item = (u16, impl AsRef<[u8]>)>,
    ) -> String {
        let mut memory = vec![None; ADDRESS_SPACE];
        let mut entries = self.entries.clone();
        for (start, bytes) in segments {
            if entries.is_empty() {
                entries.push(start);
            }
            for (address, &byte) in (usize::from(start)..).zip(bytes.as_ref()) {
                memory[address % ADDRESS_SPACE] = Some(byte);
            }
        }
        writer::Writer::new(&survey::Survey::of(memory, self.cpu, &entries)).to_string()
    }
}
