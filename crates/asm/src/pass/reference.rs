//! Names in expressions: which symbol is meant, and when its value is taken.

use super::Pass;
use super::finish::Task;
use crate::cursor::Cursor;
use crate::dialect::Lookup;
use crate::expr::Term;
use crate::fault::Result;
use crate::symbols::{Mention, Reference, Role, ScopeId};

const USE: Mention = Mention {
    is_used: true,
    size: None,
};

impl Pass<'_, '_> {
    /// `name`, `scope::name` or `::name`.
    pub(super) fn reference(&mut self, cursor: &mut Cursor) -> Result<Reference> {
        let tokens = cursor.rest;
        let is_global = cursor.eat("::");
        let first = cursor.name()?;
        let mut from = if is_global {
            ScopeId::GLOBAL
        } else {
            self.scopes.of(&first.text)
        };
        let (mut path, mut name) = (Vec::new(), first.text.clone());
        while cursor.eat(cursor.dialect.scope_separator) {
            path.push(std::mem::replace(&mut name, cursor.name()?.text.clone()));
        }
        // To ca65, a scope is the one of that name so far, even if a nearer one follows.
        if let Some(scope) = path
            .first()
            .filter(|_| cursor.dialect.lookup == Lookup::AtTheEnd)
        {
            from = self.symbols.parent_of(scope, from).unwrap_or(from);
        }
        let reference = Reference {
            path: path.into(),
            ..Reference::new(from, name, first.span.to(cursor.last))
        };
        self.note_reference(&reference, &tokens[..tokens.len() - cursor.rest.len()]);
        Ok(reference)
    }

    /// Reads a symbol. What may be given another value later stands for the one that it has now.
    pub(super) fn symbol(&mut self, cursor: &mut Cursor, is_needed_now: bool) -> Result<Term> {
        let mut reference = self.reference(cursor)?;
        self.used
            .insert(self.symbols.key(&reference.name).into_owned());
        let variable = |pass: &Self| pass.symbols.value_as(&reference, &[Role::Variable]);
        let value = match cursor.dialect.lookup {
            Lookup::AtOnce => self
                .symbols
                .value_as(&reference, &[Role::Variable, Role::Constant]),
            Lookup::InHindsight => {
                self.mention_each_part(&reference);
                variable(self)
            }
            // ca65 refuses an outer symbol here, so taking it must not hide it afterwards.
            Lookup::AtTheEnd if is_needed_now => {
                let pinned = self.symbols.pinned(&reference);
                self.symbols
                    .mention(pinned.as_ref().unwrap_or(&reference), USE);
                variable(self)
            }
            Lookup::AtTheEnd => {
                self.symbols.mention(&reference, USE);
                match variable(self) {
                    Some(value) if self.symbols.is_at_home(&reference) => Some(value),
                    outer => {
                        reference.takes_first = true;
                        outer.inspect(|&now| self.defer(Task::Compare(reference.clone(), now)));
                        None
                    }
                }
            }
        };
        Ok(value.map_or(Term::Symbol(reference), Term::Number))
    }

    /// To use `outer.name` is to use `outer` too.
    fn mention_each_part(&mut self, reference: &Reference) {
        for (count, name) in reference.path.iter().enumerate() {
            let part = Reference {
                path: reference.path[..count].into(),
                ..Reference::new(reference.from, name.clone(), reference.span)
            };
            self.symbols.mention(&part, USE);
        }
        self.symbols.mention(reference, USE);
    }

    pub(super) fn is_defined(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        let is_symbol = match cursor.dialect.lookup {
            Lookup::AtTheEnd => self.symbols.is_in_sight(&reference),
            Lookup::AtOnce | Lookup::InHindsight => self.symbols.is_defined(&reference),
        };
        Ok(is_symbol || self.defines.contains_key(&reference.name))
    }

    pub(super) fn is_referenced(&mut self, cursor: &mut Cursor) -> Result<bool> {
        if cursor.dialect.lookup != Lookup::AtTheEnd {
            return self.is_used(cursor);
        }
        let reference = self.reference(cursor)?;
        Ok(self.symbols.is_referenced(&reference))
    }

    pub(super) fn is_used(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        Ok(self.used.contains(&reference.name))
    }
}
