//! Choosing the dialect of a source, and checking that choice against the others that it could be in.

use std::path::Path;
use std::rc::Rc;

use crate::analysis::Analysis;
use crate::assembler::Assembler;
use crate::assembly::Assembly;
use crate::diagnostic::{Diagnostic, Errors, Wish};
use crate::dialect::{CA65, Dialect, Mark, Marks};
use crate::fault::{Fault, error, warning};
use crate::files::Files;
use crate::library::Library;
use crate::output::Piece;
use crate::pass::{self, Job};
use crate::source::{FileId, Span, printable};
use crate::syntax::Syntax;

type Outcome = Result<Assembly, Errors>;

/// How a source was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) syntax: Syntax,
    /// Why, if the user would not have expected it.
    pub(crate) note: Option<String>,
}

struct Reader<'a> {
    options: &'a Assembler,
    library: Library<'a>,
    main: FileId,
    marks: Rc<Marks>,
    /// The analysis of the last reading that was no trial, if one is wanted.
    analysis: Option<&'a mut Analysis>,
}

pub(crate) fn assemble(
    options: &Assembler,
    path: &Path,
    files: &mut dyn Files,
    analysis: Option<&mut Analysis>,
) -> Outcome {
    let mut library = Library::new(files, path, &options.folders);
    let main = library.open_main();
    let main = main.map_err(|message| Errors::only(Diagnostic::general(&message)))?;
    let mut reader = Reader {
        options,
        marks: library.marks(main),
        library,
        main,
        analysis,
    };
    if let (Some(_), Some(syntax)) = (options.line_at, options.syntax) {
        return reader.read(Dialect::of(syntax));
    }
    let outcome = reader.choose();
    match reader.marks.foreign() {
        Some(mark) if outcome.is_err() || reader.marks.would_be_misread() => {
            Err(reader.refuse(mark))
        }
        _ => outcome,
    }
}

