//! Scopes, the symbols in them, and working out their values.

use std::collections::{BTreeMap, HashMap};
use std::iter::successors;

use crate::assembly;
use crate::expr::{Expr, Value};
use crate::fault::{Fault, Result, error};
use crate::lexer::Name;
use crate::limits;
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

impl Reference {
    /// A reference to the size of what this one names.
    pub(crate) fn to_size(&self) -> Self {
        Self {
            name: size_name(&self.name),
            ..self.clone()
        }
    }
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
    /// An undefined symbol that it depends on, which saves trying again until that is defined.
    blocker: Option<Reference>,
}

pub(crate) struct Symbols {
    scopes: Vec<Scope>,
    all: Vec<Symbol>,
    /// What is left of [`limits::EFFORT`].
    effort: usize,
}

impl Symbols {
    pub(crate) fn new(predefined: &BTreeMap<String, i64>) -> Self {
        let mut symbols = Self {
            scopes: vec![Scope::default()],
            all: Vec::new(),
            effort: limits::EFFORT,
        };
        for (name, value) in predefined {
            let mut path: Vec<Name> = name.split("::").map(Name::from).collect();
            let name = path.pop().unwrap_or_default();
            let scope = path.into_iter().fold(ScopeId::GLOBAL, |outer, name| {
                symbols
                    .child(outer, &name)
                    .unwrap_or_else(|| symbols.add_scope(outer, Some(&name)))
            });
            symbols.insert(Symbol {
                name,
                scope,
                role: Role::Constant,
                span: None,
                definition: None,
                value: Some(*value),
                blocker: None,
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

    /// Opens a scope for the `@` labels that follow the symbol `owner`.
    pub(crate) fn add_local_scope(&mut self, owner: &str, within: ScopeId) -> ScopeId {
        let prefix = format!("{}{owner}", self.scopes[within.0].prefix);
        self.scopes.push(Scope {
            prefix,
            ..Scope::default()
        });
        ScopeId(self.scopes.len() - 1)
    }

    pub(crate) fn child(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        self.scopes[scope.0].children.get(name).copied()
    }

    /// The length of what goes before a name in this scope to make its full name.
    pub(crate) fn prefix_length(&self, scope: ScopeId) -> usize {
        self.scopes[scope.0].prefix.len()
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
            blocker: None,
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
        let child = |scope, name: &Name| self.child(scope, name);
        outward(first.and_then(|first| rest.iter().try_fold(first, child))).take(1)
    }

    fn find(&self, reference: &Reference) -> Option<usize> {
        self.searched(reference)
            .find_map(|scope| scope.symbols.get(&reference.name).copied())
    }

    pub(crate) fn is_defined(&self, reference: &Reference) -> bool {
        self.find(reference).is_some()
    }

    pub(crate) fn is_predefined(&self, reference: &Reference) -> bool {
        self.find(reference)
            .is_some_and(|index| self.all[index].span.is_none())
    }

    /// The value so far, if the reference is to a symbol in one of these roles.
    pub(crate) fn value_as(&self, reference: &Reference, roles: &[Role]) -> Option<i64> {
        let symbol = &self.all[self.find(reference)?];
        symbol.value.filter(|_| roles.contains(&symbol.role))
    }

    /// Turns a constant into a variable, as xa allows, and returns the scope that it is in.
    pub(crate) fn make_variable(&mut self, reference: &Reference) -> Option<ScopeId> {
        let index = self.find(reference)?;
        let symbol = &mut self.all[index];
        if symbol.role == Role::Constant {
            symbol.role = Role::Variable;
        }
        Some(symbol.scope)
    }

    /// Evaluates with the values that symbols have so far.
    pub(crate) fn value(&self, expr: &Expr) -> Value {
        expr.evaluate(|reference| self.all[self.find(reference)?].value)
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

    /// The error for a reference to nothing.
    pub(crate) fn undefined(&self, reference: &Reference) -> Box<Fault> {
        let Reference {
            name, path, span, ..
        } = reference;
        if name.starts_with(':') {
            return error(*span, "there is no such unnamed label")
                .help("an unnamed label is a `:` at the start of a line");
        }
        if name.ends_with(SIZE) {
            let fault = error(*span, format!("the size of `{}` is not known", shown(name)));
            return fault.help(
                "a structure, a field, a procedure and a label with data on its line have sizes",
            );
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

const SIZE: &str = "#size";

/// The name of the symbol that holds the size of another.
pub(crate) fn size_name(name: &str) -> Name {
    format!("{name}{SIZE}").into()
}

fn is_hidden(name: &str) -> bool {
    name.contains('#')
}

/// A name as the source has it.
pub(crate) fn shown(name: &str) -> &str {
    name.split_once('#').map_or(name, |(name, _)| name)
}
