//! Defining labels, and the scopes that they go in.

use super::Pass;
use super::hindsight::Question;
use super::signs::Signs;
use crate::cursor::Cursor;
use crate::dialect::{Closer, Dialect, Directive};
use crate::expr::Expr;
use crate::fault::{Fault, Result, error, fatal, too_deep};
use crate::lexer::{Kind, Token};
use crate::limits;
use crate::source::Span;
use crate::symbols::{Reference, Role, ScopeId, Symbols, hidden_name};

/// A block that is open.
struct Block {
    scope: ScopeId,
    opener: Span,
    end: End,
    /// For one of 64tass's, the scope of local labels that goes on after it.
    locals: Option<ScopeId>,
    /// Its name and first address, for `.sizeof`.
    start: Option<(Token, usize)>,
}

/// What ends a block.
#[derive(Clone, Copy)]
enum End {
    /// This directive, which is spelt so.
    Closer(Closer, &'static str),
    /// The end of the expansion that is so deep.
    Macro(usize),
}

pub(super) struct Scopes {
    dialect: &'static Dialect,
    blocks: Vec<Block>,
    /// The scope of `@` labels, which ends at the next ordinary symbol.
    pub(super) locals: ScopeId,
    /// How many unnamed labels there have been.
    unnamed: i64,
    pub(super) signs: Signs,
}

impl Scopes {
    pub(super) fn new(symbols: &mut Symbols, dialect: &'static Dialect) -> Self {
        Self {
            blocks: Vec::new(),
            locals: symbols.add_local_scope("", ScopeId::GLOBAL),
            unnamed: 0,
            signs: Signs::new(),
            dialect,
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
        if self.dialect.is_local(name) {
            self.locals
        } else {
            self.current()
        }
    }

    /// A reference to a name that is written here, with no scopes before it.
    pub(super) fn reference(&self, name: &Token) -> Reference {
        Reference::to(name, self.of(&name.text))
    }

    /// A reference to the unnamed label so many ahead (from 1) or behind (from -1).
    pub(super) fn unnamed(&self, distance: i64, span: Span) -> Reference {
        let serial = self.unnamed + distance - i64::from(distance > 0);
        Reference::new(ScopeId::GLOBAL, hidden_name(":", serial), span)
    }

    fn pop(&mut self) -> Option<Block> {
        let block = self.blocks.pop()?;
        self.locals = block.locals.unwrap_or(self.locals);
        self.signs.close();
        Some(block)
    }

    pub(super) fn unclosed(&mut self) -> Option<Box<Fault>> {
        std::iter::from_fn(|| self.pop()).find_map(|block| match block.end {
            End::Closer(_, closer) => Some(error(block.opener, format!("this has no `{closer}`"))),
            End::Macro(_) => None,
        })
    }
}

impl Pass<'_, '_> {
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
        let dialect = self.scopes.dialect;
        let ends_locals = role == Role::Label || !dialect.locals_outlast_constants;
        if ends_locals && dialect.local_prefix.is_some() && !dialect.is_local(&name.text) {
            self.scopes.locals = self.symbols.add_local_scope(&name.text, scope);
        }
        let outcome = (self.symbols).define(scope, &name.text, name.span, role, definition);
        self.note_symbol(scope, name, role);
        outcome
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

    pub(super) fn label_address(&mut self, span: Span) -> Expr {
        if let Some(row) = self.rows.last_mut() {
            row.label = Some(self.output.address);
        }
        let terms = vec![self.address_term(self.output.address)];
        Expr { terms, span }
    }

    pub(super) fn proc(&mut self, cursor: &mut Cursor) -> Result {
        let opener = *cursor;
        let name = cursor.name()?;
        if let Err(fault) = self.label(name) {
            self.add_fault(fault);
        }
        self.open_block(Some(name), Closer::Proc, &opener)
    }

    pub(super) fn scope(&mut self, cursor: &mut Cursor) -> Result {
        let opener = *cursor;
        let name = cursor.next_if(|token| token.kind == Kind::Name);
        if let Some(name) = name.filter(|name| {
            self.symbols
                .child(self.scopes.current(), &name.text)
                .is_some()
        }) {
            self.add_fault(error(
                name.span,
                format!("there is already a scope called `{}`", name.text),
            ));
        }
        self.open_block(name, Closer::Scope, &opener)
    }

