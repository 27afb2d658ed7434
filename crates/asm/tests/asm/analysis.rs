//! What an editor is told. In these sources `‸` is the caret.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use kim1_asm::{Analysis, Assembler, Caret, Place, Refusal, Syntax};

struct Edited {
    text: String,
    analysis: Analysis,
    caret: Caret<'static>,
}

fn read(text: &str) -> impl FnMut(&Path) -> io::Result<Vec<u8>> {
    move |path| match path.to_str() {
        Some("main.s") => Ok(text.into()),
        _ => Err(ErrorKind::NotFound.into()),
    }
}

impl Edited {
    fn new(source: &str) -> Edited {
        Edited::with(Assembler::new(), source)
    }

    fn with(assembler: Assembler, source: &str) -> Edited {
        let (before, after) = source.split_once('‸').unwrap_or(("", source));
        let text = format!("{before}{after}");
        let caret = Caret {
            file: "main.s",
            line: before.split('\n').count(),
            column: before.rsplit('\n').next().unwrap().chars().count(),
        };
        let (analysis, _) = assembler.analyse("main.s".as_ref(), &mut read(&text));
        Edited {
            text,
            analysis,
            caret,
        }
    }

    fn rename(&self, new: &str) -> Result<Vec<Place>, Refusal> {
        (self.analysis).rename(self.caret, new, &mut read(&self.text))
    }

    fn hover(&self) -> String {
        self.analysis.hover(self.caret).unwrap().text
    }

    fn completions(&self) -> Vec<String> {
        let found = self.analysis.completions(self.caret).into_iter();
        found.flat_map(|it| it.1).map(|it| it.text).collect()
    }
}

/// Checks that the words in «» are one name, from each of them, and that the first defines it.
#[track_caller]
fn is_one_name(syntax: Syntax, marked: &str) {
    let mut places = Vec::new();
    for (line, text) in (1..).zip(marked.lines()) {
        let column = |at: usize| text[..at].replace(['«', '»'], "").chars().count();
        for ((start, _), (end, _)) in text.match_indices('«').zip(text.match_indices('»')) {
            let (file, columns) = ("main.s".into(), column(start)..column(end));
            places.push(Place {
                file,
                line,
                columns,
            });
        }
    }
    let mut edited = Edited::with(
        Assembler::new().syntax(syntax),
        &marked.replace(['«', '»'], ""),
    );
    for place in &places {
        (edited.caret.line, edited.caret.column) = (place.line, place.columns.start);
        let Edited {
            analysis, caret, ..
        } = &edited;
        assert_eq!(analysis.references(*caret, true), places, "{marked}");
        assert_eq!(analysis.references(*caret, false), places[1..], "{marked}");
        assert_eq!(
            analysis.definition(*caret).as_ref(),
            places.first(),
            "{marked}"
        );
    }
    let first = &places[0];
    let is_local = edited.analysis.line("main.s", first.line).contains('@');
    let renamed = edited.rename(if is_local { "@fresh" } else { "fresh" });
    assert_eq!(renamed, Ok(places), "{marked}");
}

#[test]
fn a_name_is_followed_in_every_dialect_past_an_error() {
    for (syntax, source) in [
        (
            Syntax::Ca65,
            "«top»: lda #\n .byte \"é top\", <«top» ; top\n jmp «top»",
        ),
        (
            Syntax::Xa,
            "«top» lda #\n dex : bne «top»\n JMP «top»   top again",
        ),
        (Syntax::Tass, "«top» lda #\n jmp «TOP»\n .word «Top»"),
        (Syntax::As65, "«top» equ 2\n lda #\n db hi(«top»)"),
        (
            Syntax::Easy6502,
            "define «top» $20\nlda #\nsta «top»\ndcb «top»",
        ),
        (Syntax::Mtu, "«TOP»: LDA #\n .WORD «TOP»+X'10"),
    ] {
        is_one_name(syntax, source);
    }
}

