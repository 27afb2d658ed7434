//! Choosing which bytes of memory to save.

use std::ops::RangeInclusive;

use kim1_workbench::notation;

use super::dialog::{Body, Dialog, Entry};
use crate::controls::Action;

type Ranges = Vec<RangeInclusive<u16>>;

pub(super) struct RangePicker {
    /// The bytes that were loaded or keyed in.
    pub program: Ranges,
    pub typed: String,
}

impl RangePicker {
    pub(super) fn dialog(&self) -> Dialog {
        let program = Some(self.program.clone()).filter(|ranges| !ranges.is_empty());
        let entries = match self.typed.is_empty() {
            true => vec![
                program.map(|ranges| entry(ranges, "loaded or keyed in")),
                Some(entry(vec![0x0200..=0x03FF], "the two program pages")),
                Some(entry(
                    vec![0x0000..=0x00EE, 0x0200..=0x03FF],
                    "with zero page",
                )),
            ],
            false => vec![parse(&self.typed).map(|ranges| entry(ranges, "as typed"))],
        };
        let body = Body::List(entries.into_iter().flatten().collect());
        Dialog {
            path: Some(self.typed.clone()),
            selected: Some(0),
            ..Dialog::new("Save which bytes", body, Action::SaveProgram)
        }
    }
}

/// Pairs of addresses, as in `0200-02FF` or `0 1F, 200 2FF`.
fn parse(text: &str) -> Option<Ranges> {
    let words = text.split([' ', '-', ',']).filter(|word| !word.is_empty());
    let addresses: Vec<u16> = words
        .map(|word| notation::address(word).ok())
        .collect::<Option<_>>()?;
    let (pairs @ [_, ..], []) = addresses.as_chunks() else {
        return None;
    };
    pairs
        .iter()
        .map(|&[from, to]| (from <= to).then_some(from..=to))
        .collect()
}

fn entry(ranges: Ranges, what: &str) -> Entry {
    let name = |range: &RangeInclusive<u16>| format!("{:04X}-{:04X}", range.start(), range.end());
    let names: Vec<String> = ranges.iter().map(name).collect();
    let bytes = ranges.iter().cloned().flatten().count();
    Entry {
        note: format!("{what}, {bytes} bytes"),
        ..Entry::new(names.join(", "), Action::SaveRanges(ranges))
    }
}
