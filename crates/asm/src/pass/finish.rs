//! The end of the pass, when every symbol is known: filling in values and checking them.

use super::Pass;
use super::field::{Field, Width};
use super::linking::needs_linker;
use super::report::Report;
use crate::analysis::Analysis;
use crate::assembly::{Assembly, Region};
use crate::diagnostic::Errors;
use crate::dialect::{Labels, Tolerance};
use crate::expr::{Expr, Term, Unknown};
use crate::fault::{Fault, Result, error, fatal, warning};
use crate::lexer::{Token, is_long_hexadecimal};
use crate::limits;
use crate::listing::{self, Listing};
use crate::output::Piece;
use crate::reading::Reading;
use crate::source::Span;
use crate::symbols::{Reference, Symbols, shown};
use crate::syntax::Syntax;

type Outcome = std::result::Result<Assembly, Errors>;

/// Something to do at the end, for the line at `row`.
pub(super) struct Deferred {
    row: usize,
    task: Task,
}

pub(super) enum Task {
    /// Put a value into the piece with this index.
    Fill(usize, Field),
    /// Say why a symbol's definition has no value, if it has none.
    Evaluate(Expr),
    /// Report the fault unless the condition holds.
    Assert(Expr, Box<Fault>),
    /// Check that a value which was needed early has not changed.
    Confirm(Expr, i64),
    /// Take the address to start at.
    Start(Expr),
    /// Warn if this label, which looks like an instruction, was never used.
    ExpectUse(Token),
    /// Warn if this outer variable no longer has the value that it had where it was used.
    Compare(Reference, i64),
    /// Refuse a value that 64tass's `.text` would make two bytes of.
    ExpectNarrow(Expr),
    /// Give this warning, unless the piece with this index turned out to be a load address.
    WarnIfKept(usize, Box<Fault>),
}

impl Pass<'_, '_> {
    pub(super) fn defer(&mut self, task: Task) {
        self.deferred.push(Deferred {
            row: self.row(),
            task,
        });
    }

    /// Ends an assembly whose passes go on changing their minds at `span`.
    pub(super) fn give_up(mut self, span: Span, analysis: Option<&mut Analysis>) -> Outcome {
        self.report = Report::default();
        let message = format!(
            "this has not settled within the limit of {} passes",
            limits::PASSES
        );
        let help = "it depends on a label further down, which it moves in turn";
        self.add_fault_at(usize::MAX, fatal(span, message).help(help));
        self.finish(analysis)
    }

    pub(super) fn finish(mut self, analysis: Option<&mut Analysis>) -> Outcome {
        self.check_origin();
        let mut entry = None;
        for Deferred { row, task } in std::mem::take(&mut self.deferred) {
            if !self.report.has_stopped()
                && let Err(fault) = self.perform(task, row, &mut entry)
            {
                self.add_fault_at(row, fault);
            }
        }
        let segments = self.output.segments().unwrap_or_else(|fault| {
            self.add_fault(fault);
            Vec::new()
        });

        if let Err(fault) = self.check_variables(&segments) {
            self.add_fault(fault);
        }

        let (failed, reading) = (self.report.has_errors(), self.reading());
        let diagnostics = std::mem::take(&mut self.report).into_diagnostics(&self.library.sources);
        if let Some((analysis, notes)) = analysis.zip(self.notes.take()) {
            let sources = &self.library.sources;
            *analysis = Analysis {
                lines: listing::lines(sources, &self.rows, &self.output.pieces),
                sources: sources.clone(),
                ..notes.into_analysis(&self.symbols, sources)
            };
        }
        if failed {
            return Err(Errors {
                diagnostics,
                reading: Some(reading),
            });
        }
        Ok(Assembly {
            segments,
            regions: self.regions(),
            symbols: self.symbols.export(),
            warnings: diagnostics,
            entry,
            first_instruction: self.first_instruction(),
            names_65c02: self.names_65c02,
            reading,
            listing: Listing {
                sources: self.library.sources.clone(),
                rows: self.rows,
                pieces: self.output.pieces,
            },
        })
    }

    fn reading(&self) -> Reading {
        let (syntax, labels) = (self.job.dialect.syntax, self.job.dialect.labels);
        let is_unexpected = syntax == Syntax::Ca65 && labels != Labels::Nothing;
        let is_unexpected = is_unexpected
            && self.job.options.syntax.is_none()
            && !self.features.labels_without_colons;
        let note = is_unexpected.then(|| "read as ca65, with labels that have no colons".into());
        Reading { syntax, note }
    }

