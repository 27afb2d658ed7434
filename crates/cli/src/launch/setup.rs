//! Works out the machine that the files and options ask for.

use anyhow::{Result, bail};
use kim1_board::{Expansion, Interrupt, Processor, Teletype};
use kim1_formats::{Image, Segment};
use kim1_workbench::Setup;

use super::rom;
use crate::args::{Chip, Line, Machine, Start};
use crate::console;
use crate::program::{self, Program};
use crate::ram::{self, Ram};

const DEFAULT_SEED: u64 = 1;

pub(crate) fn setup(programs: &[Program], options: &Start, machine: &Machine) -> Result<Setup> {
    let mut setup = Setup::new(&rom::read(&machine.rom)?);
    setup.image = combine(programs)?;
    setup.expansion = expansion(programs, &setup.image, machine)?;
    setup.start = options.address.or_else(|| start(programs, &setup.image));

    setup.pokes = merged(options.poke.iter());
    for lost in [
        ram::homeless(&setup.pokes, &setup.expansion),
        ram::unloadable(&setup.pokes),
    ] {
        if !lost.is_empty() {
            console::warning(format_args!(
                "--poke: there is no RAM at {}",
                Segment::list(&lost.segments())
            ));
        }
    }

    let needed = programs
        .iter()
        .filter_map(Program::as_bundled)
        .find_map(|bundled| bundled.baud);
    if let Some(baud) = needed.filter(|_| !machine.tty && machine.baud.is_none()) {
        console::notice(format_args!(
            "connected the teletype that it needs, at {baud} baud"
        ));
    }
    let baud = machine.baud.or(needed);
    setup.tty = machine.tty || baud.is_some();
    setup.baud = baud.unwrap_or(Teletype::DEFAULT_BAUD);
    setup.lower_case = machine.lower_case;
    setup.cold = machine.seed.or(machine.cold.then_some(DEFAULT_SEED));
    setup.processor = match machine.cpu {
        Chip::Nmos => Processor::Nmos,
        Chip::NoRor => Processor::NmosWithoutRor,
        Chip::Cmos if machine.traps => {
            bail!("--traps needs exact cycles, which --cpu 65c02 lacks; leave one out")
        }
        Chip::Cmos => Processor::Cmos,
    };
    setup.diagnoses = !machine.no_diagnoses;
    setup.strict = machine.strict;
    setup.k1008 = machine.k1008;
    setup.traps = machine.traps;
    setup.note_usage = machine.mapped;
    setup.timer_to = machine.timer_to.map(|line| match line {
        Line::Nmi => Interrupt::Nmi,
        Line::Irq => Interrupt::Irq,
    });
    Ok(setup)
}

fn merged<'a>(images: impl Iterator<Item = &'a Image>) -> Image {
    let mut all = Image::default();
    for segment in images.flat_map(Image::segments) {
        all.insert(segment.address(), segment.bytes())
            .expect("it fitted in an image before");
    }
    all
}

/// All the programs in one image, with later ones on top.
fn combine(programs: &[Program]) -> Result<Image> {
    for (n, program) in programs.iter().enumerate() {
        let Program { name, image, .. } = program;
        let unloadable = ram::unloadable(image);
        let places = Segment::list(&unloadable.segments());
        if unloadable.len() == image.len() {
            bail!(
                "{name}: {places} is where the board has ROM or ports; move it with --at, or use --rom for a monitor"
            );
        } else if !unloadable.is_empty() {
            console::warning(format_args!(
                "{name}: {places} was left out, since the board has ROM or ports there"
            ));
        }
        for earlier in &programs[..n] {
            let overlap = image.overlap(&earlier.image);
            if !overlap.is_empty() {
                console::warning(format_args!(
                    "{name} overlaps {}, and replaces it at {}",
                    earlier.name,
                    Segment::list(&overlap)
                ));
            }
        }
    }
    Ok(merged(programs.iter().map(|program| &program.image)))
}

fn expansion(programs: &[Program], image: &Image, machine: &Machine) -> Result<Expansion> {
    let mut needed = Ram::needed_for(image, machine.k1008);
    // A bundled program also says what it needs for its variables.
    for bundled in programs.iter().filter_map(Program::as_bundled) {
        needed = needed.at_least(bundled.memory.into());
    }
    let Some(asked) = &machine.ram else {
        if needed != Ram::Stock {
            console::notice(format_args!(
                "this needs more than the stock 1K, so --ram {needed} is fitted"
            ));
        }
        return Ok(ram::with_card(needed.expansion(), machine.k1008));
    };
    let expansion = ram::with_card(asked.expansion(), machine.k1008);
    for Program { name, image, .. } in programs {
        let homeless = ram::homeless(image, &expansion);
        if !homeless.is_empty() {
            bail!(
                "{name}: --ram {asked} has no RAM at {}; use --ram {needed}",
                Segment::list(&homeless.segments())
            );
        }
    }
    Ok(expansion)
}

fn start(programs: &[Program], image: &Image) -> Option<u16> {
    if let Some(stated) = programs.iter().find_map(|program| program.image.start) {
        return Some(stated);
    }
    let guess = program::guess_start(image)?;
    console::notice(format_args!(
        "starting at {guess:04X}, which is a guess; --start changes it"
    ));
    Some(guess)
}
