//! Any bytes as a source, and as machine code. Errors can be shown, an editor is answered, and a
//! disassembly assembles back to what it came from.

#![no_main]

mod common;

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use common::assert_is_text;
use kim1_asm::{Assembler, Assembly, Caret, Cpu, Disassembler, Style, Syntax};

/// The one dialect to fuzz, if `KIM1_FUZZ_SYNTAX` names it.
static CHOSEN: LazyLock<Option<Syntax>> = LazyLock::new(|| {
    let name = std::env::var("KIM1_FUZZ_SYNTAX").ok()?;
    Some(Syntax::named(&name).expect("KIM1_FUZZ_SYNTAX names a dialect"))
});

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    // The length picks the options, so that the input is a file that `kim1 asm` can be given.
    let syntax = CHOSEN.or(Syntax::ALL.get(source.len() % 8).copied());
    let cpu = [Cpu::Nmos, Cpu::Undocumented, Cpu::Cmos][source.len() % 3];
    let assembler = Assembler::new().syntax(syntax).cpu(cpu);

    // A file to include is the second half of the source.
    let mut files = |path: &Path| match path.to_str() {
        Some("main.s") => Ok(source.into()),
        Some("a") => Ok(source[source.len() / 2..].into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    // A disassembly surveys all 64K, which is too slow to do every time.
    let is_thorough = source.len().is_multiple_of(29);
    match assembler.assemble("main.s", &mut files) {
        Ok(assembly) => inspect(&assembly, is_thorough.then_some(cpu)),
        Err(errors) => {
            assert!(errors.diagnostics().iter().any(|each| each.is_error()));
            assert_is_text(&errors.render(Style::Plain));
            assert_is_text(errors.syntax_note().unwrap_or_default());
            let mut marks = errors.diagnostics().iter().filter_map(|it| it.columns());
            assert!(marks.all(|columns| columns.start <= columns.end));
        }
    }
    if !is_thorough {
        return;
    }

    let (analysis, _) = assembler.analyse("main.s".as_ref(), &mut files);
    for heading in analysis.outline("main.s").iter().take(3) {
        let caret = Caret {
            file: "main.s",
            line: heading.place.line,
            column: heading.place.columns.end,
        };
        assert!(analysis.hover(caret).is_some());
        _ = analysis.completions(caret);
        _ = analysis.rename(caret, "fresh", &mut files);
    }

    let tail = &source[source.len().saturating_sub(24)..];
    if let Err(errors) = assembler.assemble_line(0xFFFE, &String::from_utf8_lossy(tail)) {
        assert_is_text(&errors.render(Style::Plain));
    }
    if let [page, code @ ..] = tail {
        reassemble(&[(u16::from_be_bytes([*page, 0x80]), code)], cpu);
    }
});

fn inspect(assembly: &Assembly, disassemble_as: Option<Cpu>) {
    for warning in assembly.warnings() {
        assert_is_text(&warning.render(Style::Plain));
    }
    assert_is_text(&assembly.listing());
    assert_is_text(&assembly.vice_labels());
    for region in assembly.regions() {
        assert!(usize::from(region.address) + region.length <= 0x1_0000);
    }
    // The debugger reads what the assembler writes.
    let mut symbols = kim1_workbench::Symbols::default();
    symbols.add_assembly(assembly);
    symbols.add_labels(&assembly.vice_labels()).unwrap();

    if let Some(cpu) = disassemble_as {
        let segments = assembly.segments().iter();
        let segments: Vec<_> = segments.map(|it| (it.address, &it.bytes[..])).collect();
        reassemble(&segments, cpu);
    }
}

fn reassemble(segments: &[(u16, &[u8])], cpu: Cpu) {
    let disassembler = Disassembler::new().cpu(cpu);
    let source = disassembler.disassemble(segments.iter().copied());
    let again = kim1_asm::assemble(&source).unwrap();
    let again = again.segments().iter();
    let expected = segments.iter().copied().filter(|it| !it.1.is_empty());
    assert!(
        again.map(|it| (it.address, &it.bytes[..])).eq(expected),
        "{source}"
    );
}
