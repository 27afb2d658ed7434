//! Giving a symbol a value, and xa's prefixes that say which symbol is meant.

use super::Pass;
use super::expression::{Operator, binary};
use super::finish::Task;
use crate::cursor::Cursor;
use crate::expr::{Expr, Term};
use crate::fault::Result;
use crate::lexer::{Kind, Token};
use crate::symbols::{Reference, Role, ScopeId};

pub(super) const ASSIGNMENTS: [&str; 5] = ["=", ":=", ".set", ".equ", "equ"];

pub(super) fn is_assignment(tokens: &[Token]) -> bool {
    matches!(tokens, [name, operator, ..] if name.kind == Kind::Name && operator.is_any(&ASSIGNMENTS))
}

impl Pass<'_> {
    pub(super) fn assignment(&mut self, scope: ScopeId, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let role = match cursor.next() {
            Some(operator) if operator.is(":=") => Role::Label,
            Some(operator) if operator.is(".set") => Role::Variable,
            _ => Role::Constant,
        };
        let definition = match role {
            Role::Variable => self
                .constant(cursor)
                .map(|value| Expr::number(value, name.span)),
            _ => self
                .expression(cursor)
                .inspect(|expr| self.defer(Task::Evaluate(expr.clone()))),
        };
        self.define_in(scope, name, role, definition.as_ref().ok().cloned())?;
        definition.map(drop)
    }

    /// xa's `+name`, which is global, `&name`, which is a block further out, and `-name`.
    pub(super) fn prefixed_definition(&mut self, cursor: &mut Cursor) -> Result {
        if cursor.eat("-") {
            return self.redefinition(cursor);
        }
        let mut levels = if cursor.eat("+") { usize::MAX } else { 0 };
        while let Some(ampersands) = cursor.next_if(|token| token.is_any(&["&", "&&"])) {
            levels = levels.saturating_add(ampersands.text.len());
        }
        let scope = self.scopes.outer(levels);
        if is_assignment(cursor.rest) {
            return self.assignment(scope, cursor);
        }
        self.label_in(scope, cursor.name()?)?;
        if cursor.at_end() {
            Ok(())
        } else {
            self.operation(None, cursor)
        }
    }

    /// xa's `-name = value` and `-name += value`.
    fn redefinition(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let reference = Reference {
            from: self.scopes.of(&name.text),
            path: Box::default(),
            name: name.text.clone(),
            span: name.span,
        };
        let scope = self
            .symbols
            .make_variable(&reference)
            .unwrap_or(reference.from);
        let operator = binary(cursor.rest, cursor.syntax).filter(|_| !cursor.sees(&["="]));
        cursor.advance(operator.map_or(0, |operator| operator.length));
        cursor.expect("=")?;
        let mut expr = self.expression(cursor)?;
        if let Some(Operator { operation, .. }) = operator {
            expr.terms.insert(0, Term::Symbol(reference));
            expr.terms.push(Term::Binary(operation));
        }
        let value = Expr::number(self.early_value(&expr)?, name.span);
        self.define_in(scope, name, Role::Variable, Some(value))
    }
}
