//! The answers to a client's questions about a document. Of one that is not open, there are none.

use std::path::Path;

use kim1_asm::{Caret, Heading, Meaning, Place, Refusal};
use kim1_desk::Review;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, CompletionTextEdit,
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Hover, HoverContents, InlayHint,
    InlayHintParams, Location, MarkupContent, MarkupKind, Range, ReferenceParams, RenameParams,
    SymbolInformation, SymbolKind, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde_json::Value;

use super::columns::Encoding;
use super::hints;
use super::sources::{File, Sources};

const MOST_COMPLETIONS: usize = 1000;

/// What a client can do.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub encoding: Encoding,
    pub refreshes_hints: bool,
    reads_markdown: bool,
    nests_symbols: bool,
}

impl Client {
    /// Only these few are read, so that no other part of `initialize` can spoil it.
    pub(super) fn of(capabilities: &Value) -> Client {
        let is_so = |path| capabilities.pointer(path) == Some(&Value::Bool(true));
        let words = |path| {
            let list = capabilities.pointer(path).and_then(Value::as_array);
            list.into_iter().flatten().filter_map(Value::as_str)
        };
        let encoding = words("/general/positionEncodings").find_map(Encoding::named);
        Client {
            encoding: encoding.unwrap_or_default(),
            refreshes_hints: is_so("/workspace/inlayHint/refreshSupport"),
            reads_markdown: words("/textDocument/hover/contentFormat").any(|it| it == "markdown"),
            nests_symbols: is_so("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
        }
    }
}

pub(super) struct Answerer<'a> {
    pub sources: &'a Sources<'a>,
    pub client: Client,
}

impl<'a> Answerer<'a> {
    fn file(&self, uri: &Uri) -> Option<File<'a>> {
        self.sources.find(uri, self.client.encoding)
    }

    fn caret(&self, at: TextDocumentPositionParams) -> Option<(File<'a>, Caret<'a>)> {
        let file = self.file(&at.text_document.uri)?;
        Some((file, file.caret(at.position)))
    }

    /// The places of a name in its own source, and in each other that shares a file with it there.
    fn everywhere(
        &self,
        file: File,
        caret: Caret,
        places: impl Fn(&Review, Caret) -> Result<Vec<Place>, Refusal>,
    ) -> Result<Vec<Location>, Refusal> {
        let mut found = self.locations(file.review, places(file.review, caret)?);
        let mut shared = file.review.analysis.references(caret, true);
        shared.dedup_by(|a, b| a.file == b.file);
        for Place {
            file: path,
            line,
            columns,
        } in shared
        {
            let (path, column) = (Path::new(&*path), columns.start);
            for other in self.sources.others_with(path, file.review) {
                let file = other
                    .name_of(&self.sources.documents, path)
                    .unwrap_or_default();
                match places(&other, Caret { file, line, column }) {
                    Err(Refusal::NoName) => {}
                    places => found.extend(self.locations(&other, places?)),
                }
            }
        }
        found.sort_by(|a, b| (&a.uri, a.range.start).cmp(&(&b.uri, b.range.start)));
        found.dedup();
        Ok(found)
    }

    fn locations(&self, review: &Review, places: impl IntoIterator<Item = Place>) -> Vec<Location> {
        let files = self.sources.files(review, self.client.encoding);
        let location = |place: Place| {
            let file = files.get(&*place.file)?;
            Some(Location::new(file.uri()?, file.range(&place)))
        };
        places.into_iter().filter_map(location).collect()
    }

    pub(super) fn hover(&self, at: TextDocumentPositionParams) -> Option<Hover> {
        let (file, caret) = self.caret(at)?;
        let found = file.review.hover(caret)?;
        let (kind, value) = match self.client.reads_markdown {
            true => (MarkupKind::Markdown, fenced(&found.text)),
            false => (MarkupKind::PlainText, found.text),
        };
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value }),
            range: Some(file.range(&found.place)),
        })
    }

    pub(super) fn completions(&self, at: TextDocumentPositionParams) -> Option<CompletionResponse> {
        let (file, caret) = self.caret(at)?;
        let Some((typed, mut found)) = file.review.analysis.completions(caret) else {
            return Some(Vec::new().into());
        };
        // The editor sifts a whole list itself, and asks again for one that is incomplete.
        let is_incomplete = found.len() > MOST_COMPLETIONS;
        if is_incomplete {
            let begun = file.text(&typed).to_lowercase();
            found.retain(|it| it.text.to_lowercase().contains(&begun));
            found.truncate(MOST_COMPLETIONS);
        }
        let range = file.range(&typed);
        let items = found.into_iter().map(|it| CompletionItem {
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                range,
                it.text.clone(),
            ))),
            label: it.text,
            kind: Some(kinds(it.meaning).1),
            detail: Some(it.detail).filter(|it| !it.is_empty()),
            ..CompletionItem::default()
        });
        let items = Vec::from_iter(items);
        Some(match is_incomplete {
            true => CompletionList {
                is_incomplete,
                items,
            }
            .into(),
            false => items.into(),
        })
    }

    pub(super) fn definition(&self, at: TextDocumentPositionParams) -> Option<Location> {
        let (file, caret) = self.caret(at)?;
        let place = file.review.analysis.definition(caret);
        self.locations(file.review, place).pop()
    }

    pub(super) fn references(&self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (file, caret) = self.caret(params.text_document_position)?;
        let with_definition = params.context.include_declaration;
        let places = |it: &Review, at: Caret| Ok(it.analysis.references(at, with_definition));
        self.everywhere(file, caret, places).ok()
    }

    pub(super) fn renamable(&self, at: TextDocumentPositionParams) -> Result<Range, Refusal> {
        let (file, caret) = self.caret(at).ok_or(Refusal::NoName)?;
        Ok(file.range(&file.review.analysis.renamable(caret)?))
    }

    pub(super) fn rename(&self, params: RenameParams) -> Result<WorkspaceEdit, Refusal> {
        let (file, caret) = (self.caret(params.text_document_position)).ok_or(Refusal::NoName)?;
        let (documents, new) = (&self.sources.documents, &params.new_name);
        let found = self.everywhere(file, caret, |review, at| review.rename(documents, at, new))?;
        let edit = |it: &Location| TextEdit::new(it.range, new.clone());
        let by_file = found.chunk_by(|a, b| a.uri == b.uri);
        let edits = by_file.map(|own| (own[0].uri.clone(), own.iter().map(edit).collect()));
        Ok(WorkspaceEdit::new(edits.collect()))
    }

    pub(super) fn outline(&self, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        let (uri, file) = (
            &params.text_document.uri,
            self.file(&params.text_document.uri)?,
        );
        let headings = file.review.analysis.outline(file.name);
        if self.client.nests_symbols {
            return Some(nested(file, &headings).into());
        }
        #[expect(deprecated, reason = "the field must be given")]
        let flat = headings.iter().map(|it| SymbolInformation {
            name: it.named.name.clone(),
            kind: kinds(it.named.meaning).0,
            location: Location::new(uri.clone(), file.lines(it.place.line, it.last_line)),
            container_name: None,
            tags: None,
            deprecated: None,
        });
        Some(Vec::from_iter(flat).into())
    }

    pub(super) fn hints(&self, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        let file = self.file(&params.text_document.uri)?;
        Some(hints::within(file, params.range))
    }
}

