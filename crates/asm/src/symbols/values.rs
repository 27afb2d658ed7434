//! Working out the values of symbols, whose definitions may wait for later ones.

use std::collections::HashMap;

use super::{Reference, Role, Symbol, Symbols, shown};
use crate::expr::{Expr, Value};
use crate::fault::{Fault, error};

impl Symbols {
    /// Evaluates with the values that symbols have so far.
    pub(crate) fn value(&self, expr: &Expr) -> Value {
        let lookup = |reference: &Reference| {
            let symbol = &self.all[self.find(reference)?];
            let takes_first = reference.takes_first
                && symbol.role == Role::Variable
                && self.is_at_home(reference);
            if takes_first {
                symbol.first
            } else {
                symbol.value
            }
        };
        expr.evaluate_wrapping(lookup, |terms| {
            self.wraps_labels && self.anchor(terms).is_some()
        })
    }

    /// Evaluates as the first pass of a two-pass assembler would, which never goes back to a
    /// definition that had to wait.
    pub(crate) fn value_as_read(&self, expr: &Expr) -> Value {
        expr.evaluate(|reference| self.all[self.find(reference)?].first)
    }

    /// Evaluates after trying again the definitions that were waiting for later ones.
    pub(crate) fn resolve(&mut self, expr: &Expr) -> Value {
        self.value(expr).or_else(|_| {
            self.settle(self.waiting_in(expr).collect());
            self.value(expr)
        })
    }

    /// Gives every symbol its final value, and returns the errors of those defined in a circle.
    pub(crate) fn settle_all(&mut self) -> impl Iterator<Item = Box<Fault>> + use<> {
        // A value found early may have come from an outer symbol that an inner one now hides.
        for symbol in self
            .all
            .iter_mut()
            .filter(|symbol| symbol.definition.is_some())
        {
            (symbol.value, symbol.blocker) = (None, None);
        }
        self.effort = usize::MAX;
        let circular = self.settle((0..self.all.len()).rev().collect());
        let faults = circular.into_iter().filter_map(|index| {
            let symbol = &self.all[index];
            Some(error(
                symbol.span?,
                format!("`{}` is defined in terms of itself", shown(&symbol.name)),
            ))
        });
        faults.collect::<Vec<_>>().into_iter()
    }

    fn waiting_in(&self, expr: &Expr) -> impl Iterator<Item = usize> {
        let found = expr
            .references()
            .filter_map(|reference| self.find(reference));
        let is_blocked = |symbol: &Symbol| {
            symbol
                .blocker
                .as_ref()
                .is_some_and(|blocker| !self.is_defined(blocker))
        };
        found.filter(move |&index| self.all[index].value.is_none() && !is_blocked(&self.all[index]))
    }

    fn blocker_of(&self, expr: &Expr) -> Option<Reference> {
        expr.references()
            .find_map(|reference| match self.find(reference) {
                Some(index) => self.all[index].blocker.clone(),
                None => Some(reference.clone()),
            })
    }

    /// Evaluates symbols after those that they depend on, and returns any that depend on
    /// themselves. The search keeps its own stack, since a chain can be as long as the source.
    fn settle(&mut self, symbols: Vec<usize>) -> Vec<usize> {
        enum Step {
            Enter(usize),
            Leave(usize),
        }
        let mut steps: Vec<Step> = symbols.into_iter().map(Step::Enter).collect();
        let mut has_left = HashMap::new();
        let mut circular = Vec::new();
        while let Some(step) = steps.pop() {
            let (Step::Enter(index) | Step::Leave(index)) = step;
            let Some(definition) = &self.all[index].definition else {
                continue;
            };
            match (step, has_left.get(&index)) {
                (Step::Leave(_), _) => {
                    let value = self.value(definition).ok();
                    self.all[index].blocker =
                        self.blocker_of(definition).filter(|_| value.is_none());
                    self.all[index].value = value;
                    has_left.insert(index, true);
                }
                (Step::Enter(_), Some(true)) => {}
                (Step::Enter(_), Some(false)) => circular.push(index),
                (Step::Enter(_), None) => {
                    let Some(remaining) = self.effort.checked_sub(definition.terms.len()) else {
                        break;
                    };
                    self.effort = remaining;
                    has_left.insert(index, false);
                    steps.push(Step::Leave(index));
                    steps.extend(self.waiting_in(definition).map(Step::Enter));
                }
            }
        }
        circular
    }
}
