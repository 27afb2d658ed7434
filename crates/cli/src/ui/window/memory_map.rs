//! What a program has done with the 1K, as the panel's map shows it.

use kim1_panel::{ByteUse, Map};
use kim1_workbench::{Marks, Usage, Workbench};

/// `pointed` is the byte under the mouse.
pub(super) fn map(bench: &Workbench, pointed: Option<u16>) -> Map {
    let mut map = Map::default();
    let Some(usage) = bench.usage() else {
        map.caption = "No map for a snapshot, or with --traps or --speed max".into();
        return map;
    };
    for (address, byte) in (0..).zip(&mut map.bytes) {
        *byte = colour(address, usage.marks(address));
    }
    map.used = usage.count(Marks::is_used);
    let stray = usage.strays().next();
    map.strays = stray.is_some();
    map.caption = match (pointed, stray) {
        (Some(address), _) => {
            describe(address, bench.machine().peek(address), usage.marks(address))
        }
        (_, Some(stray)) => format!(
            "Outside the 768: {:04X}, from the code at {:04X}",
            stray.address, stray.by
        ),
        _ if !usage.has_started() => "The program has not started yet".into(),
        _ => format!(
            "{} bytes of stack. Point at a byte to see it",
            usage.stack_bytes()
        ),
    };
    map
}

fn colour(address: u16, marks: Marks) -> ByteUse {
    match marks {
        Marks { pushed: true, .. } => ByteUse::Stack,
        Marks { written: true, .. } => ByteUse::Written,
        Marks { run: true, .. } => ByteUse::Run,
        Marks { read: true, .. } => ByteUse::Read,
        Marks { loaded: true, .. } => ByteUse::Loaded,
        _ if Usage::is_own(address) => ByteUse::Free,
        _ => ByteUse::Reserved,
    }
}

fn describe(address: u16, byte: u8, marks: Marks) -> String {
    let facts = [
        (!Usage::is_own(address) && address < 0x0100, "the monitor's"),
        (!Usage::is_own(address) && address >= 0x0100, "stack page"),
        (marks.loaded, "loaded"),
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

#[cfg(test)]
mod tests {
    use kim1_formats::Image;
    use kim1_workbench::{NoHost, Script, Setup};

    use super::*;

    #[test]
    fn each_byte_gets_the_colour_of_its_use() {
        let mut setup = Setup::new(kim1_roms::MONITOR);
        // LDA 0209; STA 10; PHA; JMP itself; and two bytes of data.
        let program = [
            0xAD, 0x09, 0x02, 0x85, 0x10, 0x48, 0x4C, 0x06, 0x02, 0x42, 0x00,
        ];
        setup.image = Image::from_bytes(0x0200, &program).unwrap();
        (setup.start, setup.note_usage) = (Some(0x0200), true);
        let mut bench = Workbench::new(&setup, NoHost);
        assert_eq!(map(&bench, None).used, 11);
        Script::parse("keys GO").unwrap().run(&mut bench).unwrap();

        let map = map(&bench, Some(0x0010));
        let pushed = 0x0101 + usize::from(bench.machine().registers().s);
        let seen = [0x0208, 0x0209, 0x020A, 0x020B, 0x0010, pushed, 0x0100].map(|at| map.bytes[at]);
        use ByteUse::*;
        assert_eq!(seen, [Run, Read, Loaded, Free, Written, Stack, Reserved]);
        assert_eq!((map.used, map.strays), (12, false));
        assert_eq!(map.caption, "0010 holds 42: written");
    }
}
