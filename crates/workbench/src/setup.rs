//! Switching on: what is fitted, what is loaded, and bringing the monitor up.

use std::num::NonZeroU32;

use kim1_board::monitor::{IRQV, NMIV, POINTL, SAVE};
use kim1_board::{Charset, Cycles, Expansion, Interrupt, Kim1, Pace, Processor, Rom};
use kim1_formats::Image;

pub(crate) const RUBOUT: u8 = 0x7F;

/// The high byte of the teletype's speed.
const CNTH30: u16 = 0x17F3;

/// Long enough for the eye to see the first display.
const FIRST_LOOK: Cycles = Cycles::millis(60);

/// The sign-on takes 3 s at 110 baud. Another monitor may never make one.
const LONGEST_SIGN_ON: Cycles = Cycles::seconds(30);

/// How a machine is switched on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The monitor.
    pub rom: Rom,
    /// What is in the socket.
    pub processor: Processor,
    /// RAM beyond the stock 1K.
    pub expansion: Expansion,
    /// Where a K-1008 display card is fitted. Its RAM must be part of the expansion.
    pub k1008: Option<u16>,
    /// What is loaded. Bytes where there is no RAM are left out.
    pub image: Image,
    /// The address that the monitor comes up showing, ready for GO.
    pub start: Option<u16>,
    /// Stored last of all.
    pub pokes: Image,
    /// A seed for the noise of a real power-on. Without one RAM is zeroed, and both user vectors
    /// lead to the monitor.
    pub cold: Option<u64>,
    /// Closes the teletype jumper and sends the first RUBOUT.
    pub tty: bool,
    /// The teletype's speed.
    pub baud: NonZeroU32,
    /// Lets lower case through, which a Teletype did not have and the monitor ignores.
    pub lower_case: bool,
    /// Stores 17F3 again after the reset, which puts FF there. With the jumper closed it is left to
    /// hold the teletype's speed.
    #[doc(hidden)]
    pub keeps_17f3: bool,
    /// Where the user timer's output is wired.
    pub timer_to: Option<Interrupt>,
    /// Has the host serve SCANDS and GETKEY.
    pub traps: bool,
    /// Explains, in notices, the mistakes that a real KIM-1 suffers in silence.
    pub diagnoses: bool,
    /// Adds the diagnoses that cost speed: RAM used before it is written, and stack overruns.
    pub strict: bool,
    /// Keeps a [`Usage`](crate::Usage), at some cost in speed.
    pub note_usage: bool,
    /// If the ROM has only its documented entry points in their usual places, those and their names.
    #[doc(hidden)]
    pub entries: &'static [(u16, &'static str)],
    /// Read-only memory, each card with a name for messages. Bytes on the board's chips are left out.
    #[doc(hidden)]
    pub rom_cards: Vec<(String, Image)>,
    /// Fits a switch and a lamp to each pin of the user port.
    #[doc(hidden)]
    pub switches: bool,
    /// Fits an 8-bit DAC to the user's port A.
    #[doc(hidden)]
    pub dac: bool,
    /// How the teletype shows bytes over 7F.
    #[doc(hidden)]
    pub charset: Charset,
    /// Has teletype input arrive at the line's speed, whether or not the program listens.
    #[doc(hidden)]
    pub unpaced: bool,
}

impl Setup {
    /// A stock board with nothing loaded.
    pub fn new(rom: &Rom) -> Setup {
        Setup {
            rom: *rom,
            processor: Processor::Nmos,
            expansion: Expansion::none(),
            k1008: None,
            image: Image::default(),
            start: None,
            pokes: Image::default(),
            cold: None,
            tty: false,
            baud: kim1_board::Teletype::DEFAULT_BAUD,
            lower_case: false,
            keeps_17f3: false,
            timer_to: None,
            traps: false,
            diagnoses: true,
            strict: false,
            note_usage: false,
            entries: &[],
            rom_cards: Vec::new(),
            switches: false,
            dac: false,
            charset: Charset::Ascii,
            unpaced: false,
        }
    }

    /// The byte for 17F3, if there is one that the reset spoils and the teletype leaves room for.
    #[doc(hidden)]
    pub fn lost_at_17f3(&self) -> Option<u8> {
        let byte = self.pokes.get(CNTH30).or(self.image.get(CNTH30));
        byte.filter(|&byte| byte != 0xFF && !self.tty)
    }

    /// Loads first and resets afterwards, because real tapes overwrite the monitor's stack.
    #[doc(hidden)]
    pub fn switch_on(&self) -> Kim1 {
        let mut kim = Kim1::expanded(&self.rom, &self.expansion);
        kim.fit_processor(self.processor);
        if let Some(seed) = self.cold {
            kim.scramble(seed);
        } else {
            poke_address(&mut kim, NMIV, SAVE);
            poke_address(&mut kim, IRQV, SAVE);
        }
        for (_, card) in &self.rom_cards {
            kim.fit_rom_card(card.iter());
        }
        if self.diagnoses {
            kim.call_doctor(self.cold.is_some());
        }
        for (address, byte) in self.image.iter() {
            if kim.decode(address) == (kim1_board::Device::Ram, address) {
                kim.poke(address, byte);
            }
        }
        if let Some(start) = self.start {
            poke_address(&mut kim, POINTL, start);
        }
        self.pokes
            .iter()
            .for_each(|(address, byte)| kim.poke(address, byte));
        kim.wire_timer(self.timer_to);
        if self.switches {
            kim.fit_switches();
        }
        if self.dac {
            kim.fit_dac();
        }
        kim.teletype_mut().set_charset(self.charset);
        kim.teletype_mut().set_unpaced(self.unpaced);
        kim.teletype_mut().set_baud(self.baud);
        kim.set_jumper(self.tty);
        kim.reset();

        if self.tty {
            kim.teletype_mut().send(RUBOUT, Pace::WhenAwaited);
            while !kim.teletype().is_awaited() && kim.now() < LONGEST_SIGN_ON {
                kim.run_for(Cycles::millis(1));
            }
        } else {
            kim.run_for(FIRST_LOOK);
        }
        if let Some(byte) = self.lost_at_17f3().filter(|_| self.keeps_17f3) {
            kim.poke(CNTH30, byte);
        }
        kim
    }
}

fn poke_address(kim: &mut Kim1, at: u16, address: u16) {
    let [low, high] = address.to_le_bytes();
    kim.poke(at, low);
    kim.poke(at + 1, high);
}
