//! Everything that can be done to the machine from outside.

use std::path::PathBuf;

use kim1_board::{Cycles, Key, Kim1, Pace, Registers, Tape};

#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A key goes down, or comes up.
    Key(Key, bool),
    Sst(bool),
    Jumper(bool),
    Reset,
    Type(Vec<u8>, Pace),
    CancelTyping,
    Poke(u16, Vec<u8>),
    Registers(Registers),
    Play {
        /// Where the tape came from.
        path: PathBuf,
        tape: Tape,
        from: Cycles,
    },
    StopPlaying,
    Recording(bool),
}

impl Input {
    pub(super) fn apply(&self, kim: &mut Kim1) {
        match self {
            Input::Key(key, true) => kim.press(*key),
            Input::Key(key, false) => kim.release(*key),
            Input::Sst(on) => kim.set_sst(*on),
            Input::Jumper(closed) => kim.set_jumper(*closed),
            Input::Reset => kim.reset(),
            Input::Type(text, pace) => text
                .iter()
                .for_each(|&byte| kim.teletype_mut().send(byte, *pace)),
            Input::CancelTyping => kim.teletype_mut().cancel_unsent(),
            Input::Poke(first, bytes) => (*first..=u16::MAX)
                .zip(bytes)
                .for_each(|(address, &byte)| kim.poke(address, byte)),
            Input::Registers(registers) => kim.set_registers(*registers),
            Input::Play { tape, from, .. } => kim.cassette_mut().play(tape.clone(), *from),
            Input::StopPlaying => kim.cassette_mut().stop(),
            Input::Recording(on) => kim.cassette_mut().set_recording(*on),
        }
    }
}
