//! The debugger's answers, as text.

use std::ops::RangeInclusive;

use kim1_asm::Instruction;
use kim1_board::{Access, Cycles, Kim1, Purpose, Registers, RiotState};

use crate::debug::{self, Code, Point, Routine, Step, Symbols, Tally, Trace, Trigger};
use crate::history::Moment;
use crate::notation::spaced;
use crate::workbench::Workbench;

/// How many instructions `disasm` shows when it is given no end.
const PAGE: usize = 10;

/// How many of a point's addresses are listed.
const MOST_PLACES: usize = 8;

/// All but the program counter, as `A=00 X=00 Y=00 S=FF P=24 nv--dIzc`.
fn registers(registers: Registers) -> String {
    let Registers { a, x, y, s, p, .. } = registers;
    let p = u8::from(p);
    let flag = |(n, name): (usize, char)| match p << n & 0x80 {
        0 => name.to_ascii_lowercase(),
        _ => name,
    };
    let flags: String = "NV--DIZC".chars().enumerate().map(flag).collect();
    format!("A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X} {flags}")
}

pub(super) fn regs(kim: &Kim1) -> String {
    let (all, cycles) = (kim.registers(), kim.now().0);
    format!("PC={:04X} {} cycles={cycles}\n", all.pc, registers(all))
}

pub(super) fn memory(kim: &Kim1, range: RangeInclusive<u16>) -> String {
    let line = |first: u16| {
        let addresses = first..=first.saturating_add(15).min(*range.end());
        format!(
            "{first:04X}: {}\n",
            spaced(addresses.map(|at| kim.peek(at)))
        )
    };
    range.clone().step_by(16).map(line).collect()
}

/// One instruction: its address, bytes, label and text, and then a remark.
fn line(symbols: &Symbols, address: u16, instruction: Instruction, remark: &str) -> String {
    let bytes = spaced(instruction.bytes().iter().copied());
    let label = symbols.name(address).map(|name| format!("{name}:"));
    let text = instruction.text(|address| symbols.name(address));
    let code = format!("{:9} {text}", label.unwrap_or_default());
    let line = format!("{address:04X}  {bytes:8}  {code:27}  {remark}");
    format!("{}\n", line.trim_end())
}

/// An instruction, after the line of source that it came from.
fn source_and_line(symbols: &Symbols, code: Code, remark: &str) -> String {
    let source = code.source.map(|line| format!("{line}: {}\n", line.text));
    source.unwrap_or_default() + &line(symbols, code.address, code.instruction, remark)
}

/// The instruction that comes next, and the registers.
pub(super) fn whereabouts(bench: &mut Workbench) -> String {
    let now = bench.machine().registers();
    let code = bench.debugger().code(now.pc);
    let mut text = source_and_line(bench.symbols(), code, &registers(now));
    if bench.machine().is_jammed() {
        text += "the processor has halted; `back` or `reset` brings it round\n";
    }
    text
}

pub(super) fn disassembly(bench: &mut Workbench, from: Option<u16>, to: Option<u16>) -> String {
    let (mut text, mut count) = (String::new(), 0);
    let mut next = from.or(Some(bench.machine().registers().pc));
    while let Some(address) = next.filter(|&at| to.map_or(count < PAGE, |to| at <= to)) {
        let code = bench.debugger().code(address);
        let source = code
            .source
            .map(|line| format!("; {line}"))
            .unwrap_or_default();
        text += &line(bench.symbols(), address, code.instruction, &source);
        next = address.checked_add(code.instruction.bytes().len() as u16);
        count += 1;
    }
    text
}

pub(super) fn backtrace(bench: &mut Workbench) -> String {
    let callers = bench.debugger().frames().into_iter();
    let callers = callers.map(|frame| (frame.from, frame.is_interrupt));
    let all = std::iter::once((bench.machine().registers().pc, false)).chain(callers);
    let line = |(depth, (address, is_interrupt))| {
        let mut place = bench.symbols().place(address);
        if is_interrupt {
            place += " (interrupted)";
        }
        match bench.debugger().code(address).source {
            Some(source) => format!("#{depth:<2} {place:24}  {source}\n"),
            None => format!("#{depth:<2} {place}\n"),
        }
    };
    all.enumerate().map(line).collect()
}

pub(super) fn point(symbols: &Symbols, number: usize, point: &Point) -> String {
    let kind = point.kind();
    if let Some(cause) = point.dormant() {
        return format!("{kind} {number} is waiting: {cause}\n");
    }
    let (preposition, name): (_, fn(&Symbols, u16) -> String) = match point.trigger {
        Trigger::Run => ("at", Symbols::place),
        Trigger::Read => ("on reads of", Symbols::cell),
        Trigger::Write => ("on writes to", Symbols::cell),
        Trigger::Access => ("on reads and writes of", Symbols::cell),
    };
    let addresses = point.at.addresses();
    let places = addresses
        .iter()
        .take(MOST_PLACES)
        .map(|&at| name(symbols, at));
    let mut text = places.collect::<Vec<_>>().join(", ");
    if addresses.len() > MOST_PLACES {
        text += &format!(" and {} more", addresses.len() - MOST_PLACES);
    }
    if let Some(to) = point.to.as_ref().filter(|to| to.address() != addresses[0]) {
        text += &format!(" to {:04X}", to.address());
    }
    if let Some(condition) = &point.condition {
        text += &format!(" if {condition}");
    }
    format!("{kind} {number} {preposition} {text}\n")
}

