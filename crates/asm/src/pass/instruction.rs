//! Instructions: reading the operand, and choosing the opcode that fits it.

use super::Pass;
use super::expression::binary;
use super::finish::{Field, Width};

use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::expr::{Expr, Unknown};
use crate::fault::{Fault, Result, error};
use crate::lexer::{Kind, Token};

use crate::opcodes::Mode::{self, *};
use crate::opcodes::{Cpu, Opcode};
use crate::source::Span;
use crate::syntax::Syntax;

struct Operand {
    /// The modes that it could be in, best first.
    modes: Vec<Mode>,
    values: Vec<Expr>,
}

#[derive(Clone, Copy)]
enum Size {
    /// `z:`
    ZeroPage,
    /// `a:`, or xa's `!`
    Absolute,
    Small,
    /// Large, or not known yet.
    Large,
}

impl Pass<'_> {
    pub(super) fn instruction(&mut self, forms: &[Opcode], cursor: &mut Cursor) -> Result {
        let statement = cursor.rest;
        let mnemonic = cursor.name()?;
        let has = |mode| forms.iter().any(|form| form.mode == mode);
        if forms.iter().all(|form| form.mode == Implied) {
            self.skip_bare_comment(statement, cursor)?;
        }
        let operand = if has(ZeroPageRelative) {
            self.bit_branch(cursor)?
        } else {
            self.operand(has(Accumulator), cursor)?
        };
        let span = mnemonic.span.to(cursor.last);

        let opcode = choose(forms, &operand.modes)
            .ok_or_else(|| self.wrong_mode(forms, &operand.modes, span))?;

        let widths: &[Width] = match opcode.mode {
            Immediate => &[self.byte_width(cursor)],
            Relative => &[Width::Branch],
            ZeroPageRelative => &[Width::ZeroPage, Width::Branch],
            mode if mode.length() == 2 => &[Width::ZeroPage],
            _ => &[Width::Address],
        };
        let fields = (1..)
            .zip(widths)
            .zip(operand.values)
            .map(|((offset, &width), value)| Field {
                offset,
                width,
                value,
            });
        let mut bytes = vec![0; opcode.mode.length()];
        bytes[0] = opcode.byte;
        if let Some(row) = self.rows.last_mut() {
            row.cycles.push(opcode.cycles);
        }
        self.emit(Content::Code, bytes, fields.collect(), span)
    }

    fn operand(&mut self, takes_accumulator: bool, cursor: &mut Cursor) -> Result<Operand> {
        if cursor.at_end() {
            return Ok(Operand {
                modes: vec![Implied, Accumulator],
                values: Vec::new(),
            });
        }
        if (takes_accumulator || cursor.syntax == Syntax::Ca65) && eat_accumulator(cursor) {
            return Ok(Operand {
                modes: vec![Accumulator],
                values: Vec::new(),
            });
        }
        if cursor.eat("#") {
            return Ok(Operand {
                modes: vec![Immediate],
                values: vec![self.expression(cursor)?],
            });
        }
        match self.indirect(cursor)? {
            Some(operand) => Ok(operand),
            None => self.direct(cursor),
        }
    }

    /// `None` if there is no parenthesis, or it is only arithmetic, as in `(1+2)*3`.
    fn indirect(&mut self, cursor: &mut Cursor) -> Result<Option<Operand>> {
        let mut ahead = *cursor;
        if !ahead.eat("(") {
            return Ok(None);
        }
        forced_size(&mut ahead);
        let value = self.expression(&mut ahead)?;
        let modes = if ahead.eat(",") {
            ahead
                .expect("x")
                .map_err(|fault| fault.help("the indirect modes are `(zp,x)` and `(zp),y`"))?;
            ahead.expect(")")?;
            vec![IndirectX, AbsoluteIndirectX]
        } else {
            ahead.expect(")")?;
            if binary(ahead.rest, ahead.syntax).is_some() {
                return Ok(None);
            } else if ahead.eat(",") {
                ahead
                    .expect("y")
                    .map_err(|fault| fault.help("the indirect modes are `(zp,x)` and `(zp),y`"))?;
                vec![IndirectY]
            } else {
                vec![Indirect, ZeroPageIndirect]
            }
        };
        *cursor = ahead;
        Ok(Some(Operand {
            modes,
            values: vec![value],
        }))
    }

    fn direct(&mut self, cursor: &mut Cursor) -> Result<Operand> {
        let forced = forced_size(cursor);
        let value = self.expression(cursor)?;
        let size = forced.unwrap_or_else(|| match self.symbols.resolve(&value) {
            Ok(0..=0xFF) => Size::Small,
            Err(Unknown::Byte) if cursor.syntax == Syntax::Ca65 => Size::Small,
            _ => Size::Large,
        });
        let (zero_page, absolute) = if !cursor.eat(",") {
            (ZeroPage, Absolute)
        } else if cursor.eat("x") {
            (ZeroPageX, AbsoluteX)
        } else if cursor.eat("y") {
            (ZeroPageY, AbsoluteY)
        } else {
            return Err(cursor.expected("`x` or `y`"));
        };
        let mut modes = match size {
            Size::ZeroPage => vec![zero_page],
            Size::Absolute => vec![absolute],
            Size::Small => vec![zero_page, absolute],
            Size::Large => vec![absolute, zero_page],
        };
        if zero_page == ZeroPage {
            modes.push(Relative);
        }
        Ok(Operand {
            modes,
            values: vec![value],
        })
    }

    /// The 65C02's `bbr0 flags, target`.
    fn bit_branch(&mut self, cursor: &mut Cursor) -> Result<Operand> {
        let address = self.expression(cursor)?;
        cursor.expect(",")?;
        Ok(Operand {
            modes: vec![ZeroPageRelative],
            values: vec![address, self.expression(cursor)?],
        })
    }

    fn wrong_mode(&self, forms: &[Opcode], modes: &[Mode], span: Span) -> Box<Fault> {
        let mnemonic = forms[0].mnemonic;
        let has_it = |cpu: &Cpu| {
            cpu.instructions()
                .forms(mnemonic)
                .and_then(|forms| choose(forms, modes))
                .is_some()
        };
        if let Some(cpu) = Cpu::ALL.into_iter().find(has_it) {
            return self.wrong_cpu(span, &format!("this form of `{mnemonic}`"), cpu);
        }
        let mut examples: Vec<String> = forms.iter().map(example).collect();
        examples.dedup();
        let message = if modes.contains(&Implied) {
            "needs an operand"
        } else {
            "can't take this operand"
        };
        error(span, format!("`{mnemonic}` {message}"))
            .help(format!("it can be written {}", examples.join(", ")))
    }

    pub(super) fn wrong_cpu(&self, span: Span, what: &str, needed: Cpu) -> Box<Fault> {
        let kind = if needed == Cpu::Undocumented {
            "an undocumented NMOS opcode"
        } else {
            "a 65C02 instruction"
        };
        error(span, format!("{what} is {kind}"))
            .help(format!("`.setcpu \"{}\"` allows it", needed.name()))
    }
}

