//! Which source each open document is part of, and the reviews of those sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kim1_asm::{Caret, Place};
use kim1_desk::load::Wishes;
use kim1_desk::{Files, Review, includers, main_source};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, Position, Range, Uri,
};

use super::columns::Encoding;
use super::documents::{Document, Documents};
use super::uri;

pub(super) struct Sources<'a> {
    pub documents: Documents<'a>,
    wishes: Wishes,
    /// For each open document, the source that the folders round it suggest.
    suggested: BTreeMap<PathBuf, PathBuf>,
    /// For each, the source that it is seen through.
    chosen: BTreeMap<PathBuf, PathBuf>,
    /// By source.
    reviews: BTreeMap<PathBuf, Rc<Review>>,
    /// Whether a document has been opened, closed or saved since they were chosen.
    is_unsettled: bool,
}

/// One file of a reviewed source, and how a client counts in it.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    pub review: &'a Review,
    /// As the review has it.
    pub name: &'a str,
    pub document: Option<&'a Document>,
    files: &'a dyn Files,
    encoding: Encoding,
}

impl<'a> Sources<'a> {
    pub(super) fn new(disk: &'a dyn Files, wishes: Wishes) -> Self {
        Sources {
            documents: Documents::new(disk),
            wishes,
            suggested: BTreeMap::new(),
            chosen: BTreeMap::new(),
            reviews: BTreeMap::new(),
            is_unsettled: false,
        }
    }

    pub(super) fn open(&mut self, params: DidOpenTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        self.documents.add(params.text_document);
        self.seek_source_of(path);
    }

    pub(super) fn change(&mut self, params: DidChangeTextDocumentParams, encoding: Encoding) {
        let (it, changes) = (params.text_document, params.content_changes);
        (self.documents).change(&it.uri, it.version, changes, encoding);
    }

    /// What has just been saved may be a new source, which includes the others.
    pub(super) fn save(&mut self, _: DidSaveTextDocumentParams) {
        for path in Vec::from_iter(self.suggested.keys().cloned()) {
            self.seek_source_of(path);
        }
    }

    pub(super) fn close(&mut self, params: DidCloseTextDocumentParams) {
        self.documents.remove(&params.text_document.uri);
        (self.suggested).remove(&uri::to_path(&params.text_document.uri));
        self.is_unsettled = true;
    }

    fn seek_source_of(&mut self, path: PathBuf) {
        let main = main_source(&self.documents, &path, |other| self.review(other));
        self.suggested.insert(path, main);
        self.is_unsettled = true;
    }

    /// A source is assembled only if there is no review of it that is current.
    fn review(&self, path: &Path) -> Rc<Review> {
        match self.reviews.get(path) {
            Some(known) if known.is_current(&self.documents) => known.clone(),
            _ => Review::new(&self.documents, path.into(), self.wishes.clone()).into(),
        }
    }

    /// Reviews whatever has changed, and returns whether anything had.
    pub(super) fn refresh(&mut self) -> bool {
        let count = self.reviews.len();
        (self.reviews).retain(|_, review| review.is_current(&self.documents));
        if !std::mem::take(&mut self.is_unsettled) && self.reviews.len() == count {
            return false;
        }
        let mut earlier = std::mem::take(&mut self.reviews);
        let paths = Vec::from_iter(self.suggested.keys().cloned());
        let mut keep = |sources: &mut Self, main: &Path| {
            if !sources.reviews.contains_key(main) {
                let review = earlier.remove(main).unwrap_or_else(|| sources.review(main));
                sources.reviews.insert(main.into(), review);
            }
        };
        for main in Vec::from_iter(self.suggested.values().cloned()) {
            keep(self, &main);
        }
        self.chosen.clear();
        for path in paths {
            let main = self.outermost_with(&path).unwrap_or(&path).to_owned();
            keep(self, &main);
            self.chosen.insert(path, main);
        }
        true
    }

