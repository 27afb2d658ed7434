//! What each instruction does, from `mnemonics.txt`, and how long it takes.

use crate::opcodes::{Cpu, Mode, Opcode};

/// The flags that a mnemonic can change, and what it does.
fn entry(mnemonic: &str) -> (&'static str, &'static str) {
    let stem = mnemonic.trim_end_matches(|it: char| it.is_ascii_digit());
    let mut lines = include_str!("mnemonics.txt").lines();
    let rest = lines.find_map(|line| line.strip_prefix(stem)?.trim_start().split_once(' '));
    let (flags, purpose) = rest.unwrap_or_default();
    (flags, purpose.trim_start())
}

pub(super) fn purpose(mnemonic: &str) -> &'static str {
    entry(mnemonic).1
}

/// A mnemonic's purpose and flags, and a line for each of these forms of it.
pub(super) fn describe(cpu: Cpu, forms: &[Opcode]) -> String {
    let mnemonic = forms[0].mnemonic;
    let (flags, purpose) = entry(mnemonic);
    let flags = match mnemonic {
        "brk" if cpu == Cpu::Cmos => "DI",
        "bit" if forms.iter().all(|form| form.mode == Mode::Immediate) => "Z",
        _ => flags,
    };
    let flags = match flags {
        "-" => "none".into(),
        _ => Vec::from_iter(flags.chars().map(String::from)).join(" "),
    };
    let whose = match Cpu::having(mnemonic) {
        Some(Cpu::Undocumented) => " (undocumented)",
        Some(Cpu::Cmos) => " (65C02)",
        _ => "",
    };
    let mut text = format!("{mnemonic}: {purpose}{whose}\nFlags: {flags}");
    let width = forms.iter().map(|form| form.example().len()).max();
    for form in forms {
        let (example, width) = (form.example(), width.unwrap_or_default());
        let length = match form.mode.length() {
            1 => "1 byte".into(),
            length => format!("{length} bytes"),
        };
        text += &format!("\n{example:width$}  {length}, {}", time(cpu, form));
    }
    text
}

fn time(cpu: Cpu, form: &Opcode) -> String {
    let least = form.cycles.least;
    let (one_more, two_more) = (least + 1, least + 2);

    let time = match form.cycles.varies {
        _ if least == 0 => "and never ends".into(),
        true if form.mode.is_branch() && form.mnemonic != "bra" => {
            format!("{least} cycles, {one_more} if taken, {two_more} if taken across a page")
        }
        true => format!("{least} cycles, {one_more} across a page"),
        false => format!("{least} cycles"),
    };
    match (cpu, form.mnemonic) {
        (Cpu::Cmos, "adc" | "sbc") => format!("{time}, and 1 more in decimal mode"),
        _ => time,
    }
}
