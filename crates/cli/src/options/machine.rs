//! The options that say what machine is wanted.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use kim1_board::{Charset, Interrupt, Processor};
use kim1_desk::load::{Guessing, Wishes};
use kim1_formats::Image;
use kim1_workbench::{Ram, Setup, notation};

use super::rom;
use crate::console;

const DEFAULT_SEED: u64 = 1;

#[derive(Args)]
#[command(next_help_heading = "Loading")]
pub(crate) struct Start {
    /// Where the program begins [default: what the file says, or a guess]
    #[arg(long = "start", value_name = "ADDR", value_parser = address)]
    address: Option<u16>,

    /// Store bytes after loading, as in 17FA=6003
    #[arg(long, value_name = "ADDR=BYTES", value_parser = poke)]
    pub poke: Vec<Image>,
}

#[derive(Args)]
#[command(next_help_heading = "The machine")]
pub(crate) struct MachineOptions {
    /// Fitted RAM: 1k, 5k, 64k, or ranges such as 2000-9FFF [default: what the files need]
    #[arg(long, value_name = "SIZE")]
    ram: Option<Ram>,

    /// The processor in the socket [default: 6502, unless a source names the 65C02]
    #[arg(long, ignore_case = true)]
    cpu: Option<Chip>,

    /// Another monitor: one 2K image or, given twice, two of 1K
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,

    /// Close the teletype jumper and send the first RUBOUT
    #[arg(long)]
    pub tty: bool,

    /// The teletype's speed, from 110 to 9600; implies --tty [default: 2400]
    #[arg(long, value_name = "N", value_parser = baud)]
    baud: Option<NonZeroU32>,

    /// Send lower case to the teletype line as it is, not as capitals
    #[arg(long)]
    lower_case: bool,

    /// Send teletype input at the line's speed, ready or not, as a serial port does; implies --tty
    #[arg(long)]
    unpaced: bool,

    /// How the teletype shows bytes over 7F [default: ascii]
    #[arg(long, ignore_case = true)]
    charset: Option<Characters>,

    /// Mount a cassette that plays when the machine listens and records when it writes
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,

    /// Wire the user timer's output to an interrupt line
    #[arg(long, value_name = "LINE", ignore_case = true)]
    timer_to: Option<Line>,

    /// Fit the MTU K-1008 display card here: 2000, 4000 and so on to C000
    #[arg(long, value_name = "ADDR", value_parser = k1008)]
    k1008: Option<u16>,

    /// Fit a switch and a lamp to each pin of the user port; a switch that is off holds its pin low
    #[arg(long)]
    switches: bool,

    /// Sound the user's port A as an unsigned 8-bit sample
    #[arg(long)]
    pub dac: bool,

    /// Power on as the real board does, with noise in RAM and no vectors set
    #[arg(long)]
    cold: bool,

    /// Choose the noise in RAM at power-on; implies --cold [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Serve SCANDS and GETKEY from the host, which is faster and otherwise the same
    #[arg(long)]
    pub traps: bool,

    /// Keep the byte that is loaded at 17F3, where the reset puts FF
    #[arg(long = "keep-17f3")]
    keep_17f3: bool,

    /// Look nothing up and make no trial runs: take the files and options at their word
    #[arg(long)]
    no_guess: bool,

    /// Don't explain crashes, lost stores and failed tapes
    #[arg(long)]
    no_diagnoses: bool,

