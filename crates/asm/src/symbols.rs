//! Scopes, the symbols in them, and which one a name refers to.

mod mentions;
mod missing;
mod shape;
mod values;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::iter::successors;

use crate::assembly;
use crate::expr::Expr;
use crate::fault::{Cause, Fault, Result, error};
use crate::lexer::{Name, Token};
use crate::limits;
use crate::source::Span;

pub(crate) use mentions::Mention;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(usize);

impl ScopeId {
    pub(crate) const GLOBAL: Self = Self(0);

    /// How many scopes were opened before it.
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

#[derive(Default)]
struct Scope {
    parent: Option<ScopeId>,
    /// What goes before its symbols' names outside it, such as `draw::`.
    prefix: String,
    /// Indexes into `Symbols::all`.
    symbols: HashMap<Name, usize>,
    children: HashMap<Name, ScopeId>,
    mentions: HashMap<Name, Mention>,
}

/// A use of a symbol. It is looked up afresh each time, as a nearer one may be defined later.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) from: ScopeId,
    /// The scopes that are named first, as in `outer::inner::name`.
    pub(crate) path: Box<[Name]>,
    pub(crate) name: Name,
    pub(crate) span: Span,
    /// Whether it takes the first value of a variable that its scope defines further down.
    pub(crate) takes_first: bool,
}

impl Reference {
    pub(crate) fn new(from: ScopeId, name: Name, span: Span) -> Self {
        Self {
            from,
            path: Box::default(),
            name,
            span,
            takes_first: false,
        }
    }

    /// A reference to the name that a token spells.
    pub(crate) fn to(name: &Token, from: ScopeId) -> Self {
        Self::new(from, name.text.clone(), name.span)
    }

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
    /// In a dialect's table only: a variable if its value is known by now, and else a constant.
    Reassignable,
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
    /// What the value was when it was first defined.
    first: Option<i64>,
    /// What ca65 makes of the definition as it reads it.
    shape: shape::Shape,
    /// An undefined symbol that it depends on, which saves trying again until that is defined.
    blocker: Option<Reference>,
}

pub(crate) struct Symbols {
    scopes: Vec<Scope>,
    all: Vec<Symbol>,
    /// What is left of [`limits::EFFORT`].
    effort: usize,
    ignores_case: bool,
    /// Whether what is counted from a label wraps round the address space, as in 64tass.
    pub(crate) wraps_labels: bool,
}

