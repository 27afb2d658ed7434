//! `.if` and its kin.

use super::Pass;
use crate::cursor::Cursor;
use crate::dialect::{Directive, Test};
use crate::fault::{Fault, Result, error};
use crate::input::Line;
use crate::lexer::Kind;
use crate::source::Span;

/// An `.if` whose `.endif` has not come yet.
pub(super) struct IfBlock {
    span: Span,
    /// How its dialect spells `.endif`.
    closer: &'static str,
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

impl Pass<'_, '_> {
    pub(super) fn unclosed_if(&mut self) -> Option<Box<Fault>> {
        let IfBlock { span, closer, .. } = self.if_blocks.pop()?;
        self.report.has_lost_lines = true;
        Some(error(span, format!("this has no `{closer}`")))
    }

    pub(super) fn is_skipping(&self) -> bool {
        self.if_blocks
            .last()
            .is_some_and(|condition| condition.state != State::Assembling)
    }

    /// Whether a line in a false branch is an `.elseif` that must be tested.
    pub(super) fn may_resume(&self, line: &Line) -> bool {
        self.if_blocks
            .last()
            .is_some_and(|condition| condition.state == State::Seeking)
            && line
                .tokens
                .first()
                .is_some_and(|first| line.dialect.directive(first) == Some(Directive::ElseIf))
    }

    /// Passes over a line in a false branch, noting only where branches begin and end.
    pub(super) fn skip(&mut self, cursor: &mut Cursor) -> Result {
        while cursor
            .next_if(|token| token.kind != Kind::Keyword)
            .is_some()
        {}
        let Some(keyword) = cursor.next() else {
            return Ok(());
        };
        // A condition that we don't support still has an `.endif`.
        let is_some_if = || {
            keyword
                .text
                .get(1..3)
                .is_some_and(|it| it.eq_ignore_ascii_case("if"))
        };
        match self.directive_of(keyword, cursor.dialect) {
            Some(Directive::Else) => self.begin_else(cursor)?,
            Some(Directive::ElseIf) => self.else_if(cursor)?,
            Some(Directive::EndIf) => self.end_if(cursor)?,
            Some(Directive::If(..)) => self.open_if(cursor.last, State::Done, cursor),
            None if is_some_if() && self.macro_named(keyword, cursor.dialect).is_none() => {
                self.open_if(cursor.last, State::Done, cursor)
            }
            _ => {}
        }
        if self.is_skipping() {
            Ok(())
        } else {
            self.statements_after(cursor)
        }
    }

    /// Opens a condition, whose first branch is taken if `test` gives `wanted`.
    pub(super) fn begin_if(&mut self, cursor: &mut Cursor, test: Test, wanted: bool) -> Result {
        let span = cursor.last;
        let outcome = self.test(test, cursor).map(|found| found == wanted);
        let state = self.state_after(&outcome);
        self.open_if(span, state, cursor);
        outcome.map(drop)
    }

    fn open_if(&mut self, span: Span, state: State, cursor: &Cursor) {
        self.if_blocks.push(IfBlock {
            span,
            closer: cursor.dialect.spelling(Directive::EndIf),
            state,
            has_else: false,
        });
    }

    fn test(&mut self, test: Test, cursor: &mut Cursor) -> Result<bool> {
        match test {
            Test::NotZero => Ok(self.constant(cursor)? != 0),
            Test::Defined => self.is_defined(cursor),
            Test::Preprocessor => self.is_define(cursor),
            Test::Blank => Ok(cursor.take_rest().is_empty()),
            Test::Constant => {
                let expr = self.expression(cursor)?;
                Ok(self.is_constant(&expr, cursor.dialect))
            }
            Test::Referenced => self.is_referenced(cursor),
            Test::Used => self.is_used(cursor),
            Test::Processor(cpu) => Ok(self.cpu == cpu),
        }
    }

    fn state_after(&mut self, test: &Result<bool>) -> State {
        self.report.has_lost_lines |= test.is_err();
        match test {
            Ok(true) => State::Assembling,
            Ok(false) => State::Seeking,
            Err(_) => State::Done,
        }
    }

    /// xa's `#ifdef` sees defines, and symbols given before assembly, which stand in for its `-D`.
    fn is_define(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        Ok(self.defines.contains_key(&reference.name) || self.symbols.is_predefined(&reference))
    }

    pub(super) fn else_if(&mut self, cursor: &mut Cursor) -> Result {
        if self.next_branch(cursor)?.state != State::Seeking {
            cursor.take_rest();
            return Ok(());
        }
        let keyword = *cursor;
        let outcome = self.test(Test::NotZero, cursor);
        self.next_branch(&keyword)?.state = self.state_after(&outcome);
        outcome.map(drop)
    }

    pub(super) fn begin_else(&mut self, cursor: &mut Cursor) -> Result {
        let condition = self.next_branch(cursor)?;
        condition.has_else = true;
        if condition.state == State::Seeking {
            condition.state = State::Assembling;
        }
        Ok(())
    }

    /// Ends the present branch.
    fn next_branch(&mut self, keyword: &Cursor) -> Result<&mut IfBlock> {
        let condition = self.if_blocks.last_mut().ok_or_else(|| unopened(keyword))?;
        if condition.state == State::Assembling {
            condition.state = State::Done;
        }
        if condition.has_else {
            let spelling = keyword.dialect.spelling(Directive::Else);
            return Err(
                error(keyword.last, format!("this comes after the `{spelling}`"))
                    .see(condition.span, "of this condition"),
            );
        }
        Ok(condition)
    }

    pub(super) fn end_if(&mut self, cursor: &mut Cursor) -> Result {
        self.if_blocks
            .pop()
            .map(drop)
            .ok_or_else(|| unopened(cursor))
    }
}

/// The error for a directive, which has just been read, that belongs within a condition.
fn unopened(keyword: &Cursor) -> Box<Fault> {
    let spelling = keyword.dialect.spelling(Directive::If(Test::NotZero, true));
    error(keyword.last, format!("this has no `{spelling}`"))
}