/// Puts each heading under the block that it is in.
fn nested(file: File, mut headings: &[Heading]) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some((first, rest)) = headings.split_first() {
        let is_within =
            |it: &&Heading| it.place.line > first.place.line && it.last_line <= first.last_line;
        let inner;
        (inner, headings) = rest.split_at(rest.iter().take_while(is_within).count());
        #[expect(deprecated, reason = "the field must be given")]
        symbols.push(DocumentSymbol {
            name: first.named.name.clone(),
            detail: first.named.shown_value(),
            kind: kinds(first.named.meaning).0,
            range: file.lines(first.place.line, first.last_line),
            selection_range: file.range(&first.place),
            children: Some(nested(file, inner)).filter(|it| !it.is_empty()),
            tags: None,
            deprecated: None,
        });
    }
    symbols
}

fn kinds(meaning: Meaning) -> (SymbolKind, CompletionItemKind) {
    use {CompletionItemKind as Item, SymbolKind as Symbol};
    match meaning {
        Meaning::Label => (Symbol::FUNCTION, Item::FUNCTION),
        Meaning::Constant | Meaning::Define => (Symbol::CONSTANT, Item::CONSTANT),
        Meaning::Variable | Meaning::Parameter => (Symbol::VARIABLE, Item::VARIABLE),
        Meaning::Scope => (Symbol::NAMESPACE, Item::MODULE),
        Meaning::Macro => (Symbol::METHOD, Item::METHOD),
        Meaning::File => (Symbol::FILE, Item::FILE),
        Meaning::Instruction | Meaning::Directive => (Symbol::OPERATOR, Item::KEYWORD),
    }
}

/// Text as a block of Markdown that nothing in it can end.
fn fenced(text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or_default().max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}
