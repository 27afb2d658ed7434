//! Noting where each name is defined and used, for an [`Analysis`].
//!
//! The pass knows just what a name means only where it assembles it. In a false branch, an unused
//! macro or a line with an error, each word is guessed to mean what it would there.

use std::collections::{HashMap, HashSet};

use super::Pass;
use crate::analysis::{Analysis, Context, Meaning, Named, Occurrence};
use crate::dialect::{Dialect, Directive};
use crate::input::Line;
use crate::lexer::{Kind, Name, Token};
use crate::limits;
use crate::opcodes::Opcode;
use crate::source::{FileId, Sources, Span};
use crate::symbols::{Reference, Role, ScopeId, Symbols, is_hidden};

#[derive(Default)]
pub(super) struct Notes {
    named: Vec<Named>,
    // Indexes into `named`. What a macro defines in each of its uses is one name, at one place.
    by_place: HashMap<Span, usize>,
    by_symbol: HashMap<usize, usize>,
    by_scope: HashMap<ScopeId, usize>,
    /// Macros and defines, which have no scope.
    by_word: HashMap<Name, usize>,

    occurrences: Vec<Occurrence>,
    /// These are looked up at the end, when all the symbols are known.
    references: Vec<Reference>,
    guesses: Vec<Reference>,
    instructions: Vec<(Span, Opcode)>,
    contexts: Vec<Context>,
}

impl Notes {
    fn add(&mut self, name: &str, meaning: Meaning, span: Option<Span>, scope: ScopeId) -> usize {
        let next = self.named.len();
        let index = span.map_or(next, |span| *self.by_place.entry(span).or_insert(next));
        if index == next {
            self.named.push(Named {
                name: name.into(),
                meaning,
                value: None,
                span,
                scope,
                inner: None,
                end: None,
            });
        }
        index
    }

    fn define(&mut self, name: &Token, meaning: Meaning, scope: ScopeId) -> usize {
        let named = self.add(&name.text, meaning, Some(name.span), scope);
        self.mention(name.span, named);
        named
    }

    fn mention(&mut self, span: Span, named: usize) {
        self.occurrences.push(Occurrence { span, named });
    }

    /// What a reference is to: a symbol, or else a scope, or else a macro or a define.
    fn look_up(&mut self, reference: &Reference, symbols: &Symbols) -> Option<usize> {
        if let Some(symbol) = symbols.find(reference) {
            if !self.by_symbol.contains_key(&symbol) && symbols.is_predefined(reference) {
                let named = self.add(&reference.name, Meaning::Constant, None, ScopeId::GLOBAL);
                self.by_symbol.insert(symbol, named);
            }
            return self.by_symbol.get(&symbol).copied();
        }
        let scope = symbols.scope_named(reference);
        let scope = scope.and_then(|scope| self.by_scope.get(&scope));
        (scope.or_else(|| self.by_word.get(&*symbols.key(&reference.name)))).copied()
    }

    fn resolve(&mut self, reference: &Reference, symbols: &Symbols) {
        if let Some(named) = self.look_up(reference, symbols) {
            self.mention(reference.span, named);
        }
    }

    pub(super) fn into_analysis(mut self, symbols: &Symbols, sources: &Sources) -> Analysis {
        for reference in std::mem::take(&mut self.references) {
            self.resolve(&reference, symbols);
        }
        let known: HashSet<Span> = self.occurrences.iter().map(|it| it.span).collect();
        for guess in std::mem::take(&mut self.guesses) {
            if !known.contains(&guess.span) {
                self.resolve(&guess, symbols);
            }
        }
        // Of the symbols that one place defines, the first gives the value.
        let mut symbols_named = Vec::from_iter(self.by_symbol);
        symbols_named.sort_unstable();
        for (symbol, named) in symbols_named.into_iter().rev() {
            self.named[named].value = symbols.value_at(symbol);
        }
        let named = self.named;
        self.occurrences
            .retain_mut(|it| narrow(&mut it.span, &named[it.named], sources));
        self.occurrences.sort_unstable();
        self.occurrences.dedup();
        Analysis {
            named,
            occurrences: self.occurrences,
            instructions: self.instructions,
            contexts: self.contexts,
            parents: symbols.parents(),
            ..Analysis::default()
        }
    }
}

/// Leaves out a prefix, as 64tass's `\` and `.` are. False if the name is not written there at
/// all, as when `.ident` has made it.
fn narrow(span: &mut Span, named: &Named, sources: &Sources) -> bool {
    let (text, name) = (sources.text(*span).as_bytes(), named.name.as_bytes());
    match text {
        _ if named.meaning == Meaning::File => true,
        [b'\\' | b'.', rest @ ..] if rest.eq_ignore_ascii_case(name) => {
            span.start += 1;
            true
        }
        _ => text.eq_ignore_ascii_case(name),
    }
}

impl Pass<'_, '_> {
    /// Notes what holds after a line of a file.
    pub(super) fn note_context(&mut self, from: Span, dialect: &'static Dialect) {
        let Some(notes) = &mut self.notes else { return };
        let state = |it: &Context| (it.from.file, it.cpu, it.scope, it.locals);
        let context = Context {
            from,
            dialect,
            cpu: self.cpu,
            scope: self.scopes.current(),
            locals: self.scopes.locals,
        };
        if notes.contexts.last().map(state) != Some(state(&context)) {
            notes.contexts.push(context);
        }
    }

