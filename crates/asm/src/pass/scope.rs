//! Defining labels, and the scopes that they go in.

use super::Pass;
use crate::cursor::Cursor;
use crate::expr::Expr;
use crate::fault::{Fault, Result, error, fatal};
use crate::lexer::{Kind, Token};
use crate::limits;
use crate::source::Span;
use crate::symbols::{Reference, Role, ScopeId, Symbols, hidden_name};

/// A block that is open.
struct Block {
    scope: ScopeId,
    opener: Span,
    closer: &'static str,
    /// Its name and first address, for `.sizeof`.
    start: Option<(Token, usize)>,
}

pub(super) struct Scopes {
    blocks: Vec<Block>,
    /// The scope of `@` labels, which ends at the next ordinary symbol.
    locals: ScopeId,
    /// How many unnamed labels there have been.
    unnamed: i64,
}

impl Scopes {
    pub(super) fn new(symbols: &mut Symbols) -> Self {
        Self {
            blocks: Vec::new(),
            locals: symbols.add_local_scope("", ScopeId::GLOBAL),
            unnamed: 0,
        }
    }

    pub(super) fn current(&self) -> ScopeId {
        self.outer(0)
    }

    /// The scope so many blocks further out, or the global one.
    pub(super) fn outer(&self, levels: usize) -> ScopeId {
        self.blocks
            .iter()
            .rev()
            .nth(levels)
            .map_or(ScopeId::GLOBAL, |block| block.scope)
    }

    /// The scope that a name belongs to here.
    pub(super) fn of(&self, name: &str) -> ScopeId {
        if name.starts_with('@') {
            self.locals
        } else {
            self.current()
        }
    }

    /// A reference to the unnamed label so many ahead (from 1) or behind (from -1).
    pub(super) fn unnamed(&self, distance: i64, span: Span) -> Reference {
        let serial = self.unnamed + distance - i64::from(distance > 0);
        Reference {
            from: ScopeId::GLOBAL,
            path: Box::default(),
            name: hidden_name(":", serial),
            span,
        }
    }

    pub(super) fn unclosed(&mut self) -> Option<Box<Fault>> {
        self.blocks
            .pop()
            .map(|block| error(block.opener, format!("this has no `{}`", block.closer)))
    }
}

impl Pass<'_> {
    pub(super) fn define(&mut self, name: &Token, role: Role, definition: Option<Expr>) -> Result {
        self.define_in(self.scopes.of(&name.text), name, role, definition)
    }

    pub(super) fn define_in(
        &mut self,
        scope: ScopeId,
        name: &Token,
        role: Role,
        definition: Option<Expr>,
    ) -> Result {
        self.input
            .budget
            .spend_bytes(self.symbols.prefix_length(scope), name.span)?;
        if !name.text.starts_with('@') {
            self.scopes.locals = self.symbols.add_local_scope(&name.text, scope);
        }
        self.symbols
            .define(scope, &name.text, name.span, role, definition)
    }

    pub(super) fn label(&mut self, name: &Token) -> Result {
        self.label_in(self.scopes.of(&name.text), name)
    }

    pub(super) fn label_in(&mut self, scope: ScopeId, name: &Token) -> Result {
        let address = self.label_address(name.span);
        self.define_in(scope, name, Role::Label, Some(address))
    }

    pub(super) fn unnamed_label(&mut self, span: Span) -> Result {
        let name = self.scopes.unnamed(1, span).name;
        self.scopes.unnamed += 1;
        let address = self.label_address(span);
        self.symbols
            .define(ScopeId::GLOBAL, &name, span, Role::Label, Some(address))
    }

    fn label_address(&mut self, span: Span) -> Expr {
        if let Some(row) = self.rows.last_mut() {
            row.label = Some(self.output.address);
        }
        Expr::number(self.output.address as i64, span)
    }

    pub(super) fn proc(&mut self, cursor: &mut Cursor) -> Result {
        let opener = cursor.last;
        let name = cursor.name()?;
        if let Err(fault) = self.label(name) {
            self.complain(fault);
        }
        self.open_block(Some(name), opener, ".endproc")
    }

    pub(super) fn scope(&mut self, cursor: &mut Cursor) -> Result {
        let opener = cursor.last;
        let name = cursor.next_if(|token| token.kind == Kind::Name);
        if let Some(name) = name.filter(|name| {
            self.symbols
                .child(self.scopes.current(), &name.text)
                .is_some()
        }) {
            self.complain(error(
                name.span,
                format!("there is already a scope called `{}`", name.text),
            ));
        }
        self.open_block(name, opener, ".endscope")
    }

    pub(super) fn open_block(
        &mut self,
        name: Option<&Token>,
        opener: Span,
        closer: &'static str,
    ) -> Result {
        if self.scopes.blocks.len() == limits::NESTING {
            return Err(fatal(
                opener,
                format!("scopes nest past the limit of {}", limits::NESTING),
            ));
        }
        let scope = self
            .symbols
            .add_scope(self.scopes.current(), name.map(|name| &name.text));
        self.input
            .budget
            .spend_bytes(self.symbols.prefix_length(scope), opener)?;
        let start = name.map(|name| (name.clone(), self.output.address));
        self.scopes.blocks.push(Block {
            scope,
            opener,
            closer,
            start,
        });
        Ok(())
    }

    pub(super) fn close_block(&mut self, closer: &str, span: Span) -> Result {
        match self.scopes.blocks.pop() {
            Some(block) if block.closer == closer => match block.start {
                Some((name, start)) => {
                    self.define_size(&name, self.output.address as i64 - start as i64)
                }
                None => Ok(()),
            },
            Some(block) => Err(error(
                span,
                format!("expected `{}`, found `{closer}`", block.closer),
            )
            .see(block.opener, "to close this")),
            None => Err(error(span, format!("this `{closer}` has nothing to close"))),
        }
    }
}
