//! Klaus Dormann's tests. Each ends in a loop, whose address says whether it passed.

mod support;

use kim1_cpu::{Bus, Cpu, Lines, Purpose};
use support::{DORMANN_START, FUNCTIONAL_SUCCESS, Flat, dormann};

const BUDGET: u64 = 200_000_000;

fn at_start() -> Cpu {
    let mut cpu = Cpu::default();
    cpu.registers.pc = DORMANN_START;
    cpu
}

/// Says to go on until an instruction leads to itself.
fn until_stuck() -> impl FnMut(u64, u16) -> bool {
    let mut last = None;
    move |cycles, pc| last.replace(pc) != Some(pc) && cycles < BUDGET
}

#[test]
fn functional() {
    let (mut cpu, mut going) = (at_start(), until_stuck());
    let mut bus = Flat {
        ram: &mut dormann("6502_functional_test.bin"),
        cycles: 0,
    };
    cpu.run_while(&mut bus, |bus, pc| going(bus.cycles, pc));
    assert_eq!(cpu.registers.pc, FUNCTIONAL_SUCCESS);
}

#[test]
fn the_65c02s_extended_opcodes() {
    let (mut cpu, mut going) = (at_start(), until_stuck());
    let mut bus = Flat {
        ram: &mut dormann("65C02_extended_opcodes_test.bin"),
        cycles: 0,
    };
    cpu.run_as_65c02_while(&mut bus, |bus, pc| going(bus.cycles, pc));
    assert_eq!(cpu.registers.pc, 0x24F1);
}

/// The interrupt test pulls IRQ and NMI itself, through the two low bits of a port.
struct Feedback<'a>(Flat<'a>);

const FEEDBACK_PORT: usize = 0xBFFC;

impl Bus for Feedback<'_> {
    const INTERRUPTS: bool = true;

    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        self.0.read(address, purpose)
    }

    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.0.write(address, data, purpose);
    }

    fn lines(&self) -> Lines {
        let port = self.0.ram[FEEDBACK_PORT];
        Lines {
            irq: port & 1 != 0,
            nmi: port & 2 != 0,
        }
    }
}

#[test]
fn interrupts() {
    let mut ram = dormann("6502_interrupt_test.bin");
    ram[FEEDBACK_PORT] = 0;
    let (mut cpu, mut going) = (at_start(), until_stuck());
    cpu.run_while(
        &mut Feedback(Flat {
            ram: &mut ram,
            cycles: 0,
        }),
        |bus, pc| going(bus.0.cycles, pc),
    );
    assert_eq!(cpu.registers.pc, 0x06E8);
}

#[test]
fn the_65c02_takes_any_opcode_in_any_state() {
    let mut ram = Box::new([0; 0x1_0000]);
    let mut noise = 1_u32;
    for opcode in (0..=0xFF).cycle().take(256 * 2000) {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let [x, operand, a, p] = noise.to_le_bytes();
        let mut cpu = Cpu::default();
        let pc = (noise >> 13) as u16 | if x < 0x40 { 0xFFFC } else { 0 };
        cpu.registers = kim1_cpu::Registers {
            pc,
            a,
            x,
            y: !x,
            s: a,
            p: p.into(),
        };
        ram[usize::from(pc)] = opcode;
        ram[usize::from(pc.wrapping_add(1))] = operand;
        let mut bus = Flat {
            ram: &mut ram,
            cycles: 0,
        };
        cpu.run_as_65c02_while(&mut bus, |_, _| false);
        assert!(
            (1..=9).contains(&bus.cycles),
            "{opcode:02X} took {} cycles",
            bus.cycles
        );
    }
}
