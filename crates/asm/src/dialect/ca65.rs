//! cc65's assembler, with ld65's usual layout. Checked against ca65 2.18.

use super::Directive::{self, *};
use super::{
    Binds, Closer, Dialect, Labels, Lookup, PLAIN, Placing, Processors, Sizing, Table, Test,
    Tolerance, Unnamed,
};
use crate::expr::Binary::*;
use crate::expr::Size;
use crate::expr::Unary::*;
use crate::fault::Severity;
use crate::lexer::{Ahead, Kind};
use crate::opcodes::Cpu;
use crate::symbols::Role;
use crate::syntax::Syntax;

pub(crate) static CA65: Dialect = WITH_COLONS;

/// As with `--feature labels_without_colons`, of which nothing in the file need tell.
pub(super) static COLONLESS: Dialect = Dialect {
    labels: Labels::UnknownWord,
    ..WITH_COLONS
};

#[rustfmt::skip]
const WITH_COLONS: Dialect = Dialect {
    syntax: Syntax::Ca65,
    mixes: true,
    token,
    has_c_lines: true,
    unnamed: Unnamed::Colons,
    assignments: ASSIGNMENTS,
    here: &["*", "$"],
    directives: DIRECTIVES,
    has_functions: true,
    local_prefix: Some('@'),
    lookup: Lookup::AtTheEnd,
    binary: &[
        &[(&["||", ".or"], Or)],
        &[(&["&&", ".and"], And), (&[".xor"], Xor)],
        &[(&["=", "=="], Equal), (&["<>", "!="], NotEqual), (&["<"], Less), (&["<="], LessOrEqual),
          (&[">"], Greater), (&[">="], GreaterOrEqual)],
        &[(&["+"], Add), (&["-"], Subtract), (&["|", ".bitor"], BitOr)],
        &[(&["*"], Multiply), (&["/"], Divide), (&[".mod", "%"], Remainder), (&["&", ".bitand"], BitAnd),
          (&["^", ".bitxor"], BitXor), (&["<<", ".shl"], ShiftLeft), (&[">>", ".shr"], ShiftRight)],
    ],
    unary: &[
        (&["-"],              (Negate, Binds::NextValue)),
        (&["~", ".bitnot"],   (Invert, Binds::NextValue)),
        (&["!", ".not"],      (Not, Binds::WholeExpression)),
        (&["<", ".lobyte"],   (LowByte, Binds::NextValue)),
        (&[">", ".hibyte"],   (HighByte, Binds::NextValue)),
        (&["^", ".bankbyte"], (BankByte, Binds::NextValue)),
        (&[".loword"],        (LowWord, Binds::NextValue)),
        (&[".hiword"],        (HighWord, Binds::NextValue)),
    ],
    here_moves_in_lists: true,
    values: Tolerance::Unsigned,
    sizing: Sizing::ByParts,
    forced_sizes: &[(&["z", ":"], Size::ZeroPage), (&["a", ":"], Size::Absolute)],
    a_may_be_symbol: false,
    processors: PROCESSORS,
    // ca65 leaves it to the linker, which for a KIM-1 chooses the start of free RAM.
    origin: 0x0200,
    placing: Placing::Linked,
    ..PLAIN
};

fn token(ahead: &Ahead) -> Option<(Kind, usize)> {
    match ahead.text.as_bytes() {
        [b'%', b'0'..=b'9', ..] => Some(ahead.number(2)),
        [b':', sign @ (b'+' | b'-'), rest @ ..] => {
            let count = 1 + rest.iter().take_while(|&c| c == sign).count();
            let direction = if *sign == b'+' { 1 } else { -1 };
            Some((Kind::Unnamed(direction * count as i64), 1 + count))
        }
        [b':', b':' | b'=', ..] => Some((Kind::Punctuation, 2)),
        _ => ahead.character(),
    }
}

pub(super) const PROCESSORS: Processors = Processors::Named(".setcpu", ["6502X", "65C02"]);

pub(super) const ASSIGNMENTS: Table<Role> = &[
    (&["=", ".equ", "equ"], Role::Constant),
    (&[":="], Role::Label),
    (&[".set"], Role::Variable),
];