#[test]
fn scopes_keep_names_apart() {
    for source in [
        "loop: nop\n.proc a1\n«loop»: bne «loop»\n.endproc\n jmp a1::«loop»\n jmp loop",
        ".proc «a1»\nloop: nop\n.endproc\n jmp «a1»::loop\n jsr «a1»\n lda #.sizeof(«a1»)",
        "«top»: nop\n.scope\ntop: jmp top\n jmp ::«top»\n.endscope",
        "one: nop\n«@l»: bne «@l»\ntwo: nop\n@l: bne @l",
        ".struct «Point»\nrow .byte\n.endstruct\n lda «Point»::row\n .tag «Point»",
        ".enum\n«RED»\nBLUE = «RED» + 4\n.endenum\n.export «RED»",
        "«n» .set 1\n«n» .set «n» + 1\n.byte «n»",
    ] {
        is_one_name(Syntax::Ca65, source);
    }
    is_one_name(Syntax::Xa, "l nop\n.(\n«l» bne «l»\n.)\n bne l");
    is_one_name(Syntax::Tass, "b .block\n«l» nop\n .bend\nl jmp b.«l»");
}

#[test]
fn macros_and_their_parameters_are_names() {
    for source in [
        ".macro «put» n\n lda #n\n.endmacro\n «put» 1\n.macro other\n «put» 2\n.endmacro",
        "n = 1\n.macro put «n»\n lda #«n»\n.endmacro\n put n",
        "«n» = 1\n.macro put n\n lda #n\n.endmacro\n put «n»\n put «n»+1",
        ".macro wait\n.local «l»\n«l»: bne «l»\n.endmacro\n wait\n wait\nl: nop",
        ".define «TWO» 2\n.ifdef «TWO»\n.byte «TWO»\n.endif",
        "i = 9\n.repeat 2, «i»\n.byte «i»\n.endrepeat\n.byte i",
    ] {
        is_one_name(Syntax::Ca65, source);
    }
    is_one_name(Syntax::Xa, "n = 1\n#define put(«n») lda #«n»\n put(n)");
    is_one_name(
        Syntax::Tass,
        "«put» .macro\n nop\n .endm\n #«put»\n .«put»\n «put»",
    );
    is_one_name(
        Syntax::Tass,
        "put .macro «n»\n lda #\\«n»\n .endm\nn #put 1",
    );
}

#[test]
fn a_name_is_found_where_nothing_is_assembled() {
    for source in [
        "«n» = 1\n.if 0\n lda «n»\n«n» = 2\n.endif",
        "«n» = 1\n.macro unused\n lda «n»,x\n.endmacro",
        "«n» = 1\n ldq «n»\n lda (,«n»",
        ".include \"missing.inc\"\n«n»: jmp «n»",
        "«n»: nop\n.macro unclosed\n jmp «n»",
    ] {
        is_one_name(Syntax::Ca65, source);
    }
}

#[test]
fn a_bad_or_clashing_name_is_refused() {
    let source = ".include \"kim1.inc\"\nouter = 1\n.proc p\n‸inner = 1\nnear = 3\n.byte inner, outer\n.endproc";
    let refusal = |new| Edited::new(source).rename(new).unwrap_err();
    for new in [
        "",
        "two words",
        "9lives",
        "a+b",
        "é",
        "x;y",
        " pad",
        "a\nb",
        ".foo",
    ] {
        assert!(matches!(refusal(new), Refusal::Misspelt(..)), "{new}");
    }
    for new in ["lda", "X", ".byte"] {
        assert!(matches!(refusal(new), Refusal::Reserved(_)), "{new}");
    }
    assert_eq!(
        refusal("near"),
        Refusal::Breaks("`near` is defined twice".into())
    );
    // The bytes would be the same, but the other name would be hidden.
    assert_eq!(refusal("outer"), Refusal::Clashes("outer".into()));

    let refusal = |source| Edited::new(source).rename("other").unwrap_err();
    assert_eq!(
        refusal(".include \"kim1.inc\"\njsr ‸SCANDS"),
        Refusal::NotOurs("SCANDS".into())
    );
    assert_eq!(refusal("l‸da #1"), Refusal::NoName);
    assert_eq!(refusal(".include \"ki‸m1.inc\""), Refusal::NoName);
    assert!(matches!(
        refusal("‸n1 = 1\n.byte .ident(\"n1\")"),
        Refusal::Breaks(_)
    ));
    // Nothing after the missing file is reported, but the clash is still seen.
    assert!(matches!(
        refusal(".include \"gone\"\n‸n1: nop\nother: nop"),
        Refusal::Clashes(_)
    ));
}

