//! What a program has done with the 1K, as the panel's map and label show it.

use kim1_panel::{ByteUse, Control, Map};
use kim1_workbench::{Answer, Marks, Usage};

use crate::view::View;

pub(super) fn label(view: &View) -> kim1_panel::Verdict {
    let verdict = view.verdict;
    kim1_panel::Verdict {
        is_large_by_design: view.is_large_by_design,
        fits: (verdict.answer != Answer::NotKnown).then_some(verdict.answer == Answer::Fits),
        headline: verdict.headline.clone(),
        detail: verdict.detail.clone(),
    }
}

pub(super) fn map(view: &View, pointed: Option<Control>) -> Map {
    let (mut map, verdict) = (Map::default(), view.verdict);
    map.strays = verdict.answer == Answer::DoesNotFit;
    map.used = verdict.used_bytes() + verdict.outside_bytes;
    map.is_unknown = view.usage.is_none();
    map.caption = verdict.to_string();
    let Some(usage) = view.usage else {
        return map;
    };
    for ((address, byte), &purpose) in (0..).zip(&mut map.bytes).zip(&verdict.uses) {
        *byte = colour(usage.marks(address), purpose);
    }
    if let Some(Control::Byte(address)) = pointed {
        map.caption = describe(address, view.machine.peek(address), usage.marks(address));
    } else if verdict.answer == Answer::Fits {
        let stack = usage.stack_bytes();
        map.caption = format!("{stack} bytes of stack. Point at a byte to see it");
    }
    map
}

fn colour(marks: Marks, purpose: kim1_workbench::ByteUse) -> ByteUse {
    use kim1_workbench::ByteUse::{Free, Monitor};
    match (marks, purpose) {
        (Marks { pushed: true, .. }, _) => ByteUse::Stack,
        (Marks { written: true, .. }, _) => ByteUse::Written,
        (Marks { run: true, .. }, _) => ByteUse::Run,
        (Marks { read: true, .. }, _) => ByteUse::Read,
        (_, Free) if !marks.is_program() => ByteUse::Free,
        (_, Monitor) if !marks.is_program() => ByteUse::Reserved,
        _ => ByteUse::Loaded,
    }
}

fn describe(address: u16, byte: u8, marks: Marks) -> String {
    let facts = [
        (!Usage::is_own(address) && address < 0x0100, "the monitor's"),
        (!Usage::is_own(address) && address >= 0x0100, "stack page"),
        (marks.loaded, "loaded"),
        (marks.keyed, "keyed in"),
        (marks.run, "run"),
        (marks.read, "read"),
        (marks.written, "written"),
        (marks.pushed, "pushed"),
        (!marks.is_used() && !marks.pushed, "unused"),
    ];
    let facts: Vec<&str> = facts
        .into_iter()
        .filter_map(|(is_so, fact)| is_so.then_some(fact))
        .collect();
    format!("{address:04X} holds {byte:02X}: {}", facts.join(", "))
}
