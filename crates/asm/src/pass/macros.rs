//! `.macro` and `.repeat`.

use std::rc::Rc;

use super::Pass;
use crate::analysis::Meaning;
use crate::cursor::Cursor;
use crate::dialect::{Closer, Dialect, Directive};
use crate::fault::{Result, error, fatal};
use crate::input::{Bindings, Call, Frame, Line};
use crate::lexer::{Kind, Name, Token};
use crate::source::Span;
use crate::symbols::{Reference, hidden_name, read_twice};

#[derive(Clone)]
pub(super) struct Macro {
    parameters: Rc<[Name]>,
    body: Rc<[Line]>,
    span: Span,
    /// For one of 64tass's, what each parameter stands for if it is left out.
    defaults: Option<Rc<[Vec<Token>]>>,
}

impl Pass<'_, '_> {
    /// The macro that a word calls.
    pub(super) fn macro_named(&self, word: &Token, dialect: &Dialect) -> Option<&Macro> {
        if self.macros.is_empty() {
            return None;
        }
        let name = match word
            .text
            .strip_prefix('.')
            .filter(|_| dialect.has_call_prefixes)
        {
            Some(name) if dialect.directive(word).is_none() => &name.into(),
            _ => &word.text,
        };
        self.macros.get(&*self.symbols.key(name))
    }

    /// `.macro name parameters`, or `label macro parameters`.
    pub(super) fn define_macro(&mut self, label: Option<&Token>, cursor: &mut Cursor) -> Result {
        let body = self.body(Closer::Macro, cursor)?;
        let may_have_dot = self.features.leading_dot_in_identifiers;
        let name = label.or_else(|| cursor.next_if(|it| it.kind == Kind::Keyword && may_have_dot));
        let name = name.map_or_else(|| cursor.name(), Ok)?;
        let parameters = if cursor.at_end() {
            Vec::new()
        } else {
            names(cursor)?
        };
        self.note_macro_body(&parameters, "", &body);
        let parameters = parameters.iter().map(|name| name.text.clone()).collect();
        self.add_macro(
            name,
            Macro {
                parameters,
                body,
                span: name.span,
                defaults: None,
            },
        )
    }

    /// `name .macro parameter [= default], ...`
    pub(super) fn define_scoped_macro(&mut self, name: &Token, cursor: &mut Cursor) -> Result {
        let body = self.body(Closer::Macro, cursor)?;
        let (mut names, mut defaults) = (Vec::new(), Vec::new());
        for tokens in split_arguments(cursor.take_rest(), true) {
            let mut cursor = Cursor::new(tokens, cursor.dialect, cursor.last);
            names.push(cursor.name()?);
            if !cursor.eat("=") {
                cursor.expect_end()?;
            }
            defaults.push(cursor.rest.to_vec());
        }
        self.note_macro_body(&names, "\\", &body);
        let spelt = |name: &&Token| format!("\\{}", name.text.to_ascii_lowercase()).into();
        let (parameters, defaults) = (names.iter().map(spelt).collect(), Some(defaults.into()));
        self.add_macro(
            name,
            Macro {
                parameters,
                body,
                span: name.span,
                defaults,
            },
        )?;
        let symbol = Reference::to(name, self.scopes.current());
        if self.symbols.is_at_home(&symbol) {
            let message = format!("`{}` is a label already", name.text);
            return Err(error(name.span, message).help("define a macro above its first use"));
        }
        Ok(())
    }