#[test]
fn a_rename_may_mend_a_source() {
    let places = Edited::new("‸lop: jmp loop").rename("loop").unwrap();
    assert_eq!(places.len(), 1);
}

#[test]
fn every_place_of_an_error_is_marked() {
    let Edited { analysis, .. } =
        Edited::new("/*é*/.byte nope\n lda nope\n jsr SCANDS\n jsr GETKEY");
    let found = analysis.diagnostics.iter();
    let found = found.map(|it| {
        (
            it.location().unwrap().1,
            it.columns().unwrap(),
            it.message(),
        )
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            (1, 11..15, "`nope` is not defined"),
            (2, 5..9, "`nope` is not defined"),
            (3, 5..11, "`SCANDS` is not defined"),
            (4, 5..11, "`GETKEY` is not defined"),
        ]
    );
    let lines = analysis
        .lines
        .iter()
        .map(|it| (it.address - analysis.lines[0].address, &*it.cycles));
    assert_eq!(
        Vec::from_iter(lines),
        [(0, ""), (1, "4"), (4, "6"), (7, "6")]
    );
}

#[test]
fn what_is_no_source_is_not_marked_all_over() {
    let text = String::from_iter((0..90).map(|n| format!(" mov{} ax, bx\n", n * 2 / 3)));
    let Edited { analysis, .. } = Edited::new(&text);
    assert_eq!(analysis.diagnostics.len(), 4);
    assert!(
        analysis.diagnostics[3]
            .message()
            .contains("most lines have errors")
    );
}

#[test]
fn hover_gives_values_and_definitions() {
    let hover = |source| Edited::with(Assembler::new().define("GIVEN", -3), source).hover();
    assert_eq!(
        hover(".org $0300\n; Waits.\n;  Clobbers X\nwait: dex ; here\n bne wa‸it"),
        "wait = $0300\n\n; Waits.\n;  Clobbers X\nwait: dex ; here"
    );
    assert_eq!(
        hover("‸n = later * 2\nlater = 150"),
        "n = $012C = 300\n\nn = later * 2"
    );
    assert_eq!(hover("lda #%1‸01"), "$05 = 5 = %00000101");
    assert_eq!(
        hover(".if GIVEN‸\n.endif"),
        "GIVEN = -3, given before assembly began"
    );
    assert!(hover("‸n = nope").starts_with("n has no value"));
    assert!(hover("‸n .set 1\nn .set 2").starts_with("n = $02 = 2 = %00000010, when last set"));
    assert_eq!(
        hover("LD‸A $1234,x"),
        "lda: load A\nFlags: N Z\nlda address,x  3 bytes, 4 cycles, 5 across a page"
    );
    // With no operand yet, it has every form.
    assert_eq!(hover("lda‸").lines().count(), 2 + 8);
    assert!(hover("st‸z 1").starts_with("stz: store zero (65C02)"));
    let Edited {
        analysis, caret, ..
    } = Edited::new("n = 1 ; ld‸a n");
    assert!(analysis.hover(caret).is_none());
}

