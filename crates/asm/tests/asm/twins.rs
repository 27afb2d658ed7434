//! A whole program in each dialect, with all its features, beside a twin in plain ca65.

use std::fs;
use std::path::{Path, PathBuf};

use kim1_asm::{Assembler, Assembly, KIM1_INC, Syntax};

use crate::generated::theirs;

const PROGRAMS: [(&str, Syntax); 6] = [
    ("64tass.a65", Syntax::Tass),
    ("as65.asm", Syntax::As65),
    ("a65.asm", Syntax::As65),
    ("easy6502.asm", Syntax::Easy6502),
    ("mtu.asm", Syntax::Mtu),
    ("colonless.asm", Syntax::Ca65),
];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/programs")
        .join(name)
}

fn twin(name: &str) -> PathBuf {
    path(name).with_extension("s")
}

/// Assembles a program with each of its files saved in some other way.
fn assemble(path: &Path, save: fn(String) -> Vec<u8>) -> Assembly {
    let mut read = |path: &Path| fs::read_to_string(path).map(save);
    Assembler::new().assemble(path, &mut read).unwrap()
}

#[test]
fn each_is_recognised_and_gives_its_twins_bytes_however_it_is_saved() {
    let ways: [fn(String) -> Vec<u8>; 5] = [
        String::into_bytes,
        |text| format!("\u{FEFF}{}\x1A", text.replace('\n', " \r\n")).into(),
        |text| text.replace('\n', "\r").replace("        ", "\t").into(),
        |text| text.trim_end().replace("  ", "\u{A0} ").into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (name, syntax) in PROGRAMS {
        let twin = assemble(&twin(name), String::into_bytes);
        for save in ways {
            let program = assemble(&path(name), save);
            assert_eq!(program.syntax(), syntax);
            assert!(program.syntax_note().unwrap().contains(syntax.title()));
            assert_eq!(program.image(), twin.image(), "{}", program.listing());
            assert_eq!(
                (program.origin(), program.start()),
                (twin.origin(), twin.start())
            );
            assert_eq!(
                program.warnings().len(),
                usize::from(syntax == Syntax::Easy6502)
            );
        }
    }
}

#[test]
#[ignore = "needs ca65, ld65 and 64tass"]
fn the_real_assemblers_agree() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kim1.inc"), KIM1_INC).unwrap();
    let real = |syntax, source: &str| theirs(syntax, source, folder.path()).unwrap();
    let text = |path: PathBuf| fs::read_to_string(path).unwrap();
    let ours = |name| assemble(&path(name), String::into_bytes).image();
    for (name, _) in PROGRAMS {
        assert_eq!(real(Syntax::Ca65, &text(twin(name))), ours(name), "{name}");
    }
    assert_eq!(
        real(Syntax::Tass, &text(path("64tass.a65"))),
        ours("64tass.a65")
    );
    let colonless = text(path("colonless.asm"));
    let (_banner, colonless) = colonless.rsplit_once("*\n").unwrap();
    let colonless = format!(".feature labels_without_colons\n{colonless}");
    assert_eq!(real(Syntax::Ca65, &colonless), ours("colonless.asm"));
}