    fn add_macro(&mut self, name: &Token, new: Macro) -> Result {
        self.note_word(name, Meaning::Macro);
        match self
            .macros
            .insert(self.symbols.key(&name.text).into_owned(), new)
        {
            Some(first) if first.span == name.span => Err(read_twice(&name.text, name.span)),
            Some(first) => Err(
                error(name.span, format!("macro `{}` is defined twice", name.text))
                    .see(first.span, "first defined here"),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn delete_macro(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        self.note_call(name);
        self.macros
            .remove(&name.text)
            .map(drop)
            .ok_or_else(|| error(name.span, format!("`{}` is not a macro", name.text)))
    }

    /// `label` names the scope that one of 64tass's macros opens.
    pub(super) fn call_macro(
        &mut self,
        called: Macro,
        label: Option<&Token>,
        cursor: &mut Cursor,
    ) -> Result {
        let name = &cursor.rest[0];
        cursor.next();
        let (written, parameters) = (cursor.take_rest(), &called.parameters);
        self.note_call(name);
        self.note_guesses(written, cursor.dialect);
        let length = parameters.iter().map(|name| name.len()).sum();
        self.input.budget.spend_bytes(length, name.span)?;
        let bindings = match &called.defaults {
            Some(defaults) => {
                let given = defaults.iter().map(Vec::len).sum();
                self.input.budget.spend_bytes(given, name.span)?;
                bind_by_number(parameters, defaults, written)
            }
            None => called.bind_by_name(name, written)?,
        };
        let call = Call {
            span: name.span,
            bindings,
            if_blocks: self.if_blocks.len(),
        };
        let (body, next) = (called.body, 0);
        self.input
            .push(Frame::Macro { body, next, call }, name.span)?;
        if called.defaults.is_some() {
            self.open_macro_scope(label, name.span)?;
        }
        Ok(())
    }

    /// `.local` gives names a spelling of their own for the rest of this expansion.
    pub(super) fn local(&mut self, cursor: &mut Cursor) -> Result {
        let serial = self.row() as i64;
        let call = self
            .input
            .call()
            .ok_or_else(|| error(cursor.last, "`.local` belongs in a macro"))?;
        for name in names(cursor)? {
            call.bindings.insert(
                name.text.clone(),
                vec![Token {
                    text: hidden_name(&name.text, serial),
                    ..name.clone()
                }],
            );
        }
        Ok(())
    }

    pub(super) fn exit_macro(&mut self, cursor: &mut Cursor) -> Result {
        let call = self
            .input
            .call()
            .ok_or_else(|| error(cursor.last, "`.exitmacro` belongs in a macro"))?;
        self.if_blocks.truncate(call.if_blocks);
        self.input.leave_macro();
        Ok(())
    }

    /// `.repeat times [, counter]`
    pub(super) fn repeat(&mut self, cursor: &mut Cursor) -> Result {
        let (span, opener) = (cursor.last, *cursor);
        let times = self.count(cursor);
        let body = self.body(Closer::Repeat, &opener)?;
        let times = times?;
        let counter = if cursor.eat(",") {
            let name = cursor.name()?;
            self.note_parameters(&[name], "", body.iter().flat_map(|line| &line.tokens));
            Some(name.text.clone())
        } else {
            None
        };
        self.input.push(
            Frame::Repeat {
                body,
                next: 0,
                times,
                counter,
            },
            span,
        )
    }

    /// Takes the lines up to the closer of the directive that `opener` has just read.
    pub(super) fn body(&mut self, closer: Closer, opener: &Cursor) -> Result<Rc<[Line]>> {
        // Only a procedure that is left out is taken as a body.
        let (end, opens): (_, fn(Directive, Closer) -> bool) = match closer {
            Closer::Proc => (Directive::Close(closer), |it, _| {
                it == Directive::LabelledProc
            }),
            _ => (Directive::EndBody(closer), |it, closer| {
                it.body_closer() == Some(closer)
            }),
        };
        let mut body = Vec::new();
        let mut depth = 0;
        while let Some(mut line) = self.input.next_in_frame(&self.library.sources)? {
            self.add_row(&line);
            if closer != Closer::Comment {
                self.note_guesses(&line.tokens, line.dialect);
            }
            let keyword = line
                .tokens
                .iter()
                .position(|token| token.kind == Kind::Keyword);
            let directive = |at| Some((at, self.directive_of(&line.tokens[at], line.dialect)?));
            match keyword.and_then(directive) {
                Some((_, directive)) if opens(directive, closer) => depth += 1,
                Some((_, directive)) if directive == end && depth > 0 => depth -= 1,
                Some((at, directive)) if directive == end => {
                    if let Some(extra) = line.tokens.get(at + 1) {
                        self.add_fault(error(
                            extra.span,
                            format!("expected the end of the line, found `{}`", extra.text),
                        ));
                    }
                    // A label may come before the closer.
                    line.tokens.truncate(at);
                    body.extend((at > 0).then_some(line));
                    return Ok(body.into());
                }
                _ => {}
            }
            body.push(line);
        }
        let end = opener.dialect.spelling(end);
        Err(fatal(opener.last, format!("this has no `{end}`")))
    }
}

impl Macro {
    fn bind_by_name(&self, name: &Token, written: &[Token]) -> Result<Bindings> {
        let arguments = split_arguments(written, false);
        if arguments.len() > self.parameters.len() {
            let message = format!(
                "`{}` takes at most {}, but is given {}",
                name.text,
                count_of_arguments(self.parameters.len()),
                arguments.len()
            );
            return Err(error(name.span, message).see(self.span, "defined here"));
        }
        let mut bindings = bind(&self.parameters, &arguments);
        let count = name.to_number(arguments.len() as i64);
        bindings.insert(".paramcount".into(), vec![count]);
        Ok(bindings)
    }
}

/// 64tass's `\1` and `\name` for each argument, and `\@` for them all.
fn bind_by_number(parameters: &[Name], defaults: &[Vec<Token>], written: &[Token]) -> Bindings {
    let arguments = split_arguments(written, true);
    let mut bindings = Bindings::from([("\\@".into(), written.to_vec())]);
    for index in 0..arguments.len().max(parameters.len()) {
        let given = arguments.get(index).copied().filter(|it| !it.is_empty());
        let default = defaults
            .get(index)
            .map(Vec::as_slice)
            .filter(|it| !it.is_empty());
        if let Some(tokens) = given.or(default) {
            let number = format!("\\{}", index + 1).into();
            let names = parameters.get(index).cloned().into_iter().chain([number]);
            bindings.extend(names.map(|name| (name, tokens.to_vec())));
        }
    }
    bindings
}

/// Names between commas.
pub(super) fn names<'t>(cursor: &mut Cursor<'t>) -> Result<Vec<&'t Token>> {
    let mut names = vec![cursor.name()?];
    while cursor.eat(",") {
        names.push(cursor.name()?);
    }
    Ok(names)
}

/// Splits at commas. Braces keep an argument together, and so may parentheses.
pub(super) fn split_arguments(tokens: &[Token], parentheses_group: bool) -> Vec<&[Token]> {
    if tokens.is_empty() {
        return Vec::new();
    }
    let (mut braces, mut parentheses) = (0, 0);
    let arguments = tokens.split(|token| {
        match &*token.text {
            "{" => braces += 1,
            "}" => braces -= 1,
            "(" if parentheses_group && braces == 0 => parentheses += 1,
            ")" if parentheses_group && braces == 0 => parentheses -= 1,
            _ => {}
        }
        (braces, parentheses) == (0, 0) && token.is(",")
    });
    arguments.map(unbraced).collect()
}

pub(super) fn unbraced(tokens: &[Token]) -> &[Token] {
    match tokens {
        [open, inner @ .., close] if open.is("{") && close.is("}") => inner,
        _ => tokens,
    }
}

/// Pairs parameters with arguments. Those left over stand for nothing.
pub(super) fn bind(parameters: &[Name], arguments: &[&[Token]]) -> Bindings {
    let arguments = arguments
        .iter()
        .map(|argument| argument.to_vec())
        .chain(std::iter::repeat(Vec::new()));
    parameters.iter().cloned().zip(arguments).collect()
}

pub(super) fn count_of_arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}
