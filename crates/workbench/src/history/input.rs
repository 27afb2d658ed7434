//! Everything that can be done to the machine from outside.

use std::path::PathBuf;

use kim1_board::{Cycles, Key, Kim1, Pace, Pin, Pull, Registers, Tape};

#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A key goes down, or comes up.
    Key(Key, bool),
    Sst(bool),
    Jumper(bool),
    Pin(Pin, Pull),
    Reset,
    Type(Vec<u8>, Pace),
    /// Characters from a serial port, and whether each has two stop bits.
    Stream(Vec<u8>, bool),
    CancelTyping,
    Poke(u16, Vec<u8>),
    /// Bytes go on the stack, in this order. `s` is the stack pointer before them.
    Push {
        s: u8,
        bytes: Vec<u8>,
    },
    Registers(Registers),
    Play {
        /// Where the tape came from.
        path: PathBuf,
        tape: Tape,
        from: Cycles,
    },
    StopPlaying,
    Recording(bool),
    /// Only the observers notice this.
    CountAfresh,
}

impl Input {
    /// Each byte that it stores in memory, with its address.
    pub(crate) fn stores(&self) -> Vec<(u16, u8)> {
        match self {
            Input::Poke(first, bytes) => (*first..=u16::MAX).zip(bytes.iter().copied()).collect(),
            Input::Push { s, bytes } => {
                let address = |depth: usize| 0x0100 | u16::from(s.wrapping_sub(depth as u8));
                (0..).map(address).zip(bytes.iter().copied()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn apply(&self, kim: &mut Kim1) {
        for (address, byte) in self.stores() {
            kim.poke(address, byte);
        }
        match self {
            Input::Key(key, true) => kim.press(*key),
            Input::Key(key, false) => kim.release(*key),
            Input::Sst(on) => kim.set_sst(*on),
            Input::Jumper(closed) => kim.set_jumper(*closed),
            Input::Pin(pin, pull) => kim.pull_pin(*pin, *pull),
            Input::Reset => kim.reset(),
            Input::Type(text, pace) => text
                .iter()
                .for_each(|&byte| kim.teletype_mut().send(byte, *pace)),
            Input::Stream(text, two_stop_bits) => {
                let now = kim.now();
                (text.iter())
                    .for_each(|&byte| kim.teletype_mut().stream(byte, now, *two_stop_bits));
            }
            Input::CancelTyping => kim.teletype_mut().cancel_unsent(),
            Input::Push { s, bytes } => kim.set_registers(Registers {
                s: s.wrapping_sub(bytes.len() as u8),
                ..kim.registers()
            }),
            Input::Registers(registers) => kim.set_registers(*registers),
            Input::Play { tape, from, .. } => kim.cassette_mut().play(tape.clone(), *from),
            Input::StopPlaying => kim.cassette_mut().stop(),
            Input::Recording(on) => kim.cassette_mut().set_recording(*on),
            Input::Poke(..) | Input::CountAfresh => {}
        }
    }
}