fn choose(forms: &[Opcode], modes: &[Mode]) -> Option<Opcode> {
    modes
        .iter()
        .find_map(|&mode| forms.iter().find(|form| form.mode == mode))
        .copied()
}

fn example(opcode: &Opcode) -> String {
    let operand = match opcode.mode {
        Immediate => "byte",
        Relative => "label",
        mode if mode.length() == 2 => "zp",
        _ => "address",
    };
    format!(
        "`{}`",
        format!("{} {}", opcode.mnemonic, opcode.mode.spell(operand)).trim_end()
    )
}

/// Takes the `a` of `asl a`, but not that of `asl a:1` or `asl a+1`.
fn eat_accumulator(cursor: &mut Cursor) -> bool {
    let continues = |next: &Token| match cursor.syntax {
        Syntax::Ca65 => true,
        Syntax::Xa => next.kind == Kind::Punctuation && !next.is(":") && next.gap < 2,
    };
    !cursor.rest.get(1).is_some_and(continues) && cursor.eat("a")
}

fn forced_size(cursor: &mut Cursor) -> Option<Size> {
    let syntax = cursor.syntax;
    match syntax {
        Syntax::Ca65 if cursor.eat_all(&["z", ":"]) => Some(Size::ZeroPage),
        Syntax::Ca65 if cursor.eat_all(&["a", ":"]) => Some(Size::Absolute),
        Syntax::Xa if cursor.eat("`") => Some(Size::ZeroPage),
        Syntax::Xa if cursor.eat("!") => Some(Size::Absolute),
        _ => None,
    }
}
