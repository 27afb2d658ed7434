//! A line of source that can be found again after the lines round it have been edited.

use std::cmp::Reverse;

use super::Symbols;

/// An instruction's line, with the text of that instruction and of its two neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Statement {
    pub file: String,
    pub line: usize,
    texts: [String; 3],
}

impl Statement {
    /// The first instruction on or after a line. A line of a macro's body stays as it is.
    pub(super) fn at(file: &str, line: usize, symbols: &Symbols) -> Option<Statement> {
        let [known] = symbols.files(file).matching(file)[..] else {
            return None;
        };
        if known.expansions.contains_key(&line) {
            let (file, texts) = (file.into(), Default::default());
            return Some(Statement { file, line, texts });
        }
        Statement::all(file, symbols).find(|statement| statement.line >= line)
    }

    /// Moves to the line with the same text and the most of the same neighbours, the nearest first.
    /// If its own text has been edited, one neighbour will do.
    pub(super) fn follow(&mut self, symbols: &Symbols) {
        let likeness = |other: &Statement| {
            let is_same = |n: usize| !self.texts[n].is_empty() && self.texts[n] == other.texts[n];
            let [before, own, after] = [0, 1, 2].map(|n| u8::from(is_same(n)));
            2 * before + 3 * own + 2 * after
        };
        let alike = Statement::all(&self.file, symbols).filter(|other| likeness(other) > 0);
        let nearness = |other: &Statement| Reverse(other.line.abs_diff(self.line));
        if let Some(best) = alike.max_by_key(|other| (likeness(other), nearness(other))) {
            *self = best;
        }
    }

    fn all(file: &str, symbols: &Symbols) -> impl Iterator<Item = Statement> + use<> {
        let starts = match symbols.files(file).matching(file)[..] {
            [known] => Vec::from_iter(&known.starts),
            _ => Vec::new(),
        };
        let text = |index: Option<usize>| {
            let line = symbols.line(*starts.get(index?)?.1)?;
            let code = line.text.split(';').next()?;
            Some(Vec::from_iter(code.split_whitespace()).join(" "))
        };
        let statement = |index: usize| Statement {
            file: file.into(),
            line: *starts[index].0,
            texts: [index.checked_sub(1), Some(index), Some(index + 1)]
                .map(|index| text(index).unwrap_or_default()),
        };
        Vec::from_iter((0..starts.len()).map(statement)).into_iter()
    }
}
