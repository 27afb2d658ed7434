//! `.macro` and `.repeat`.

use std::rc::Rc;

use super::Pass;
use crate::cursor::Cursor;
use crate::fault::{Result, error, fatal};
use crate::input::{Bindings, Call, Frame, Line};
use crate::lexer::{Kind, Name, Token};
use crate::source::Span;
use crate::symbols::hidden_name;

#[derive(Clone)]
pub(super) struct Macro {
    parameters: Rc<[Name]>,
    body: Rc<[Line]>,
    span: Span,
}

impl Pass<'_> {
    pub(super) fn define_macro(&mut self, cursor: &mut Cursor) -> Result {
        let body = self.body(cursor.last, &[".macro", ".mac"], &[".endmacro", ".endmac"])?;
        let name = cursor.name()?;
        let parameters = if cursor.at_end() {
            Vec::new()
        } else {
            names(cursor)?
        };
        let parameters = parameters
            .into_iter()
            .map(|parameter| parameter.text.clone())
            .collect();
        match self.macros.insert(
            name.text.clone(),
            Macro {
                parameters,
                body,
                span: name.span,
            },
        ) {
            Some(first) => Err(
                error(name.span, format!("macro `{}` is defined twice", name.text))
                    .see(first.span, "first defined here"),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn delete_macro(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        self.macros
            .remove(&name.text)
            .map(drop)
            .ok_or_else(|| error(name.span, format!("`{}` is not a macro", name.text)))
    }

    pub(super) fn call_macro(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let Macro {
            parameters,
            body,
            span,
        } = self.macros[&name.text].clone();
        let arguments = split_arguments(cursor.take_rest(), false);
        if arguments.len() > parameters.len() {
            let message = format!(
                "`{}` takes at most {}, but is given {}",
                name.text,
                count_of_arguments(parameters.len()),
                arguments.len()
            );
            return Err(error(name.span, message).see(span, "defined here"));
        }
        self.input
            .budget
            .spend_bytes(parameters.iter().map(|name| name.len()).sum(), name.span)?;
        let mut bindings = bind(&parameters, &arguments);
        bindings.insert(
            ".paramcount".into(),
            vec![name.to_number(arguments.len() as i64)],
        );
        let call = Call {
            span: name.span,
            bindings,
            conditions: self.conditions.len(),
        };
        self.input.push(
            Frame::Macro {
                body,
                next: 0,
                call,
            },
            name.span,
        )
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
        self.conditions.truncate(call.conditions);
        self.input.leave_macro();
        Ok(())
    }

    /// `.repeat times [, counter]`
    pub(super) fn repeat(&mut self, cursor: &mut Cursor) -> Result {
        let span = cursor.last;
        let times = self.count(cursor);
        let body = self.body(span, &[".repeat"], &[".endrepeat", ".endrep"])?;
        let times = times?;
        let counter = if cursor.eat(",") {
            Some(cursor.name()?.text.clone())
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

    /// Takes the lines up to the closer that matches `opener`.
    pub(super) fn body(
        &mut self,
        opener: Span,
        openers: &[&str],
        closers: &[&str],
    ) -> Result<Rc<[Line]>> {
        let mut body = Vec::new();
        let mut depth = 0;
        while let Some(mut line) = self.input.next_in_frame(&self.sources)? {
            self.add_row(&line);
            let keyword = line
                .tokens
                .iter()
                .position(|token| token.kind == Kind::Keyword);
            match keyword {
                Some(at) if line.tokens[at].is_any(openers) => depth += 1,
                Some(at) if line.tokens[at].is_any(closers) && depth > 0 => depth -= 1,
                Some(at) if line.tokens[at].is_any(closers) => {
                    if let Some(extra) = line.tokens.get(at + 1) {
                        self.complain(error(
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
        Err(fatal(opener, format!("this has no `{}`", closers[0])))
    }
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
