//! One small source for each feature of each dialect. Line 1 gives the bytes, line 2 how they were
//! checked, and `; syntax NAME` on line 3 a dialect that the text alone can't tell.

use std::fs;
use std::path::{Path, PathBuf};

use kim1_asm::{Assembler, Assembly, Errors, Syntax, Wish};

/// What is said of the cases whose names begin so.
const FOREIGN: [(&str, &str); 5] = [
    ("acme-", "ACME"),
    ("at-", "`@` labels"),
    ("dasm-", "dasm"),
    ("double-star", "`**`"),
    ("sbasm-", "SB-Assembler"),
];
const ACME_UNMARKED: &str = "wrong-acme-leading-zeros.a";

struct Case {
    path: PathBuf,
    name: String,
    expected: (Option<u16>, Vec<u8>),
    syntax: Option<Syntax>,
}

impl Case {
    fn all() -> Vec<Case> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
        let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let cases = Vec::from_iter(paths.filter_map(Case::read));
        assert_eq!(cases.len(), 87);
        cases
    }

    /// `None` for an include file.
    fn read(path: PathBuf) -> Option<Case> {
        let text = fs::read_to_string(&path).unwrap();
        let lines = Vec::from_iter(text.lines());
        let (origin, bytes) = lines[0].strip_prefix("; expect ")?.split_once(": ")?;
        let bytes = bytes
            .split(' ')
            .map(|it| u8::from_str_radix(it, 16).unwrap());
        Some(Case {
            name: path.file_name()?.to_str()?.into(),
            expected: (u16::from_str_radix(origin, 16).ok(), bytes.collect()),
            syntax: lines[2].strip_prefix("; syntax ").and_then(Syntax::named),
            path,
        })
    }

    fn foreign(&self) -> Option<&'static str> {
        let row = FOREIGN.iter().find(|row| self.name.starts_with(row.0));
        row.map(|row| row.1)
    }

    /// Without its first lines, which name its assembler.
    fn assemble(&self, syntax: Option<Syntax>) -> Result<Assembly, Errors> {
        let mut read = |path: &Path| {
            let text = fs::read_to_string(path)?;
            let lines = text.lines().filter(|line| !line.starts_with("; "));
            Ok(Vec::from_iter(lines).join("\n").into())
        };
        Assembler::new()
            .syntax(syntax)
            .assemble(&self.path, &mut read)
    }

    fn is_right(&self, program: &Assembly) -> bool {
        (program.origin(), program.image()) == self.expected
    }
}

fn readable() -> impl Iterator<Item = Case> {
    let cases = Case::all().into_iter();
    cases.filter(|case| case.foreign().is_none() && case.name != ACME_UNMARKED)
}

#[test]
fn each_gives_its_bytes() {
    let wrong = readable().filter_map(|case| match case.assemble(case.syntax) {
        Ok(program) if case.is_right(&program) => None,
        Ok(program) => Some(format!("{}\n{}", case.name, program.listing())),
        Err(errors) => Some(errors.to_string()),
    });
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn none_is_wrong_in_silence_if_its_dialect_is_not_named() {
    let mut doubted = 0;
    for case in readable().filter(|case| case.syntax.is_some()) {
        if let Ok(program) = case.assemble(None)
            && !case.is_right(&program)
        {
            let wishes = Vec::from_iter(program.warnings().iter().filter_map(|it| it.wish()));
            assert_eq!(
                wishes,
                [Wish::Syntax(case.syntax.unwrap())],
                "{}",
                case.name
            );
            doubted += 1;
        }
    }
    assert_eq!(doubted, 4);

    let mut cases = Case::all().into_iter();
    let acme = cases.find(|case| case.name == ACME_UNMARKED).unwrap();
    let warning = acme.assemble(None).unwrap().warnings()[0].to_string();
    assert!(warning.contains("ACME would make it absolute"), "{warning}");
}

#[test]
fn a_dialect_that_is_not_read_is_named_in_one_error() {
    for case in Case::all() {
        if let Some(title) = case.foreign() {
            let errors = case.assemble(None).map(|_| &case.name).unwrap_err();
            let [error] = errors.diagnostics() else {
                panic!("{errors}")
            };
            assert!(error.message().contains(title), "{errors}");
            assert_eq!(error.help(), Some("assemble it there, and open the result"));
        }
    }
}
