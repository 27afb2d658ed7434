//! Gathering errors and warnings.

use std::collections::HashSet;

use super::Pass;
use crate::diagnostic::Diagnostic;
use crate::fault::{Fault, Severity};
use crate::limits;

use crate::source::{Sources, Span};

#[derive(Default)]
pub(super) struct Report {
    /// Each fault, after the row that it sorts by.
    faults: Vec<(usize, Fault)>,
    /// Where each error is and where its macro was used, so that one in a repeat is told once.
    places: HashSet<(Span, Option<Span>)>,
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

    fn add(&mut self, fault: Box<Fault>, row: usize, call_site: Option<Span>) {
        if fault.severity == Severity::Warning {
            self.warnings += 1;
            if self.warnings > limits::DIAGNOSTICS {
                return;
            }
        } else if !self.places.insert((fault.span, call_site)) && fault.severity == Severity::Error
        {
            return;
        }
        self.stopped =
            fault.severity == Severity::Fatal || self.places.len() == limits::DIAGNOSTICS;
        let fault = match call_site {
            Some(site) if !site.shares_line(fault.span) => {
                fault.see(site, "in this use of a macro")
            }
            _ => fault,
        };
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
        self.complain_of(self.row(), fault);
    }

    pub(super) fn complain_of(&mut self, row: usize, fault: Box<Fault>) {
        if !self.report.stopped {
            self.report.add(fault, row, self.call_site(row));
        }
    }

    /// Whether an error here would be reported, and so is worth the search for a suggestion.
    pub(super) fn is_news(&self, row: usize, span: Span) -> bool {
        !self.report.stopped && !self.report.places.contains(&(span, self.call_site(row)))
    }

    fn call_site(&self, row: usize) -> Option<Span> {
        self.rows.get(row)?.call_site
    }
}
