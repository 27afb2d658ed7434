//! A machine as the options of `kim1` that would ask for it.

use std::path::PathBuf;

use kim1_asm::Cpu;
use kim1_board::{Charset, Processor};
use kim1_workbench::Choice;

use crate::games::Puzzle;
use crate::load::{Guessing, Order, Source, Wishes};

/// The command for an order, with the monitor in these files, this tape in the recorder, and this
/// puzzle keyed in.
pub(crate) fn for_order(
    order: &Order,
    rom: &[PathBuf],
    tape: Option<PathBuf>,
    puzzle: Option<Puzzle>,
) -> String {
    let (wishes, setup) = (&order.wishes, &order.wishes.setup);
    let name = |path: &PathBuf| match path.display().to_string() {
        name if name.starts_with('-') => format!("./{name}"),
        name => name,
    };
    let mut words = vec!["kim1".to_owned()];
    for source in &order.sources {
        match source {
            Source::Bundled(game) => {
                words.extend(["play".into(), game.name.into()]);
                words.extend(
                    puzzle
                        .iter()
                        .flat_map(|it| ["--puzzle".into(), it.to_string()]),
                );
            }
            Source::File(named) => {
                words.push(name(&named.path));
                let id = named.tape_id.map(|id| format!("{id:02X}"));
                words.extend(id.into_iter().flat_map(|id| ["--from-id".into(), id]));
            }
            Source::Labels(path) => words.extend(["--symbols".into(), name(path)]),
        }
    }
    for (card, image) in &setup.rom_cards {
        words.extend(["--rom-card".into(), name(&card.into())]);
        let at = image.span().map(|span| format!("{:04X}", span.start()));
        words.extend(at.into_iter().flat_map(|at| ["--at".into(), at]));
    }
    words.extend(arguments_for(&order.choices()));
    words.extend(wishes.source_arguments());
    let processor = match setup.processor {
        Processor::NmosWithoutRor => Some("6502-no-ror".to_owned()),
        Processor::Nmos if wishes.has_processor => Some("6502".to_owned()),
        _ => None,
    };
    let seed = setup.cold.filter(|&seed| seed != 1);
    let options = (rom.iter().map(|file| ("--rom", name(file))))
        .chain(processor.map(|chip| ("--cpu", chip)))
        .chain(seed.map(|seed| ("--seed", seed.to_string())))
        .chain((setup.charset == Charset::Cp437).then(|| ("--charset", "cp437".into())))
        .chain(tape.map(|file| ("--tape", name(&file))));
    words.extend(options.flat_map(|(option, value)| [option.into(), value]));
    let flags = [
        ("--cold", setup.cold.is_some()),
        ("--lower-case", setup.lower_case),
        ("--unpaced", setup.unpaced),
        ("--traps", setup.traps && setup.processor != Processor::Cmos),
        ("--no-guess", wishes.guessing == Guessing::Off),
    ];
    words.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0.into()));
    // No path has the NUL that can't be quoted.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The options that would ask for what a plan has chosen.
pub fn arguments_for(choices: &[Choice]) -> Vec<String> {
    let words = |(option, value): (&str, _)| [Some(option.into()), value];
    choices
        .iter()
        .map(option)
        .flat_map(words)
        .flatten()
        .collect()
}

fn option(choice: &Choice) -> (&'static str, Option<String>) {
    let hex = |address: &u16| format!("{address:04X}");
    let for_file = |file: &Option<String>, value: String| match file {
        Some(file) if file.starts_with('-') => format!("./{file}={value}"),
        Some(file) => format!("{file}={value}"),
        None => value,
    };
    let (option, value) = match choice {
        Choice::Teletype => return ("--tty", None),
        Choice::Switches => return ("--switches", None),
        Choice::Dac => return ("--dac", None),
        Choice::Keep17F3 => return ("--keep-17f3", None),
        Choice::Format(file, format) => ("--format", for_file(file, format.to_string())),
        Choice::At(file, address) => ("--at", for_file(file, hex(address))),
        Choice::Start(address) => ("--start", hex(address)),
        Choice::Baud(baud) => ("--baud", baud.to_string()),
        Choice::Ram(ram) => ("--ram", ram.to_string()),
        Choice::K1008(address) => ("--k1008", hex(address)),
        Choice::Cmos => ("--cpu", "65c02".into()),
        Choice::TimerToNmi => ("--timer-to", "nmi".into()),
        Choice::TimerToIrq => ("--timer-to", "irq".into()),
        Choice::Poke(address, bytes) => {
            let bytes = String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
            ("--poke", format!("{address:04X}={bytes}"))
        }
    };
    (option, Some(value))
}

impl Wishes {
    /// The options that would have sources assembled in this way.
    pub fn source_arguments(&self) -> Vec<String> {
        let (cpu, constants, folders) = self.assembler.given();
        let syntax = self.syntax.map(|it| format!("--syntax={}", it.name()));
        let constants = constants.iter().map(|(name, it)| format!("-D{name}={it}"));
        let folders = folders.iter().map(|it| format!("-I{}", it.display()));
        let cpu = match cpu {
            Cpu::Undocumented => Some("--undocumented".into()),
            Cpu::Cmos => Some("--65c02".into()),
            _ => None,
        };
        Vec::from_iter((syntax.into_iter().chain(constants).chain(folders)).chain(cpu))
    }
}