    fn perform(&mut self, task: Task, row: usize, entry: &mut Option<u16>) -> Result {
        match task {
            Task::Fill(piece, field) if let Some(value) = self.final_value(&field.value, row) => {
                field.fill(&mut self.output.pieces[piece], value)
            }
            Task::Evaluate(definition) => {
                self.final_value(&definition, row);
                Ok(())
            }
            Task::Assert(condition, fault) if self.final_value(&condition, row) == Some(0) => {
                Err(fault)
            }
            Task::Confirm(expr, early)
                if self
                    .final_value(&expr, row)
                    .is_some_and(|value| value != early) =>
            {
                let fault = error(
                    expr.span,
                    "this needed a symbol that its own scope defines further down",
                );
                Err(fault.help("move the definition up, or write `::name` for the outer symbol"))
            }
            Task::Start(expr) if let Some(value) = self.final_value(&expr, row) => {
                *entry = Some(Width::Address.check(value, Tolerance::Unsigned, expr.span)? as u16);
                Ok(())
            }
            Task::ExpectUse(label) if !self.used.contains(&*self.symbols.key(&label.text)) => {
                let fault = warning(
                    label.span,
                    format!("`{}` is taken as a label, but nothing uses it", label.text),
                );
                Err(fault.suggest(&label.text, self.cpu.instructions().mnemonics()))
            }
            Task::Compare(variable, then) => self.compare(variable, then),
            Task::ExpectNarrow(value) => self.expect_narrow(&value),
            Task::WarnIfKept(piece, fault)
                if self
                    .output
                    .pieces
                    .get(piece)
                    .is_some_and(|it| it.length > 0) =>
            {
                Err(fault)
            }
            _ => Ok(()),
        }
    }

    fn compare(&self, variable: Reference, then: i64) -> Result {
        let (span, name) = (variable.span, shown(&variable.name).to_owned());
        match self.symbols.value(&Expr::symbol(variable)) {
            Ok(last) if last != then => {
                let message =
                    format!("`{name}` is {then} here, but ca65 takes its later value, {last}");
                Err(warning(span, message).help(format!("write `::{name}` for the value so far")))
            }
            _ => Ok(()),
        }
    }

    fn expect_narrow(&self, value: &Expr) -> Result {
        let written = match &value.terms[..] {
            [Term::Symbol(name)] => self.symbols.definition_of(name),
            _ => Some(value.span),
        };
        if written.is_some_and(|span| is_long_hexadecimal(self.library.sources.text(span))) {
            let message = "in text, 64tass makes two bytes of a number written with so many digits";
            return Err(error(value.span, message).help("use `.byte` or `.word` for it"));
        }
        Ok(())
    }

    /// The value, or `None` once the reason is reported, here or at some symbol's definition.
    fn final_value(&mut self, expr: &Expr, row: usize) -> Option<i64> {
        let value = self.symbols.value(expr);
        if value == Err(Unknown::DivisionByZero) {
            self.add_fault_at(row, error(expr.span, "this divides by zero"));
        } else if value.is_err() && !self.report.has_lost_lines {
            for reference in expr.references() {
                if !self.symbols.is_defined(reference) {
                    self.add_fault_at(row, self.undefined(reference));
                }
            }
        }
        value.ok()
    }

    fn undefined(&self, reference: &Reference) -> Box<Fault> {
        let Reference { name, span, .. } = reference;
        let cause = Symbols::cause_of(reference);
        if self.imports.contains(name) {
            needs_linker(*span, &format!("`{name}` is imported, so it"))
        } else if self.will_be_shown(&cause, *span) {
            self.symbols.undefined(reference).cause(cause)
        } else {
            error(*span, format!("`{}` is not defined", shown(name))).cause(cause)
        }
    }

    fn regions(&self) -> Vec<Region> {
        let mut next_row = 0;
        let region = |piece: &Piece| {
            let since = std::mem::replace(&mut next_row, piece.row + 1);
            let body_lines = (self.rows[since..next_row].iter())
                .filter(|row| row.expansion.is_some() && !row.is_skipped)
                .map(|row| {
                    (
                        self.library.sources[row.span.file].name.clone(),
                        row.span.line_number(),
                    )
                });
            let row = &self.rows[piece.row];
            let place = row.call_site.unwrap_or(row.span);
            Region {
                address: piece.address as u16,
                length: piece.length,
                content: piece.content,
                file: self.library.sources[place.file].name.clone(),
                line: place.line_number(),
                body_lines: body_lines.collect(),
            }
        };
        self.output
            .pieces
            .iter()
            .filter(|piece| piece.length > 0)
            .map(region)
            .collect()
    }
}
