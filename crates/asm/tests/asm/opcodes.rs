//! The opcode chart, against the processor.

use kim1_asm::{Assembler, Cpu, Instruction};
use kim1_cpu::{Bus, Purpose};

const START: u16 = 0x0280;

/// Memory that holds one instruction, and $80 everywhere else.
struct Probe {
    instruction: [u8; 3],
    cycles: u8,
}

impl Bus for Probe {
    fn read(&mut self, address: u16, _: Purpose) -> u8 {
        self.cycles += 1;
        self.instruction
            .get(usize::from(address.wrapping_sub(START)))
            .copied()
            .unwrap_or(0x80)
    }

    fn write(&mut self, _: u16, _: u8, _: Purpose) {
        self.cycles += 1;
    }
}

/// Runs an instruction with `fill` in the index registers and flags, and gives its cycles and the
/// processor afterwards.
fn run(instruction: [u8; 3], fill: u8) -> (u8, kim1_cpu::Cpu) {
    let mut cpu = kim1_cpu::Cpu::default();
    cpu.registers.pc = START;
    (cpu.registers.x, cpu.registers.y, cpu.registers.p) = (fill, fill, fill.into());
    let mut probe = Probe {
        instruction,
        cycles: 0,
    };
    cpu.step(&mut probe);
    (probe.cycles, cpu)
}

#[test]
fn lengths_and_cycles_are_the_processors() {
    for opcode in 0..=255 {
        let bytes = [opcode, 0x10, 0x30];
        let instruction = Instruction::decode(Cpu::Undocumented, START, bytes);
        // One of these crosses a page if it is indexed, and one is taken if it is a branch.
        let mut runs = [run(bytes, 0x00), run(bytes, 0xFF)];
        runs.sort_by_key(|(cycles, _)| *cycles);
        let [(least, cpu), (most, _)] = runs;
        assert_eq!(
            cpu.is_jammed(),
            instruction.mnemonic() == Some("jam"),
            "{instruction}"
        );
        if cpu.is_jammed() {
            continue;
        }
        assert_eq!(instruction.cycles(), Some(least), "{instruction}");
        if !["brk", "jmp", "jsr", "rti", "rts"].contains(&instruction.mnemonic().unwrap()) {
            assert_eq!(
                usize::from(cpu.registers.pc - START),
                instruction.bytes().len(),
                "{instruction}"
            );
        }

        let source = format!(".org {START}\n{instruction}");
        let listing = Assembler::new()
            .cpu(Cpu::Undocumented)
            .assemble_text("t", &source)
            .unwrap()
            .listing();
        let expected = format!(" {least}{} ", if most > least { "+" } else { " " });
        assert!(
            listing.lines().last().unwrap()[24..].contains(&expected),
            "{listing}"
        );
    }
}

#[test]
fn each_processor_has_its_number_of_opcodes() {
    let count = |cpu| {
        (0..=255)
            .filter_map(|opcode| Instruction::decode(cpu, 0, [opcode; 3]).mnemonic())
            .count()
    };
    assert_eq!(
        [Cpu::Nmos, Cpu::Undocumented, Cpu::Cmos].map(count),
        [151, 256, 212]
    );
}
