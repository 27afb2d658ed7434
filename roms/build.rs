//! Assembles `monitor/monitor.s` into what the crate includes: two images, the entry points with
//! their headers, and the source itself.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use kim1_asm::{Assembler, Assembly, Content, Syntax, monitor_name};

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=monitor");
    let build = |assembler: Assembler| {
        let assembler = assembler.syntax(Syntax::Ca65);
        assembler.assemble("monitor/monitor.s", &mut |path: &Path| fs::read(path))
    };
    match (
        build(Assembler::new()),
        build(Assembler::new().define("CLEAR_GAP", 1)),
    ) {
        (Ok(monitor), Ok(clear_gap)) => {
            write("monitor.bin", monitor.image());
            write("clear-gap.bin", clear_gap.image());
            write("entries.rs", format!("&{:?}", entries(&monitor)));
            write("headers.rs", format!("&{:?}", headers(&monitor)));
            write("source.rs", source());
            ExitCode::SUCCESS
        }
        (Err(errors), _) | (_, Err(errors)) => {
            eprintln!("{errors}");
            ExitCode::FAILURE
        }
    }
}

/// The instructions that have a name in `kim1.inc`.
fn entries(monitor: &Assembly) -> Vec<(u16, &'static str)> {
    let regions = monitor.regions().iter();
    let code = regions.filter(|region| region.content == Content::Code);
    code.filter_map(|region| Some((region.address, monitor_name(region.address)?)))
        .collect()
}

/// The comment that begins `; NAME:` or `; NAME, OTHER:`, for each name of an entry point.
fn headers(monitor: &Assembly) -> Vec<(&'static str, String)> {
    let files = BTreeSet::from_iter(monitor.regions().iter().map(|region| &*region.file));
    let lines = |file| (1..).map_while(move |line| monitor.source_line(file, line));
    let lines = Vec::from_iter(files.into_iter().flat_map(lines));
    let header = |(_, name): (u16, &'static str)| {
        let begins = |line: &String| {
            let names = line.strip_prefix("; ").and_then(|it| it.split_once(": "));
            names.is_some_and(|(names, _)| names.split(", ").any(|it| it == name))
        };
        let first = lines.iter().position(begins);
        let first = first.unwrap_or_else(|| panic!("{name} has no header"));
        let comment = lines[first..].iter().map_while(|it| it.strip_prefix(';'));
        let comment = comment.map(|it| it.strip_prefix(' ').unwrap_or(it));
        (name, Vec::from_iter(comment).join("\n"))
    };
    entries(monitor).into_iter().map(header).collect()
}

/// Each file's path and text, `monitor.s` first.
fn source() -> String {
    let files = fs::read_dir("monitor").expect("it has just been assembled");
    let names = files.filter_map(|file| file.ok()?.file_name().into_string().ok());
    let mut names = Vec::from_iter(names.filter(|name| name.ends_with(".s")));
    names.sort_by_key(|name| (name != "monitor.s", name.clone()));
    let row = |name: &String| {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/monitor/{name}")"#);
        format!(r#"("monitor/{name}", include_str!({path})),"#)
    };
    format!("&[{}]", String::from_iter(names.iter().map(row)))
}

fn write(name: &str, content: impl AsRef<[u8]>) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), content).expect("OUT_DIR is writable");
}
