//! Giving a symbol a value, and xa's prefixes that say which symbol is meant.

use super::Pass;
use super::expression::{Operator, binary};
use super::finish::Task;
use crate::cursor::Cursor;
use crate::dialect::{Dialect, Labels, meaning};
use crate::expr::{Expr, Term};
use crate::fault::Result;
use crate::lexer::{Kind, Token};
use crate::symbols::{Role, ScopeId};

/// Whether some tokens begin `name =`, or `name: =` where a label may or may not have a colon.
pub(super) fn is_assignment(tokens: &[Token], dialect: &Dialect) -> bool {
    let allows_colon = dialect.labels != Labels::Nothing && !dialect.has_xa_statements;
    let operator = match tokens {
        [name, ..] if name.kind != Kind::Name => return false,
        [_, colon, operator, ..] if colon.is(":") && allows_colon => operator,
        [_, operator, ..] => operator,
        _ => return false,
    };
    meaning(dialect.assignments, operator).is_some()
}

impl Pass<'_, '_> {
    pub(super) fn assignment(&mut self, scope: ScopeId, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        cursor.eat(":");
        self.assign(scope, name, cursor)
    }

    /// Reads the operator and the value.
    pub(super) fn assign(&mut self, scope: ScopeId, name: &Token, cursor: &mut Cursor) -> Result {
        let assignments = cursor.dialect.assignments;
        let role = cursor.next().and_then(|it| meaning(assignments, it));
        let mut role = role.unwrap_or(Role::Constant);
        let definition = match role {
            Role::Variable => self
                .constant(cursor)
                .map(|value| Expr::number(value, name.span)),
            _ => self
                .expression(cursor)
                .inspect(|expr| self.defer(Task::Evaluate(expr.clone()))),
        };
        if role == Role::Reassignable {
            let is_known = definition
                .as_ref()
                .is_ok_and(|it| self.symbols.value(it).is_ok());
            role = if is_known {
                Role::Variable
            } else {
                Role::Constant
            };
        }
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
        if is_assignment(cursor.rest, cursor.dialect) {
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
        let reference = self.scopes.reference(name);
        let scope = self
            .symbols
            .make_variable(&reference)
            .unwrap_or(reference.from);
        let operator = binary(cursor.rest, cursor.dialect).filter(|_| !cursor.sees(&["="]));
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