    /// Notes a symbol that has just been defined, or defined again.
    pub(super) fn note_symbol(&mut self, scope: ScopeId, name: &Token, role: Role) {
        let Some(notes) = self.notes.as_mut().filter(|_| !is_hidden(&name.text)) else {
            return;
        };
        let reference = Reference::to(name, scope);
        let Some(symbol) = self.symbols.find(&reference) else {
            return;
        };
        if let Some(&named) = notes.by_symbol.get(&symbol) {
            if role == Role::Variable {
                notes.named[named].meaning = Meaning::Variable;
            }
            return notes.mention(name.span, named);
        }
        // What is set only once is as good as a constant.
        let meaning = match role {
            Role::Label => Meaning::Label,
            _ => Meaning::Constant,
        };
        let named = notes.define(name, meaning, scope);
        notes.by_symbol.insert(symbol, named);
    }

    pub(super) fn note_scope(&mut self, name: &Token, inner: ScopeId) {
        let Some(notes) = &mut self.notes else { return };
        let named = notes.define(name, Meaning::Scope, self.scopes.current());
        notes.named[named].inner = Some(inner);
        notes.by_scope.insert(inner, named);
    }

    /// Notes that the last line read has closed a scope.
    pub(super) fn note_end(&mut self, scope: ScopeId) {
        if let Some(notes) = &mut self.notes
            && let Some(&named) = notes.by_scope.get(&scope)
        {
            notes.named[named].end = self.rows.last().map(|row| row.span);
        }
    }

    /// Notes a macro or a define, whose last line has just been read.
    pub(super) fn note_word(&mut self, name: &Token, meaning: Meaning) {
        let Some(notes) = &mut self.notes else { return };
        let key = self.symbols.key(&name.text).into_owned();
        if let Some(&named) = notes.by_word.get(&key) {
            return notes.mention(name.span, named);
        }
        let named = notes.define(name, meaning, ScopeId::GLOBAL);
        notes.named[named].end = self.rows.last().map(|row| row.span);
        notes.by_word.insert(key, named);
    }

    /// Notes a use of a macro or a define.
    pub(super) fn note_call(&mut self, name: &Token) {
        let Some(notes) = &mut self.notes else { return };
        let find = |name: &Name| notes.by_word.get(&*self.symbols.key(name)).copied();
        let undotted = || find(&name.text.strip_prefix('.')?.into());
        if let Some(named) = find(&name.text).or_else(undotted) {
            notes.mention(name.span, named);
        }
    }

    /// Notes names that mean something only among some tokens. 64tass's have a `\` before them there.
    pub(super) fn note_parameters<'t>(
        &mut self,
        names: &[&Token],
        prefix: &str,
        body: impl Iterator<Item = &'t Token>,
    ) {
        let Some(notes) = &mut self.notes else { return };
        let key = |text: &str| self.symbols.key(&text.into()).into_owned();
        let define = |name: &&Token| {
            let named = notes.define(name, Meaning::Parameter, ScopeId::GLOBAL);
            (key(&name.text), named)
        };
        let parameters = HashMap::<Name, usize>::from_iter(names.iter().map(define));
        for token in body.filter(|token| token.kind == Kind::Name && !parameters.is_empty()) {
            let name = token.text.strip_prefix(prefix);
            if let Some(&named) = name.and_then(|name| parameters.get(&key(name))) {
                notes.mention(token.span, named);
            }
        }
    }

    /// Notes a macro's parameters, and its `.local` names.
    pub(super) fn note_macro_body(&mut self, parameters: &[&Token], prefix: &str, body: &[Line]) {
        let tokens = || body.iter().flat_map(|line| &line.tokens);
        self.note_parameters(parameters, prefix, tokens());
        let declared = body.iter().filter_map(|line| {
            let (first, rest) = line.tokens.split_first()?;
            (line.dialect.directive(first) == Some(Directive::Local)).then_some(rest)
        });
        let locals = declared.flatten().filter(|token| token.kind == Kind::Name);
        self.note_parameters(&Vec::from_iter(locals), "", tokens());
    }

    pub(super) fn note_include(&mut self, span: Span, file: FileId) {
        let Some(notes) = &mut self.notes else { return };
        let name = &self.library.sources[file].name;
        let named = notes.add(name, Meaning::File, Some(file.start()), ScopeId::GLOBAL);
        notes.mention(span, named);
    }

    pub(super) fn note_instruction(&mut self, mnemonic: Span, opcode: Opcode) {
        if let Some(notes) = &mut self.notes {
            notes.instructions.push((mnemonic, opcode));
        }
    }

    /// Notes a reference, which was read from these tokens, and each scope that it names.
    pub(super) fn note_reference(&mut self, reference: &Reference, tokens: &[Token]) {
        let Some(notes) = &mut self.notes else { return };
        let names = tokens.iter().filter(|token| token.kind == Kind::Name);
        let parts = names.enumerate().map(|(count, name)| Reference {
            path: reference.path[..count].into(),
            ..Reference::to(name, reference.from)
        });
        notes.references.extend(parts);
    }

    /// Guesses at the names among tokens that may never be assembled.
    pub(super) fn note_guesses(&mut self, tokens: &[Token], dialect: &Dialect) {
        let Some(notes) = &mut self.notes else { return };
        let mut path: Vec<Name> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_register =
                token.is("a") || at > 0 && tokens[at - 1].is(",") && token.is_any(&["x", "y"]);
            let is_mnemonic = || self.cpu.instructions().forms(&token.text).is_some();
            if token.kind != Kind::Name || is_register || is_mnemonic() {
                continue;
            }
            notes.guesses.push(Reference {
                path: path.as_slice().into(),
                ..self.scopes.reference(token)
            });
            match tokens.get(at + 1) {
                Some(next) if next.is(dialect.scope_separator) && path.len() < limits::NESTING => {
                    path.push(token.text.clone())
                }
                _ => path.clear(),
            }
        }
    }
}
