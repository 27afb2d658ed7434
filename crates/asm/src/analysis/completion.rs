//! The words that could be typed at a place.

use std::collections::HashSet;
use std::iter::successors;

use super::{Analysis, Caret, Context, Meaning, Named, mnemonic};
use crate::dialect::{Directive, Labels};
use crate::lexer::{Kind, Token};
use crate::source::Place;
use crate::symbols::ScopeId;

/// A word that could be typed.
#[derive(Clone, Debug)]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What it is.
    pub meaning: Meaning,
    /// Its value, or what it does.
    pub detail: String,
}

impl Analysis {
    /// The start of a word that is before the caret, and what could take its place.
    pub fn completions(&self, caret: Caret) -> Option<(Place, Vec<Completion>)> {
        let point = self.point(caret)?;
        let (context, line) = (self.context_at(point), self.sources.line(point));
        // One more letter makes a token of a word that is not yet begun, but not in a comment.
        let mut before = self.tokens(&format!("{}z", &line[..point.end as usize]), point);
        let word = before.pop().filter(|it| it.span.end > point.end)?;
        if !matches!(word.kind, Kind::Name | Kind::Keyword) {
            return None;
        }
        let typed = point.with(word.span.start as usize..point.end as usize);
        let found = match self.begins_statement(&before, context) {
            true => self.operations(self.sources.text(typed), context),
            false => self.operands(&before, context),
        };
        Some((self.sources.place(typed), found))
    }

    /// Whether these tokens are at most labels, or a whole statement of xa's.
    fn begins_statement(&self, before: &[Token], Context { dialect, cpu, .. }: Context) -> bool {
        let is_macro = |word: &Token| {
            (self.named.iter()).any(|it| it.meaning == Meaning::Macro && word.is(&it.name))
        };
        match before {
            [] => true,
            [hash] if hash.is("#") => dialect.has_call_prefixes,
            [colon] | [_, colon] if colon.is(":") => true,
            [.., colon] if colon.is(":") => dialect.has_xa_statements,
            [word] if word.kind == Kind::Name && dialect.labels != Labels::Nothing => {
                cpu.instructions().forms(&word.text).is_none() && !is_macro(word)
            }
            _ => false,
        }
    }

    /// Mnemonics and directives are in capitals if what has been typed is.
    fn operations(&self, typed: &str, Context { dialect, cpu, .. }: Context) -> Vec<Completion> {
        let in_capitals = typed.contains(char::is_uppercase) && !typed.contains(char::is_lowercase);
        let word = |text: &str, meaning, detail: &str| Completion {
            text: match in_capitals {
                true => text.to_ascii_uppercase(),
                false => text.into(),
            },
            meaning,
            detail: detail.into(),
        };
        let mnemonics = cpu.instructions().mnemonics();
        let mnemonics = mnemonics.map(|it| word(it, Meaning::Instruction, mnemonic::purpose(it)));
        let is_supported = |directive| {
            use Directive::*;
            !matches!(directive, NeedsLinker | Needs65816 | Unsupported)
        };
        let directives = (dialect.directives.iter().filter(|row| is_supported(row.1)))
            .flat_map(|row| row.0.iter().map(|it| word(it, Meaning::Directive, "")));
        let is_called = |it: &&Named| matches!(it.meaning, Meaning::Macro | Meaning::Define);
        let macros = self.named.iter().filter(is_called).map(Completion::from);
        let mut all = Vec::from_iter(mnemonics.chain(directives).chain(macros));
        all.sort_by(|a, b| a.text.cmp(&b.text));
        all
    }

    /// The names that are in sight, nearest first, or those of the scope that has just been named.
    fn operands(&self, before: &[Token], context: Context) -> Vec<Completion> {
        let mut seen = HashSet::new();
        let is_operand = |it: &&Named| {
            !matches!(
                it.meaning,
                Meaning::Macro | Meaning::File | Meaning::Parameter
            )
        };
        let named = self.in_scopes(self.searched(before, context));
        let named = named.filter(is_operand).filter(|it| seen.insert(&it.name));
        named.map(Completion::from).collect()
    }

    /// The scopes in which a name after these tokens is sought.
    fn searched(&self, before: &[Token], context: Context) -> Vec<ScopeId> {
        let is_separator = |token: &Token| token.is(context.dialect.scope_separator);
        match before {
            [earlier @ .., outer, last] if is_separator(last) && outer.kind == Kind::Name => {
                let mut named = self.in_scopes(self.searched(earlier, context));
                let inner = named.find_map(|it| it.inner.filter(|_| outer.is(&it.name)));
                // With no such scope, it is `lda ::name`.
                vec![inner.unwrap_or(ScopeId::GLOBAL)]
            }
            [.., last] if is_separator(last) => vec![ScopeId::GLOBAL],
            _ => {
                let outward =
                    successors(Some(context.scope), |it| *self.parents.get(it.index())?);
                [context.locals].into_iter().chain(outward).collect()
            }
        }
    }

    fn in_scopes(&self, scopes: Vec<ScopeId>) -> impl Iterator<Item = &Named> {
        let own = |scope| self.named.iter().filter(move |it| it.scope == scope);
        scopes.into_iter().flat_map(own)
    }
}

impl From<&Named> for Completion {
    fn from(named: &Named) -> Self {
        Self {
            text: named.name.clone(),
            meaning: named.meaning,
            detail: named.shown_value().unwrap_or_default(),
        }
    }
}
