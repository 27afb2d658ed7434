//! What directives do, however they are spelt.

use crate::expr::Unary;
use crate::fault::Severity;
use crate::opcodes::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    /// Values and strings.
    Bytes,
    /// `Bytes`, and then a zero.
    BytesAndZero,
    /// 64tass's `.text`, in which a number is as wide as it is written.
    Text,
    /// `Text`, and then a zero.
    TextAndZero,
    /// Values, of which any may be left out.
    LooseBytes,
    /// This part of each value.
    PartBytes(Unary),
    Words,
    BigEndianWords,
    DoubleWords,
    /// `count [, fill]`. With no fill, it makes zeros beside code or data.
    Reserve,
    /// `count [, fill]`. With no fill, it makes nothing.
    Gap,
    /// `count`
    Zeros,
    /// `boundary [, fill]`, padded like `Reserve`.
    Align,
    /// `boundary [, fill]`, padded like `Gap`.
    AlignWithGap,
    Charmap,
    /// 64tass's `.enc`, of which only "none" is supported.
    Encoding,

    Include,
    Macpack,
    /// `"file" [, offset [, length]]`
    Incbin,
    /// `offset, length, "file"`
    Bin,

    Origin,
    /// `"name"`
    Segment,
    Enter(&'static str),
    /// The code segment if it is alone, and otherwise `Bytes`.
    CodeOrBytes,
    /// AS65's `bss`, which has an address of its own and drops its bytes.
    Variables,
    /// `[start]`. Nothing after it is read.
    End,
    /// `[start]`
    Start,

    /// `name`: a label and a scope.
    Proc,
    /// `[name]`
    Scope,
    Block,
    /// A scope that its label names.
    LabelledBlock,
    /// The same, but left out if nothing refers to it.
    LabelledProc,
    Close(Closer),
    Enum,
    Struct,
    Tag,
    Export,
    Global {
        is_zero_page: bool,
    },
    Import {
        is_zero_page: bool,
    },

    /// The first branch is taken if the test has this result.
    If(Test, bool),
    ElseIf,
    Else,
    EndIf,

    /// `name [(parameters)] tokens`
    Define,
    /// `name operand`, which holds throughout the file.
    DefineOperand,
    Undefine,
    /// `name parameters`
    Macro,
    /// `parameters`, after the name as a label.
    LabelledMacro,
    /// The same, but its body says `\name` or `\1`, and each use is a scope.
    ScopedMacro,
    DeleteMacro,
    ExitMacro,
    Local,
    Repeat,
    /// Begins lines that are not read.
    Comment,
    /// Ends the lines that another directive has taken.
    EndBody(Closer),

    Assert,
    /// `"message"`
    Say(Severity),
    /// A message with no quotes.
    BareError,

    /// `"name"`
    Processor,
    Use(Cpu),
    Feature,
    /// For a linker or a printer. It changes no byte of one absolute program.
    Harmless,
    NeedsLinker,
    Needs65816,
    /// The dialect has it, and we don't.
    Unsupported,
}

/// What kind of block or body a directive ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closer {
    Proc,
    Scope,
    Block,
    Enum,
    Struct,
    Macro,
    Repeat,
    Comment,
}

/// What a condition asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    NotZero,
    Defined,
    /// By `#define`, or before assembly began.
    Preprocessor,
    Blank,
    Constant,
    /// The nearest symbol of this name has been used.
    Referenced,
    /// The name has been used, in any scope.
    Used,
    Processor(Cpu),
}

impl Directive {
    /// What ends the lines that it takes as its body.
    pub(crate) fn body_closer(self) -> Option<Closer> {
        match self {
            Self::Macro | Self::LabelledMacro | Self::ScopedMacro => Some(Closer::Macro),
            Self::Repeat => Some(Closer::Repeat),
            Self::Enum => Some(Closer::Enum),
            Self::Struct => Some(Closer::Struct),
            Self::Comment => Some(Closer::Comment),
            _ => None,
        }
    }

    /// Whether the word before it names what it makes, and is no ordinary label.
    pub(crate) fn takes_label(self) -> bool {
        matches!(
            self,
            Self::LabelledMacro | Self::ScopedMacro | Self::LabelledBlock | Self::LabelledProc
        )
    }
}
