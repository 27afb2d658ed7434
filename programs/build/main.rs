//! Packs each program's words, and assembles it.
//!
//! The program NAME is `NAME/NAME.s`. What the build makes for it goes in `OUT_DIR/NAME`, where the
//! source's `.include` and `.incbin` find it as if it lay beside them.

#[path = "../src/bits.rs"]
mod bits;
mod cryptogram;
mod kimdle;
mod kimdle_az;
mod kimdle_hints;
mod list;
#[allow(dead_code, unreachable_pub, reason = "the library uses the rest")]
#[path = "../src/packs/mod.rs"]
mod packs;
mod scrabble;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use kim1_asm::{Assembler, Syntax};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match build_all() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build_all() -> Result<()> {
    build("kimdle", &[("words.bin", kimdle::words()?)])?;
    build("kimdle-az", &kimdle_az::words()?)?;
    build("kimdle-hints", &[("words.bin", kimdle_hints::words()?)])?;
    build("cryptogram", &[("phrases.bin", cryptogram::phrases()?)])?;
    build(
        "cryptogram-1k",
        &[("phrases.bin", cryptogram::phrases_1k()?)],
    )?;
    build(
        "cryptogram-screen",
        &[("pack.bin", cryptogram::first_pack())],
    )?;
    build("scrabble", &scrabble::dictionary()?)?;
    build("scrabble-club", &scrabble::club::dictionary()?)?;
    build("scrabble-1k", &[])?;
    Ok(())
}

fn build(name: &str, generated: &[(&str, Vec<u8>)]) -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join(name);
    fs::create_dir_all(&out)?;
    for (file, bytes) in generated {
        fs::write(out.join(file), bytes)?;
    }
    let mut files = |path: &Path| match generated.iter().find(|(file, _)| path.ends_with(file)) {
        Some((_, bytes)) => Ok(bytes.clone()),
        None => read(path),
    };
    let assembly = Assembler::new()
        .syntax(Syntax::Ca65)
        .assemble(format!("{name}/{name}.s"), &mut files)?;
    if let Some(warning) = assembly.warnings().first() {
        return Err(warning.to_string().into());
    }
    let segment = |segment: &kim1_asm::Segment| {
        format!(
            "({}, b\"{}\"),",
            segment.address,
            segment.bytes.escape_ascii()
        )
    };
    let segments: String = assembly.segments().iter().map(segment).collect();
    Ok(fs::write(
        out.join("segments.rs"),
        format!("&[{segments}]"),
    )?)
}

/// Reads a file of this package, and has cargo build again when it changes.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let bytes = fs::read(path)?;
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(bytes)
}
