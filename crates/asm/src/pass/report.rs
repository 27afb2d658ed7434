//! Gathering errors and warnings, so that one cause is told once.

use std::collections::{HashMap, HashSet};

use super::Pass;
use crate::diagnostic::Diagnostic;
use crate::fault::{Cause, Fault, Severity};
use crate::limits;
use crate::source::{Sources, Span};

/// Errors in the same words that are each shown, since they may be different slips.
const ALIKE: usize = 5;
/// The uses of a macro that are shown with an error in it.
const USES: usize = 3;
/// Errors after which a file is given up, if they are on most of its lines.
const MANY_ERRORS: usize = 20;
/// The errors that are then shown.
const KEPT_ERRORS: usize = 3;

#[derive(Default)]
pub(super) struct Report {
    /// Each fault, after the row that it sorts by.
    faults: Vec<(usize, Fault)>,
    /// Where each error is and where its macro was used, so that one in a repeat counts once.
    places: HashSet<(Span, Option<Span>)>,
    /// The index of the fault that tells of each cause.
    causes: HashMap<Cause, usize>,
    /// How many faults have each message, and the index of the last.
    messages: HashMap<String, (usize, usize)>,
    errors: usize,
    warnings: usize,
    /// The lines that had something to assemble.
    pub(super) statements: usize,
    /// Whether lines were skipped because of an error, so that symbols are bound to be missing.
    pub(super) has_lost_lines: bool,
    /// Why the rest was not read, if that needs saying.
    stop_reason: Option<String>,
    stopped: bool,
    /// How many more of the errors that are counted as others may be kept with them.
    room_for_others: usize,
}

impl Report {
    pub(super) fn new(keeps_others: bool) -> Self {
        Self {
            room_for_others: if keeps_others {
                limits::OTHER_PLACES
            } else {
                0
            },
            ..Self::default()
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.stopped
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    fn add(&mut self, mut fault: Box<Fault>, row: usize, call_site: Option<Span>) {
        let is_fatal = fault.severity == Severity::Fatal;
        let call_site = call_site.filter(|site| !site.shares_line(fault.span));
        if fault.severity == Severity::Warning {
            self.warnings += 1;
            if self.warnings > limits::DIAGNOSTICS {
                return;
            }
        } else if !is_fatal
            && (!self.places.insert((fault.span, call_site)) || self.merge(&fault, call_site))
        {
            return;
        } else {
            self.count_error(&fault);
        }
        if let Some(site) = call_site {
            fault = fault.see(site, "in this use of a macro");
        }
        self.faults.push((row, *fault));
    }

    /// Counts an error as one more of an earlier one, if it is.
    fn merge(&mut self, fault: &Fault, call_site: Option<Span>) -> bool {
        let in_body = self.causes.get(&Cause::Place(fault.span));
        let by_cause = fault.cause.as_ref().and_then(|it| self.causes.get(it));
        let alike = self.messages.get(&fault.message).filter(|it| it.0 == ALIKE);
        let Some(&index) = in_body.or(by_cause).or(alike.map(|it| &it.1)) else {
            return false;
        };
        let first = &mut self.faults[index].1;
        match call_site.filter(|_| in_body.is_some() && first.related.len() < USES) {
            Some(site) => first.related.push((site, "in this use of a macro")),
            None => first.more += 1,
        }
        if in_body.is_none() && self.room_for_others > 0 {
            self.room_for_others -= 1;
            let mut other = Fault::new(fault.severity, fault.span, &fault.message);
            let is_same = fault.message == first.message;
            other.help = fault
                .help
                .clone()
                .or(first.help.clone().filter(|_| is_same));
            first.others.push(*other);
        }
        true
    }

    fn count_error(&mut self, fault: &Fault) {
        let index = self.faults.len();
        let causes = fault
            .cause
            .clone()
            .into_iter()
            .chain([Cause::Place(fault.span)]);
        self.causes.extend(causes.map(|cause| (cause, index)));
        let (count, last) = self.messages.entry(fault.message.clone()).or_default();
        (*count, *last) = (*count + 1, index);
        self.errors += 1;
        if self.errors == limits::DIAGNOSTICS {
            self.stop_reason = Some(format!("stopped at the limit of {} errors", self.errors));
        }
        self.stopped = fault.severity == Severity::Fatal || self.stop_reason.is_some();
    }

    /// Stops if most statements are wrong, and keeps only the first few errors.
    pub(super) fn stop_if_mostly_errors(&mut self) {
        if self.errors >= MANY_ERRORS && 2 * self.errors > self.statements && !self.stopped {
            let mut kept = 0;
            self.faults.retain_mut(|(_, fault)| {
                fault.others.clear();
                kept += usize::from(fault.severity != Severity::Warning);
                kept <= KEPT_ERRORS
            });
            let stop_reason = "stopped, since most lines have errors: this may be in a dialect \
                that is not supported, or not be a source at all";
            (self.stop_reason, self.stopped) = (Some(stop_reason.into()), true);
        }
    }

    pub(super) fn into_diagnostics(mut self, sources: &Sources) -> Vec<Diagnostic> {
        self.faults.sort_by_key(|(row, _)| *row);
        let faults = self.faults.iter();
        let faults = faults.map(|(_, fault)| Diagnostic::new(fault, sources));
        faults
            .chain(self.stop_reason.as_deref().map(Diagnostic::general))
            .collect()
    }
}

impl Pass<'_, '_> {
    /// Reports a fault in the present line, and carries on.
    pub(super) fn add_fault(&mut self, fault: Box<Fault>) {
        self.add_fault_at(self.row(), fault);
    }

    pub(super) fn add_fault_at(&mut self, row: usize, fault: Box<Fault>) {
        if self.report.stopped {
            return;
        }
        let call_site = self.rows.get(row).and_then(|row| row.call_site);
        self.report.add(fault, row, call_site);
        let is_enough = self.job.is_trial && !self.hindsight.has_made_up_a_value;
        self.report.stopped |= is_enough && self.report.has_errors();
    }

    /// Whether an error of this cause would be shown, and so is worth the search for a suggestion.
    pub(super) fn will_be_shown(&self, cause: &Cause, span: Span) -> bool {
        let is_known = |cause| self.report.causes.contains_key(cause);
        !(self.report.stopped
            || self.job.is_trial
            || is_known(cause)
            || is_known(&Cause::Place(span)))
    }
}