/// Who last wrote a byte.
pub(super) fn last_write(bench: &mut Workbench, address: u16) -> String {
    let write = bench.debugger().last_write(address);
    let (symbols, cell) = (bench.symbols(), bench.symbols().cell(address));
    let Some(write) = write else {
        return format!("nothing has written {cell} in {}\n", history(bench));
    };
    let (byte, ago) = (write.byte, (bench.machine().now() - write.time).0);
    let Some(code) = write.by else {
        return format!("{byte:02X} was poked into {cell}, {ago}c ago\n");
    };
    let (place, code) = (
        symbols.place(code.address),
        source_and_line(symbols, code, ""),
    );
    format!("{place} wrote {byte:02X} to {cell}, {ago}c ago\n{code}")
}

/// How far back the machine can go, as `the 2.5 s of history`.
pub(super) fn history(bench: &Workbench) -> String {
    let length = bench.machine().now() - bench.timeline().beginning();
    format!("the {:.3} s of history", length.0 as f64 / 1e6)
}

/// What has happened since a moment.
pub(super) fn trace(bench: &Workbench, since: Moment, trace: Trace) -> String {
    let symbols = bench.symbols();
    let lines = |step: Step| {
        let (began, pc) = (step.began.0, step.before.pc);
        match step.accesses.first().map(|first| first.purpose) {
            _ if trace == Trace::Bus => {
                let cycle = |access| cycle(symbols, access, step.fetched);
                step.accesses.iter().map(cycle).collect()
            }
            Some(Purpose::Opcode) => {
                let line = line(symbols, pc, step.instruction, &registers(step.before));
                format!("{began:>9}  {line}")
            }
            Some(Purpose::Preempted) => {
                let interrupt = match step.accesses.last().map(|vector| vector.address) {
                    Some(0xFFFB) => "NMI",
                    Some(0xFFFD) => "reset",
                    _ => "IRQ",
                };
                let to = symbols.place(step.next_pc);
                format!("{began:>9}  {pc:04X}  {interrupt} to {to}\n")
            }
            _ => String::new(),
        }
    };
    debug::steps_since(bench.timeline(), since)
        .map(lines)
        .collect()
}

fn cycle(symbols: &Symbols, access: &Access, instruction: Instruction) -> String {
    let (cycle, address, data) = (access.cycle.0, access.address, access.data);
    let name = symbols.name(address).unwrap_or_default().into();
    let (purpose, remark) = match access.purpose {
        Purpose::Opcode => ("opcode", instruction.text(|address| symbols.name(address))),
        Purpose::Preempted => ("preempted", String::new()),
        Purpose::Operand => ("operand", String::new()),
        Purpose::Dummy => ("dummy", String::new()),
        Purpose::Stack => ("stack", String::new()),
        Purpose::Data => ("data", name),
        Purpose::Vector => ("vector", name),
    };
    let direction = if access.is_write { 'W' } else { 'R' };
    let line = format!("{cycle:>9}  {address:04X} {direction} {data:02X}  {purpose:8} {remark}");
    format!("{}\n", line.trim_end())
}

/// A table of the routines in this much of the latest history.
pub(super) fn profile(bench: &Workbench, time: Cycles) -> String {
    let rows = debug::profile(bench.timeline(), time);
    let whole = rows.iter().map(|(_, tally)| tally.own.0).sum::<u64>();
    let mut table = " share     cycles  with calls    calls  routine\n".to_owned();
    for (routine, Tally { own, total, calls }) in rows {
        let [total, calls, name] = match routine {
            Routine::At(at) => [
                total.0.to_string(),
                calls.to_string(),
                bench.symbols().place(at),
            ],
            Routine::Program => ["", "", "(main program)"].map(String::from),
            Routine::Monitor => ["", "", "(monitor)"].map(String::from),
        };
        let (own, share) = (own.0, own.0 as f64 * 100.0 / whole.max(1) as f64);
        table += &format!("{share:5.1}% {own:>10} {total:>11} {calls:>8}  {name}\n");
    }
    table
}

/// Both 6530s.
pub(super) fn riots(kim: &Kim1) -> String {
    let [user, system] = kim.riots();
    riot(kim, "6530-003 at 1700, the user's", 0x1700, user)
        + &riot(kim, "6530-002 at 1740, the system's", 0x1740, system)
}

fn riot(kim: &Kim1, title: &str, base: u16, state: RiotState) -> String {
    let port = |name: char, at: u16, latch: u8| {
        let (reads, direction) = (kim.peek(at), kim.peek(at + 1));
        format!("  port {name}  reads {reads:02X}  latch {latch:02X}  direction {direction:02X}\n")
    };
    let (count, divider) = (kim.peek(base + 6), state.divider);
    let due = match (state.underflow - kim.now()).0 {
        0 => "flag set".into(),
        cycles => format!("flag in {cycles}c"),
    };
    let interrupt = if state.interrupt_enabled { "on" } else { "off" };
    format!(
        "{title}\n{}{}  timer   count {count:02X}  divider {divider}  {due}  interrupt {interrupt}\n",
        port('A', base, state.latches[0]),
        port('B', base + 2, state.latches[1]),
    )
}