    #[command(flatten)]
    pub sources: super::SourceOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Line {
    Nmi,
    Irq,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Characters {
    /// Bit 7 is ignored
    Ascii,
    /// The IBM PC's lines, blocks and accents
    Cp437,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Chip {
    /// The NMOS 6502
    #[value(name = "6502")]
    Nmos,
    /// One from before June 1976, without ROR
    #[value(name = "6502-no-ror")]
    NoRor,
    /// The CMOS one, timed by the instruction
    #[value(name = "65c02")]
    Cmos,
}

impl Start {
    pub(crate) fn add_to(&self, setup: &mut Setup) -> Result<()> {
        setup.start = self.address;
        for segment in self.poke.iter().flat_map(Image::segments) {
            setup.pokes.insert(segment.address(), segment.bytes())?;
        }
        Ok(())
    }
}

impl MachineOptions {
    pub(crate) fn wishes(&self, start: &Start) -> Result<Wishes> {
        let mut wishes = Wishes::new(&rom::read(&self.rom)?);
        (wishes.ram, wishes.baud) = (self.ram.clone(), self.baud);
        wishes.has_processor = self.cpu.is_some();
        (wishes.syntax, wishes.assembler) = (self.sources.syntax, self.sources.assembler());
        if self.no_guess {
            wishes.guessing = Guessing::Off;
        }
        let setup = &mut wishes.setup;
        start.add_to(setup)?;
        setup.processor = match self.cpu.unwrap_or(Chip::Nmos) {
            Chip::Nmos => Processor::Nmos,
            Chip::NoRor => Processor::NmosWithoutRor,
            Chip::Cmos if self.traps => {
                bail!("--traps needs exact cycles, which --cpu 65c02 lacks; leave one out")
            }
            Chip::Cmos => Processor::Cmos,
        };
        setup.timer_to = self.timer_to.map(|line| match line {
            Line::Nmi => Interrupt::Nmi,
            Line::Irq => Interrupt::Irq,
        });
        setup.cold = self.seed.or(self.cold.then_some(DEFAULT_SEED));
        (setup.tty, setup.lower_case) = (self.tty || self.unpaced, self.lower_case);
        (setup.switches, setup.dac, setup.unpaced) = (self.switches, self.dac, self.unpaced);
        if self.charset == Some(Characters::Cp437) {
            setup.charset = Charset::Cp437;
        }
        (setup.k1008, setup.traps) = (self.k1008, self.traps);
        (setup.keeps_17f3, setup.diagnoses) = (self.keep_17f3, !self.no_diagnoses);
        Ok(wishes)
    }

    /// The options that change the machine but that the loader never works out, as arguments.
    pub(crate) fn unplanned(&self) -> Vec<String> {
        let roms = self
            .rom
            .iter()
            .map(|rom| format!("--rom={}", rom.display()));
        let seed = self.seed.map(|seed| format!("--seed={seed}"));
        let flags = [
            ("--cpu=6502-no-ror", self.cpu == Some(Chip::NoRor)),
            ("--lower-case", self.lower_case),
            ("--unpaced", self.unpaced),
            ("--charset=cp437", self.charset == Some(Characters::Cp437)),
            ("--cold", self.cold),
            ("--traps", self.traps),
        ];
        let flags = flags
            .into_iter()
            .filter(|flag| flag.1)
            .map(|flag| flag.0.into());
        roms.chain(seed).chain(flags).collect()
    }

    /// Whether they ask for anything but a stock board.
    pub(crate) fn is_refitted(&self) -> bool {
        !self.rom.is_empty()
            || self.ram.is_some()
            || self.baud.is_some()
            || self.timer_to.is_some()
            || self.k1008.is_some()
            || self.seed.is_some()
            || self.cpu.is_some_and(|chip| chip != Chip::Nmos)
            || self.charset == Some(Characters::Cp437)
            || self.switches
            || self.dac
            || self.unpaced
            || self.cold
            || self.traps
    }
}

/// An address for `--at` or `--start`, with a warning if it is a round one only in decimal.
pub(crate) fn address(text: &str) -> Result<u16, notation::BadNumber> {
    let address = notation::address(text)?;
    if let Ok(decimal) = text.parse::<u16>()
        && !text.starts_with('0')
        && decimal.is_multiple_of(0x100)
        && !address.is_multiple_of(0x100)
    {
        console::warning(format_args!(
            "addresses are hex, so {text} is {address:04X}; for decimal {text}, write {decimal:04X}"
        ));
    }
    Ok(address)
}

fn poke(text: &str) -> Result<Image> {
    let Some((address, bytes)) = text.split_once('=') else {
        bail!("use an address, = and bytes, as in 17FA=6003");
    };
    Ok(Image::from_bytes(
        notation::address(address.trim())?,
        &notation::bytes(bytes)?,
    )?)
}

pub(crate) fn baud(text: &str) -> Result<NonZeroU32, &'static str> {
    let in_range = |baud: &NonZeroU32| (110..=9600).contains(&baud.get());
    text.parse()
        .ok()
        .filter(in_range)
        .ok_or("the monitor can time from 110 to 9600 baud")
}

fn k1008(text: &str) -> Result<u16> {
    let base = notation::address(text)?;
    if !(0x2000..=0xC000).contains(&base) || !base.is_multiple_of(0x2000) {
        bail!("the card's jumpers allow 2000, 4000, 6000, 8000, A000 and C000");
    }
    Ok(base)
}
