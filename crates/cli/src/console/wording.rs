//! Notices as the command line words them: each remedy is a flag or a command.

use kim1_asm::{Cpu, Wish};
use kim1_board::Interrupt;
pub(crate) use kim1_desk::arguments_for;
use kim1_formats::Advice;
use kim1_workbench::{Notice, Part, Remedy};

pub(crate) fn sentence(notice: &Notice) -> String {
    let word = |part: &Part| match part {
        Part::Text(text) => text.clone(),
        Part::Ram(ram) => format!("--ram {ram}"),
        Part::Pokes => "--poke".into(),
        Part::Choices(choices) => format!("{part} ({})", arguments_for(choices).join(" ")),
        Part::Remedy(wanted) => remedy(wanted),
    };
    notice.parts().iter().map(word).collect()
}

fn remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::AddRam(ram) => return format!("add --ram {ram}"),
        Remedy::UseRam(ram) => return format!("use --ram {ram}"),
        Remedy::UseBaud(baud) => return format!("use --baud {baud}"),
        Remedy::LoadAt(address) => return format!("try --at {address:04X}"),
        Remedy::Reading(Advice::ReadAs(format)) => return format!("give --format {format}"),
        Remedy::ConnectTeletype => "add --tty",
        Remedy::Listen => "add --sound",
        Remedy::Use65C02 => "use --cpu 65c02",
        Remedy::OpenJumper => "leave out --tty",
        Remedy::WireTimer(Interrupt::Irq) => "add --timer-to irq",
        Remedy::WireTimer(Interrupt::Nmi) => "add --timer-to nmi",
        Remedy::UseOriginalRom => "give --rom a dump of the original",
        Remedy::MountTape => "add --tape FILE",
        Remedy::RestoreWithTape => "restore with --tape",
        Remedy::OpenAsProgram => "a program is loaded with `kim1 FILE`",
        Remedy::OpenAsSnapshot => "use --restore, as in `kim1 --restore FILE`",
        Remedy::OpenFirst => "name the file on the command line, as in `kim1 FILE`",
        Remedy::ListPrograms => "`kim1 list` shows those",
        Remedy::ChooseStart => "--start changes it",
        Remedy::MoveOrUseAsMonitor => "move it with --at, or use --rom for a monitor",
        Remedy::Reading(Advice::ChooseAddress) => "--at chooses another",
        Remedy::Reading(Advice::MoveAddresses) => "--at moves them",
        Remedy::Reading(Advice::ReadAsPrgOrRaw) => "try --format prg or --format raw",
        Remedy::Reading(Advice::Assemble) => "`kim1 asm` assembles it",
        Remedy::Reading(Advice::ChooseRecord) => "choose one with --from-id",
    }
    .into()
}

/// Names the option that would settle one of the assembler's doubts.
pub(crate) fn advice(wish: Wish) -> String {
    match wish {
        Wish::Syntax(other) => format!(
            "--syntax names the dialect, as in --syntax {}",
            other.name()
        ),
        Wish::Cpu(Cpu::Cmos) => "--65c02 says that it is for the 65C02".into(),
        Wish::Cpu(_) => "--undocumented allows those opcodes".into(),
    }
}
