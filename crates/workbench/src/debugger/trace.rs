//! What the processor did, a line for each instruction or each cycle.

use std::fmt::Write;

use kim1_board::{Access, Cycles, Probe, Purpose};

use super::registers;
use crate::Workbench;
use crate::timeline::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    Instructions,
    Bus,
}

struct Accesses(Vec<Access>);

impl Probe for Accesses {
    fn access(&mut self, access: Access) {
        self.0.push(access);
    }
}

impl Workbench {
    /// From an earlier moment up to now. It works on that copy, so the machine is not disturbed.
    pub(crate) fn trace(&self, mut moment: Moment, trace: Trace) -> String {
        let mut text = String::new();
        loop {
            // Inputs come first, since they may change the instruction.
            let now = moment.kim.now();
            _ = self.kim.replay(&mut moment, now, None);
            if now >= self.kim.now() {
                return text;
            }
            let before = moment.kim.registers();
            let line = self.line(&moment.kim, before.pc, &registers(before));
            let mut accesses = Accesses(Vec::new());
            _ = self
                .kim
                .replay(&mut moment, now + Cycles(1), Some(&mut accesses));
            let cycle = now.0;
            _ = match accesses.0.first().map(|first| first.purpose) {
                _ if trace == Trace::Bus => accesses
                    .0
                    .iter()
                    .try_for_each(|&access| text.write_str(&self.cycle(access, &moment))),
                Some(Purpose::Opcode) => write!(text, "{cycle:>9}  {line}"),
                Some(Purpose::Preempted) => {
                    let to = self.symbols().place(moment.kim.registers().pc);
                    writeln!(
                        text,
                        "{cycle:>9}  {:04X}  {} to {to}",
                        before.pc,
                        interrupt(&accesses.0)
                    )
                }
                _ => Ok(()),
            };
        }
    }

    fn cycle(&self, access: Access, after: &Moment) -> String {
        let Access {
            cycle,
            address,
            data,
            ..
        } = access;
        let name = self.symbols().name(address).unwrap_or_default().into();
        let (purpose, remark) = match access.purpose {
            Purpose::Opcode => ("opcode", self.text(&after.kim, address, data)),
            Purpose::Preempted => ("preempted", String::new()),
            Purpose::Operand => ("operand", String::new()),
            Purpose::Dummy => ("dummy", String::new()),
            Purpose::Stack => ("stack", String::new()),
            Purpose::Data => ("data", name),
            Purpose::Vector => ("vector", name),
        };
        let direction = if access.is_write { 'W' } else { 'R' };
        let line = format!(
            "{:>9}  {address:04X} {direction} {data:02X}  {purpose:8} {remark}",
            cycle.0
        );
        format!("{}\n", line.trim_end())
    }
}

/// Which of the three a sequence is, told by its vector.
fn interrupt(accesses: &[Access]) -> &'static str {
    match accesses.last().map(|last| last.address) {
        Some(0xFFFB) => "NMI",
        Some(0xFFFD) => "reset",
        _ => "IRQ",
    }
}
