//! Gathering errors and warnings.

use std::collections::HashSet;

use super::Pass;
use crate::diagnostic::Diagnostic;
use crate::fault::{Fault, Severity};
use crate::limits;
use crate::listing::Row;
use crate::source::{Sources, Span};

#[derive(Default)]
pub(super) struct Report {
    /// Each fault, after the row that it sorts by.
    faults: Vec<(usize, Fault)>,
    /// The places of errors, so that a mistake in a repeat or macro is told once.
    places: HashSet<Span>,
    warnings: usize,
    stopped: bool,
}

impl Report {
    pub(super) fn has_stopped(&self) -> bool {
        self.stopped
    }

    pub(super) fn has_errors(&self) -> bool {
        !self.places.is_empty()
    }

    /// Whether there is any point in describing an error here.
    pub(super) fn wants(&self, span: Span) -> bool {
        !self.stopped && !self.places.contains(&span)
    }

    pub(super) fn add(&mut self, mut fault: Box<Fault>, row: usize, rows: &[Row]) {
        let is_new = match fault.severity {
            _ if self.stopped => false,
            Severity::Warning => {
                self.warnings += 1;
                self.warnings <= limits::DIAGNOSTICS
            }
            Severity::Error => self.places.insert(fault.span),
            Severity::Fatal => {
                self.places.insert(fault.span);
                true
            }
        };
        if !is_new {
            return;
        }
        let on_another_line =
            |site: &Span| (site.file, site.line) != (fault.span.file, fault.span.line);
        if let Some(site) = rows
            .get(row)
            .and_then(|row| row.call_site)
            .filter(on_another_line)
        {
            fault = fault.see(site, "in this use of a macro");
        }
        self.stopped =
            fault.severity == Severity::Fatal || self.places.len() == limits::DIAGNOSTICS;
        self.faults.push((row, *fault));
    }

    pub(super) fn into_diagnostics(mut self, sources: &Sources) -> Vec<Diagnostic> {
        self.faults.sort_by_key(|(row, _)| *row);
        let mut diagnostics: Vec<_> = self
            .faults
            .iter()
            .map(|(_, fault)| Diagnostic::new(fault, sources))
            .collect();
        if self.places.len() == limits::DIAGNOSTICS {
            diagnostics.push(Diagnostic::general(&format!(
                "stopped at the limit of {} errors",
                limits::DIAGNOSTICS
            )));
        }
        diagnostics
    }
}

impl Pass<'_> {
    /// Reports a fault in the present line, and carries on.
    pub(super) fn complain(&mut self, fault: Box<Fault>) {
        self.report.add(fault, self.row(), &self.rows);
    }
}
