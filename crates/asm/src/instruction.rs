//! One machine instruction, read back from its bytes.

use std::fmt;

use crate::names::monitor_name;
use crate::opcodes::{Cpu, Mode, Opcode};

/// The instruction at some address. It displays as source, with the monitor's names.
///
/// ```
/// use kim1_asm::{Cpu, Instruction};
///
/// let call = Instruction::decode(Cpu::Nmos, 0x0200, [0x20, 0x1F, 0x1F]);
/// assert_eq!(call.to_string(), "jsr SCANDS");
/// assert_eq!(call.text(|_| None::<&str>), "jsr $1F1F");
/// assert_eq!(call.bytes().len(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    address: u16,
    bytes: [u8; 3],
    pub(crate) opcode: Option<Opcode>,
}

impl Instruction {
    /// Decodes the three bytes from `address` on, of which it may need fewer. An opcode that `cpu`
    /// lacks is taken as one byte of data.
    pub fn decode(cpu: Cpu, address: u16, bytes: [u8; 3]) -> Self {
        Self {
            address,
            bytes,
            opcode: cpu.instructions().decode(bytes[0]),
        }
    }

    /// Its own bytes: one, two or three.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.opcode.map_or(1, |opcode| opcode.mode.length())]
    }

    /// In lower case. `None` for data.
    pub fn mnemonic(&self) -> Option<&'static str> {
        self.opcode.map(|opcode| opcode.mnemonic)
    }

    /// The cycles that it takes with no branch taken or page crossed. `None` for data and `jam`.
    pub fn cycles(&self) -> Option<u8> {
        self.opcode
            .map(|opcode| opcode.cycles.least)
            .filter(|&cycles| cycles > 0)
    }

    /// The address in its operand, before any indexing or indirection.
    #[doc(hidden)]
    pub fn operand_address(&self) -> Option<u16> {
        let [_, low, high] = self.bytes;
        match self.opcode?.mode {
            Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative => None,
            mode if mode.is_absolute() => Some(u16::from_le_bytes([low, high])),
            _ => Some(low.into()),
        }
    }

    /// Where a branch leads, before that wraps round either end of memory.
    #[doc(hidden)]
    pub fn branch_target(&self) -> Option<i32> {
        let is_branch = self.opcode?.mode.is_branch();
        let bytes = self.bytes();
        let distance = bytes[bytes.len() - 1] as i8;
        is_branch.then(|| i32::from(self.address) + bytes.len() as i32 + i32::from(distance))
    }

    /// As source, with whatever names `name` has for addresses.
    pub fn text<N: fmt::Display>(&self, name: impl Fn(u16) -> Option<N>) -> String {
        self.spell("", name)
    }

    /// As [`text`](Self::text), with `prefix` before an operand in zero page.
    pub(crate) fn spell<N: fmt::Display>(
        &self,
        prefix: &str,
        name: impl Fn(u16) -> Option<N>,
    ) -> String {
        let Some(Opcode { mnemonic, mode, .. }) = self.opcode else {
            return format!(".byte ${:02X}", self.bytes[0]);
        };
        let named = |address: u16, digits: usize| {
            name(address).map_or_else(|| format!("${address:0digits$X}"), |name| name.to_string())
        };
        let address = self.operand_address().map(|address| match mode {
            // Without `a:` this would assemble to the shorter form.
            Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY
                if address <= 0xFF && !mnemonic.starts_with('j') =>
            {
                format!("a:{}", named(address, 4))
            }
            Mode::ZeroPage | Mode::ZeroPageX | Mode::ZeroPageY => {
                format!("{prefix}{}", named(address, 2))
            }
            _ => named(address, if mode.is_absolute() { 4 } else { 2 }),
        });
        let operand = match (
            address,
            self.branch_target().map(|target| named(target as u16, 4)),
        ) {
            (Some(address), Some(target)) => format!("{address},{target}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => format!("${:02X}", self.bytes[1]),
        };
        format!("{mnemonic} {}", mode.spell(&operand))
            .trim_end()
            .into()
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(monitor_name))
    }
}
