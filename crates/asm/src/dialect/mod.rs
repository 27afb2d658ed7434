//! What differs from one assembler to the next. Each has a [`Dialect`], in a file of its own, and
//! the lexer and the pass know nothing of it but that table.

mod as65;
mod ca65;
mod directive;
mod easy6502;
mod foreign;
mod marks;
mod mtu;
mod tass;
mod xa;

use crate::expr::{Binary, Size, Unary};
use crate::lexer::{Ahead, Kind, Token};
use crate::symbols::Role;
use crate::syntax::Syntax;

pub(crate) use ca65::CA65;
pub(crate) use directive::{Closer, Directive, Test};
pub(crate) use foreign::foreign_named;
pub(crate) use marks::{Mark, Marks};

/// Spellings, and what they all mean.
pub(crate) type Table<T> = &'static [(&'static [&'static str], T)];

#[derive(Debug)]
pub(crate) struct Dialect {
    pub(crate) syntax: Syntax,
    /// Whether it is ca65 or xa, whose files may include each other.
    pub(crate) mixes: bool,

    // Characters.
    /// The kind and length of a token that is the dialect's own, if one comes next.
    pub(crate) token: fn(&Ahead) -> Option<(Kind, usize)>,
    /// What begins a comment that runs to the end of the line.
    pub(crate) comments: &'static [&'static str],
    /// Whether it has `/* */`, and a `\` that joins lines.
    pub(crate) has_c_lines: bool,
    pub(crate) escapes: Escapes,

    // Lines.
    pub(crate) labels: Labels,
    pub(crate) unnamed: Unnamed,
    /// Whether a colon separates statements, and `+`, `&` and `-` qualify a definition.
    pub(crate) has_xa_statements: bool,
    /// Whether a statement in capitals can be followed by a comment with no semicolon.
    pub(crate) has_bare_comments: bool,
    pub(crate) assignments: Table<Role>,
    /// The spellings of the current address.
    pub(crate) here: &'static [&'static str],
    pub(crate) directives: Table<Directive>,
    /// Finds a directive with no dot in a line, as its index.
    pub(crate) undotted: fn(&[Token]) -> Option<usize>,
    /// Whether `#` or `.` may come before a macro's name where it is used.
    pub(crate) has_call_prefixes: bool,
    /// Whether it has `.define`, and ca65's functions of strings and tokens.
    pub(crate) has_functions: bool,

    // Names.
    pub(crate) ignores_case: bool,
    /// What begins a name that lasts until the next ordinary one.
    pub(crate) local_prefix: Option<char>,
    /// Whether only a label ends local names, and a constant does not.
    pub(crate) locals_outlast_constants: bool,
    /// What comes between a scope's name and a name within it.
    pub(crate) scope_separator: &'static str,
    pub(crate) lookup: Lookup,

    // Expressions.
    /// The operators of each precedence, loosest first. A space parts the halves of one that the
    /// lexer can't join.
    pub(crate) binary: &'static [Table<Binary>],
    pub(crate) unary: Table<(Unary, Binds)>,
    /// Whether the current address moves on from item to item of a list.
    pub(crate) here_moves_in_lists: bool,
    /// Whether `label-n` wraps round the address space before it is compared, shifted or divided.
    pub(crate) wraps_labels: bool,
    /// Whether `?` in a list sets space aside.
    pub(crate) has_blank_values: bool,
    /// What fits in an immediate, a byte or a word.
    pub(crate) values: Tolerance,
    pub(crate) addresses: Tolerance,

    // Instructions.
    pub(crate) sizing: Sizing,
    /// Each prefix, as its tokens.
    pub(crate) forced_sizes: &'static [(&'static [&'static str], Size)],
    /// Other names for mnemonics.
    pub(crate) aliases: Table<&'static str>,
    /// Mnemonics that take the accumulator when `a` is written on to their end.
    pub(crate) with_accumulator: Table<&'static str>,
    /// Whether a symbol called `A` wins over the accumulator.
    pub(crate) a_may_be_symbol: bool,
    /// Whether `smb 2,flags` is `smb2 flags`.
    pub(crate) has_bit_operands: bool,
    pub(crate) processors: Processors,

    // Layout.
    /// Where a program goes until it gives an origin.
    pub(crate) origin: u16,
    pub(crate) placing: Placing,
}

/// How a string holds what can't be typed in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escapes {
    None,
    /// `\n`
    Backslash,
    /// `^M`, and `''` within `'…'`.
    Caret,
    /// Either quote is doubled.
    Doubled,
}

/// What is a label, besides a name and a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    Nothing,
    /// A first word that is no instruction or macro.
    UnknownWord,
    /// A word in the first column.
    FirstColumn,
}

