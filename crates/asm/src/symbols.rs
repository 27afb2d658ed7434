//! Scopes, the symbols in them, and working out their values.

use std::collections::HashMap;
use std::iter::successors;

use crate::assembly;
use crate::expr::{Expr, Value};
use crate::fault::{Fault, Result, error};
use crate::lexer::Name;
use crate::names::monitor_address;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(usize);

impl ScopeId {
    pub(crate) const GLOBAL: Self = Self(0);
}

#[derive(Default)]
struct Scope {
    parent: Option<ScopeId>,
    /// What goes before its symbols' names outside it, such as `draw::`.
    prefix: String,
    /// Indexes into `Symbols::all`.
    symbols: HashMap<Name, usize>,
    children: HashMap<Name, ScopeId>,
}

/// A use of a symbol. It is looked up afresh each time, as a nearer one may be defined later.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) from: ScopeId,
    /// The scopes that are named first, as in `outer::inner::name`.
    pub(crate) path: Box<[Name]>,
    pub(crate) name: Name,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Label,
    Constant,
    /// Given its value by `.set`, and free to change.
    Variable,
}

struct Symbol {
    name: Name,
    scope: ScopeId,
    role: Role,
    /// `None` if it was defined outside the source.
    span: Option<Span>,
    /// `None` after an error in the definition, which its uses need not repeat.
    definition: Option<Expr>,
    value: Option<i64>,
}

pub(crate) struct Symbols {
    scopes: Vec<Scope>,
    all: Vec<Symbol>,
}

impl Symbols {
    pub(crate) fn new(predefined: &[(String, i64)]) -> Self {
        let mut symbols = Self {
            scopes: vec![Scope::default()],
            all: Vec::new(),
        };
        for (name, value) in predefined {
            symbols.insert(Symbol {
                name: name.as_str().into(),
                scope: ScopeId::GLOBAL,
                role: Role::Constant,
                span: None,
                definition: None,
                value: Some(*value),
            });
        }
        symbols
    }

    /// Opens a scope that sees its parent's symbols.
    pub(crate) fn add_scope(&mut self, parent: ScopeId, name: Option<&Name>) -> ScopeId {
        let id = ScopeId(self.scopes.len());
        let outer = &mut self.scopes[parent.0];
        let mut prefix = outer.prefix.clone();
        if let Some(name) = name {
            outer.children.insert(name.clone(), id);
            prefix = format!("{prefix}{name}::");
        }
        self.scopes.push(Scope {
            parent: Some(parent),
            prefix,
            ..Scope::default()
        });
        id
    }

    /// Opens a scope for the `@` labels that follow the symbol defined last.
    pub(crate) fn add_local_scope(&mut self, owner: &str, within: ScopeId) -> ScopeId {
        let prefix = format!("{}{owner}", self.scopes[within.0].prefix);
        self.scopes.push(Scope {
            prefix,
            ..Scope::default()
        });
        ScopeId(self.scopes.len() - 1)
    }

    pub(crate) fn has_child(&self, scope: ScopeId, name: &str) -> bool {
        self.scopes[scope.0].children.contains_key(name)
    }

    pub(crate) fn define(
        &mut self,
        scope: ScopeId,
        name: &Name,
        span: Span,
        role: Role,
        definition: Option<Expr>,
    ) -> Result {
        let value = definition.as_ref().and_then(|expr| self.value(expr).ok());
        let symbol = Symbol {
            name: name.clone(),
            scope,
            role,
            span: Some(span),
            definition,
            value,
        };
        let Some(&index) = self.scopes[scope.0].symbols.get(name) else {
            self.insert(symbol);
            return Ok(());
        };
        let first = &mut self.all[index];
        if (first.role, role) == (Role::Variable, Role::Variable) {
            *first = symbol;
            return Ok(());
        }
        let fault = error(span, format!("`{}` is defined twice", shown(name)));
        Err(match first.span {
            Some(first) => fault.see(first, "first defined here"),
            None => fault.help("it was given a value before assembly began"),
        })
    }

    fn insert(&mut self, symbol: Symbol) {
        self.scopes[symbol.scope.0]
            .symbols
            .insert(symbol.name.clone(), self.all.len());
        self.all.push(symbol);
    }

    /// The scopes in which a reference is sought, nearest first.
    fn searched(&self, reference: &Reference) -> impl Iterator<Item = &Scope> {
        let outward = |from: Option<ScopeId>| {
            successors(from, |id| self.scopes[id.0].parent).map(|id| &self.scopes[id.0])
        };
        let Some((first, rest)) = reference.path.split_first() else {
            return outward(Some(reference.from)).take(usize::MAX);
        };
        let first =
            outward(Some(reference.from)).find_map(|scope| scope.children.get(first).copied());
        let child = |id: ScopeId, name| self.scopes[id.0].children.get(name).copied();
        outward(first.and_then(|first| rest.iter().try_fold(first, child))).take(1)
    }

    fn find(&self, reference: &Reference) -> Option<usize> {
        self.searched(reference)
            .find_map(|scope| scope.symbols.get(&reference.name).copied())
    }

    pub(crate) fn is_defined(&self, reference: &Reference) -> bool {
        self.find(reference).is_some()
    }

