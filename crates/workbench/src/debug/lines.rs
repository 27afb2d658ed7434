//! The source line behind each instruction, and the instructions behind each line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

/// A line of source. It displays as `sum.s:16`, without its folder.
#[derive(Clone, Debug)]
pub struct SourceLine {
    /// The path by which the assembler knew the file.
    pub file: Arc<str>,
    /// Counted from 1.
    pub number: usize,
    /// Without the blanks round it.
    pub text: String,
    /// What was assembled there, if that is known.
    pub(crate) opcode: Option<u8>,
}

/// The statement that made a table or a variable.
#[derive(Clone, Debug)]
pub(super) struct Data {
    pub length: usize,
    pub file: Arc<str>,
    pub line: usize,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        write!(f, "{name}:{}", self.number)
    }
}

/// Where the code of each file's lines begins, by the file's [`components`].
#[derive(Clone, Debug, Default)]
pub(super) struct Files(BTreeMap<Vec<String>, File>);

#[derive(Clone, Debug, Default)]
pub(super) struct File {
    pub path: Arc<str>,
    /// Its lines, if it has been found.
    pub text: Option<Arc<[String]>>,
    /// The first instruction of each line that has one.
    pub starts: BTreeMap<usize, u16>,
    /// For a line in the body of a macro or repeat, where each expansion comes to it.
    pub expansions: BTreeMap<usize, BTreeSet<u16>>,
}

impl Files {
    pub(super) fn entry(&mut self, path: &Arc<str>) -> &mut File {
        let file = self.0.entry(components(path)).or_default();
        file.path = path.clone();
        file
    }

    /// The files with code that a path fits best.
    pub(super) fn matching(&self, path: &str) -> Vec<&File> {
        self.best_of(path, |it| {
            !it.starts.is_empty() || !it.expansions.is_empty()
        })
    }

    /// The path and the lines of the one file that a path fits best.
    pub(super) fn text(&self, path: &str) -> Option<(&str, &[String])> {
        match self.best_of(path, |_| true)[..] {
            [file] => Some((&file.path, file.text.as_deref()?)),
            _ => None,
        }
    }

    /// The path and the lines of each file that has been found.
    pub(super) fn texts(&self) -> impl Iterator<Item = (&str, &[String])> {
        (self.0.values()).filter_map(|file| Some((&*file.path, file.text.as_deref()?)))
    }

    /// A path fits if it is the end of a file's, or the file's is its end.
    fn best_of(&self, path: &str, is_wanted: fn(&File) -> bool) -> Vec<&File> {
        let wanted = components(path);
        let fit = |known: &[String]| {
            let shared = known
                .iter()
                .zip(&wanted)
                .take_while(|(a, b)| a == b)
                .count();
            let ends = |path: &[String]| path.get(shared).is_none_or(|next| next == "..");
            (shared > 0 && (ends(known) || ends(&wanted))).then_some((known == wanted, shared))
        };
        let from_name = self.0.range(Vec::from_iter(wanted.first().cloned())..);
        let namesakes = from_name.take_while(|(known, _)| known.first() == wanted.first());
        let namesakes = namesakes.filter(|(_, file)| is_wanted(file));
        let fits = namesakes.filter_map(|(known, file)| Some((fit(known)?, file)));
        let best = fits.clone().map(|(fit, _)| fit).max();
        fits.filter_map(|(fit, file)| (Some(fit) == best).then_some(file))
            .collect()
    }

    /// Each expansion of a line, or else the first instruction on or after it.
    pub(super) fn addresses(&self, path: &str, line: usize) -> Option<BTreeSet<u16>> {
        let [file] = self.matching(path)[..] else {
            return None;
        };
        let next = || Some([*file.starts.range(line..).next()?.1].into());
        file.expansions.get(&line).cloned().or_else(next)
    }
}

/// A file's name and then its folders, from the innermost out.
pub(super) fn components(path: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.first().is_some_and(|inner| inner != "..") => _ = parts.remove(0),
            _ => parts.insert(0, part.into()),
        }
    }
    parts
}
