//! The comments that need care: MOS's, which have no semicolon, and old xa's, which end at a colon.

use super::Pass;
use super::expression::binary;
use crate::cursor::Cursor;
use crate::fault::{Result, error, warning};
use crate::input::Line;
use crate::lexer::{Kind, Token};
use crate::syntax::Syntax;

impl Pass<'_> {
    /// Drops the rest of the line if it is a comment on `statement`, the tokens from the statement's
    /// first onward. Only a statement in capitals, as the old listings are, can have one.
    pub(super) fn skip_bare_comment(&self, statement: &[Token], cursor: &mut Cursor) -> Result {
        let (taken, Some(next)) = (
            &statement[..statement.len() - cursor.rest.len()],
            cursor.peek(),
        ) else {
            return Ok(());
        };
        let first = &statement[0];
        let in_capitals = !first.text.contains(char::is_lowercase) && !first.is_any(&[".(", ".)"]);
        let is_comment = match next.kind {
            // After one space, a mnemonic more likely lacks the colon before it.
            Kind::Name => next.gap > 1 || (next.gap == 1 && !self.is_operation(next)),
            // In a list, a value more likely lacks the comma before it.
            _ => next.gap > 1 && first.kind != Kind::Keyword && !cursor.at_end(),
        };
        if cursor.syntax != Syntax::Xa || !in_capitals || !is_comment {
            return Ok(());
        }
        let follows_value =
            |token: &Token| matches!(token.kind, Kind::Name | Kind::Number(_)) || token.is(")");
        let doubtful = taken[1..].array_windows().position(|[a, b]| {
            follows_value(a) && b.gap > 1 && binary(std::slice::from_ref(b), Syntax::Xa).is_some()
        });
        if let Some(at) = doubtful {
            return Err(error(
                taken[at + 2].span,
                "this could be an operator or the start of the comment",
            )
            .help("put a `;` before the comment"));
        }
        cursor.take_rest();
        Ok(())
    }

    /// Warns of `; note: lda #0`, where xa before 2.4 would assemble the instruction.
    pub(super) fn check_comment(&mut self, line: &Line) {
        let last = line
            .tokens
            .last()
            .map_or(line.span.with(0..0), |token| token.span);
        let Some(comment) = self
            .sources
            .line(last)
            .get(last.end as usize..)
            .filter(|rest| rest.trim_start().starts_with(';'))
        else {
            return;
        };
        let has_instruction = |after: &str| {
            after.split_whitespace().next().is_some_and(|word| {
                !word.eq_ignore_ascii_case("and") && self.cpu.instructions().forms(word).is_some()
            })
        };
        if let Some((at, _)) = comment
            .match_indices(':')
            .find(|(at, _)| has_instruction(&comment[at + 1..comment.floor_char_boundary(at + 16)]))
        {
            let at = last.end as usize + at;
            let fault = warning(
                last.with(at..at + 1),
                "what follows this colon is taken as part of the comment",
            );
            self.complain(fault.help(
                "xa before version 2.4 would assemble it; if that is meant, move it to a new line",
            ));
        }
    }
}
