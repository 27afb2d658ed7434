//! The sources of the monitor and the bundled programs: for the debugger, and to give away.

use std::fmt::Write;
use std::path::Path;

use kim1_board::Rom;
use kim1_programs::Bundled;
use kim1_workbench::{SuppliedSource, Symbols};

use super::bundled::FIRST_RELEASED;
use super::order::Wishes;

/// Lays a bundled program's names under the user's, and the monitor's if it is ours. What the first
/// release showed a script with no names, it still shows with none until the script uses one.
pub(crate) fn supply(
    symbols: &mut Symbols,
    program: Option<&'static Bundled>,
    rom: &Rom,
    wishes: &Wishes,
) {
    let program = program.map(|program| SuppliedSource {
        is_quiet: wishes.is_for_script && FIRST_RELEASED.contains(&program.name),
        ..source_of(program.files())
    });
    let monitor = kim1_roms::is_ours(rom).then(|| SuppliedSource {
        is_quiet: wishes.is_for_script,
        define: (rom == kim1_roms::CLEAR_GAP).then_some("CLEAR_GAP"),
        ..source_of(monitors_files())
    });
    symbols.supply(program, monitor);
}

/// A bundled program's source as one text, which needs only `kim1.inc`.
pub fn whole_source(program: &Bundled) -> String {
    joined(&source_of(program.files()))
}

/// The same of the monitor.
pub fn monitors_source() -> String {
    joined(&source_of(monitors_files()))
}

fn monitors_files() -> Vec<(&'static str, &'static [u8])> {
    Vec::from_iter((kim1_roms::SOURCE.iter()).map(|(path, text)| (*path, text.as_bytes())))
}

fn source_of(files: Vec<(&'static str, &'static [u8])>) -> SuppliedSource {
    SuppliedSource {
        files,
        define: None,
        is_quiet: false,
    }
}

fn joined(source: &SuppliedSource) -> String {
    let (mut text, (main, contents)) = (String::new(), source.files[0]);
    append(&mut text, source, main.as_ref(), contents);
    text
}

/// Appends a file, with whatever it includes in the place of each `.include` and `.incbin`.
fn append(text: &mut String, source: &SuppliedSource, path: &Path, contents: &[u8]) {
    for line in String::from_utf8_lossy(contents).lines() {
        let code = line.split(';').next().unwrap_or_default();
        let included = code.split_once(".inc").and_then(|(label, directive)| {
            let path = path.with_file_name(directive.split('"').nth(1)?);
            Some((label, directive, source.file(&path)?, path))
        });
        let Some((label, directive, contents, path)) = included else {
            _ = writeln!(text, "{line}");
            continue;
        };
        _ = writeln!(text, "{label}; .inc{directive}{}", &line[code.len()..]);
        if directive.starts_with("lude") {
            append(text, source, &path, contents);
            continue;
        }
        for row in contents.chunks(16) {
            let row = Vec::from_iter(row.iter().map(|byte| format!("${byte:02X}")));
            _ = writeln!(text, "        .byte {}", row.join(","));
        }
    }
}
