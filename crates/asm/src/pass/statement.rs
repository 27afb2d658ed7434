//! The shape of a line: labels, and what follows them.

use super::Pass;
use super::assignment::is_assignment;
use super::comments::is_star_comment;
use super::finish::Task;
use super::instruction::mnemonic;
use super::processor::wrong_cpu;
use crate::cursor::Cursor;
use crate::dialect::{Dialect, Labels, Unnamed};
use crate::fault::{Cause, Fault, Result, error};
use crate::lexer::{Kind, Token};
use crate::opcodes::Cpu;

impl Pass<'_, '_> {
    pub(super) fn statements(&mut self, cursor: &mut Cursor) -> Result {
        if is_star_comment(cursor) {
            return Ok(());
        }
        self.statement(cursor)?;
        self.statements_after(cursor)
    }

    /// Ends a statement, and assembles any that follow it after xa's colons.
    pub(super) fn statements_after(&mut self, cursor: &mut Cursor) -> Result {
        cursor.expect_end()?;
        while cursor.eat(":") && !self.is_skipping() {
            self.statement(cursor)?;
            cursor.expect_end()?;
        }
        Ok(())
    }

    fn statement(&mut self, cursor: &mut Cursor) -> Result {
        if let Some(name) = self.name_for_directive(cursor) {
            return self.directive(Some(name), cursor);
        }
        let label = self.labels(cursor);
        if cursor.at_end() {
            return Ok(());
        }
        if cursor.dialect.has_xa_statements && cursor.rest[0].is_any(&["+", "&", "&&", "-"]) {
            return self.prefixed_definition(cursor);
        }
        self.operation(label, cursor)
    }