    /// 64tass's `name .proc`, which is left out if nothing refers to it.
    pub(super) fn labelled_proc(&mut self, name: &Token, opener: &Cursor) -> Result {
        let label = self.scopes.reference(name);
        if self.hindsight.ask(name.span, Question::IsUsed(label), true) != 0 {
            return self.labelled_block(Some(name), Closer::Proc, opener);
        }
        self.body(Closer::Proc, opener)?;
        let locals = self.scopes.locals;
        self.label(name)?;
        self.scopes.locals = locals;
        Ok(())
    }

    /// 64tass's `[name] .block`.
    pub(super) fn labelled_block(
        &mut self,
        name: Option<&Token>,
        closer: Closer,
        opener: &Cursor,
    ) -> Result {
        let locals = self.scopes.locals;
        if let Some(Err(fault)) = name.map(|name| self.label(name)) {
            self.add_fault(fault);
        }
        self.open_block(name, closer, opener)?;
        self.shelve_locals(locals);
        Ok(())
    }

    /// Opens the scope of the expansion that has just begun.
    pub(super) fn open_macro_scope(&mut self, name: Option<&Token>, span: Span) -> Result {
        self.push_block(name, span, End::Macro(self.input.depth()))?;
        self.shelve_locals(self.scopes.locals);
        Ok(())
    }

    /// Gives the innermost block local labels of its own, and keeps `outer` for after it.
    fn shelve_locals(&mut self, outer: ScopeId) {
        self.scopes.locals = self.symbols.add_local_scope("", self.scopes.current());
        if let Some(block) = self.scopes.blocks.last_mut() {
            block.locals = Some(outer);
        }
    }

    /// Closes the scopes of the expansions that have ended.
    pub(super) fn close_macro_scopes(&mut self) {
        let depth = self.input.depth();
        let is_over = |block: &Block| matches!(block.end, End::Macro(own) if own > depth);
        while self.scopes.blocks.last().is_some_and(is_over) {
            self.scopes.pop();
        }
    }

    /// Opens a block for the directive that `opener` has just read.
    pub(super) fn open_block(
        &mut self,
        name: Option<&Token>,
        closer: Closer,
        opener: &Cursor,
    ) -> Result {
        let spelling = opener.dialect.spelling(Directive::Close(closer));
        self.push_block(name, opener.last, End::Closer(closer, spelling))
    }

    fn push_block(&mut self, name: Option<&Token>, opener: Span, end: End) -> Result {
        if self.scopes.blocks.len() == limits::NESTING {
            return Err(fatal(opener, too_deep("scopes nest")));
        }
        let scope = self
            .symbols
            .add_scope(self.scopes.current(), name.map(|name| &name.text));
        self.input
            .budget
            .spend_bytes(self.symbols.prefix_length(scope), opener)?;
        name.inspect(|name| self.note_scope(name, scope));
        let start = name.map(|name| (name.clone(), self.output.address));
        self.scopes.blocks.push(Block {
            scope,
            opener,
            end,
            locals: None,
            start,
        });
        self.scopes.signs.open();
        Ok(())
    }

    /// Closes a block for the directive that `cursor` has just read.
    pub(super) fn close_block(&mut self, closer: Closer, cursor: &Cursor) -> Result {
        let (span, found) = (
            cursor.last,
            cursor.dialect.spelling(Directive::Close(closer)),
        );
        let Some(&Block {
            end: End::Closer(wanted, spelling),
            opener,
            scope,
            ..
        }) = self.scopes.blocks.last()
        else {
            return Err(error(span, format!("this `{found}` has nothing to close")));
        };
        self.note_end(scope);
        let start = self.scopes.pop().and_then(|block| block.start);
        if wanted != closer {
            let fault = error(span, format!("expected `{spelling}`, found `{found}`"));
            return Err(fault.see(opener, "to close this"));
        }
        start.map_or(Ok(()), |(name, start)| {
            self.define_size(&name, self.output.address as i64 - start as i64)
        })
    }
}
