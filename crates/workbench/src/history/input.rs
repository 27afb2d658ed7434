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
    /// Bytes go on the stack, in this order.
    Push(Vec<u8>),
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
    pub(super) fn apply(&self, kim: &mut Kim1) {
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
            Input::Poke(first, bytes) => (*first..=u16::MAX)
                .zip(bytes)
                .for_each(|(address, &byte)| kim.poke(address, byte)),
            Input::Push(bytes) => {
                let mut registers = kim.registers();
                for &byte in bytes {
                    kim.poke(0x0100 | u16::from(registers.s), byte);
                    registers.s = registers.s.wrapping_sub(1);
                }
                kim.set_registers(registers);
            }
            Input::Registers(registers) => kim.set_registers(*registers),
            Input::Play { tape, from, .. } => kim.cassette_mut().play(tape.clone(), *from),
            Input::StopPlaying => kim.cassette_mut().stop(),
            Input::Recording(on) => kim.cassette_mut().set_recording(*on),
            Input::CountAfresh => {}
        }
    }
}
