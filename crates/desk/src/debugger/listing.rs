//! Finding where instructions begin, so that code can be listed round an address.

use std::iter;

use kim1_board::Device;
use kim1_workbench::{Code, Workbench};

use super::CodeRow;

/// A wrong guess at where an instruction begins has nearly always come right within so many bytes.
const RUN_UP: u16 = 48;

/// An instruction, or a byte that is better not read as one.
pub(super) struct Item {
    pub address: u16,
    pub code: Option<Code>,
}

impl Item {
    /// Its row, with none of the pane's marks.
    pub(super) fn in_words(&self, bench: &Workbench) -> CodeRow {
        let (symbols, byte) = (bench.symbols(), bench.machine().peek(self.address));
        let instruction = self.code.as_ref().map(|code| code.instruction);
        let bytes = instruction.map_or(vec![byte], |it| it.bytes().into());
        let is_keyed = |at: u16| bench.usage().is_some_and(|usage| usage.marks(at).keyed);
        let is_patched = (self.address..=u16::MAX).take(bytes.len()).any(is_keyed);
        let source = self.code.as_ref().and_then(|code| code.source.as_ref());
        let text = instruction.map(|it| it.text(|address| symbols.name(address)));
        CodeRow {
            address: self.address,
            bytes,
            label: symbols.name(self.address).map(Into::into),
            text: text.unwrap_or_else(|| format!(".byte ${byte:02X}")),
            source: source.filter(|_| !is_patched).map(Into::into),
            ..CodeRow::default()
        }
    }

    fn at(bench: &mut Workbench, address: u16) -> Item {
        let code = bench.debugger().code(address);
        let mut operands =
            (1..code.instruction.bytes().len() as u16).map(|n| address.wrapping_add(n));
        // What lies before a program must not swallow its first instruction.
        let is_stray = is_unused(bench, address) && operands.any(|at| !is_unused(bench, at));
        let is_next = address == bench.machine().registers().pc;
        let code = (is_next || !is_stray && !is_data(bench, address)).then_some(code);
        Item { address, code }
    }

    fn end(&self) -> u16 {
        let length = (self.code.as_ref()).map_or(1, |code| code.instruction.bytes().len());
        self.address.wrapping_add(length as u16)
    }
}

/// Whether it is known to be memory that no program has been put in, or has run in.
pub(super) fn is_unused(bench: &Workbench, address: u16) -> bool {
    let marks = bench.usage().map(|usage| usage.marks(address));
    bench.machine().decode(address).0 != Device::Rom
        && marks.is_some_and(|it| !it.is_program() && !it.run)
}

/// The source's word holds until the byte is changed by hand, or run.
fn is_data(bench: &Workbench, address: u16) -> bool {
    let marks = bench.usage().map(|usage| usage.marks(address));
    bench.symbols().is_data(address) && marks.is_none_or(|marks| !marks.keyed && !marks.run)
}

/// So many items, from this one on.
pub(super) fn list(bench: &mut Workbench, mut address: u16, count: usize) -> Vec<Item> {
    let next = |_| {
        let item = Item::at(bench, address);
        address = item.end();
        item
    };
    (0..count).map(next).collect()
}

/// So many items, from `offset` items after an address, with none beyond the ends of memory.
pub(crate) fn listing_round(
    bench: &mut Workbench,
    address: u16,
    offset: i32,
    count: u16,
) -> Vec<Option<CodeRow>> {
    let rows = offset..offset.saturating_add(count.into());
    let mut walk = |steps: i32, step: fn(&mut Workbench, u16) -> Option<u16>| {
        let all = iter::successors(Some(address), |&at| step(bench, at));
        Vec::from_iter(all.take(steps.max(0) as usize + 1))
    };
    let above = walk(offset.saturating_neg(), |bench, at| {
        Some(before(bench, at)).filter(|&earlier| earlier < at)
    });
    let below = walk(rows.end, |bench, at| {
        Some(Item::at(bench, at).end()).filter(|&later| later > at)
    });
    let row = |row: i32| {
        let index = row.unsigned_abs() as usize;
        let mut item = Item::at(bench, *if row < 0 { &above } else { &below }.get(index)?);
        // A byte that no instruction ends with must not swallow the row below.
        item.code.take_if(|code| {
            row < 0 && code.instruction.bytes().len() > (above[index - 1] - code.address).into()
        });
        Some(item.in_words(bench))
    };
    rows.map(row).collect()
}

/// The item that lies so many below this one.
pub(super) fn moved(bench: &mut Workbench, address: u16, by: isize) -> u16 {
    (0..by.unsigned_abs()).fold(address, |address, _| match by < 0 {
        true => before(bench, address),
        false => Item::at(bench, address).end(),
    })
}

/// The same going up, but no further than the start of the program.
pub(super) fn lead_in(bench: &mut Workbench, address: u16, count: usize) -> u16 {
    (0..count).fold(address, |address, _| match before(bench, address) {
        earlier if is_unused(bench, earlier) && !is_unused(bench, address) => address,
        earlier => earlier,
    })
}

fn before(bench: &mut Workbench, address: u16) -> u16 {
    let last = address.wrapping_sub(1);
    let guesses = [
        instruction_with(bench, last),
        bench.debugger().instruction_before(address),
    ];
    let mut guesses = guesses.into_iter();
    guesses
        .find(|&at| Item::at(bench, at).end() == address)
        .unwrap_or(last)
}

/// The instruction that a byte belongs to, reading from the start of what was loaded or keyed in.
pub(super) fn instruction_with(bench: &mut Workbench, byte: u16) -> u16 {
    let is_program = |at: u16| match bench.usage() {
        Some(usage) if usage.marks(at).is_program() => true,
        // A zero that is there already is often passed over with +.
        Some(usage) => {
            bench.machine().peek(at) == 0 && usage.marks(at.wrapping_sub(1)).is_program()
        }
        None => true,
    };
    let before = (byte.saturating_sub(RUN_UP)..byte).rev();
    let run = before.take_while(|&at| is_program(at));
    let assembled =
        (run.clone().take(2).chain([byte])).filter(|&at| bench.symbols().line(at).is_some());
    let mut address = assembled.max().or(run.last()).unwrap_or(byte);
    loop {
        match Item::at(bench, address).end() {
            next if next <= byte && next > address => address = next,
            _ => return address,
        }
    }
}
