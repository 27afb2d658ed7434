//! `.define` and `#define`: names that stand for tokens anywhere in a line. And easy6502's `define`,
//! which names an operand.

use std::rc::Rc;

use super::macros::{bind, count_of_arguments, names, split_arguments};
use super::{Job, Pass};
use crate::analysis::Meaning;
use crate::budget::check_line_length;
use crate::cursor::Cursor;
use crate::dialect::{Dialect, Directive};
use crate::fault::{Result, error, fatal, too_deep};
use crate::input::substitute;
use crate::lexer::{Kind, Lexer, Name, Token};
use crate::limits;

pub(super) struct Define {
    parameters: Vec<Name>,
    body: Vec<Token>,
    /// Whether its arguments go in parentheses, as in C. ca65's follow it bare.
    like_c: bool,
}

impl Pass<'_, '_> {
    pub(super) fn add_define(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        let like_c = cursor.dialect.has_xa_statements;
        let mut parameters = Vec::new();
        if cursor
            .next_if(|token| token.is("(") && !(like_c && token.gap > 0))
            .is_some()
        {
            parameters = names(cursor)?;
            cursor.expect(")")?;
        }
        let body = cursor.take_rest().to_vec();
        self.note_word(name, Meaning::Define);
        self.note_parameters(&parameters, "", body.iter());
        self.note_guesses(&body, cursor.dialect);
        let parameters = parameters.iter().map(|name| name.text.clone()).collect();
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

    /// Reads all the `define`s beforehand, since each holds above its line too. The first wins.
    pub(super) fn gather_operands(&mut self) {
        let Job { main, dialect, .. } = self.job;
        let mut directives = dialect.directives.iter();
        if !directives.any(|(_, directive)| *directive == Directive::DefineOperand) {
            return;
        }
        let lines = self.library.sources[main].lines.clone();
        for (_, _, tokens) in Lexer::new(dialect).lines(&lines, main.start()) {
            let is_define = |it: &Token| dialect.directive(it) == Some(Directive::DefineOperand);
            if let Some(at) = tokens.iter().position(is_define)
                && let [name, value @ ..] = &tokens[at + 1..]
            {
                self.note_word(name, Meaning::Define);
                self.operands
                    .entry(name.text.clone())
                    .or_insert_with(|| value.to_vec());
            }
        }
    }

    /// Replaces the names that easy6502's `define`s have given, but not in a label, a mnemonic or an
    /// index.
    pub(super) fn replace_operands(
        &mut self,
        tokens: Vec<Token>,
        dialect: &Dialect,
    ) -> Result<Vec<Token>> {
        let is_define = |it: &Token| dialect.directive(it) == Some(Directive::DefineOperand);
        if self.operands.is_empty() || tokens.iter().any(is_define) {
            return Ok(tokens);
        }
        let is_list = tokens.iter().any(|token| token.kind == Kind::Keyword);
        let mut replaced: Vec<Token> = Vec::with_capacity(tokens.len());
        for token in tokens {
            let is_operand = |before: &Token| !before.is(":") && (is_list || !before.is(","));
            let value = self.operands.get(&token.text);
            match value.filter(|_| replaced.last().is_some_and(is_operand)) {
                Some(value) => {
                    self.input.budget.spend_tokens(value, token.span)?;
                    let moved = |part: &Token| Token {
                        span: token.span,
                        ..part.clone()
                    };
                    replaced.extend(value.iter().map(moved));
                    self.note_call(&token);
                }
                None => replaced.push(token),
            }
        }
        Ok(replaced)
    }

    pub(super) fn remove_define(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.name()?;
        self.note_call(name);
        self.defines.remove(&name.text);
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
            self.note_call(token);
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
            return Err(fatal(name.span, too_deep("defines nest")));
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