/// ca65's, xa's and MOS's. Sources mix them, and no two disagree, so both dialects have them all.
#[rustfmt::skip]
pub(super) const DIRECTIVES: Table<Directive> = &[
    (&[".byte", ".byt", ".db", ".asc", ".aasc"], Bytes),
    (&[".word", ".wor", ".dw", ".addr"],         Words),
    (&[".dbyt", ".dbyte", ".dby"],               BigEndianWords),
    (&[".dword"],                                DoubleWords),
    (&[".lobytes"],                              PartBytes(LowByte)),
    (&[".hibytes"],                              PartBytes(HighByte)),
    (&[".asciiz"],                               BytesAndZero),
    (&[".res", ".dsb", ".ds"],                   Reserve),
    (&[".align"],                                Align),
    (&[".charmap"],                              Charmap),

    (&[".include", "#include"],                  Include),
    (&[".macpack"],                              Macpack),
    (&[".bin"],                                  Bin),
    (&[".incbin"],                               Incbin),

    (&[".org"],                                  Origin),
    (&[".segment"],                              Segment),
    (&[".code"],                                 Enter("CODE")),
    (&[".rodata"],                               Enter("RODATA")),
    (&[".data"],                                 Enter("DATA")),
    (&[".bss"],                                  Enter("BSS")),
    (&[".zeropage", ".zero"],                    Enter("ZEROPAGE")),
    (&[".text"],                                 CodeOrBytes),
    (&[".end"],                                  End),

    (&[".proc"],                                 Proc),
    (&[".endproc"],                              Close(Closer::Proc)),
    (&[".scope"],                                Scope),
    (&[".endscope"],                             Close(Closer::Scope)),
    (&[".(", ".block"],                          Block),
    (&[".)", ".bend"],                           Close(Closer::Block)),
    (&[".enum"],                                 Enum),
    (&[".endenum"],                              EndBody(Closer::Enum)),
    (&[".struct"],                               Struct),
    (&[".endstruct"],                            EndBody(Closer::Struct)),
    (&[".tag"],                                  Tag),
    (&[".export", ".exportzp"],                  Export),
    (&[".global"],                               Global { is_zero_page: false }),
    (&[".globalzp"],                             Global { is_zero_page: true }),
    (&[".import"],                               Import { is_zero_page: false }),
    (&[".importzp"],                             Import { is_zero_page: true }),

    (&[".if", "#if"],                            If(Test::NotZero, true)),
    (&[".ifdef", "#ifldef"],                     If(Test::Defined, true)),
    (&[".ifndef"],                               If(Test::Defined, false)),
    (&["#ifdef"],                                If(Test::Preprocessor, true)),
    (&["#ifndef"],                               If(Test::Preprocessor, false)),
    (&[".ifblank"],                              If(Test::Blank, true)),
    (&[".ifnblank"],                             If(Test::Blank, false)),
    (&[".ifconst"],                              If(Test::Constant, true)),
    (&[".ifnconst"],                             If(Test::Constant, false)),
    (&[".ifref"],                                If(Test::Referenced, true)),
    (&[".ifnref"],                               If(Test::Referenced, false)),
    (&["#iflused"],                              If(Test::Used, true)),
    (&[".ifp02"],                                If(Test::Processor(Cpu::Nmos), true)),
    (&[".ifpc02"],                               If(Test::Processor(Cpu::Cmos), true)),
    (&[".elseif", "#elif"],                      ElseIf),
    (&[".else", "#else"],                        Else),
    (&[".endif", "#endif"],                      EndIf),

    (&[".define", "#define"],                    Define),
    (&[".undefine", ".undef", "#undef"],         Undefine),
    (&[".macro", ".mac"],                        Macro),
    (&[".endmacro", ".endmac"],                  EndBody(Closer::Macro)),
    (&[".delmacro", ".delmac"],                  DeleteMacro),
    (&[".exitmacro", ".exitmac"],                ExitMacro),
    (&[".local"],                                Local),
    (&[".repeat"],                               Repeat),
    (&[".endrepeat", ".endrep"],                 EndBody(Closer::Repeat)),

    (&[".assert"],                               Assert),
    (&[".error"],                                Say(Severity::Error)),
    (&[".fatal"],                                Say(Severity::Fatal)),
    (&[".warning", ".out"],                      Say(Severity::Warning)),
    (&["#error"],                                BareError),

    (&[".setcpu"],                               Processor),
    (&[".p02"],                                  Use(Cpu::Nmos)),
    (&[".pc02", ".psc02"],                       Use(Cpu::Cmos)),
    (&[".feature"],                              Feature),

    (&[".autoimport", ".debuginfo", ".dbg", ".fileopt", ".fopt", ".smart", ".linecont", ".list", ".nolist",
       ".listbytes", ".pagelen", ".pagelength", ".opt", ".page", ".pag", ".skip", ".ski", ".title", "#echo",
       "#print"],                                Harmless),
    (&[".forceimport", ".reloc", ".constructor", ".destructor", ".interruptor", ".condes"], NeedsLinker),
    (&[".p816", ".a8", ".a16", ".i8", ".i16", ".al", ".as", ".xl", ".xs"], Needs65816),
];
