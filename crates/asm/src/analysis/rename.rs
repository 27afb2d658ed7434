//! Renaming. Each is tried out first, since what clashes depends on the dialect and on every scope.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Analysis, Caret, Meaning, Occurrence};
use crate::files::Files;
use crate::lexer::Kind;
use crate::opcodes::Cpu;
use crate::source::{Place, Span};

/// Why something can't be renamed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("there is no name here that the source defines")]
    NoName,
    #[error("`{0}` is defined outside your files")]
    NotOurs(String),
    #[error("`{0}` can't be a name in {1}'s dialect")]
    Misspelt(String, &'static str),
    #[error("`{0}` is an instruction, a directive or a register")]
    Reserved(String),
    #[error("that would make an error: {0}")]
    Breaks(String),
    #[error("`{0}` would clash with another name, or change what the source means")]
    Clashes(String),
}

impl Analysis {
    /// The name at the caret, if it can be renamed.
    pub fn renamable(&self, caret: Caret) -> Result<Place, Refusal> {
        Ok(self.sources.place(self.own_name_at(caret)?.span))
    }

    /// Everywhere to write a new name for the one at the caret. `files` are as they were.
    pub fn rename(
        &self,
        caret: Caret,
        new: &str,
        files: &mut impl Files,
    ) -> Result<Vec<Place>, Refusal> {
        let Occurrence { span, named } = self.own_name_at(caret)?;
        self.check_spelling(new, span)?;
        let spans = Vec::from_iter(self.spans_of(named));
        let after = self.with_text_at(&spans, new, files);

        let errors = |of: &'_ Analysis| of.diagnostics.iter().filter(|it| it.is_error()).count();
        let is_old = |place| self.diagnostics.iter().any(|it| it.location() == place);
        let mut found = after.diagnostics.iter().filter(|it| it.is_error());
        if let Some(error) = found.find(|it| !is_old(it.location())) {
            return Err(Refusal::Breaks(error.message().into()));
        }
        // The new name may be the one that a broken source was missing.
        let mends = errors(&after) < errors(self);
        let (mut uses, uses_after) = (self.uses(), after.uses());
        if let Some(&count) = uses_after.get(named).filter(|_| mends) {
            uses[named] = uses[named].max(count);
        }
        if uses != uses_after || !mends && self.lines != after.lines {
            return Err(Refusal::Clashes(new.into()));
        }
        Ok(spans.iter().map(|&it| self.sources.place(it)).collect())
    }

    fn own_name_at(&self, caret: Caret) -> Result<Occurrence, Refusal> {
        let found = self.occurrence_at(caret).ok_or(Refusal::NoName)?;
        let named = &self.named[found.named];
        if named.meaning == Meaning::File {
            Err(Refusal::NoName)
        } else if named.span.is_none_or(|span| self.is_built_in(span)) {
            Err(Refusal::NotOurs(named.name.clone()))
        } else {
            Ok(found)
        }
    }

    fn check_spelling(&self, new: &str, span: Span) -> Result<(), Refusal> {
        let context = self.context_at(span);
        let misspelt = || Refusal::Misspelt(new.into(), context.dialect.syntax.title());
        let tokens = self.tokens(new, span);
        let word = tokens.first().filter(|it| &*it.text == new);
        let word = word.ok_or_else(misspelt)?;
        let has_it = |cpu: Cpu| cpu.instructions().forms(new).is_some();
        if has_it(context.cpu) || word.is_register() || context.dialect.spells_directive(word) {
            return Err(Refusal::Reserved(new.into()));
        }
        (word.kind == Kind::Name).then_some(()).ok_or_else(misspelt)
    }

    /// The analysis of the same source with other text at these spans, which are in order.
    fn with_text_at(&self, spans: &[Span], text: &str, files: &mut impl Files) -> Analysis {
        let mut edited = BTreeMap::new();
        for span in spans.iter().rev() {
            let file = &self.sources[span.file];
            let lines = edited
                .entry(&*file.path)
                .or_insert_with(|| Vec::from_iter(file.lines.iter().map(|it| it.to_string())));
            lines[span.line as usize].replace_range(span.start as usize..span.end as usize, text);
        }
        let mut read = |path: &Path| match edited.get(path) {
            Some(lines) => Ok(lines.join("\n").into()),
            None => files.read(path),
        };
        let main = &self.sources[Default::default()].path;
        self.options.analyse(main, &mut read).0
    }

    /// How often each name is written.
    fn uses(&self) -> Vec<usize> {
        let mut counts = vec![0; self.named.len()];
        for occurrence in &self.occurrences {
            counts[occurrence.named] += 1;
        }
        counts
    }
}
