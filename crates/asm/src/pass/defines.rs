//! `.define` and `#define`: names that stand for tokens anywhere in a line.

use std::rc::Rc;

use super::Pass;
use super::macros::{bind, count_of_arguments, names, split_arguments};
use crate::budget::check_line_length;
use crate::cursor::Cursor;
use crate::fault::{Result, error, fatal};
use crate::input::substitute;
use crate::lexer::{Kind, Name, Token};
use crate::limits;
use crate::syntax::Syntax;

pub(super) struct Define {
    parameters: Vec<Name>,
    body: Vec<Token>,
    /// Whether its arguments go in parentheses, as in C. ca65's follow it bare.
    like_c: bool,
}

impl Pass<'_> {
    pub(super) fn add_define(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let like_c = cursor.syntax == Syntax::Xa;
        let mut parameters = Vec::new();
        if cursor
            .next_if(|token| token.is("(") && !(like_c && token.gap > 0))
            .is_some()
        {
            parameters = names(cursor)?
                .into_iter()
                .map(|name| name.text.clone())
                .collect();
            cursor.expect(")")?;
        }
        let body = cursor.take_rest().to_vec();
        self.defines.insert(
            name.text.clone(),
            Rc::new(Define {
                parameters,
                body,
                like_c,
            }),
        );
        Ok(())
    }

    pub(super) fn remove_define(&mut self, cursor: &mut Cursor) -> Result {
        self.defines.remove(&cursor.name()?.text);
        Ok(())
    }

    /// Replaces every defined name. `within` are those being replaced already, which stay.
    pub(super) fn expand_defines(
        &mut self,
        mut tokens: &[Token],
        within: &mut Vec<Name>,
    ) -> Result<Vec<Token>> {
        let mut expanded = Vec::with_capacity(tokens.len());
        while let Some(token) = tokens.split_off_first() {
            let define = self
                .defines
                .get(&token.text)
                .filter(|_| token.kind == Kind::Name && !within.contains(&token.text));
            let Some(define) = define.cloned() else {
                expanded.push(token.clone());
                continue;
            };
            let start = expanded.len();
            match define.take_arguments(token, &mut tokens) {
                Ok(arguments) => {
                    expanded.extend(self.expand_define(token, &define, &arguments, within)?)
                }
                Err(fault) => expanded.push(token.to_fault(*fault)),
            }
            if let Some(first) = expanded.get_mut(start) {
                first.gap = token.gap;
            }
            check_line_length(expanded.len(), token.span)?;
        }
        Ok(expanded)
    }

    fn expand_define(
        &mut self,
        name: &Token,
        define: &Define,
        arguments: &[&[Token]],
        within: &mut Vec<Name>,
    ) -> Result<Vec<Token>> {
        if within.len() == limits::NESTING {
            return Err(fatal(
                name.span,
                format!("defines nest past the limit of {}", limits::NESTING),
            ));
        }
        // The arguments go first, under a name that hides nothing, so that `f(f(1))` works.
        within.push("".into());
        let mut bindings = bind(&define.parameters, arguments);
        for parameter in &define.parameters {
            let argument = bindings.entry(parameter.clone()).or_default();
            self.input.budget.spend_tokens(argument, name.span)?;
            *argument = self.expand_defines(argument, within)?;
        }
        within.pop();

        self.input.budget.spend_tokens(&define.body, name.span)?;
        let body = substitute(&define.body, &bindings)?;
        self.input.budget.spend_tokens(&body, name.span)?;
        within.push(name.text.clone());
        let expanded = self.expand_defines(&body, within);
        within.pop();
        expanded
    }
}

impl Define {
    /// Takes this define's arguments from the front of `tokens`.
    fn take_arguments<'t>(
        &self,
        name: &Token,
        tokens: &mut &'t [Token],
    ) -> Result<Vec<&'t [Token]>> {
        let wanted = self.parameters.len();
        if wanted == 0 {
            return Ok(Vec::new());
        }
        let line = std::mem::take(tokens);
        let (list, rest) = if self.like_c {
            parenthesised(line)
        } else {
            bare(line, wanted)
        };
        let arguments = split_arguments(list, self.like_c);
        if arguments.len() != wanted {
            let message = format!(
                "`{}` takes {}, but is given {}",
                name.text,
                count_of_arguments(wanted),
                arguments.len()
            );
            return Err(error(name.span, message));
        }
        *tokens = rest;
        Ok(arguments)
    }
}

/// What is inside the parentheses that `tokens` start with, and what follows them.
fn parenthesised(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
    });
    match close {
        Some(close @ 1..) => (&tokens[1..close], &tokens[close + 1..]),
        _ => (&[], tokens),
    }
}

/// Splits before the comma that ends `count` arguments. To ca65, parentheses are part of them.
fn bare(tokens: &[Token], count: usize) -> (&[Token], &[Token]) {
    let (mut depth, mut commas) = (0, 0);
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        commas += usize::from(depth == 0 && token.is(","));
        commas == count
    });
    tokens.split_at(end.unwrap_or(tokens.len()))
}
