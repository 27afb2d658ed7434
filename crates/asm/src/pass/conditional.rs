//! `.if` and its kin.

use super::Pass;
use crate::cursor::Cursor;
use crate::fault::{Fault, Result, error};
use crate::lexer::{Kind, Token};

use crate::source::Span;

/// An `.if` whose `.endif` has not come yet.
pub(super) struct Condition {
    span: Span,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No branch has been true so far.
    Seeking,
    Assembling,
    /// A branch has been taken, or none can be.
    Done,
}

impl Condition {
    pub(super) fn unclosed(&self) -> Box<Fault> {
        error(self.span, "this has no `.endif`")
    }
}

impl Pass<'_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditions
            .last()
            .is_some_and(|condition| condition.state != State::Assembling)
    }

    /// Whether a line in a false branch is an `.elseif` that must be tested.
    pub(super) fn may_resume(&self, tokens: &[Token]) -> bool {
        self.conditions
            .last()
            .is_some_and(|condition| condition.state == State::Seeking)
            && tokens
                .first()
                .is_some_and(|first| first.is_any(&[".elseif", "#elif"]))
    }

    /// Passes over a line in a false branch, minding only where branches begin and end.
    pub(super) fn skip(&mut self, cursor: &mut Cursor) -> Result {
        while cursor
            .next_if(|token| token.kind != Kind::Keyword)
            .is_some()
        {}
        let Some(keyword) = cursor.next() else {
            return Ok(());
        };
        match &keyword.text.to_ascii_lowercase()[1..] {
            "else" => self.otherwise(cursor)?,
            "elseif" | "elif" => self.else_if(cursor)?,
            "endif" => self.end_if(cursor)?,
            word if word.starts_with("if") => self.conditions.push(Condition {
                span: keyword.span,
                state: State::Done,
                has_else: false,
            }),
            _ => {}
        }
        if self.is_skipping() {
            Ok(())
        } else {
            self.statements_after(cursor)
        }
    }

    /// Opens a condition, whose first branch is taken if `test` gives `wanted`.
    pub(super) fn begin_if(
        &mut self,
        cursor: &mut Cursor,
        test: fn(&mut Self, &mut Cursor) -> Result<bool>,
        wanted: bool,
    ) -> Result {
        let span = cursor.last;
        let outcome = test(self, cursor).map(|found| found == wanted);
        self.conditions.push(Condition {
            span,
            state: state_after(&outcome),
            has_else: false,
        });
        outcome.map(drop)
    }

    pub(super) fn is_true(&mut self, cursor: &mut Cursor) -> Result<bool> {
        Ok(self.constant(cursor)? != 0)
    }

    /// xa's `#ifdef` sees defines, and symbols given before assembly, which stand in for its `-D`.
    pub(super) fn is_define(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        Ok(self.defines.contains_key(&reference.name) || self.symbols.is_predefined(&reference))
    }

    pub(super) fn is_blank(&mut self, cursor: &mut Cursor) -> Result<bool> {
        Ok(cursor.take_rest().is_empty())
    }

    pub(super) fn is_constant(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let expr = self.expression(cursor)?;
        Ok(self.symbols.resolve(&expr).is_ok())
    }

    pub(super) fn else_if(&mut self, cursor: &mut Cursor) -> Result {
        if self.next_branch(cursor.last)?.state != State::Seeking {
            cursor.take_rest();
            return Ok(());
        }
        let span = cursor.last;
        let outcome = self.is_true(cursor);
        self.next_branch(span)?.state = state_after(&outcome);
        outcome.map(drop)
    }

    pub(super) fn otherwise(&mut self, cursor: &mut Cursor) -> Result {
        let condition = self.next_branch(cursor.last)?;
        condition.has_else = true;
        if condition.state == State::Seeking {
            condition.state = State::Assembling;
        }
        Ok(())
    }

    /// Ends the present branch.
    fn next_branch(&mut self, span: Span) -> Result<&mut Condition> {
        let condition = self
            .conditions
            .last_mut()
            .ok_or_else(|| error(span, "this has no `.if`"))?;
        if condition.state == State::Assembling {
            condition.state = State::Done;
        }
        if condition.has_else {
            return Err(error(span, "this comes after the `.else`")
                .see(condition.span, "of this condition"));
        }
        Ok(condition)
    }

    pub(super) fn end_if(&mut self, cursor: &mut Cursor) -> Result {
        self.conditions
            .pop()
            .map(drop)
            .ok_or_else(|| error(cursor.last, "this has no `.if`"))
    }
}

fn state_after(test: &Result<bool>) -> State {
    match test {
        Ok(true) => State::Assembling,
        Ok(false) => State::Seeking,
        Err(_) => State::Done,
    }
}
