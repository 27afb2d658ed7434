//! The instruction sets, read from the chart in `opcodes.txt`, for assembling and disassembling.

use std::collections::HashMap;
use std::sync::LazyLock;

const LONGEST_MNEMONIC: usize = 4;

/// Which instructions there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "InstructionSet")]
pub enum Cpu {
    /// The NMOS 6502's documented instructions: `.setcpu "6502"`.
    #[default]
    Nmos,
    /// All 256 opcodes of the NMOS 6502: `.setcpu "6502X"`.
    Undocumented,
    /// The 65C02, with Rockwell's and WDC's additions: `.setcpu "65C02"`.
    Cmos,
}

impl Cpu {
    pub(crate) const ALL: [Self; 3] = [Self::Nmos, Self::Undocumented, Self::Cmos];

    /// The name that `.setcpu` takes.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Nmos => "6502",
            Self::Undocumented => "6502X",
            Self::Cmos => "65C02",
        }
    }

    /// The first processor that has a mnemonic.
    pub(crate) fn having(mnemonic: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|cpu| cpu.instructions().forms(mnemonic).is_some())
    }

    pub(crate) fn instructions(self) -> &'static InstructionSet {
        static SETS: [LazyLock<InstructionSet>; 3] = [
            LazyLock::new(|| InstructionSet::of(Cpu::Nmos)),
            LazyLock::new(|| InstructionSet::of(Cpu::Undocumented)),
            LazyLock::new(|| InstructionSet::of(Cpu::Cmos)),
        ];
        &SETS[self as usize]
    }
}

/// An addressing mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Implied,
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
    Indirect,
    Relative,
    ZeroPageIndirect,
    AbsoluteIndirectX,
    ZeroPageRelative,
}

impl Mode {
    fn from_heading(heading: &str) -> Self {
        match heading {
            "imp" => Self::Implied,
            "acc" => Self::Accumulator,
            "imm" => Self::Immediate,
            "zp" => Self::ZeroPage,
            "zpx" => Self::ZeroPageX,
            "zpy" => Self::ZeroPageY,
            "abs" => Self::Absolute,
            "abx" => Self::AbsoluteX,
            "aby" => Self::AbsoluteY,
            "izx" => Self::IndirectX,
            "izy" => Self::IndirectY,
            "ind" => Self::Indirect,
            "rel" => Self::Relative,
            "izp" => Self::ZeroPageIndirect,
            "iax" => Self::AbsoluteIndirectX,
            "zpr" => Self::ZeroPageRelative,
            _ => unreachable!("the chart has no mode {heading}"),
        }
    }

    /// Whether the operand is a two-byte address.
    pub(crate) fn is_absolute(self) -> bool {
        use Mode::*;
        matches!(
            self,
            Absolute | AbsoluteX | AbsoluteY | Indirect | AbsoluteIndirectX
        )
    }

    /// Whether the last byte is the distance of a branch.
    pub(crate) fn is_branch(self) -> bool {
        matches!(self, Self::Relative | Self::ZeroPageRelative)
    }

    /// Bytes in an instruction, with its opcode.
    pub(crate) fn length(self) -> usize {
        match self {
            Self::Implied | Self::Accumulator => 1,
            Self::ZeroPageRelative => 3,
            _ if self.is_absolute() => 3,
            _ => 2,
        }
    }

    /// An operand as it is written in this mode.
    pub(crate) fn spell(self, operand: &str) -> String {
        use Mode::*;
        match self {
            Implied => String::new(),
            Accumulator => "a".into(),
            Immediate => format!("#{operand}"),
            ZeroPage | Absolute | Relative | ZeroPageRelative => operand.into(),
            ZeroPageX | AbsoluteX => format!("{operand},x"),
            ZeroPageY | AbsoluteY => format!("{operand},y"),
            IndirectX | AbsoluteIndirectX => format!("({operand},x)"),
            IndirectY => format!("({operand}),y"),
            Indirect | ZeroPageIndirect => format!("({operand})"),
        }
    }
}

