//! What holds for every bundled program.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use kim1_programs::{ALL, EXAMPLES};

#[test]
fn manuals_fit_the_card() {
    for program in ALL.iter().chain(EXAMPLES) {
        let lines: Vec<&str> = program.manual.lines().collect();
        assert!((5..=30).contains(&lines.len()), "{}", program.name);
        assert!(
            lines.iter().all(|line| line.is_ascii() && line.len() <= 60),
            "{}",
            program.name
        );
    }
}

#[test]
#[ignore = "needs ca65 and ld65"]
fn ca65_gives_the_same_bytes() {
    let scratch = tempfile::tempdir().unwrap();
    let file = |name: &str| scratch.path().join(name);
    let run = |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?}");
    fs::write(file("kim1.inc"), kim1_asm::KIM1_INC).unwrap();
    let layout = "MEMORY { M: start = 0, size = $10000; } SEGMENTS { CODE: load = M; }";
    fs::write(file("flat.cfg"), layout).unwrap();
    for program in ALL.iter().chain(EXAMPLES) {
        let name = program.name;
        let generated = Path::new(env!("OUT_DIR")).join(name);
        run(Command::new("ca65")
            .args([Path::new("-I"), scratch.path(), "-I".as_ref(), &generated])
            .args([
                Path::new("--bin-include-dir"),
                &generated,
                "-o".as_ref(),
                &file("game.o"),
            ])
            .args([Path::new("-l"), &file("game.lst")])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(program.files()[0].0)));
        run(Command::new("ld65").args([
            Path::new("-C"),
            &file("flat.cfg"),
            "-o".as_ref(),
            &file("game.bin"),
            &file("game.o"),
        ]));

        // ld65 joins the blocks end to end, and the listing says where each belongs.
        let joined: Vec<u8> = program
            .segments
            .iter()
            .flat_map(|(_, bytes)| bytes.iter().copied())
            .collect();
        assert!(fs::read(file("game.bin")).unwrap() == joined, "{name}");
        let listing = fs::read_to_string(file("game.lst")).unwrap();
        let first_bytes: BTreeMap<u16, u8> = listing.lines().filter_map(address_and_byte).collect();
        for &(address, bytes) in program.segments {
            assert_eq!(
                first_bytes.get(&address),
                bytes.first(),
                "{name} at {address:04X}"
            );
        }
    }
}

/// From a line such as `000200  1  D8           start:  cld`.
fn address_and_byte(line: &str) -> Option<(u16, u8)> {
    let address = u16::from_str_radix(line.get(..6)?, 16).ok()?;
    Some((address, u8::from_str_radix(line.get(11..13)?, 16).ok()?))
}
