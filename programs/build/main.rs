//! Packs each program's words, and assembles it.
//!
//! The game NAME is `NAME/NAME.s`, and the example NAME is `examples/NAME.s`. What the build makes for
//! it goes in `OUT_DIR/NAME`, where the source's `.include` and `.incbin` find it as if it lay beside them.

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
mod sources;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use kim1_asm::{Assembler, Syntax};
use sources::Sources;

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
    let mut sources = Sources::default();
    let mut game = |name, made: &[_]| build(name, name, made, &mut sources);
    game("kimdle", &[("words.bin", kimdle::words()?)])?;
    game("kimdle-az", &kimdle_az::words()?)?;
    game("kimdle-hints", &[("words.bin", kimdle_hints::words()?)])?;
    game("cryptogram", &[("phrases.bin", cryptogram::phrases()?)])?;
    game(
        "cryptogram-1k",
        &[("phrases.bin", cryptogram::phrases_1k()?)],
    )?;
    game(
        "cryptogram-screen",
        &[("pack.bin", cryptogram::first_pack())],
    )?;
    game("scrabble", &scrabble::dictionary()?)?;
    game("scrabble-club", &scrabble::club::dictionary()?)?;
    game("scrabble-1k", &[])?;

    println!("cargo::rerun-if-changed=examples");
    for file in fs::read_dir("examples")? {
        let path = file?.path();
        if let Some(name) = path
            .file_name()
            .and_then(|it| it.to_str()?.strip_suffix(".s"))
        {
            build("examples", name, &[], &mut sources)?;
            let card = opening_comment(&fs::read_to_string(&path)?) + &how_to_change(name);
            fs::write(out_dir()?.join(name).join("manual.txt"), card)?;
        }
    }
    Ok(fs::write(out_dir()?.join("sources.rs"), sources.as_rust())?)
}

fn out_dir() -> Result<PathBuf> {
    Ok(env::var("OUT_DIR")?.into())
}

/// An example's card is the comment that its source opens with.
fn opening_comment(source: &str) -> String {
    let comment = source.lines().map_while(|line| line.strip_prefix(';'));
    String::from_iter(comment.flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]))
}

fn how_to_change(name: &str) -> String {
    format!(
        "\nThe command kim1 export {name} gives the source.\nIn a browser, press Edit and choose it from the list.\n"
    )
}

fn build(
    folder: &str,
    name: &str,
    generated: &[(&str, Vec<u8>)],
    sources: &mut Sources,
) -> Result<()> {
    let out = out_dir()?.join(name);
    fs::create_dir_all(&out)?;
    for (file, bytes) in generated {
        fs::write(out.join(file), bytes)?;
    }
    let mut files = |path: &Path| match generated.iter().find(|(file, _)| path.ends_with(file)) {
        Some((_, bytes)) => Ok(bytes.clone()),
        None => read(path).inspect(|_| sources.add_text(name, path)),
    };
    let assembly = Assembler::new()
        .syntax(Syntax::Ca65)
        .assemble(format!("{folder}/{name}.s"), &mut files)?;
    if let Some(warning) = assembly.warnings().first() {
        return Err(warning.to_string().into());
    }
    for (file, bytes) in generated {
        sources.add_made(name, &Path::new(folder).join(file), bytes, &assembly);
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
