//! Errors, warnings and the reasons why a program does not fit, file by file.

use std::collections::BTreeMap;

use kim1_asm::{Place, Wish};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
    PublishDiagnosticsParams, Range,
};

use super::columns::Encoding;
use super::sources::{File, Sources};

/// Reasons for not fitting that are shown. A large program can have thousands.
const REASONS: usize = 12;

pub(super) struct Publisher {
    advise: fn(Wish) -> String,
    /// What the client has, by URI.
    published: BTreeMap<String, PublishDiagnosticsParams>,
}

impl Publisher {
    pub(super) fn new(advise: fn(Wish) -> String) -> Self {
        let published = BTreeMap::new();
        Publisher { advise, published }
    }

    /// The diagnostics of each file for which they, or its version, have changed.
    pub(super) fn news(
        &mut self,
        sources: &Sources,
        encoding: Encoding,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut now = BTreeMap::new();
        for review in sources.reviews() {
            let main = review.source.to_string_lossy();
            let mut files = sources.files(review, encoding);
            // If it could not be read, it is not among them.
            let main =
                *(files.entry(&main)).or_insert_with(|| sources.file(review, &main, encoding));
            let mut found = Vec::from_iter(self.errors(main, &files));
            found.extend(misfits(main, &files));
            for (name, file) in &files {
                let Some(uri) = file.uri() else { continue };
                let version = file.document.map(|document| document.version);
                let entry = now.entry(uri.as_str().to_owned());
                let params =
                    entry.or_insert(PublishDiagnosticsParams::new(uri, Vec::new(), version));
                for (_, diagnostic) in found.extract_if(.., |(file, _)| file == name) {
                    // Two sources may include the same file.
                    if !params.diagnostics.contains(&diagnostic) {
                        params.diagnostics.push(diagnostic);
                    }
                }
            }
        }
        now.retain(|_, it| it.version.is_some() || !it.diagnostics.is_empty());

        let before = std::mem::replace(&mut self.published, now);
        let gone = before
            .iter()
            .filter(|(uri, _)| !self.published.contains_key(*uri));
        let gone =
            gone.map(|(_, it)| PublishDiagnosticsParams::new(it.uri.clone(), Vec::new(), None));
        let changed = self
            .published
            .iter()
            .filter(|(uri, it)| before.get(*uri) != Some(it));
        gone.chain(changed.map(|(_, it)| it.clone())).collect()
    }

    /// An error in a built-in macro is shown at its use, and one with no place at the top.
    fn errors<'a>(
        &self,
        main: File<'a>,
        files: &Files<'a>,
    ) -> impl Iterator<Item = (&'a str, Diagnostic)> {
        main.review.analysis.diagnostics.iter().map(move |found| {
            let located = |(place, label): (Place, _)| {
                let file = files.get(&*place.file)?;
                Some((file, file.range(&place), label))
            };
            let mut places = found.places().filter_map(located);
            let (file, range, _) = places.next().unwrap_or((&main, main.lines(1, 1), ""));
            let related = places.filter_map(|(file, range, label): (_, _, &str)| {
                Some(DiagnosticRelatedInformation {
                    location: Location::new(file.uri()?, range),
                    message: label.into(),
                })
            });
            let severity = match found.is_error() {
                true => DiagnosticSeverity::ERROR,
                false => DiagnosticSeverity::WARNING,
            };
            let diagnostic = Diagnostic {
                related_information: Some(Vec::from_iter(related)).filter(|it| !it.is_empty()),
                ..diagnostic(range, severity, found.sentences(self.advise).join("\n"))
            };
            (file.name, diagnostic)
        })
    }
}

type Files<'a> = BTreeMap<&'a str, File<'a>>;

/// These are only information, since a program may be meant for a machine with more memory.
fn misfits<'a>(main: File<'a>, files: &Files<'a>) -> impl Iterator<Item = (&'a str, Diagnostic)> {
    let problems = main
        .review
        .verdict
        .iter()
        .flat_map(|it| it.problems.iter().take(REASONS));
    problems.map(move |problem| {
        let place =
            (problem.line.as_ref()).and_then(|(name, line)| Some((files.get(&**name)?, *line)));
        let (file, line) = place.unwrap_or((&main, 1));
        let mut reason = problem.clone();
        reason.line = None;
        let message = format!("Does not fit in 768 bytes: {reason}");
        let severity = DiagnosticSeverity::INFORMATION;
        (
            file.name,
            diagnostic(file.lines(line, line), severity, message),
        )
    })
}

fn diagnostic(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("kim1".into()),
        message,
        ..Diagnostic::default()
    }
}
