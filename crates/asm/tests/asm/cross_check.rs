//! Against the real ca65 and xa. Each sample's `.hex` is what they made of it, so that the samples
//! are checked where those are not installed too.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kim1_asm::{Assembler, Assembly, Cpu, Disassembler};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::seeded;

const CA65_SAMPLES: [&str; 3] = ["labels.s", "data.s", "macros.s"];
const XA_SAMPLE: &str = "blocks.a65";
/// xa writes the sample's load address into the file, and we take it as the header that it is.
const XA_HEADER: usize = 2;
const INCLUDES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include");

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/sources")
        .join(name)
}

fn recorded(name: &str) -> Vec<u8> {
    let text = fs::read_to_string(sample(name).with_extension("hex")).unwrap();
    text.split_whitespace()
        .map(|byte| u8::from_str_radix(byte, 16).unwrap())
        .collect()
}

fn ours(source: &Path) -> Assembly {
    Assembler::new()
        .assemble(source, &mut |path: &Path| fs::read(path))
        .unwrap()
}

/// The bytes in the order of the source, with no gaps, which is how the other two write them.
fn stream(program: &Assembly) -> Vec<u8> {
    let (origin, image) = (program.origin().unwrap(), program.image());
    let regions = program.regions().iter();
    regions
        .flat_map(|region| &image[usize::from(region.address - origin)..][..region.length])
        .copied()
        .collect()
}

/// Another assembler's bytes and labels, which together say what is at each address.
struct Theirs {
    bytes: Vec<u8>,
    labels: Vec<(String, i64)>,
}

impl Theirs {
    fn read(directory: &Path, label: fn(&[&str]) -> (String, i64)) -> Self {
        let labels = fs::read_to_string(directory.join("labels")).unwrap();
        let labels = labels
            .lines()
            .map(|line| label(&line.split_whitespace().collect::<Vec<_>>()));
        Self {
            bytes: fs::read(directory.join("bytes")).unwrap(),
            labels: labels.collect(),
        }
    }

    #[track_caller]
    fn agrees_with(&self, program: &Assembly, header: usize) {
        let ours = stream(program);
        let differs = ours
            .iter()
            .zip(&self.bytes[header..])
            .position(|(a, b)| a != b);
        assert_eq!(differs, None, "{}", program.listing());
        assert_eq!(ours.len(), self.bytes.len() - header);
        for label in program.symbols().iter().filter(|symbol| symbol.is_label) {
            let name = &label.name[label
                .name
                .rfind('@')
                .or(label.name.rfind(':').map(|at| at + 1))
                .unwrap_or(0)..];
            assert!(
                self.labels.contains(&(name.into(), label.value)),
                "{label:?}"
            );
        }
    }
}

