//! Instructions: reading the operand, and choosing the opcode that fits it.

use std::borrow::Cow;

use super::Pass;
use super::expression::binary;
use super::field::{Field, Width};
use super::hindsight::Question;
use super::processor::wrong_cpu;
use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::dialect::{Dialect, Tolerance, meaning};
use crate::expr::{Expr, Size};
use crate::fault::{Fault, Result, error};
use crate::lexer::{Kind, Token};
use crate::opcodes::Mode::{self, *};
use crate::opcodes::{Cpu, Opcode};
use crate::source::Span;
use crate::symbols::Reference;

struct Operand {
    /// The modes that it could be in, best first.
    modes: Vec<Mode>,
    values: Vec<Expr>,
}

impl Operand {
    fn new(modes: impl Into<Vec<Mode>>, values: impl Into<Vec<Expr>>) -> Self {
        let (modes, values) = (modes.into(), values.into());
        Self { modes, values }
    }
}

/// The mnemonics that end in the number of a bit.
const BIT_MNEMONICS: [&str; 4] = ["rmb", "smb", "bbr", "bbs"];

impl Pass<'_, '_> {
    /// The opcodes that a word stands for. With a bit's number to come, they are those of bit 0.
    pub(super) fn forms(&self, word: &Token, dialect: &Dialect) -> Option<&'static [Opcode]> {
        let set = self.cpu.instructions();
        if let Some(mnemonic) = meaning(dialect.with_accumulator, word) {
            let form = set
                .forms(mnemonic)?
                .iter()
                .find(|form| form.mode == Accumulator);
            return form.map(std::slice::from_ref);
        }
        set.forms(&mnemonic(word, dialect))
    }

    pub(super) fn instruction(&mut self, mut forms: &[Opcode], cursor: &mut Cursor) -> Result {
        let (statement, dialect) = (cursor.rest, cursor.dialect);
        let mnemonic = cursor.name()?;
        if dialect.has_bit_operands && mnemonic.is_any(&BIT_MNEMONICS) {
            let name = format!("{}{}", mnemonic.text, self.count(cursor)?);
            let found = self.cpu.instructions().forms(&name);
            forms = found.ok_or_else(|| error(cursor.last, "the bits are 0 to 7"))?;
            cursor.expect(",")?;
        }
        if forms.iter().all(|form| form.mode == Implied) {
            self.skip_bare_comment(statement, cursor)?;
        }
        let operand = if choose(forms, &[ZeroPageRelative]).is_some() {
            self.bit_branch(cursor)?
        } else {
            self.operand(forms, cursor)?
        };
        let span = mnemonic.span.to(cursor.last);

        let opcode = choose(forms, &operand.modes)
            .ok_or_else(|| wrong_mode(forms, &operand.modes, span, dialect))?;

        let widths: &[Width] = match opcode.mode {
            Immediate => &[Width::Byte],
            Relative => &[Width::Branch],
            ZeroPageRelative => &[Width::ZeroPage, Width::Branch],
            mode if mode.length() == 2 => &[Width::ZeroPage],
            _ => &[Width::Address],
        };
        let field = |((offset, &width), value)| {
            let tolerance = match opcode.mode {
                Immediate => self.tolerance(cursor),
                ZeroPageX | ZeroPageY | AbsoluteX | AbsoluteY => {
                    self.address_tolerance(&value, dialect)
                }
                Absolute => dialect.addresses,
                _ => Tolerance::Unsigned,
            };
            Field {
                offset,
                width,
                tolerance,
                value,
            }
        };
        let fields = (1..).zip(widths).zip(operand.values).map(field).collect();
        let mut bytes = vec![0; opcode.mode.length()];
        bytes[0] = opcode.byte;
        if let Some(row) = self.rows.last_mut() {
            row.cycles.push(opcode.cycles);
        }
        self.note_instruction(mnemonic.span, opcode);
        self.emit(Content::Code, bytes, fields, span)
    }

    fn operand(&mut self, forms: &[Opcode], cursor: &mut Cursor) -> Result<Operand> {
        if cursor.at_end() {
            return Ok(Operand::new([Implied, Accumulator], []));
        }
        if self.eat_accumulator(forms, cursor) {
            return Ok(Operand::new([Accumulator], []));
        }
        if cursor.eat("#") {
            return Ok(Operand::new([Immediate], [self.expression(cursor)?]));
        }
        match self.indirect(cursor)? {
            Some(operand) => Ok(operand),
            None => self.direct(forms, cursor),
        }
    }

    /// Takes the `a` of `asl a`, but not that of `asl a:1` or `asl a+1`.
    fn eat_accumulator(&mut self, forms: &[Opcode], cursor: &mut Cursor) -> bool {
        let Some(name) = cursor.peek().filter(|token| token.is("a")) else {
            return false;
        };
        let dialect = cursor.dialect;
        let continues = |next: &Token| {
            !dialect.has_bare_comments
                || next.kind == Kind::Punctuation && !next.is(":") && next.gap < 2
        };
        // Where `a` is reserved, `inc a` is an error that names the 65C02.
        let may_be = choose(forms, &[Accumulator]).is_some() || !dialect.a_may_be_symbol;
        if !may_be || cursor.rest.get(1).is_some_and(continues) {
            return false;
        }
        if dialect.a_may_be_symbol {
            let symbol = Reference::to(name, self.scopes.current());
            let guess = self.symbols.is_defined(&symbol);
            if self
                .hindsight
                .ask(name.span, Question::IsDefined(symbol), guess)
                != 0
            {
                return false;
            }
        }
        cursor.eat("a")
    }

    /// `None` if there is no parenthesis, or it is only arithmetic, as in `(1+2)*3`.
    fn indirect(&mut self, cursor: &mut Cursor) -> Result<Option<Operand>> {
        let mut ahead = *cursor;
        if !ahead.eat("(") {
            return Ok(None);
        }
        forced_size(&mut ahead);
        let value = self.expression(&mut ahead)?;
        let explain =
            |fault: Box<Fault>| fault.help("the indirect modes are `(zp,x)` and `(zp),y`");
        let modes = if ahead.eat(",") {
            ahead.expect("x").map_err(explain)?;
            ahead.expect(")")?;
            vec![IndirectX, AbsoluteIndirectX]
        } else {
            ahead.expect(")")?;
            if binary(ahead.rest, ahead.dialect).is_some() {
                return Ok(None);
            } else if ahead.eat(",") {
                ahead.expect("y").map_err(explain)?;
                vec![IndirectY]
            } else {
                vec![Indirect, ZeroPageIndirect]
            }
        };
        *cursor = ahead;
        Ok(Some(Operand::new(modes, [value])))
    }

    fn direct(&mut self, forms: &[Opcode], cursor: &mut Cursor) -> Result<Operand> {
        let forced = forced_size(cursor);
        let written = cursor.rest;
        let value = self.expression(cursor)?;
        let (zero_page, absolute) = if !cursor.eat(",") {
            (ZeroPage, Absolute)
        } else if cursor.eat("x") {
            (ZeroPageX, AbsoluteX)
        } else if cursor.eat("y") {
            (ZeroPageY, AbsoluteY)
        } else {
            return Err(cursor.expected("`x` or `y`"));
        };
        let has_choice = [zero_page, absolute]
            .iter()
            .all(|&it| choose(forms, &[it]).is_some());
        let is_indexed = zero_page != ZeroPage;
        let size = forced.or_else(|| {
            has_choice.then(|| self.size_of(&value, &written[0], is_indexed, cursor.dialect))
        });
        let mut modes = match size {
            Some(Size::ZeroPage) => vec![zero_page],
            Some(Size::Absolute) => vec![absolute],
            None => vec![absolute, zero_page],
        };
        if !is_indexed {
            modes.push(Relative);
        }
        Ok(Operand::new(modes, [value]))
    }

    /// The 65C02's `bbr0 flags, target`.
    fn bit_branch(&mut self, cursor: &mut Cursor) -> Result<Operand> {
        let address = self.expression(cursor)?;
        cursor.expect(",")?;
        Ok(Operand::new(
            [ZeroPageRelative],
            [address, self.expression(cursor)?],
        ))
    }
}

