//! No source makes the assembler panic, hang or overflow its stack.

use kim1_asm::{Assembler, Syntax, assemble};
use proptest::prelude::*;

use crate::{assemble_files, bytes, refuses, seeded};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[test]
fn nesting_has_a_limit() {
    for source in [
        ".macro m\n m\n m\n.endmacro\n m".into(),
        "m .macro\n m\n m\n .endm\n m".into(),
        "m macro\n m\n m\n endm\n m".into(),
        ".include \"source\"".into(),
        " include \"source\"".into(),
        format!("{} .fill 1", " .block\n".repeat(200)),
        ".scope\n".repeat(200),
        format!(" .byte {}1", "(".repeat(5000)),
        format!(" .byte {}1", "-".repeat(5000)),
        format!(" .byte {}1", ".const(".repeat(2000)),
        numbered(200, |n| format!("#define d{n} d{}", n + 1)) + " .byt d0",
        format!(
            "#define f(a) a\n .byt {}1{}",
            "f(".repeat(200),
            ")".repeat(200)
        ),
    ] {
        refuses(&source, "past the limit of 100");
    }
}

#[test]
fn growth_has_a_limit() {
    refuses(".repeat $FFFFFFFF\n\n.endrepeat", "limit of 500000 lines");
    refuses(
        ".repeat 9999\n.org 0\n.res $8000, 0\n.endrepeat",
        "limit of 64K",
    );
    refuses(" .rept $FFFFFFFF\n\n .next", "limit of 500000 lines");
    refuses("m .macro\n m \\@,\\@\n .endm\n m 1", "this line grows past");
    refuses("m macro p\n m p p p p\n endm\n m 1", "this line grows past");
    refuses(".res $FFFFFFFF, 0", "past $FFFF");
    refuses(
        ".macro m p\n m {p p p p}\n.endmacro\n m 1",
        "this line grows past",
    );
    refuses(
        &format!(" .byte {}1", "1,".repeat(9000)),
        "this line grows past",
    );
    refuses(
        &format!(".repeat 9999\n.title {}\n.endrepeat", "a ".repeat(1000)),
        "limit of 2000000 tokens",
    );
    let doubling = numbered(60, |n| format!("#define d{n} d{0} d{0}", n + 1));
    refuses(&format!("{doubling} d0"), "grows past the limit");
    refuses(
        &format!("{doubling}#define d60\n d0"),
        "grows past the limit",
    );
    let large = assemble_files(&[("main", &vec![b' '; 9 << 20])]).unwrap_err();
    assert!(large.to_string().contains("limit of 8 MB"));
}

#[test]
fn passes_have_a_limit() {
    for source in [
        " .cpu \"6502\"\n* = $FD\n lda $1FF-end\nend",
        " .fill 1+end, 0\nend",
    ] {
        refuses(source, "limit of 20 passes");
    }
    // Each of these is known one pass after the one below it.
    let sizes = numbered(15, |n| format!("s{n} .fill e{0}-s{0}, 1\ne{n}", n + 1));
    assert_eq!(bytes(&format!("{sizes}s15 nop\ne15")).len(), 16);
}

#[test]
fn errors_have_a_limit() {
    let errors = assemble(&numbered(1000, |n| format!(" lda missing{n}"))).unwrap_err();
    assert_eq!(errors.diagnostics().len(), 201);
    assert_eq!(
        errors.diagnostics()[200].message(),
        "stopped at the limit of 200 errors"
    );
}

#[test]
fn long_chains_need_no_limit() {
    let chain = numbered(20_000, |n| format!("s{n} = s{0} + s{0} - s{0} + 1", n + 1));
    assert_eq!(
        bytes(&format!("{chain} .word s0\ns20000 = 0")),
        20_000u16.to_le_bytes()
    );
    let waiting = numbered(200, |n| format!("v{} = v{n} + 1\n .word v{n}", n + 1));
    assert!(bytes(&format!("{waiting}v0 = 0\n lda v200")).ends_with(&[0xA5, 200]));
    assert_eq!(
        bytes(&format!(" .word 0{}", "+1".repeat(8000))),
        8000u16.to_le_bytes()
    );
    assert_eq!(
        bytes(&(".if 1\n".repeat(5000) + &".endif\n".repeat(5000))),
        []
    );
    assert_eq!(bytes(".repeat $FFFFFFFF\n.endrepeat"), []);
}

const SAMPLES: [&str; 8] = [
    include_str!("../sources/labels.s"),
    include_str!("../sources/data.s"),
    include_str!("../sources/macros.s"),
    include_str!("../sources/blocks.a65"),
    include_str!("../programs/64tass.a65"),
    include_str!("../programs/as65.asm"),
    include_str!("../programs/easy6502.asm"),
    include_str!("../programs/mtu.asm"),
];

/// Lines from the samples, with the ends of some replaced by the ends of others or by junk.
fn spliced_source() -> impl Strategy<Value = String> {
    let lines: Vec<&str> = SAMPLES.iter().flat_map(|sample| sample.lines()).collect();
    let line = || {
        (
            prop::sample::select(lines.clone()),
            any::<prop::sample::Index>(),
        )
    };
    let spliced =
        (line(), "[ -~é\t\n\x1B]{0,2}", line()).prop_map(|((head, end), junk, (tail, start))| {
            format!(
                "{}{junk}{}",
                &head[..end.index(head.len() + 1)],
                &tail[start.index(tail.len() + 1)..]
            )
        });
    let whole = line().prop_map(|(line, _)| line.to_string());
    prop::collection::vec(prop_oneof![spliced, whole], 0..12).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_source_gives_a_program_or_errors(source in spliced_source()) {
        for syntax in Syntax::ALL.map(Some).into_iter().chain([None]) {
            match Assembler::new().syntax(syntax).assemble_text("source", &source) {
                Ok(program) => prop_assert!(program.listing().starts_with(" line")),
                Err(errors) => prop_assert!(errors.to_string().contains("error: ")),
            }
        }
    }
}
