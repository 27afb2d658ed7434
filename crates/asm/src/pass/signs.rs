//! 64tass's unnamed labels. `--` is the second `-` back, and `++` the second `+` on, counted in the
//! nearest scope that has so many.

use super::Pass;
use crate::cursor::Cursor;
use crate::expr::Term;
use crate::fault::Result;
use crate::lexer::{Name, Token};
use crate::symbols::{Reference, Role, ScopeId, hidden_name};

/// The `+` and `-` labels of each open scope, outermost first.
pub(super) struct Signs {
    scopes: Vec<Own>,
    references: i64,
}

#[derive(Default)]
struct Own {
    behind: Vec<usize>,
    waiting: Vec<Waiting>,
}

/// A reference forward.
struct Waiting {
    name: Name,
    distance: usize,
    passed: usize,
}

impl Signs {
    pub(super) fn new() -> Self {
        Self {
            scopes: vec![Own::default()],
            references: 0,
        }
    }

    fn innermost(&mut self) -> &mut Own {
        self.scopes.last_mut().expect("the global scope stays open")
    }

    pub(super) fn open(&mut self) {
        self.scopes.push(Own::default());
    }

    pub(super) fn close(&mut self) {
        let waiting = self.scopes.pop().unwrap_or_default().waiting.into_iter();
        (self.innermost().waiting).extend(waiting.map(|it| Waiting { passed: 0, ..it }));
    }

    /// Takes a row of signs that is a whole operand.
    pub(super) fn reference(&mut self, cursor: &mut Cursor) -> Option<Term> {
        let sign = cursor.peek().filter(|sign| sign.is_any(&["+", "-"]))?;
        let distance = cursor
            .rest
            .iter()
            .take_while(|it| it.text == sign.text)
            .count();
        if cursor
            .rest
            .get(distance)
            .is_some_and(|next| !next.is_any(&[",", ")"]))
        {
            return None;
        }
        cursor.advance(distance);
        self.references += 1;
        let name = hidden_name(":", self.references);
        if sign.is("+") {
            let name = name.clone();
            self.innermost().waiting.push(Waiting {
                name,
                distance,
                passed: 0,
            });
        } else if let Some(&address) =
            (self.scopes.iter().rev()).find_map(|scope| scope.behind.iter().rev().nth(distance - 1))
        {
            return Some(Term::Address(address as i64, None));
        }
        let span = sign.span.to(cursor.last);
        Some(Term::Symbol(Reference::new(ScopeId::GLOBAL, name, span)))
    }
}

impl Pass<'_, '_> {
    pub(super) fn sign_label(&mut self, sign: &Token) -> Result {
        let (address, span) = (self.label_address(sign.span), sign.span);
        let own = self.scopes.signs.innermost();
        if sign.is("-") {
            own.behind.push(self.output.address);
            return Ok(());
        }
        let arrives = |waiting: &mut Waiting| {
            waiting.passed += 1;
            waiting.passed == waiting.distance
        };
        own.waiting
            .extract_if(.., arrives)
            .try_for_each(|Waiting { name, .. }| {
                (self.symbols).define(
                    ScopeId::GLOBAL,
                    &name,
                    span,
                    Role::Label,
                    Some(address.clone()),
                )
            })
    }
}