    /// Takes the name of `name .macro` and the like.
    fn name_for_directive<'t>(&self, cursor: &mut Cursor<'t>) -> Option<&'t Token> {
        let mut ahead = *cursor;
        let name = ahead.next_if(|token| token.kind == Kind::Name)?;
        ahead.eat(":");
        self.directive_of(ahead.peek()?, ahead.dialect)
            .filter(|it| it.takes_label())?;
        *cursor = ahead;
        Some(name)
    }

    /// Assembles what follows the labels, of which there must be something.
    pub(super) fn operation(&mut self, label: Option<&Token>, cursor: &mut Cursor) -> Result {
        let dialect = cursor.dialect;
        let is_call = starts_call(cursor.rest, dialect);
        cursor.advance(is_call.into());
        let (statement, first, start) = (cursor.rest, &cursor.rest[0], self.output.address);
        if dialect.sets_address(statement) {
            cursor.advance(2);
            self.assign_address(cursor)?;
        } else if is_assignment(statement, dialect) {
            self.assignment(self.scopes.of(&first.text), cursor)?;
        } else if let Some(called) = self.macro_named(first, dialect) {
            self.call_macro(called.clone(), label, cursor)?;
        } else if first.kind == Kind::Keyword {
            self.directive(None, cursor)?;
            if let Some(label) = label
                && self.output.address > start
            {
                self.define_size(label, (self.output.address - start) as i64)?;
            }
        } else if first.kind != Kind::Name {
            return Err(cursor.expected("a label, an instruction or a directive"));
        } else {
            self.infer_cpu(first, dialect);
            let forms = self.forms(first, dialect).filter(|_| !is_call);
            let forms = forms.ok_or_else(|| self.unknown_instruction(first, cursor))?;
            self.instruction(forms, cursor)?;
        }
        self.skip_bare_comment(statement, cursor)
    }

    /// Defines the labels at the start of a statement, and returns the last that has a name.
    fn labels<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<&'t Token> {
        let dialect = cursor.dialect;
        let mut bare = match dialect.labels {
            Labels::Nothing if self.features.labels_without_colons => Labels::UnknownWord,
            labels => labels,
        };
        let mut last = None;
        loop {
            let (outcome, length) = match cursor.rest {
                [colon, ..] if dialect.unnamed == Unnamed::Colons && colon.is(":") => {
                    (self.unnamed_label(colon.span), 1)
                }
                [sign, ..] if dialect.unnamed == Unnamed::Signs && sign.is_any(&["+", "-"]) => {
                    bare = Labels::Nothing;
                    (self.sign_label(sign), 1)
                }
                [name, ..] if name.kind != Kind::Name => return last,
                line if is_assignment(line, dialect) => return last,
                [name, colon, ..]
                    if colon.is(":")
                        && !(dialect.has_xa_statements && self.is_operation(name, dialect)) =>
                {
                    if bare == Labels::FirstColumn {
                        bare = Labels::Nothing;
                    }
                    last = Some(name);
                    (self.label(name), 2)
                }
                [name, rest @ ..] if self.is_bare_label(bare, name, rest, dialect) => {
                    if rest.is_empty() && (name.gap > 0 || self.is_operation(name, dialect)) {
                        self.defer(Task::ExpectUse(name.clone()));
                    }
                    (bare, last) = (Labels::Nothing, Some(name));
                    (self.label(name), 1)
                }
                _ => return last,
            };
            if let Err(fault) = outcome {
                self.add_fault(fault);
            }
            cursor.advance(length);
        }
    }

    pub(super) fn is_operation(&self, name: &Token, dialect: &Dialect) -> bool {
        self.macro_named(name, dialect).is_some() || self.forms(name, dialect).is_some()
    }

    /// Tells a label with no colon from a misspelt instruction, by its place and by what follows.
    fn is_bare_label(&self, rule: Labels, name: &Token, rest: &[Token], dialect: &Dialect) -> bool {
        let is_operation = |word: &Token| self.is_operation(word, dialect);
        let is_followed_well = || match rest.first() {
            None => name.gap == 0 || Cpu::having(&name.text).is_none(),
            Some(next) if next.kind == Kind::Name => {
                name.gap == 0 || is_operation(next) || is_assignment(rest, dialect)
            }
            Some(next) => {
                next.kind == Kind::Keyword
                    || dialect.sets_address(rest)
                    || starts_call(rest, dialect)
            }
        };
        match rule {
            Labels::Nothing => false,
            Labels::UnknownWord => !is_operation(name) && is_followed_well(),
            // `lda count` can only be an instruction, wherever it is.
            Labels::FirstColumn => {
                let is_operand = |next: &Token| next.kind == Kind::Name && !is_operation(next);
                name.gap == 0
                    && is_followed_well()
                    && !(is_operation(name) && rest.first().is_some_and(is_operand))
            }
        }
    }

    fn unknown_instruction(&mut self, name: &Token, cursor: &Cursor) -> Box<Fault> {
        let dialect = cursor.dialect;
        if let Some(cpu) =
            Cpu::having(&mnemonic(name, dialect)).filter(|_| self.forms(name, dialect).is_none())
        {
            return wrong_cpu(name.span, &format!("`{}`", name.text), cpu, dialect);
        }
        let fault = error(
            name.span,
            format!("`{}` is not an instruction or a macro", name.text),
        );
        let labels_something = (cursor.rest.get(1))
            .is_some_and(|next| next.kind == Kind::Keyword || self.is_operation(next, dialect));
        if dialect.labels == Labels::Nothing && labels_something {
            // Define it all the same, or each use of it would be one more error.
            let _ = self.label(name);
            let title = dialect.syntax.title();
            let help = format!("in {title}'s syntax, a label ends with a colon");
            return fault.help(help).cause(Cause::Colons);
        }
        let cause = Cause::Unknown(name.text.clone());
        if !self.will_be_shown(&cause, name.span) {
            return fault.cause(cause);
        }
        let macros = self.macros.keys().map(|name| &**name);
        fault.cause(cause).suggest(
            &name.text,
            macros.chain(self.cpu.instructions().mnemonics().map(|name| name as &str)),
        )
    }
}

/// Whether some tokens begin with 64tass's `#name`.
fn starts_call(tokens: &[Token], dialect: &Dialect) -> bool {
    dialect.has_call_prefixes
        && matches!(tokens, [hash, name, ..] if hash.is("#") && name.kind == Kind::Name && name.gap == 0)
}