/// The mnemonic that a word is, or is another name for.
pub(super) fn mnemonic<'t>(word: &'t Token, dialect: &Dialect) -> Cow<'t, str> {
    match meaning(dialect.aliases, word) {
        Some(mnemonic) => mnemonic.into(),
        None if dialect.has_bit_operands && word.is_any(&BIT_MNEMONICS) => {
            format!("{}0", word.text).into()
        }
        None => (*word.text).into(),
    }
}

fn wrong_mode(forms: &[Opcode], modes: &[Mode], span: Span, dialect: &Dialect) -> Box<Fault> {
    let mnemonic = forms[0].mnemonic;
    let has_it = |cpu: &Cpu| {
        cpu.instructions()
            .forms(mnemonic)
            .and_then(|forms| choose(forms, modes))
            .is_some()
    };
    if let Some(cpu) = Cpu::ALL.into_iter().find(has_it) {
        return wrong_cpu(span, &format!("this form of `{mnemonic}`"), cpu, dialect);
    }
    let mut examples: Vec<String> = forms
        .iter()
        .map(|form| format!("`{}`", form.example()))
        .collect();
    examples.dedup();
    let message = if modes.contains(&Implied) {
        "needs an operand"
    } else {
        "can't take this operand"
    };
    error(span, format!("`{mnemonic}` {message}"))
        .help(format!("it can be written {}", examples.join(", ")))
}

fn choose(forms: &[Opcode], modes: &[Mode]) -> Option<Opcode> {
    modes
        .iter()
        .find_map(|&mode| forms.iter().find(|form| form.mode == mode))
        .copied()
}

fn forced_size(cursor: &mut Cursor) -> Option<Size> {
    let mut prefixes = cursor.dialect.forced_sizes.iter();
    prefixes
        .find(|(tokens, _)| cursor.eat_all(tokens))
        .map(|&(_, size)| size)
}
