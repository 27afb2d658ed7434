//! The registers and flags, by the names that the debugger knows them by.

use kim1_board::Registers;

/// A register, or one flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Register {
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
    /// Each with its name.
    #[rustfmt::skip]
    pub const NAMED: [(&str, Register); 12] = {
        use Register::*;
        [
            ("pc", Pc), ("a", A), ("x", X), ("y", Y), ("s", S), ("p", P),
            ("n", Flag(7)), ("v", Flag(6)), ("d", Flag(3)), ("i", Flag(2)), ("z", Flag(1)), ("c", Flag(0)),
        ]
    };

    /// The one of this name, in either case.
    pub fn named(word: &str) -> Option<Register> {
        let mut all = Register::NAMED.into_iter();
        all.find_map(|(name, register)| name.eq_ignore_ascii_case(word).then_some(register))
    }

    /// The most that it holds.
    pub fn largest(self) -> u16 {
        match self {
            Register::Pc => 0xFFFF,
            Register::Flag(_) => 1,
            _ => 0xFF,
        }
    }

    /// Its value among these.
    pub fn get(self, registers: Registers) -> u16 {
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

    /// Gives it a value, which must be no more than the [`largest`](Self::largest).
    pub fn set(self, registers: &mut Registers, value: u16) {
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
