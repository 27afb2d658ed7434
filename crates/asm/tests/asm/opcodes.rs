//! The opcode chart, against the processor.

use std::collections::BTreeSet;
use std::path::Path;

use kim1_asm::{Assembler, Caret, Cpu, Instruction};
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

/// Memory that holds one instruction, and seeded noise everywhere else.
struct Noise {
    probe: Probe,
    seed: u32,
}

impl Noise {
    /// Bytes at the edges of arithmetic come often.
    fn byte(&mut self) -> u8 {
        self.seed = self
            .seed
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        let [byte, choice, ..] = self.seed.to_be_bytes();
        let edges = [0x00, 0x01, 0x7F, 0x80, 0xFF];
        *edges.get(usize::from(choice % 10)).unwrap_or(&byte)
    }
}

impl Bus for Noise {
    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        let own = self.probe.read(address, purpose);
        match address.wrapping_sub(START) {
            0..3 => own,
            _ => self.byte(),
        }
    }

    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.probe.write(address, data, purpose);
    }
}

/// The flags that an opcode is seen to change, and all the times that it is seen to take.
fn observe(set: Cpu, opcode: u8) -> (String, BTreeSet<u8>) {
    let probe = Probe {
        instruction: [0; 3],
        cycles: 0,
    };
    let (mut bus, mut changed, mut times) = (Noise { probe, seed: 6502 }, 0, BTreeSet::new());
    for _ in 0..1000 {
        let [low, high, a, x, y, s, p] = [(); 7].map(|()| bus.byte());
        bus.probe = Probe {
            instruction: [opcode, low, high],
            cycles: 0,
        };
        let mut cpu = kim1_cpu::Cpu::default();
        let it = &mut cpu.registers;
        (it.pc, it.a, it.x, it.y, it.s, it.p) = (START, a, x, y, s, p.into());
        match set {
            Cpu::Cmos => cpu.run_as_65c02_while(&mut bus, |_, _| false),
            _ => cpu.step(&mut bus),
        }
        changed |= p ^ u8::from(cpu.registers.p);
        times.insert(bus.probe.cycles);
    }
    let flags = [(7, "N"), (6, "V"), (3, "D"), (2, "I"), (1, "Z"), (0, "C")].into_iter();
    let flags = Vec::from_iter(flags.filter(|it| changed >> it.0 & 1 == 1).map(|it| it.1));
    (flags.join(" "), times)
}

#[test]
fn hover_gives_the_flags_and_cycles_that_the_processors_show() {
    let mut wrong = Vec::new();
    for set in [Cpu::Undocumented, Cpu::Cmos] {
        for opcode in 0..=255 {
            let instruction = Instruction::decode(set, START, [opcode, 0x10, 0x30]);
            if matches!(instruction.mnemonic(), None | Some("jam")) {
                continue;
            }
            let source = format!(".org {START}\n{}", instruction.text(|_| None::<&str>));
            let mut files = |_: &Path| Ok(source.clone().into());
            let (analysis, _) = Assembler::new().cpu(set).analyse("t".as_ref(), &mut files);
            let caret = Caret {
                file: "t",
                line: 2,
                column: 0,
            };
            let text = analysis.hover(caret).unwrap().text;
            let [purpose, flags, form] = Vec::from_iter(text.lines())[..] else {
                panic!("{text}");
            };
            assert!(!purpose.split_once(": ").unwrap().1.is_empty(), "{text}");

            let (time, decimal) = form
                .split_once(", and 1 more")
                .map_or((form, 0), |it| (it.0, 1));
            let times = time
                .split(", ")
                .skip(1)
                .map(|it| it[..1].parse::<u8>().unwrap());
            let times = BTreeSet::from_iter(times.flat_map(|it| [it, it + decimal]));
            let said = (flags["Flags: ".len()..].replace("none", ""), times);
            let seen = observe(set, opcode);
            if said != seen {
                wrong.push(format!("{set:?} {instruction}: {said:?}, but {seen:?}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}
