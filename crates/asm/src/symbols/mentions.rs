//! The names that each scope has used or declared, whether or not it defines them.

use super::{Reference, Scope, ScopeId, Symbol, Symbols};
use crate::expr::Size;
use crate::lexer::Name;
use crate::source::Span;

#[derive(Clone, Copy, Default)]
pub(crate) struct Mention {
    pub(crate) is_used: bool,
    /// What it is declared to be.
    pub(crate) size: Option<Size>,
}

impl Symbols {
    /// Notes that a scope has used or declared a name.
    pub(crate) fn mention(&mut self, reference: &Reference, mention: Mention) {
        let key = self.key(&reference.name).into_owned();
        if let Some(scope) = self.home(reference) {
            let known = self.scopes[scope.0].mentions.entry(key).or_default();
            known.is_used |= mention.is_used;
            known.size = known.size.or(mention.size);
        }
    }

    /// What the nearest scope that knows of a name has of it. To ca65, a mention hides all beyond.
    pub(super) fn nearest<'s>(
        &'s self,
        name: &Name,
        mut scopes: impl Iterator<Item = &'s Scope>,
    ) -> (Option<&'s Symbol>, Mention) {
        let key = self.key(name);
        let known = scopes.find_map(|scope| {
            let symbol = scope.symbols.get(&*key).map(|&index| &self.all[index]);
            let mention = scope.mentions.get(&*key).copied();
            (symbol.is_some() || mention.is_some()).then(|| (symbol, mention.unwrap_or_default()))
        });
        known.unwrap_or_default()
    }

    /// ca65's `.defined`.
    pub(crate) fn is_in_sight(&self, reference: &Reference) -> bool {
        let (symbol, _) = self.nearest(&reference.name, self.searched(reference));
        symbol.is_some()
    }

    /// ca65's `.referenced`.
    pub(crate) fn is_referenced(&self, reference: &Reference) -> bool {
        let (_, mention) = self.nearest(&reference.name, self.searched(reference));
        mention.is_used
    }

    /// A test of whether any scope has used the symbol that a reference is to.
    pub(crate) fn uses(&self) -> impl Fn(&Reference) -> bool {
        let mut is_used = vec![false; self.all.len()];
        for (index, scope) in self.scopes.iter().enumerate() {
            for name in scope.mentions.keys() {
                let reference = Reference::new(ScopeId(index), name.clone(), Span::default());
                self.find(&reference)
                    .inspect(|&found| is_used[found] = true);
            }
        }
        move |reference| self.find(reference).is_some_and(|index| is_used[index])
    }
}