/// How long an instruction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycles {
    pub(crate) least: u8,
    /// Whether crossing a page or branching adds to that.
    pub(crate) varies: bool,
}

/// One cell of the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opcode {
    pub(crate) byte: u8,
    pub(crate) mnemonic: &'static str,
    pub(crate) mode: Mode,
    pub(crate) cycles: Cycles,
}

impl Opcode {
    /// How it is written, as in `lda zp,x`.
    pub(crate) fn example(&self) -> String {
        let operand = match self.mode {
            Mode::Immediate => "byte",
            Mode::Relative => "label",
            Mode::ZeroPageRelative => "zp,label",
            mode if mode.length() == 2 => "zp",
            _ => "address",
        };
        let example = format!("{} {}", self.mnemonic, self.mode.spell(operand));
        example.trim_end().into()
    }

    fn from_cell(mnemonic: &'static str, mode: Mode, cell: &str) -> Option<Self> {
        let (byte, cycles) = cell.split_once('/')?;
        let least = cycles.trim_end_matches('+').parse().ok()?;
        let cycles = Cycles {
            least,
            varies: cycles.ends_with('+'),
        };
        Some(Self {
            byte: u8::from_str_radix(byte, 16).ok()?,
            mnemonic,
            mode,
            cycles,
        })
    }
}

/// One processor's part of the chart.
pub(crate) struct InstructionSet {
    by_mnemonic: HashMap<&'static str, Vec<Opcode>>,
    by_byte: [Option<Opcode>; 256],
}

impl InstructionSet {
    fn of(cpu: Cpu) -> Self {
        let mut set = Self {
            by_mnemonic: HashMap::new(),
            by_byte: [None; 256],
        };
        let mut columns = Vec::new();
        for line in include_str!("opcodes.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            let mut words = line.split_whitespace();
            let Some(first) = words.next() else { continue };
            if first.starts_with('[') {
                let applies =
                    [Cpu::Nmos.name(), cpu.name()].contains(&first.trim_matches(['[', ']']));
                columns = words.filter(|_| applies).map(Mode::from_heading).collect();
            } else {
                let cells = columns.iter().zip(words);
                cells
                    .filter_map(|(&mode, cell)| Opcode::from_cell(first, mode, cell))
                    .for_each(|opcode| set.add(opcode));
            }
        }
        set
    }

    fn add(&mut self, opcode: Opcode) {
        let forms = self.by_mnemonic.entry(opcode.mnemonic).or_default();
        forms.retain(|form| form.byte != opcode.byte);
        forms.push(opcode);
        self.by_byte[usize::from(opcode.byte)] = Some(opcode);
    }

    pub(crate) fn decode(&self, byte: u8) -> Option<Opcode> {
        self.by_byte[usize::from(byte)]
    }

    /// Whether this is the opcode that the assembler writes for its mnemonic and mode.
    pub(crate) fn is_preferred(&self, opcode: Opcode) -> bool {
        self.by_mnemonic[opcode.mnemonic]
            .iter()
            .find(|form| form.mode == opcode.mode)
            == Some(&opcode)
    }

    /// Every opcode of a mnemonic, which may be in either case.
    pub(crate) fn forms(&self, mnemonic: &str) -> Option<&[Opcode]> {
        let mut buffer = [0; LONGEST_MNEMONIC];
        let lower = buffer.get_mut(..mnemonic.len())?;
        lower.copy_from_slice(mnemonic.as_bytes());
        lower.make_ascii_lowercase();
        self.by_mnemonic
            .get(str::from_utf8(lower).ok()?)
            .map(Vec::as_slice)
    }

    pub(crate) fn mnemonics(&self) -> impl Iterator<Item = &'static str> {
        self.by_mnemonic.keys().copied()
    }
}
