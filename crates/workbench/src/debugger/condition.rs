//! The `if` of a breakpoint or watchpoint.

use std::cmp::Ordering;
use std::fmt;

use kim1_board::{Kim1, Registers};

/// A register, or one flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    Pc,
    A,
    X,
    Y,
    S,
    P,
    /// By its bit in P.
    Flag(u8),
}

impl Register {
    #[rustfmt::skip]
    const NAMED: [(&str, Register); 12] = {
        use Register::*;
        [
            ("pc", Pc), ("a", A), ("x", X), ("y", Y), ("s", S), ("p", P),
            ("n", Flag(7)), ("v", Flag(6)), ("d", Flag(3)), ("i", Flag(2)), ("z", Flag(1)), ("c", Flag(0)),
        ]
    };

    pub(crate) fn named(word: &str) -> Option<Register> {
        let mut all = Register::NAMED.into_iter();
        all.find_map(|(name, register)| name.eq_ignore_ascii_case(word).then_some(register))
    }

    pub(crate) fn largest(self) -> u16 {
        match self {
            Register::Pc => 0xFFFF,
            Register::Flag(_) => 1,
            _ => 0xFF,
        }
    }

    fn get(self, registers: Registers) -> u16 {
        let p = u8::from(registers.p);
        u16::from(match self {
            Register::Pc => return registers.pc,
            Register::A => registers.a,
            Register::X => registers.x,
            Register::Y => registers.y,
            Register::S => registers.s,
            Register::P => p,
            Register::Flag(bit) => p >> bit & 1,
        })
    }

    pub(crate) fn set(self, registers: &mut Registers, value: u16) {
        let (byte, p) = (value as u8, u8::from(registers.p));
        match self {
            Register::Pc => registers.pc = value,
            Register::A => registers.a = byte,
            Register::X => registers.x = byte,
            Register::Y => registers.y = byte,
            Register::S => registers.s = byte,
            Register::P => registers.p = byte.into(),
            Register::Flag(bit) => registers.p = (p & !(1 << bit) | byte << bit).into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Number(u16),
    Register(Register),
    Memory(u16),
    /// The byte that a watchpoint saw read or written.
    Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub left: Operand,
    /// The outcomes that make it true.
    pub true_if: &'static [Ordering],
    pub right: Operand,
}

/// It holds if all the comparisons of any one alternative do.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub alternatives: Vec<Vec<Comparison>>,
    /// As it was written.
    pub text: String,
}

impl Condition {
    pub(super) fn holds(&self, kim: &Kim1, value: u8) -> bool {
        let get = |operand| match operand {
            Operand::Number(number) => number,
            Operand::Register(register) => register.get(kim.registers()),
            Operand::Memory(address) => kim.peek(address).into(),
            Operand::Value => value.into(),
        };
        let is_true =
            |test: &Comparison| test.true_if.contains(&get(test.left).cmp(&get(test.right)));
        self.alternatives.iter().any(|all| all.iter().all(is_true))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