fn run(directory: &Path, command: &mut Command) {
    let output = command
        .current_dir(directory)
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn ca65(source: &Path) -> Theirs {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let configuration = "MEMORY { ALL: start = 0, size = $10000, file = %O; } SEGMENTS { CODE: load = ALL, align = 256; }";
    fs::write(directory.join("all.cfg"), configuration).unwrap();
    run(
        directory,
        Command::new("ca65")
            .args(["-g", "-o", "object", "-I", INCLUDES])
            .arg(source),
    );
    run(
        directory,
        Command::new("ld65").args(["-C", "all.cfg", "-o", "bytes", "-Ln", "labels", "object"]),
    );
    Theirs::read(directory, |words| {
        (
            words[2][1..].into(),
            i64::from_str_radix(words[1], 16).unwrap(),
        )
    })
}

fn xa(source: &Path) -> Theirs {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    fs::write(directory.join("kim1.inc"), kim1_asm::KIM1_INC).unwrap();
    let name = source.file_name().unwrap();
    fs::copy(source, directory.join(name)).unwrap();
    run(
        directory,
        Command::new("xa")
            .args(["-o", "bytes", "-l", "labels"])
            .arg(name),
    );
    Theirs::read(directory, |words| {
        let value = words[1].trim_start_matches("0x").trim_end_matches(',');
        (
            words[0].trim_end_matches(',').into(),
            i64::from_str_radix(value, 16).unwrap(),
        )
    })
}

fn compare_text(text: &str, theirs: fn(&Path) -> Theirs) {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("generated.s");
    fs::write(&source, text).unwrap();
    theirs(&source).agrees_with(&ours(&source), 0);
}

fn generate<T: Strategy>(strategy: T) -> T::Value {
    strategy
        .new_tree(&mut TestRunner::new(seeded(1)))
        .unwrap()
        .current()
}

/// Operands and operators in a row, so that only precedence groups them.
fn chain(operands: &'static [&str], operators: &'static [&str]) -> impl Strategy<Value = String> {
    let operand = || prop::sample::select(operands);
    let rest = prop::collection::vec((prop::sample::select(operators), operand()), 0..5);
    (operand(), rest).prop_map(|(first, rest)| {
        rest.iter()
            .fold(first.into(), |text: String, (operator, operand)| {
                format!("{text} {operator} {operand}")
            })
    })
}

#[test]
fn the_samples_give_the_recorded_bytes() {
    for name in CA65_SAMPLES {
        assert_eq!(stream(&ours(&sample(name))), recorded(name), "{name}");
    }
    assert_eq!(
        stream(&ours(&sample(XA_SAMPLE))),
        recorded(XA_SAMPLE)[XA_HEADER..]
    );
}

#[test]
#[ignore = "needs ca65 and ld65"]
fn ca65_agrees_on_the_samples() {
    for name in CA65_SAMPLES {
        ca65(&sample(name)).agrees_with(&ours(&sample(name)), 0);
    }
}

#[test]
#[ignore = "needs xa"]
fn xa_agrees_on_the_sample() {
    xa(&sample(XA_SAMPLE)).agrees_with(&ours(&sample(XA_SAMPLE)), XA_HEADER);
}

#[test]
#[ignore = "needs ca65 and ld65"]
fn ca65_agrees_on_random_expressions() {
    let operands = &[
        "1", "2", "7", "-3", "~5", "<$1234", ">$1234", "known", "later", "(2 + 3)", "'a'",
    ];
    let operators = &[
        "+", "-", "*", "/", ".mod", "&", "|", "^", "=", "<>", "<", ">=", "&&", "||", "<< 2 +",
        ">> 1 |",
    ];
    let expressions = generate(prop::collection::vec(chain(operands, operators), 3000));
    let lines: String = expressions
        .iter()
        .map(|expression| format!(".word .loword({expression})\n"))
        .collect();
    compare_text(&format!(".org $200\nknown = 9\n{lines}later = 11\n"), ca65);
}

#[test]
#[ignore = "needs xa"]
fn xa_agrees_on_random_expressions() {
    let operands = &["1", "2", "7", "$123", "known", "later", "(2 + 3)", "\"a\""];
    let operators = &[
        "+", "-", "*", "/", "&", "|", "^", "=", "<>", "<", ">=", "&&", "||", "<< 2 |", ">> 1 &",
    ];
    let expressions = generate(prop::collection::vec(chain(operands, operators), 3000));
    let lines: String = expressions
        .iter()
        .map(|expression| format!(" lda #<{expression} : ldx #>{expression}\n"))
        .collect();
    compare_text(&format!("* = $200\nknown = 9\n{lines}later = 11\n"), xa);
}

#[test]
#[ignore = "needs ca65 and ld65"]
fn ca65_assembles_our_disassembly_of_every_opcode() {
    let mut image: Vec<u8> = (0..=255)
        .flat_map(|opcode| [opcode, 0x04, 0x02, 0xEA])
        .collect();
    image.extend(generate(prop::collection::vec(any::<u8>(), 0x2000)));
    for cpu in [Cpu::Nmos, Cpu::Undocumented, Cpu::Cmos] {
        let disassembler = (0..256).fold(Disassembler::new().cpu(cpu), |it, opcode| {
            it.entry(4 * opcode)
        });
        let source = disassembler.disassemble([(0, &image)]);
        assert_eq!(crate::bytes(&source), image);
        compare_text(&source, ca65);
    }
}
