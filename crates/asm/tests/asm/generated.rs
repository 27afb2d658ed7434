//! Random programs, against Debian's ca65, xa and 64tass: where both accept one, they agree.
//! `KIM1_GENERATED=5000` makes a longer run.

mod writer;

use std::fs;
use std::path::Path;
use std::process::Command;

use kim1_asm::{Assembler, Syntax};

use writer::Writer;

const PROGRAMS: u64 = 300;

/// Zero page from $00, and the other segments from $0200.
const LAYOUT: &str = "
MEMORY { ZP: start = 0, size = $100, file = \"\"; RAM: start = $200, size = $8000, file = %O; }
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    STARTUP: load = RAM, optional = yes;
    CODE: load = RAM;
    RODATA: load = RAM;
    DATA: load = RAM;
    BSS: load = RAM, type = bss;
}";

/// What the real assembler makes of a source, or else what it says.
pub(crate) fn theirs(syntax: Syntax, source: &str, folder: &Path) -> Result<Vec<u8>, String> {
    let commands: &[&str] = match syntax {
        Syntax::Ca65 => &["ca65 -o object source", "ld65 -C layout -o bytes object"],
        Syntax::Xa => &["xa -o bytes source"],
        _ => &["64tass --quiet --nostart -o bytes source"],
    };
    fs::write(folder.join("layout"), LAYOUT).unwrap();
    fs::write(folder.join("source"), source).unwrap();
    for command in commands {
        let mut words = command.split(' ');
        let mut program = Command::new(words.next().unwrap());
        let ran = program.args(words).current_dir(folder).output();
        let ran = ran.unwrap_or_else(|error| panic!("{command}: {error}"));
        if !ran.status.success() {
            return Err(String::from_utf8_lossy(&ran.stderr).into());
        }
    }
    Ok(fs::read(folder.join("bytes")).unwrap())
}

fn compare(syntax: Syntax) {
    let count = std::env::var("KIM1_GENERATED").map_or(PROGRAMS, |it| it.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (mut agreed, mut refusals) = (0, Vec::new());
    for seed in 0..count {
        let source = Writer::program(syntax, seed);
        let ours = Assembler::new()
            .syntax(syntax)
            .assemble_text("source", &source);
        match (ours, theirs(syntax, &source, folder.path())) {
            (Ok(ours), Ok(theirs)) => {
                let image = ours.image();
                let same = image
                    .iter()
                    .zip(&theirs)
                    .take_while(|(a, b)| a == b)
                    .count();
                assert!(
                    image == theirs,
                    "seed {seed}: from ${:04X}, theirs is {:02X?}\n{}",
                    0x200 + same,
                    &theirs[same..theirs.len().min(same + 8)],
                    ours.listing()
                );
                agreed += 1;
            }
            (Err(errors), Ok(_)) => refusals.push(format!("seed {seed}: {errors}\n{source}")),
            (_, Err(said)) => println!("seed {seed}: {}", said.trim_end()),
        }
    }
    println!(
        "{syntax:?}: of {count}, {agreed} agree, and we alone refuse {}",
        refusals.len()
    );
    assert!(refusals.is_empty(), "{}", refusals[0]);
    assert!(
        3 * agreed > 2 * count,
        "too few were accepted to prove much"
    );
}

#[test]
#[ignore = "needs ca65 and ld65"]
fn ca65_agrees() {
    compare(Syntax::Ca65);
}

#[test]
#[ignore = "needs xa"]
fn xa_agrees() {
    compare(Syntax::Xa);
}

#[test]
#[ignore = "needs 64tass"]
fn tass_agrees() {
    compare(Syntax::Tass);
}