    /// The present value, if the reference is to a variable.
    pub(crate) fn variable(&self, reference: &Reference) -> Option<i64> {
        let symbol = &self.all[self.find(reference)?];
        symbol.value.filter(|_| symbol.role == Role::Variable)
    }

    /// Evaluates with the values that symbols have so far.
    pub(crate) fn value(&self, expr: &Expr) -> Value {
        expr.evaluate(|reference| self.all[self.find(reference)?].value)
    }

    /// Evaluates after trying again the definitions that were waiting for later ones, reading no
    /// more than `effort` of their terms.
    pub(crate) fn value_with_effort(&mut self, expr: &Expr, effort: usize) -> Value {
        self.value(expr).or_else(|_| {
            self.settle(self.waiting_in(expr).collect(), effort);
            self.value(expr)
        })
    }

    /// Gives every symbol its final value, and returns the errors of those defined in a circle.
    pub(crate) fn settle_all(&mut self) -> impl Iterator<Item = Box<Fault>> {
        // A value found early may have come from an outer symbol that an inner one now hides.
        for symbol in self
            .all
            .iter_mut()
            .filter(|symbol| symbol.definition.is_some())
        {
            symbol.value = None;
        }
        let circular = self.settle((0..self.all.len()).rev().collect(), usize::MAX);
        circular.into_iter().filter_map(|index| {
            let symbol = &self.all[index];
            Some(error(
                symbol.span?,
                format!("`{}` is defined in terms of itself", shown(&symbol.name)),
            ))
        })
    }

    fn waiting_in(&self, expr: &Expr) -> impl Iterator<Item = usize> {
        let found = expr
            .references()
            .filter_map(|reference| self.find(reference));
        found.filter(|&index| self.all[index].value.is_none())
    }

    /// Evaluates symbols after those that they depend on, and returns any that depend on
    /// themselves. The search keeps its own stack, since a chain can be as long as the source.
    fn settle(&mut self, symbols: Vec<usize>, mut effort: usize) -> Vec<usize> {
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
                    self.all[index].value = self.value(definition).ok();
                    has_left.insert(index, true);
                }
                (Step::Enter(_), Some(true)) => {}
                (Step::Enter(_), Some(false)) => circular.push(index),
                (Step::Enter(_), None) => {
                    let Some(remaining) = effort.checked_sub(definition.terms.len()) else {
                        break;
                    };
                    effort = remaining;
                    has_left.insert(index, false);
                    steps.push(Step::Leave(index));
                    steps.extend(self.waiting_in(definition).map(Step::Enter));
                }
            }
        }
        circular
    }

    /// The definitions that never got a value.
    pub(crate) fn unsettled(&self) -> impl Iterator<Item = &Expr> {
        self.all
            .iter()
            .filter(|symbol| symbol.value.is_none())
            .filter_map(|symbol| symbol.definition.as_ref())
    }

    /// The error for a reference to nothing.
    pub(crate) fn undefined(&self, reference: &Reference) -> Box<Fault> {
        let Reference {
            name, path, span, ..
        } = reference;
        if name.starts_with(':') {
            return error(*span, "there is no such unnamed label")
                .help("an unnamed label is a `:` at the start of a line");
        }
        let scopes: String = path.iter().map(|scope| format!("{scope}::")).collect();
        let fault = error(*span, format!("`{scopes}{}` is not defined", shown(name)));
        self.suggest(fault, reference)
    }

    /// Adds a guess at what an unknown reference was meant to be.
    pub(crate) fn suggest(&self, fault: Box<Fault>, reference: &Reference) -> Box<Fault> {
        let name = &reference.name;
        let visible = self
            .searched(reference)
            .flat_map(|scope| scope.symbols.keys());
        let fault = fault.suggest(
            name,
            visible.map(|name| &**name).filter(|name| !is_hidden(name)),
        );
        if let Some(span) = self
            .all
            .iter()
            .find(|symbol| symbol.name == *name)
            .and_then(|symbol| symbol.span)
        {
            fault.see(span, "this one is in another scope")
        } else if monitor_address(name).is_some() && !name.contains(char::is_lowercase) {
            fault.help("`.include \"kim1.inc\"` defines the KIM-1's names")
        } else {
            fault
        }
    }

    /// The symbols that have names and values, in the order of their definitions.
    pub(crate) fn export(&self) -> Vec<assembly::Symbol> {
        let export = |symbol: &Symbol| {
            let name = format!("{}{}", self.scopes[symbol.scope.0].prefix, symbol.name);
            let value = symbol.value.filter(|_| !is_hidden(&name))?;
            Some(assembly::Symbol {
                name,
                value,
                is_label: symbol.role == Role::Label,
            })
        };
        self.all.iter().filter_map(export).collect()
    }
}

/// The name of the `serial`th unnamed label, or of a macro's `.local`, which no source can spell.
pub(crate) fn hidden_name(name: &str, serial: i64) -> Name {
    format!("{}#{serial}", shown(name)).into()
}

fn is_hidden(name: &str) -> bool {
    name.contains('#')
}

/// A name as the source has it.
pub(crate) fn shown(name: &str) -> &str {
    name.split_once('#').map_or(name, |(name, _)| name)
}
