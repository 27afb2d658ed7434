//! The assembler and disassembler, through their public interface.

mod analysis;
mod ca65;
mod cases;
mod choosing;
mod cross_check;
mod dialects;
mod disassembly;
mod errors;
mod files;
mod generated;
mod layout;
mod limits;
mod opcodes;
mod outputs;
mod twins;

use std::io::ErrorKind;
use std::path::Path;

use kim1_asm::{Assembler, Assembly, Errors, assemble};
use proptest::test_runner::{Config, RngSeed};

#[track_caller]
fn bytes(source: &str) -> Vec<u8> {
    assemble(source).unwrap().image()
}

#[track_caller]
fn segments(source: &str) -> Vec<(u16, Vec<u8>)> {
    let program = assemble(source).unwrap();
    program
        .segments()
        .iter()
        .map(|segment| (segment.address, segment.bytes.clone()))
        .collect()
}

/// Checks that there is one error, and that it says this.
#[track_caller]
fn refuses(source: &str, words: &str) {
    let errors = assemble(source).map(|program| program.image()).unwrap_err();
    assert!(
        errors.to_string().contains(words),
        "expected {words:?} in{errors:?}"
    );
    assert_eq!(errors.diagnostics().len(), 1, "{errors:?}");
}

/// Assembles the first of some files.
fn assemble_files(files: &[(&str, &[u8])]) -> Result<Assembly, Errors> {
    Assembler::new().assemble(files[0].0, &mut |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec())
            .ok_or(ErrorKind::NotFound.into())
    })
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6502),
        failure_persistence: None,
        ..Config::default()
    }
}
