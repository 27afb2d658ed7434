//! Which processor's instructions are allowed.

use super::Pass;
use super::instruction::mnemonic;
use crate::cursor::Cursor;
use crate::diagnostic::Wish;
use crate::dialect::{Dialect, Processors};
use crate::fault::{Cause, Fault, Result, error, fatal, warning};
use crate::lexer::Token;
use crate::opcodes::Cpu;
use crate::source::Span;

/// The names that ca65 and 64tass have for each.
const NAMES: [(&[&str], Cpu); 3] = [
    (&["6502", "DEFAULT"], Cpu::Nmos),
    (&["6502X", "6502I"], Cpu::Undocumented),
    (&["65C02", "65SC02", "W65C02", "R65C02"], Cpu::Cmos),
];

impl Pass<'_, '_> {
    /// `.setcpu "name"`
    pub(super) fn set_cpu(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.text()?.to_ascii_uppercase();
        match NAMES.iter().find(|(names, _)| names.contains(&&*name)) {
            Some(&(_, cpu)) => self.use_cpu(cpu),
            None if name == "65816" => Err(needs_65816(cursor.last)),
            None => Err(error(cursor.last, format!("the {name} is not supported"))
                .help("the processors are \"6502\", \"6502X\" and \"65C02\"")),
        }
    }

    pub(super) fn use_cpu(&mut self, cpu: Cpu) -> Result {
        self.cpu = cpu;
        self.names_65c02 |= cpu == Cpu::Cmos;
        Ok(())
    }

    /// Takes a mnemonic of the 65C02 as naming it, in a dialect that has no other way.
    pub(super) fn infer_cpu(&mut self, name: &Token, dialect: &Dialect) {
        let is_implied = matches!(dialect.processors, Processors::Implied);
        if is_implied
            && self.job.options.cpu == Cpu::Nmos
            && self.hindsight.needs_65c02.is_none()
            && Cpu::having(&mnemonic(name, dialect)) == Some(Cpu::Cmos)
        {
            self.hindsight.needs_65c02 = Some(name.span);
            let message = format!("`{}` shows that this source is for the 65C02", name.text);
            self.add_fault(warning(name.span, message).wish(Wish::Cpu(Cpu::Cmos)));
        }
    }
}

pub(super) fn wrong_cpu(span: Span, what: &str, needed: Cpu, dialect: &Dialect) -> Box<Fault> {
    let is_cmos = needed == Cpu::Cmos;
    let kind = if is_cmos {
        "a 65C02 instruction"
    } else {
        "an undocumented NMOS opcode"
    };
    let fault = error(span, format!("{what} is {kind}")).cause(Cause::Processor);
    match dialect.processors {
        Processors::Named(directive, names) => {
            let name = names[usize::from(is_cmos)];
            fault.help(format!("`{directive} \"{name}\"` allows it"))
        }
        Processors::Implied | Processors::Unnamed => fault.wish(Wish::Cpu(needed)),
    }
}

pub(super) fn needs_65816(span: Span) -> Box<Fault> {
    fatal(span, "the 65816 is not supported")
        .help("assemble this with its own assembler, such as ca65 and ld65, and open the result")
}
