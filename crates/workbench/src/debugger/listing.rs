//! Instructions and registers as text, and a line of text as an instruction.

use kim1_asm::{Assembler, Cpu, Instruction};
use kim1_board::{Kim1, Processor, Registers};

use crate::Workbench;
use crate::notation::spaced;

/// How many instructions `disasm` shows when it is given no end.
const PAGE: usize = 10;

/// All but the program counter, as `A=00 X=00 Y=00 S=FF P=24 nv--dIzc`.
pub(crate) fn registers(registers: Registers) -> String {
    let Registers { a, x, y, s, p, .. } = registers;
    let p = u8::from(p);
    let flag = |(n, name): (usize, char)| match p << n & 0x80 {
        0 => name.to_ascii_lowercase(),
        _ => name,
    };
    let flags: String = "NV--DIZC".chars().enumerate().map(flag).collect();
    format!("A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X} {flags}")
}

fn instruction_set(kim: &Kim1) -> Cpu {
    match kim.processor() {
        Processor::Cmos => Cpu::Cmos,
        _ => Cpu::Undocumented,
    }
}

fn decode(kim: &Kim1, address: u16) -> Instruction {
    let bytes = [0, 1, 2].map(|n| kim.peek(address.wrapping_add(n)));
    Instruction::decode(instruction_set(kim), address, bytes)
}

impl Workbench {
    /// One instruction: its address, bytes, label and text, and then a remark.
    pub(super) fn line(&self, kim: &Kim1, address: u16, remark: &str) -> String {
        let (symbols, instruction) = (self.symbols(), decode(kim, address));
        let bytes = spaced(instruction.bytes().iter().copied());
        let label = symbols.name(address).map(|name| format!("{name}:"));
        let text = instruction.text(|address| symbols.name(address));
        let code = format!("{:9} {text}", label.unwrap_or_default());
        let line = format!("{address:04X}  {bytes:8}  {code:27}  {remark}");
        format!("{}\n", line.trim_end())
    }

    /// The text of the instruction that began with this opcode, which it may have overwritten.
    pub(super) fn text(&self, kim: &Kim1, address: u16, opcode: u8) -> String {
        let [low, high] = [1, 2].map(|n| kim.peek(address.wrapping_add(n)));
        let instruction = Instruction::decode(instruction_set(kim), address, [opcode, low, high]);
        instruction.text(|address| self.symbols().name(address))
    }

    /// An instruction, after the line of source that it came from.
    pub(super) fn source_and_line(&self, kim: &Kim1, address: u16, remark: &str) -> String {
        let source = self.symbols().line(kim, address);
        let source = source.map(|line| format!("{line}: {}\n", line.text));
        source.unwrap_or_default() + &self.line(kim, address, remark)
    }

    /// The instruction that comes next, and the registers.
    pub(crate) fn whereabouts(&self) -> String {
        let now = self.kim.registers();
        let mut text = self.source_and_line(&self.kim, now.pc, &registers(now));
        if self.kim.is_jammed() {
            text += "the processor has halted; `back` or `reset` brings it round\n";
        }
        text
    }

    pub(crate) fn disassemble(&self, from: Option<u16>, to: Option<u16>) -> String {
        let next =
            |&address: &u16| address.checked_add(decode(&self.kim, address).bytes().len() as u16);
        let line = |address| {
            let source = self
                .symbols()
                .line(&self.kim, address)
                .map(|line| format!("; {line}"));
            self.line(&self.kim, address, &source.unwrap_or_default())
        };
        std::iter::successors(from.or(Some(self.kim.registers().pc)), next)
            .enumerate()
            .take_while(|&(count, address)| to.map_or(count < PAGE, |to| address <= to))
            .map(|(_, address)| line(address))
            .collect()
    }

    /// The bytes of a line of source, which may use every known name.
    pub(crate) fn assemble(&self, address: u16, line: &str) -> Result<Vec<u8>, String> {
        let assembler = Assembler::new().cpu(instruction_set(&self.kim));
        let names = self.symbols().values();
        let assembler = names.fold(assembler, |with, (name, value)| {
            with.define(name, value.into())
        });
        assembler.assemble_line(address, line).map_err(|errors| {
            let first = errors.diagnostics().iter().find(|found| found.is_error());
            let help = first
                .and_then(|first| first.help())
                .map(|help| format!("; {help}"));
            let message = first.map_or("it can't be assembled", |first| first.message());
            format!("asm: {message}{}", help.unwrap_or_default())
        })
    }
}