/// Labels with no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unnamed {
    None,
    /// `:`, which `:+` and `:-` refer to.
    Colons,
    /// `+` and `-`, each for its own direction.
    Signs,
}

/// What a name means, where it has not been defined yet in the scope that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// An outer constant or variable, if there is one by now.
    AtOnce,
    /// It stays unknown until the end, and meanwhile hides any outer symbol.
    AtTheEnd,
    /// What it came to mean in the pass before.
    InHindsight,
}

/// How much of what follows it a unary operator takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binds {
    NextValue,
    WholeExpression,
}

/// What fits in a byte or a word, besides what plainly does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tolerance {
    Unsigned,
    /// Down to -128, in a byte.
    Signed,
    /// Down to -256, which is `~$FF`.
    Inverted,
    /// Anything is cut to size.
    Any,
}

/// What makes an operand zero page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sizing {
    /// Each of its parts is known to be a byte.
    ByParts,
    /// Its value is a byte, and depends on nothing further down.
    AsRead,
    /// Its value, or the label that it counts from, turns out to be a byte.
    InHindsight,
    /// It is a number, written as a byte.
    BySpelling,
}

/// How a source says which processor it is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Processors {
    /// By this directive, and these names for the undocumented opcodes and for the 65C02.
    Named(&'static str, [&'static str; 2]),
    /// Only by using a mnemonic of the 65C02.
    Implied,
    /// It has no way to say.
    Unnamed,
}

/// What becomes of bytes that come before any origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// Their segments are laid out as a linker would. Two bytes alone are a load address.
    Linked,
    /// They follow one another. Two bytes alone are a load address.
    AfterHeader,
    /// They follow one another.
    Plain,
    /// The assembler asks the user where they go.
    Asked,
}

/// What the smaller dialects have unless they say otherwise.
const PLAIN: Dialect = Dialect {
    syntax: Syntax::Ca65,
    mixes: false,
    token: |_| None,
    comments: &[";"],
    has_c_lines: false,
    escapes: Escapes::None,
    labels: Labels::Nothing,
    unnamed: Unnamed::None,
    has_xa_statements: false,
    has_bare_comments: false,
    assignments: &[(&["="], Role::Constant)],
    here: &["*"],
    directives: &[],
    undotted: |_| None,
    has_call_prefixes: false,
    has_functions: false,
    ignores_case: false,
    local_prefix: None,
    locals_outlast_constants: false,
    scope_separator: "::",
    lookup: Lookup::AtOnce,
    binary: &[],
    unary: &[],
    here_moves_in_lists: false,
    wraps_labels: false,
    has_blank_values: false,
    values: Tolerance::Unsigned,
    addresses: Tolerance::Unsigned,
    sizing: Sizing::AsRead,
    forced_sizes: &[],
    aliases: &[],
    with_accumulator: &[],
    a_may_be_symbol: true,
    has_bit_operands: false,
    processors: Processors::Unnamed,
    origin: 0x0000,
    placing: Placing::Plain,
};

impl Dialect {
    pub(crate) fn of(syntax: Syntax) -> &'static Self {
        match syntax {
            Syntax::Ca65 => &ca65::CA65,
            Syntax::Xa => &xa::XA,
            Syntax::Tass => &tass::TASS,
            Syntax::As65 => &as65::AS65,
            Syntax::Easy6502 => &easy6502::EASY6502,
            Syntax::Mtu => &mtu::MTU,
        }
    }

    pub(crate) fn directive(&self, token: &Token) -> Option<Directive> {
        meaning(self.directives, token).filter(|_| token.kind == Kind::Keyword)
    }

    pub(crate) fn spells_directive(&self, token: &Token) -> bool {
        meaning(self.directives, token).is_some()
    }

    /// How a directive is spelt, for a message.
    pub(crate) fn spelling(&self, directive: Directive) -> &'static str {
        let row = self.directives.iter().find(|row| row.1 == directive);
        row.map_or("end", |(spellings, _)| spellings[0])
    }

    /// Whether these tokens begin `* =`.
    pub(crate) fn sets_address(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [here, equals, ..] if here.is(self.here[0]) && equals.is("="))
    }

    pub(crate) fn is_local(&self, name: &str) -> bool {
        self.local_prefix.is_some_and(|it| name.starts_with(it))
    }
}

/// Looks a token up, in either case.
pub(crate) fn meaning<T: Copy>(table: Table<T>, token: &Token) -> Option<T> {
    let row = table.iter().find(|(spellings, _)| token.is_any(spellings));
    row.map(|&(_, meaning)| meaning)
}