impl Symbols {
    pub(crate) fn new(predefined: &BTreeMap<String, i64>, ignores_case: bool) -> Self {
        let mut symbols = Self {
            scopes: vec![Scope::default()],
            all: Vec::new(),
            effort: limits::EFFORT,
            ignores_case,
            wraps_labels: false,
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
                first: Some(*value),
                shape: shape::Shape::literal(*value),
                blocker: None,
            });
        }
        symbols
    }

    /// What a name is filed under.
    pub(crate) fn key<'n>(&self, name: &'n Name) -> Cow<'n, Name> {
        if self.ignores_case && name.bytes().any(|letter| letter.is_ascii_uppercase()) {
            Cow::Owned(name.to_ascii_lowercase().into())
        } else {
            Cow::Borrowed(name)
        }
    }

    /// Opens a scope that sees its parent's symbols.
    pub(crate) fn add_scope(&mut self, parent: ScopeId, name: Option<&Name>) -> ScopeId {
        let id = ScopeId(self.scopes.len());
        let mut prefix = self.scopes[parent.0].prefix.clone();
        if let Some(name) = name {
            let key = self.key(name).into_owned();
            self.scopes[parent.0].children.insert(key, id);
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

    pub(crate) fn child(&self, scope: ScopeId, name: &Name) -> Option<ScopeId> {
        self.scopes[scope.0].children.get(&*self.key(name)).copied()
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
        let shape = definition.as_ref().map(|expr| self.shape_of(expr));
        let symbol = Symbol {
            name: name.clone(),
            scope,
            role,
            span: Some(span),
            definition,
            value,
            first: value,
            shape: shape.unwrap_or_default(),
            blocker: None,
        };
        let Some(&index) = self.scopes[scope.0].symbols.get(&*self.key(name)) else {
            self.insert(symbol);
            return Ok(());
        };
        let first = &mut self.all[index];
        if (first.role, role) == (Role::Variable, Role::Variable) {
            *first = Symbol {
                first: first.first.or(symbol.first),
                ..symbol
            };
            return Ok(());
        }
        let fault = error(span, format!("`{}` is defined twice", shown(name)));
        Err(match first.span {
            Some(first) if first == span => read_twice(name, span),
            Some(first) => fault.see(first, "first defined here"),
            None => fault.help("it was given a value before assembly began"),
        })
    }

    fn insert(&mut self, symbol: Symbol) {
        let key = self.key(&symbol.name).into_owned();
        self.scopes[symbol.scope.0]
            .symbols
            .insert(key, self.all.len());
        self.all.push(symbol);
    }

    fn outward(&self, from: Option<ScopeId>) -> impl Iterator<Item = ScopeId> {
        successors(from, |id| self.scopes[id.0].parent)
    }

    /// The nearest scope that has a child of this name.
    pub(crate) fn parent_of(&self, child: &Name, from: ScopeId) -> Option<ScopeId> {
        self.outward(Some(from))
            .find(|&scope| self.child(scope, child).is_some())
    }

    /// The scope in which a reference is sought first.
    fn home(&self, reference: &Reference) -> Option<ScopeId> {
        let Some(first) = reference.path.first() else {
            return Some(reference.from);
        };
        let parent = self.parent_of(first, reference.from)?;
        (reference.path.iter()).try_fold(parent, |scope, name| self.child(scope, name))
    }

    /// The scopes in which a reference is sought, nearest first.
    fn searched(&self, reference: &Reference) -> impl Iterator<Item = &Scope> {
        let count = if reference.path.is_empty() {
            usize::MAX
        } else {
            1
        };
        let scopes = self.outward(self.home(reference)).take(count);
        scopes.map(|id| &self.scopes[id.0])
    }

    /// The scope that a reference names, if it is taken as a scope's name.
    pub(crate) fn scope_named(&self, reference: &Reference) -> Option<ScopeId> {
        let key = self.key(&reference.name);
        self.searched(reference)
            .find_map(|scope| scope.children.get(&*key).copied())
    }

    /// The parent of each scope.
    pub(crate) fn parents(&self) -> Vec<Option<ScopeId>> {
        self.scopes.iter().map(|scope| scope.parent).collect()
    }

    /// The value of the symbol that [`find`](Self::find) gave this number.
    pub(crate) fn value_at(&self, index: usize) -> Option<i64> {
        self.all[index].value
    }

    /// How many symbols were defined before the one that a reference is to.
    pub(crate) fn find(&self, reference: &Reference) -> Option<usize> {
        let key = self.key(&reference.name);
        self.searched(reference)
            .find_map(|scope| scope.symbols.get(&*key).copied())
    }

    /// The symbol, if the first scope that is searched has it.
    fn find_at_home(&self, reference: &Reference) -> Option<&Symbol> {
        let scope = &self.scopes[self.home(reference)?.0];
        Some(&self.all[*scope.symbols.get(&*self.key(&reference.name))?])
    }

    pub(crate) fn is_at_home(&self, reference: &Reference) -> bool {
        self.find_at_home(reference).is_some()
    }

    /// The same reference, made from the scope that defines its symbol.
    pub(crate) fn pinned(&self, reference: &Reference) -> Option<Reference> {
        let scope = self.all[self.find(reference)?].scope;
        Some(Reference::new(
            scope,
            reference.name.clone(),
            reference.span,
        ))
    }

    /// Where the expression is that defines a symbol.
    pub(crate) fn definition_of(&self, reference: &Reference) -> Option<Span> {
        Some(self.all[self.find(reference)?].definition.as_ref()?.span)
    }

    pub(crate) fn is_defined(&self, reference: &Reference) -> bool {
        self.find(reference).is_some()
    }

    pub(crate) fn is_predefined(&self, reference: &Reference) -> bool {
        self.find(reference)
            .is_some_and(|index| self.all[index].span.is_none())
    }

    /// The value so far, if the reference is to a symbol in one of these roles that did not have to
    /// wait for another.
    pub(crate) fn value_as(&self, reference: &Reference, roles: &[Role]) -> Option<i64> {
        let symbol = &self.all[self.find(reference)?];
        let is_known = symbol.first.is_some() && roles.contains(&symbol.role);
        symbol.value.filter(|_| is_known)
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

/// The error for a definition that is assembled again.
pub(crate) fn read_twice(name: &str, span: Span) -> Box<Fault> {
    error(span, format!("`{}` is defined twice", shown(name)))
        .help(
            "this line is read twice: its file is included again, or it is in a macro or a repeat",
        )
        .cause(Cause::ReadTwice(span.file))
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

pub(crate) fn is_hidden(name: &str) -> bool {
    name.contains('#')
}

/// A name as the source has it.
pub(crate) fn shown(name: &str) -> &str {
    name.split_once('#').map_or(name, |(name, _)| name)
}
