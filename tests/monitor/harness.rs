//! Ways to work a KIM-1, and the monitor's public addresses as its specification gives them.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Key, Kim1, Pace, Registers};

use super::wires::Analyser;

pub(super) const POINT: u16 = 0x00FA;
pub(super) const MODE: u16 = 0x00FF;
pub(super) const SPUSER: u16 = 0x00F2;
pub(super) const NMIV: u16 = 0x17FA;
pub(super) const IRQV: u16 = 0x17FE;
pub(super) const SAVE: u16 = 0x1C00;
pub(super) const START: u16 = 0x1C4F;
pub(super) const CLEAR: u16 = 0x1C64;
pub(super) const TTYKB: u16 = 0x1C77;

/// The end of a line, as the teletype monitor prints it.
pub(super) const NL: &str = "\r\n\0\0\0\0\0\0";

/// A machine in the keypad monitor, with the vectors that users set.
pub(super) fn keypad_kim() -> Kim1 {
    let mut kim = Kim1::new(kim1_roms::MONITOR);
    kim.set_word(NMIV, SAVE);
    kim.set_word(IRQV, SAVE);
    kim.reset();
    kim.run_for(Cycles::millis(300));
    kim
}

/// A machine in the teletype monitor, with its sign-on torn off.
pub(super) fn teletype_kim(baud: u32) -> Kim1 {
    let mut kim = keypad_kim();
    kim.set_jumper(true);
    kim.teletype_mut().set_baud(NonZeroU32::new(baud).unwrap());
    kim.reset();
    assert_eq!(kim.converse("\x7F"), format!("\x7F{NL}KIM{NL}0000 00 "));
    kim
}

pub(super) trait Harness {
    fn bytes(&self, address: u16, count: usize) -> Vec<u8>;
    fn set_bytes(&mut self, address: u16, bytes: &[u8]);
    fn word(&self, address: u16) -> u16;
    fn set_word(&mut self, address: u16, word: u16);
    /// Assembles a program, which may use the monitor's names, at $0200.
    fn load(&mut self, source: &str);
    /// Goes to `pc` as a program would: with idle ports and an empty stack.
    fn jump(&mut self, pc: u16);
    /// Runs to `pc`, which must come within `budget`.
    fn reach(&mut self, pc: u16, budget: Cycles);
    fn hold(&mut self, key: Key, time: Cycles);
    /// Presses the keys whose legends are given, and returns what the display then shows.
    fn keys_in(&mut self, legends: &str) -> String;
    /// Types at the monitor's pace until it wants more, and returns the paper, echo included.
    fn converse(&mut self, text: &str) -> String;
}

impl Harness for Kim1 {
    fn bytes(&self, address: u16, count: usize) -> Vec<u8> {
        (address..).take(count).map(|at| self.peek(at)).collect()
    }

    fn set_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (at, &byte) in (address..).zip(bytes) {
            self.poke(at, byte);
        }
    }

    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    fn set_word(&mut self, address: u16, word: u16) {
        self.set_bytes(address, &word.to_le_bytes());
    }

    fn load(&mut self, source: &str) {
        self.set_bytes(0x0200, &assemble(0x0200, source));
    }

    fn jump(&mut self, pc: u16) {
        self.set_bytes(0x1741, &[0x00, 0x07, 0x3F]);
        self.set_registers(Registers {
            pc,
            s: 0xFF,
            ..self.registers()
        });
    }

    fn reach(&mut self, pc: u16, budget: Cycles) {
        let reached = Analyser::default().run_to(self, pc, budget);
        assert!(reached, "{pc:04X} was not reached in {budget}");
    }

    fn hold(&mut self, key: Key, time: Cycles) {
        self.press(key);
        self.run_for(time);
        self.release(key);
    }

    fn keys_in(&mut self, legends: &str) -> String {
        for legend in legends.split_whitespace() {
            self.hold(Key::from_legend(legend).unwrap(), Cycles::millis(20));
            self.run_for(Cycles::millis(20));
        }
        self.run_for(Cycles::millis(60));
        self.display().to_string()
    }

    fn converse(&mut self, text: &str) -> String {
        for byte in text.bytes() {
            self.teletype_mut().send(byte, Pace::WhenAwaited);
        }
        let deadline = self.now() + Cycles::seconds(30);
        self.run_for(Cycles::millis(10));
        while !self.teletype().is_awaited() {
            assert!(self.now() < deadline, "the monitor never asks for more");
            self.run_for(Cycles::millis(10));
        }
        String::from_utf8_lossy(&self.teletype_mut().take_printed()).into_owned()
    }
}

/// The bytes of a program that may use the monitor's names.
pub(super) fn assemble(origin: u16, source: &str) -> Vec<u8> {
    let source = format!(".include \"kim1.inc\"\n.org {origin}\n{source}\n");
    kim1_asm::assemble(&source).unwrap().image()
}
