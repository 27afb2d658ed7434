//! The comments that need care: MOS's, which have no semicolon, and xa 2.3's, which end at a colon.

use super::Pass;
use super::expression::binary;
use crate::cursor::Cursor;
use crate::dialect::Dialect;
use crate::fault::{Result, error, warning};
use crate::input::Line;
use crate::lexer::{Kind, Token};

/// Whether a line starts with a star that is not `*=`, as comments do in some old listings.
pub(super) fn is_star_comment(cursor: &Cursor) -> bool {
    let is_star = |first: &Token| first.is("*") && first.gap == 0;
    cursor.peek().is_some_and(is_star) && !cursor.sees(&["*", "="])
}

impl Pass<'_, '_> {
    /// Drops the rest of the line if it is a comment on the statement that `line` starts with.
    pub(super) fn skip_bare_comment(&self, line: &[Token], cursor: &mut Cursor) -> Result {
        if !cursor.dialect.has_bare_comments
            || cursor.at_end()
            || !self.starts_comment(&line[0], &cursor.rest[0], cursor.dialect)
        {
            return Ok(());
        }
        let operand = &line[1..line.len() - cursor.rest.len()];
        if let Some(operator) = detached_operator(operand, cursor.dialect) {
            let message = "this could be an operator or the start of the comment";
            return Err(error(operator.span, message).help("put a `;` before the comment"));
        }
        cursor.take_rest();
        Ok(())
    }

    /// Only a statement in capitals, as the old listings are, can have a bare comment.
    fn starts_comment(&self, first: &Token, next: &Token, dialect: &Dialect) -> bool {
        let in_capitals = !first.text.contains(char::is_lowercase) && !first.is_any(&[".(", ".)"]);
        in_capitals
            && match next.kind {
                // After one space, a mnemonic more likely lacks the colon before it.
                Kind::Name => next.gap > 1 || (next.gap == 1 && !self.is_operation(next, dialect)),
                // In a list, a value more likely lacks the comma before it.
                _ => next.gap > 1 && first.kind != Kind::Keyword,
            }
    }

    /// Warns of `; note: lda #0`, where xa 2.3 would assemble the instruction.
    pub(super) fn check_comment(&mut self, line: &Line) {
        let last = line.tokens.last();
        let last = last.map_or(line.span.with(0..0), |token| token.span);
        let start = last.end as usize;
        if let Some(at) = self.colon_before_instruction(&self.library.sources.line(last)[start..]) {
            let colon = last.with(start + at..start + at + 1);
            let message = "what follows this colon is taken as part of the comment";
            let help = "xa 2.3 would assemble it; if that is meant, move it to a new line";
            self.add_fault(warning(colon, message).help(help));
        }
    }

    fn colon_before_instruction(&self, comment: &str) -> Option<usize> {
        if !comment.trim_start().starts_with(';') {
            return None;
        }
        // In a comment, "and" is nearly always English.
        let is_mnemonic = |word: &str| {
            !word.eq_ignore_ascii_case("and") && self.cpu.instructions().forms(word).is_some()
        };
        let colons = comment.match_indices(':').map(|(at, _)| at);
        let mut parts = colons.zip(comment.split(':').skip(1));
        let found =
            parts.find(|(_, after)| after.split_whitespace().next().is_some_and(is_mnemonic));
        found.map(|(at, _)| at)
    }
}

/// A binary operator that stands as far from its left operand as a comment would.
fn detached_operator<'t>(operand: &'t [Token], dialect: &Dialect) -> Option<&'t Token> {
    operand.array_windows().find_map(|[left, token]| {
        let is_value =
            matches!(left.kind, Kind::Name | Kind::Number(_) | Kind::Character(_)) || left.is(")");
        let is_operator = binary(std::slice::from_ref(token), dialect).is_some();
        (is_value && is_operator && token.gap > 1).then_some(token)
    })
}
