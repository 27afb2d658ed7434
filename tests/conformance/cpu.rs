//! The 6502 against bus traces from a transistor-level simulation.

use std::collections::BTreeMap;

use flate2::Crc;
use kim1_cpu::{Bus, Cpu, Lines, Purpose, Registers};
use serde::Deserialize;

use super::recordings::{cases, check_all};

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(default)]
    group: String,
    initial: State,
    r#final: State,
    cycles: Vec<Cycle>,
    /// Cycle, pin and electrical level.
    #[serde(default)]
    pins: Vec<(usize, String, u8)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    p: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let State {
            pc, a, x, y, s, p, ..
        } = *self;
        let mut cpu = Cpu::default();
        cpu.registers = Registers {
            pc,
            a,
            x,
            y,
            s,
            p: p.into(),
        };
        cpu
    }
}

/// Address, data, direction and, where it was recorded, SYNC.
#[derive(Debug, Deserialize, PartialEq)]
struct Cycle(u16, u8, Direction, #[serde(default)] Option<u8>);

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Read,
    Write,
}

/// Flat RAM that notes every cycle and plays a case's pin changes.
struct Analyser<'a, const INTERRUPTS: bool> {
    case: &'a Case,
    ram: BTreeMap<u16, u8>,
    trace: Vec<Cycle>,
}

impl<'a, const INTERRUPTS: bool> Analyser<'a, INTERRUPTS> {
    fn new(case: &'a Case) -> Self {
        let ram = case.initial.ram.iter().copied().collect();
        Analyser {
            case,
            ram,
            trace: Vec::new(),
        }
    }

    fn note(&mut self, address: u16, data: u8, direction: Direction, purpose: Purpose) {
        let sync = self.case.cycles[0].3.map(|_| purpose.is_sync().into());
        self.trace.push(Cycle(address, data, direction, sync));
    }

    fn is_low(&self, pin: &str) -> bool {
        let mut changes = self.case.pins.iter();
        changes
            .rfind(|(cycle, name, _)| name == pin && *cycle < self.trace.len())
            .is_some_and(|(_, _, level)| *level == 0)
    }
}

impl<const INTERRUPTS: bool> Bus for Analyser<'_, INTERRUPTS> {
    const INTERRUPTS: bool = INTERRUPTS;

    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        let data = self.ram.get(&address).copied().unwrap_or(0);
        self.note(address, data, Direction::Read, purpose);
        data
    }

    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.ram.insert(address, data);
        self.note(address, data, Direction::Write, purpose);
    }

    fn lines(&self) -> Lines {
        Lines {
            irq: self.is_low("irq"),
            nmi: self.is_low("nmi"),
        }
    }
}

fn replay<const INTERRUPTS: bool>(case: &Case) -> Result<(), String> {
    let mut bus = Analyser::<INTERRUPTS>::new(case);
    let mut cpu = case.initial.cpu();
    while bus.trace.len() < case.cycles.len() {
        cpu.step(&mut bus);
    }
    let got = (&bus.trace, cpu.registers, bus.ram);
    let want = (
        &case.cycles,
        case.r#final.cpu().registers,
        case.r#final.ram.iter().copied().collect(),
    );
    if got == want {
        Ok(())
    } else {
        Err(format!(
            "{}:\n  got  {got:02X?}\n  want {want:02X?}",
            case.name
        ))
    }
}

fn interrupt_cases(groups: &[&str]) -> Vec<Case> {
    let mut cases = cases::<Case>("interrupts.jsonl");
    cases.retain(|case| groups.contains(&case.group.as_str()));
    cases
}

#[test]
fn instructions() {
    let cases = cases("instructions.jsonl");
    check_all(&cases, replay::<false>);
    check_all(&cases, replay::<true>);
}

#[test]
fn modelled_instructions() {
    check_all(&cases("instructions-modelled.jsonl"), replay::<false>);
}

#[test]
fn interrupts() {
    let groups = [
        "irq",
        "nmi",
        "nmi-brk",
        "nmi-irq",
        "nmi-nmi",
        "single-step",
        "mixed",
    ];
    check_all(&interrupt_cases(&groups), replay::<true>);
}

/// The recorded addresses hold debris of the abandoned instruction, so only the shape is compared.
#[test]
fn reset() {
    let shape = |cycles: &[Cycle]| -> Vec<_> {
        let part = |(n, cycle): (usize, &Cycle)| match n {
            0 | 1 => 0,
            2..=4 => cycle.0 & 0xFF00,
            _ => cycle.0,
        };
        let reads = cycles
            .iter()
            .map(|cycle| (cycle.2 == Direction::Read, cycle.3));
        cycles.iter().enumerate().map(part).zip(reads).collect()
    };
    let mut cases = interrupt_cases(&["reset"]);
    // A pulse of two cycles can corrupt the vector fetch itself; a finger on RS is never so quick.
    cases.retain(|case| case.pins[1].0 - case.pins[0].0 > 2);
    check_all(&cases, |case| {
        let mut bus = Analyser::<true>::new(case);
        let mut cpu = case.initial.cpu();
        cpu.reset();
        cpu.step(&mut bus);
        let recorded = &case.cycles[case.pins[1].0 + 2..];
        if shape(&bus.trace) == shape(&recorded[..7]) && cpu.registers.pc == recorded[7].0 {
            Ok(())
        } else {
            Err(format!(
                "{}: got {:02X?}, want {recorded:02X?}",
                case.name, bus.trace
            ))
        }
    });
}

/// A two-byte instruction at address 0.
struct Immediate([u8; 2]);

impl Bus for Immediate {
    fn read(&mut self, address: u16, _: Purpose) -> u8 {
        self.0[usize::from(address)]
    }

    fn write(&mut self, address: u16, _: u8, _: Purpose) {
        panic!("an immediate instruction wrote to {address:04X}");
    }
}

fn run_immediate(opcode: u8, operand: u8, a: u8, x: u8, p: u8) -> Registers {
    let mut cpu = Cpu::default();
    cpu.registers = Registers {
        a,
        x,
        p: p.into(),
        ..cpu.registers
    };
    cpu.step(&mut Immediate([opcode, operand]));
    cpu.registers
}

/// The sums are of the simulated chip's answers for every carry, accumulator and operand.
#[test]
fn decimal_mode_exhaustively() {
    for (opcode, recorded) in [(0x69, 0xEA81_2E65), (0xE9, 0x25AD_7802)] {
        let mut crc = Crc::new();
        for n in 0..1_u32 << 17 {
            let [operand, a, carry, _] = n.to_le_bytes();
            let after = run_immediate(opcode, operand, a, 0, 0x08 | carry);
            crc.update(&[after.a, u8::from(after.p) & 0xC3]);
        }
        assert_eq!(crc.sum(), recorded, "opcode {opcode:02X}");
    }
}

/// The simulation has no answer for these two, which differ between chips.
#[test]
fn ane_and_lxa_use_the_common_magic() {
    assert_eq!(run_immediate(0x8B, 0xF7, 0x01, 0x7F, 0).a, 0x67);
    let after = run_immediate(0xAB, 0xF7, 0x01, 0x00, 0);
    assert_eq!((after.a, after.x, after.p.n), (0xE7, 0xE7, true));
}
