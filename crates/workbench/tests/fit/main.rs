//! The 768-byte verdict.

mod life;
mod model;
mod planted;
mod rules;

use kim1_asm::Assembly;
use kim1_workbench::{NoHost, Script, Setup, Symbols, Workbench};

fn assemble(source: &str) -> Assembly {
    let source = format!(".include \"kim1.inc\"\n.org $0200\n{source}\n");
    kim1_asm::assemble(&source).unwrap_or_else(|errors| panic!("{errors}\n{source}"))
}

fn setup(assembly: Option<&Assembly>) -> Setup {
    let mut setup = Setup::new(kim1_roms::MONITOR);
    (setup.note_usage, setup.start) = (true, assembly.map(|_| 0x0200));
    for segment in assembly.into_iter().flat_map(Assembly::segments) {
        setup.image.insert(segment.address, &segment.bytes).unwrap();
    }
    setup
}

/// A stock machine with this program, and with its source.
fn loaded(assembly: &Assembly) -> Workbench {
    let mut bench = Workbench::new(&setup(Some(assembly)), NoHost);
    let mut symbols = Symbols::default();
    symbols.add_assembly(assembly);
    bench.set_symbols(symbols);
    bench
}

/// The verdict after these commands.
fn after(bench: &mut Workbench, commands: &str) -> String {
    Script::parse(commands).unwrap().run(bench).unwrap();
    bench.verdict().to_string()
}

#[track_caller]
fn begins(verdict: &str, beginning: &str) {
    assert!(verdict.starts_with(beginning), "{verdict}");
}
