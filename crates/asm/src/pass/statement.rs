//! The shape of a line: labels, and what follows them.

use super::Pass;
use super::assignment::{ASSIGNMENTS, is_assignment};
use super::comments::is_star_comment;
use super::finish::Task;
use crate::cursor::Cursor;
use crate::fault::{Fault, Result, error};
use crate::lexer::{Kind, Token};
use crate::opcodes::Cpu;
use crate::syntax::Syntax;

impl Pass<'_> {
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
        let label = self.labels(cursor);
        if cursor.at_end() {
            return Ok(());
        }
        if cursor.syntax == Syntax::Xa && cursor.rest[0].is_any(&["+", "&", "&&", "-"]) {
            return self.prefixed_definition(cursor);
        }
        self.operation(label, cursor)
    }

    /// Assembles what follows the labels, of which there must be something.
    pub(super) fn operation(&mut self, label: Option<&Token>, cursor: &mut Cursor) -> Result {
        let (statement, first) = (cursor.rest, &cursor.rest[0]);
        if cursor.eat_all(&["*", "="]) {
            self.assign_address(cursor)?;
        } else if first.kind == Kind::Keyword {
            let start = self.output.address;
            self.directive(cursor)?;
            if let Some(label) = label
                && self.output.address > start
            {
                self.define_size(label, (self.output.address - start) as i64)?;
            }
        } else if is_assignment(statement) {
            self.assignment(self.scopes.of(&first.text), cursor)?;
        } else if first.kind != Kind::Name {
            return Err(cursor.expected("a label, an instruction or a directive"));
        } else if self.macros.contains_key(&first.text) {
            self.call_macro(cursor)?;
        } else if let Some(forms) = self.cpu.instructions().forms(&first.text) {
            self.instruction(forms, cursor)?;
        } else {
            return Err(self.unknown_instruction(first, cursor));
        }
        self.skip_bare_comment(statement, cursor)
    }

    /// Defines the labels at the start of a statement, and returns the last that has a name.
    fn labels<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<&'t Token> {
        let is_ca65 = cursor.syntax == Syntax::Ca65;
        let mut may_be_bare = !is_ca65 || self.features.labels_without_colons;
        let mut last = None;
        loop {
            let (name, length) = match cursor.rest {
                [colon, ..] if is_ca65 && colon.is(":") => (None, 1),
                [name, colon, ..]
                    if name.kind == Kind::Name
                        && colon.is(":")
                        && (is_ca65 || !self.is_operation(name)) =>
                {
                    (Some(name), 2)
                }
                [name, rest @ ..] if may_be_bare && self.is_bare_label(name, rest) => {
                    may_be_bare = false;
                    if rest.is_empty() && name.gap > 0 {
                        self.defer(Task::ExpectUse(name.clone()));
                    }
                    (Some(name), 1)
                }
                _ => return last,
            };
            let outcome = match name {
                Some(name) => self.label(name),
                None => self.unnamed_label(cursor.here()),
            };
            if let Err(fault) = outcome {
                self.complain(fault);
            }
            cursor.advance(length);
            last = name.or(last);
        }
    }

    pub(super) fn is_operation(&self, name: &Token) -> bool {
        self.macros.contains_key(&name.text) || self.cpu.instructions().forms(&name.text).is_some()
    }

    /// Tells a label with no colon from a misspelt instruction, by its place and by what follows.
    fn is_bare_label(&self, name: &Token, rest: &[Token]) -> bool {
        let fits = match rest.first() {
            None => name.gap == 0 || Cpu::having(&name.text).is_none(),
            Some(next) if next.is_any(&ASSIGNMENTS) => false,
            Some(next) if next.kind == Kind::Name => {
                name.gap == 0 || self.is_operation(next) || is_assignment(rest)
            }
            Some(next) => {
                next.kind == Kind::Keyword
                    || (next.is("*") && rest.get(1).is_some_and(|token| token.is("=")))
            }
        };
        fits && name.kind == Kind::Name && !self.is_operation(name)
    }

    fn unknown_instruction(&mut self, name: &Token, cursor: &Cursor) -> Box<Fault> {
        if let Some(cpu) = Cpu::having(&name.text) {
            return self.wrong_cpu(name.span, &format!("`{}`", name.text), cpu);
        }
        let fault = error(
            name.span,
            format!("`{}` is not an instruction or a macro", name.text),
        );
        let labels_something = cursor
            .rest
            .get(1)
            .is_some_and(|next| next.kind == Kind::Keyword || self.is_operation(next));
        if cursor.syntax == Syntax::Ca65 && labels_something {
            // Define it all the same, or each use of it would be one more error.
            let _ = self.label(name);
            return fault.help("in ca65's syntax, a label ends with a colon");
        }
        if !self.is_news(self.row(), name.span) {
            return fault;
        }
        let macros = self.macros.keys().map(|name| &**name);
        fault.suggest(
            &name.text,
            macros.chain(self.cpu.instructions().mnemonics().map(|name| name as &str)),
        )
    }
}
