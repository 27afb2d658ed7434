//! The shape of a line: labels, assignments, and what follows them.

use super::Pass;
use super::finish::Task;
use crate::cursor::Cursor;
use crate::fault::{Fault, Result, error};
use crate::lexer::{Kind, Token};
use crate::opcodes::Cpu;
use crate::symbols::Role;
use crate::syntax::Syntax;

impl Pass<'_> {
    pub(super) fn statements(&mut self, cursor: &mut Cursor) -> Result {
        while cursor.peek().is_some() {
            self.statement(cursor)?;
            if !cursor.at_end() {
                return Err(cursor.expected("the end of the statement"));
            }
            cursor.next();
        }
        Ok(())
    }

    fn statement(&mut self, cursor: &mut Cursor) -> Result {
        self.labels(cursor);
        if cursor.at_end() {
            return Ok(());
        }
        let first = &cursor.rest[0];
        if cursor.eat_all(&["*", "="]) {
            self.assign_address(cursor)?;
        } else if first.kind == Kind::Keyword {
            self.directive(cursor)?;
        } else if is_assignment(cursor.rest) {
            self.assignment(cursor)?;
        } else if first.kind != Kind::Name {
            return Err(cursor.expected("a label, an instruction or a directive"));
        } else if self.macros.contains_key(&first.text) {
            self.call_macro(cursor)?;
        } else if let Some(forms) = self.cpu.instructions().forms(&first.text) {
            self.instruction(forms, cursor)?;
        } else {
            return Err(self.unknown_instruction(first, cursor));
        }
        // The old listings, which are in capitals, need no semicolon before a comment.
        if in_mos_style(first, cursor)
            && cursor
                .peek()
                .is_some_and(|token| token.gap > 0 && token.kind == Kind::Name)
        {
            cursor.take_rest();
        }
        Ok(())
    }

    fn labels(&mut self, cursor: &mut Cursor) {
        let is_ca65 = cursor.syntax == Syntax::Ca65;
        let mut may_be_bare = !is_ca65 || self.features.labels_without_colons;
        loop {
            let outcome = match cursor.rest {
                [colon, ..] if is_ca65 && colon.is(":") => self.unnamed_label(colon.span),
                [name, colon, ..]
                    if name.kind == Kind::Name
                        && colon.is(":")
                        && (is_ca65 || !self.is_operation(name)) =>
                {
                    cursor.next();
                    self.label(name)
                }
                [name, rest @ ..] if may_be_bare && self.is_bare_label(name, rest) => {
                    may_be_bare = false;
                    if rest.is_empty() && name.gap > 0 {
                        self.defer(Task::ExpectUse(name.clone()));
                    }
                    self.label(name)
                }
                _ => return,
            };
            cursor.next();
            if let Err(fault) = outcome {
                self.complain(fault);
            }
        }
    }

    fn is_operation(&self, name: &Token) -> bool {
        self.macros.contains_key(&name.text) || self.cpu.instructions().forms(&name.text).is_some()
    }

    /// Tells a label with no colon from a misspelt instruction, by its place and by what follows.
    fn is_bare_label(&self, name: &Token, rest: &[Token]) -> bool {
        let fits = match rest.first() {
            None => name.gap == 0 || needed_cpu(name).is_none(),
            Some(next) if next.is_any(&ASSIGNMENTS) => false,
            Some(next) if next.kind == Kind::Name => {
                name.gap == 0 || self.is_operation(next) || is_assignment(rest)
            }
            Some(next) => next.kind == Kind::Keyword || next.is("*"),
        };
        fits && name.kind == Kind::Name && !self.is_operation(name)
    }

    fn assignment(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let role = match cursor.next() {
            Some(operator) if operator.is(":=") => Role::Label,
            Some(operator) if operator.is(".set") => Role::Variable,
            _ => Role::Constant,
        };
        let definition = if role == Role::Variable {
            self.constant_expression(cursor)
        } else {
            self.expression(cursor)
        };
        self.define(name, role, definition.as_ref().ok().cloned())?;
        definition.map(drop)
    }

    fn unknown_instruction(&mut self, name: &Token, cursor: &Cursor) -> Box<Fault> {
        if let Some(cpu) = needed_cpu(name) {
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
        let macros = self.macros.keys().map(|name| &**name);
        fault.suggest(
            &name.text,
            macros.chain(self.cpu.instructions().mnemonics().map(|name| name as &str)),
        )
    }
}

const ASSIGNMENTS: [&str; 5] = ["=", ":=", ".set", ".equ", "equ"];

fn is_assignment(tokens: &[Token]) -> bool {
    matches!(tokens, [name, operator, ..] if name.kind == Kind::Name && operator.is_any(&ASSIGNMENTS))
}

/// The processor that has this mnemonic.
fn needed_cpu(name: &Token) -> Option<Cpu> {
    Cpu::ALL
        .into_iter()
        .find(|cpu| cpu.instructions().forms(&name.text).is_some())
}

/// Whether the statement that starts with `first` is written as in a MOS listing.
pub(super) fn in_mos_style(first: &Token, cursor: &Cursor) -> bool {
    cursor.syntax == Syntax::Xa && !first.text.contains(char::is_lowercase)
}