impl Reader<'_> {
    fn choose(&mut self) -> Outcome {
        let usual = self.marks.dialect(self.options.syntax, &CA65);
        if self.options.syntax.is_some() {
            return self.read(usual);
        }
        if let Some(mark) = self.marks.marked() {
            return self.read_marked(mark, usual);
        }
        let mut outcome = self.read(usual);
        let rivals = self.marks.rivals(usual.syntax);
        match &mut outcome {
            Ok(assembly) => {
                self.compare(assembly, usual, &rivals);
                self.doubt_acme(assembly);
            }
            Err(errors) => {
                // One mark, in any file, is enough if it leaves no errors.
                let marked = self.library.marks.iter().find_map(|marks| marks.any());
                if let Some(mark) = marked
                    && let Some(mut assembly) = self.adopt(Dialect::of(mark.of))
                {
                    assembly.reading = self.reading_by(mark);
                    return Ok(assembly);
                }
                self.suggest(errors, usual, &rivals);
            }
        }
        outcome
    }

    fn read_marked(&mut self, mark: Mark<Syntax>, usual: &'static Dialect) -> Outcome {
        let (dialect, reading) = (Dialect::of(mark.of), self.reading_by(mark));
        match self.read(dialect) {
            Ok(mut assembly) => {
                self.compare(&mut assembly, dialect, &[usual]);
                Ok(Assembly {
                    reading,
                    ..assembly
                })
            }
            // If the usual dialect gets past the mark, then it was not what it seemed.
            Err(errors) => self.adopt(usual).ok_or(Errors {
                reading: Some(reading),
                ..errors
            }),
        }
    }

    fn read(&mut self, dialect: &'static Dialect) -> Outcome {
        self.run(dialect, None, false)
    }

    /// Reads it only as far as the first error. `origin` takes the place of the dialect's own.
    fn attempt(&mut self, dialect: &'static Dialect, origin: Option<u16>) -> Option<Assembly> {
        self.run(dialect, origin, true).ok()
    }

    /// Takes a dialect after all, if the source has no errors in it.
    fn adopt(&mut self, dialect: &'static Dialect) -> Option<Assembly> {
        let assembly = self.attempt(dialect, None)?;
        match self.analysis {
            Some(_) => self.read(dialect).ok(),
            None => Some(assembly),
        }
    }

    fn run(&mut self, dialect: &'static Dialect, origin: Option<u16>, is_trial: bool) -> Outcome {
        let job = Job {
            options: self.options,
            main: self.main,
            dialect,
            origin: origin.unwrap_or(dialect.origin),
            is_trial,
        };
        let analysis = self.analysis.as_deref_mut().filter(|_| !is_trial);
        pass::run(job, &mut self.library, analysis)
    }

    fn reading_by(&self, mark: Mark<Syntax>) -> Reading {
        let sources = &self.library.sources;
        let (title, text) = (mark.of.title(), printable(sources.text(mark.span)));
        let mut place = format!("line {}", mark.span.line_number());
        if mark.span.file != self.main {
            place = format!("{place} of {}", sources[mark.span.file].name);
        }
        Reading {
            syntax: mark.of,
            note: Some(format!("read as {title}, since {place} has `{text}`")),
        }
    }

    /// Warns of the first rival that reads the whole source, and makes other bytes of it.
    fn compare(&mut self, ours: &mut Assembly, taken: &Dialect, rivals: &[&'static Dialect]) {
        let fault = rivals.iter().find_map(|rival| {
            let theirs = self.attempt(rival, Some(taken.origin))?;
            let span = first_difference(ours, &theirs)?;
            let (taken, other) = (taken.syntax.title(), rival.syntax.title());
            let message =
                format!("this was read as {taken}, but {other} would make other bytes of it");
            let help = "the text could be either, so name the dialect that it is in";
            Some(
                warning(span, message)
                    .help(help)
                    .wish(Wish::Syntax(rival.syntax)),
            )
        });
        ours.warnings
            .extend(fault.map(|fault| self.diagnostic(&fault)));
    }

    /// A source for ACME need have nothing of ACME's but the ending of its name.
    fn doubt_acme(&self, ours: &mut Assembly) {
        let ending = self.library.sources[self.main].path.extension();
        let is_named_so = ending.is_some_and(|ending| ending == "a" || ending == "acme");
        if let Some(Mark { of, span, .. }) = self.marks.doubt_of_acme().filter(|_| is_named_so) {
            let message = format!("this is taken as zero page, but {of} would make it absolute");
            let help = format!("if the source is for {of}, assemble it there, and open the result");
            ours.warnings
                .push(self.diagnostic(&warning(span, message).help(help)));
        }
    }

    /// Says so if a source that has failed has no errors in another dialect.
    fn suggest(&mut self, errors: &mut Errors, taken: &Dialect, rivals: &[&'static Dialect]) {
        // What is refused as ca65 is more likely a slip, which a laxer dialect would let by.
        let mut rivals = rivals.iter().filter(|_| taken.syntax != CA65.syntax);
        if let Some(rival) = rivals.find(|rival| self.attempt(rival, None).is_some()) {
            let (taken, other) = (taken.syntax.title(), rival.syntax.title());
            let note = format!("read as {taken}, for want of a mark; as {other} it has no errors");
            errors
                .reading
                .iter_mut()
                .for_each(|reading| reading.note = Some(note.clone()));
            errors.diagnostics[0].wish = Some(Wish::Syntax(rival.syntax));
        }
    }

    fn refuse(&self, Mark { of, span, .. }: Mark<&str>) -> Errors {
        let message = format!("this source is for {of}, whose dialect is not supported");
        let help = "assemble it there, and open the result";
        Errors::only(self.diagnostic(&error(span, message).help(help)))
    }

    fn diagnostic(&self, fault: &Fault) -> Diagnostic {
        Diagnostic::new(fault, &self.library.sources)
    }
}

/// The statement to blame if two assemblies differ. One of another length moves all that follow it,
/// and so changes those before it too.
fn first_difference(ours: &Assembly, theirs: &Assembly) -> Option<Span> {
    if ours.segments == theirs.segments {
        return None;
    }
    let pairs = || {
        let [ours, theirs] = [ours, theirs].map(|it| it.listing.pieces.iter());
        ours.zip(theirs)
    };
    let first = |differ: fn(&Piece, &Piece) -> bool| pairs().find(|(a, b)| differ(a, b));
    let pair = first(|a, b| a.length != b.length).or_else(|| first(|a, b| a.bytes != b.bytes));
    let piece = pair.map(|pair| pair.0).or(ours.listing.pieces.first());
    piece.map(|piece| piece.span)
}