#[test]
fn completion_suits_the_place() {
    let head = ".macro put\n.endmacro\nouter = 1\n.proc p\ninner: nop\n@near: nop\n";
    let offered = |tail: &str| Edited::new(&format!("{head}{tail}")).completions();
    assert_eq!(
        offered(" lda #<‸\n.endproc"),
        ["@near", "inner", "outer", "p"]
    );
    assert_eq!(offered(".endproc\nq: jmp ou‸"), ["outer", "p", "q"]);
    assert_eq!(offered(".endproc\n jmp p::‸"), ["inner"]);
    assert_eq!(offered(" lda ::‸"), ["outer", "p"]);
    assert_eq!(offered(" nop ; l‸"), [""; 0]);
    assert_eq!(offered(" .byte \"l‸"), [""; 0]);
    assert_eq!(offered(" lda $‸"), [""; 0]);
    let has = |words: Vec<String>, wanted: [&str; 5]| {
        wanted.map(|it| words.iter().any(|word| word == it))
    };
    for tail in ["\n‸", "next: l‸", " .‸"] {
        let found = has(offered(tail), ["lda", ".byte", "put", "stz", "outer"]);
        assert_eq!(found, [true, true, true, false, false], "{tail}");
    }
    let found = has(
        offered(".pc02\n ST‸"),
        ["STZ", ".BYTE", "put", "stz", "LAX"],
    );
    assert_eq!(found, [true, true, true, false, false]);
    let tass = Edited::new("put .macro\n .endm\n #put\n #p‸");
    assert!(tass.completions().contains(&"put".into()));
    let as65 = Edited::with(Assembler::new().syntax(Syntax::As65), "table d‸");
    assert!(as65.completions().contains(&"db".into()));
}

#[test]
fn the_outline_has_blocks_with_their_ends() {
    let source = "N = 1\n.macro put v\n.endmacro\n.proc p\n@l: nop\nin: lda #\n.endproc";
    let Edited { analysis, .. } = Edited::new(source);
    let outline = analysis.outline("main.s").into_iter();
    let outline = outline.map(|it| (&*it.named.name, it.place.line, it.last_line));
    assert_eq!(
        Vec::from_iter(outline),
        [("N", 1, 1), ("put", 2, 3), ("p", 4, 7), ("in", 6, 6)]
    );
}

fn samples() -> Vec<PathBuf> {
    let folders = ["cases", "programs", "sources"].map(|it| fs::read_dir(format!("tests/{it}")));
    let paths = folders
        .into_iter()
        .flat_map(Result::unwrap)
        .map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it != "hex"))
        .collect()
}

/// Renaming checks that the bytes stay the same, so a use that was missed would be refused.
#[test]
fn the_samples_assemble_as_ever_and_their_names_can_be_renamed() {
    let (mut files, mut renamed, mut refused) = (|path: &Path| fs::read(path), 0, Vec::new());
    for path in samples() {
        let (analysis, outcome) = Assembler::new().analyse(&path, &mut files);
        let plain = Assembler::new().assemble(&path, &mut files);
        let shown = |it: Result<kim1_asm::Assembly, _>| {
            it.map(|it| it.listing())
                .map_err(|it: kim1_asm::Errors| it.to_string())
        };
        assert_eq!(shown(outcome), shown(plain));
        let file = path.to_str().unwrap();
        for heading in analysis.outline(file) {
            let (line, column) = (heading.place.line, heading.place.columns.start);
            match analysis.rename(Caret { file, line, column }, "FRESH", &mut files) {
                Ok(_) => renamed += 1,
                Err(why) => refused.push(format!("{file} {}: {why}", heading.named.name)),
            }
        }
    }
    assert!(renamed > 200, "{renamed}");
    assert_eq!(refused, [""; 0]);
}

#[test]
fn a_source_that_is_half_typed_is_answered() {
    let mut answers = 0;
    for path in samples() {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        for (at, _) in text.char_indices().skip(3).step_by(text.len() / 8 + 1) {
            let edited = Edited::new(&format!("{}‸é", &text[..at]));
            let Edited {
                analysis, caret, ..
            } = &edited;
            answers += edited.completions().len().min(1) + analysis.hover(*caret).iter().count();
            assert!(edited.rename("FRESH").is_err() || analysis.definition(*caret).is_some());
        }
    }
    assert!(answers > 200, "{answers}");
}