    fn outermost_with(&self, path: &Path) -> Option<&Path> {
        let reviews = self.reviews.iter();
        let with_it = reviews.filter(|(_, review)| review.name_of(&self.documents, path).is_some());
        let outermost = with_it.max_by_key(|(_, review)| review.analysis.files().count());
        outermost.map(|(main, _)| &**main)
    }

    /// Those of the sources that the open documents are seen through.
    pub(super) fn reviews(&self) -> impl Iterator<Item = &Review> {
        let mains = BTreeSet::from_iter(self.chosen.values()).into_iter();
        mains.map(|main| &*self.reviews[main])
    }

    /// The reviews of the other sources that include a file, whether they are open or near it.
    pub(super) fn others_with(&self, path: &Path, own: &Review) -> Vec<Rc<Review>> {
        let near = includers(&self.documents, path, |other| self.review(other));
        let open = self.reviews.values().cloned();
        let mut others =
            Vec::from_iter(open.filter(|it| it.name_of(&self.documents, path).is_some()));
        others.extend(near.filter(|it| !self.reviews.contains_key(&it.source)));
        others.retain(|it| it.source != own.source);
        others
    }

    /// Whether a change to one file can matter to another.
    pub(super) fn spans_files(&self) -> bool {
        (self.reviews()).any(|review| review.analysis.files().count() > 1)
    }

    /// The document with this URI, if it is open.
    pub(super) fn find(&self, uri: &Uri, encoding: Encoding) -> Option<File<'_>> {
        let path = uri::to_path(uri);
        let review = &self.reviews[self.chosen.get(&path)?];
        Some(self.file(review, review.name_of(&self.documents, &path)?, encoding))
    }

    pub(super) fn file<'r>(
        &'r self,
        review: &'r Review,
        name: &'r str,
        encoding: Encoding,
    ) -> File<'r> {
        File {
            review,
            name,
            document: self.documents.get(name.as_ref()),
            files: &self.documents,
            encoding,
        }
    }

    /// Each file of a review, by its name.
    pub(super) fn files<'r>(
        &'r self,
        review: &'r Review,
        encoding: Encoding,
    ) -> BTreeMap<&'r str, File<'r>> {
        let names = review.analysis.files();
        (names.map(|name| (&**name, self.file(review, name, encoding)))).collect()
    }
}

impl<'a> File<'a> {
    /// Links are left as they are, as the editor would leave them, but `-I` may name a relative folder.
    pub(super) fn uri(&self) -> Option<Uri> {
        match (self.document, Path::new(self.name)) {
            (Some(document), _) => Some(document.uri.clone()),
            (None, path) if path.has_root() => uri::from_path(path),
            (None, path) => uri::from_path(&self.files.resolve(path)),
        }
    }

    /// Counted from 1.
    fn line(&self, line: usize) -> &'a str {
        match self.document {
            Some(document) => document.line(line - 1),
            None => self.review.analysis.line(self.name, line),
        }
    }

    pub(super) fn text(&self, Place { line, columns, .. }: &Place) -> String {
        let characters = self.line(*line).chars();
        characters.take(columns.end).skip(columns.start).collect()
    }

    pub(super) fn caret(&self, position: Position) -> Caret<'a> {
        let line = (position.line as usize).saturating_add(1);
        Caret {
            file: self.name,
            line,
            column: self.encoding.column(self.line(line), position.character),
        }
    }

    /// A column that is past the end of the line stands for the end.
    pub(super) fn position(&self, line: usize, column: usize) -> Position {
        Position::new(
            line as u32 - 1,
            self.encoding.units(self.line(line), column),
        )
    }

    pub(super) fn end_of(&self, line: usize) -> Position {
        self.position(line, usize::MAX)
    }

    pub(super) fn range(&self, Place { line, columns, .. }: &Place) -> Range {
        let [start, end] = [columns.start, columns.end].map(|it| self.position(*line, it));
        Range { start, end }
    }

    /// From the first word of one line to the end of another.
    pub(super) fn lines(&self, first: usize, last: usize) -> Range {
        let indent = self.line(first).chars().take_while(|it| it.is_whitespace());
        Range::new(self.position(first, indent.count()), self.end_of(last))
    }
}
