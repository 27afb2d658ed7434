//! The one answer, for `check`, `fits` and every front end.

use std::collections::BTreeSet;
use std::fmt;

use kim1_asm::Content;
use kim1_board::Kim1;
use kim1_board::monitor::{IRQV, PREG, SAL};

use super::problem::{Cause, Problem, ProblemMaker, place};
use super::source::Source;
use crate::addresses::{STACK, ranges};
use crate::debug::Symbols;
use crate::diagnose::{Basis, Crash, Marks, Run, Usage};
use crate::notation::byte_count;

/// Whether a program fits in 768 bytes. It displays as one line: the headline and the detail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// In a word.
    pub answer: Answer,
    /// The answer and its figure. It begins `Fits`, `Does not fit` or `Not known`.
    pub headline: String,
    /// Where it does not fit, why that is not known, or how much has not run.
    pub detail: String,
    /// Every reason why it does not fit.
    pub problems: Vec<Problem>,
    /// What each byte of 0000-03FF is for.
    pub uses: Vec<ByteUse>,
    /// How many bytes it has or uses outside the 768.
    pub outside_bytes: usize,
    /// Code that has not run, and bytes without a source that have been neither run nor read.
    pub unrun_bytes: usize,
}

/// A verdict, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Answer {
    Fits,
    DoesNotFit,
    NotKnown,
}

/// What a byte of the 1K is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteUse {
    /// It has run, or the source says that it is an instruction.
    Code,
    /// It was loaded or keyed in, and has not been run or written.
    Data,
    /// It is written, reserved, or read without having been loaded.
    Variable,
    /// The program could have it.
    Free,
    /// The monitor's cells, and the stack's page.
    Monitor,
}

/// The monitor's cells that its users are meant to set, so that loading them takes nothing from it.
fn is_setting(address: u16) -> bool {
    address == PREG || (SAL..=IRQV + 1).contains(&address)
}

impl Verdict {
    /// For a run that nothing has been watching.
    pub(crate) fn unwatched() -> Verdict {
        Verdict {
            answer: Answer::NotKnown,
            headline: "Not known: the run has not been watched".into(),
            detail: String::new(),
            problems: Vec::new(),
            uses: Vec::new(),
            outside_bytes: 0,
            unrun_bytes: 0,
        }
    }

    pub(crate) fn new(kim: &Kim1, usage: &Usage, symbols: &Symbols) -> Verdict {
        let source = Source::new(kim, usage, symbols);
        let future = source.foresee(usage);
        let supplied = Some(symbols).filter(|_| usage.basis == Basis::Seen);
        let symbols = Some(symbols).filter(|_| !source.regions.is_empty());
        let maker = ProblemMaker {
            kim,
            symbols,
            supplied,
        };
        let problems = problems(&maker, usage, &source, &future);
        let mut outside = vec![false; 0x1_0000];
        for problem in (problems.iter()).filter(|problem| problem.cause != Cause::Overflow) {
            let (first, last) = problem.addresses.clone().into_inner();
            outside[first.into()..=last.into()].fill(true);
        }
        // Any byte that no source accounts for may be code.
        let is_listed = |at| symbols.is_some_and(|symbols| symbols.region(at).is_some());
        let idle = (usage.program()).filter(|&(at, marks)| !marks.is_touched() && !is_listed(at));
        let unrun = (source.holding(Content::Code)).filter(|&at| !usage.marks(at).run);
        let (idle_bytes, unrun_code) = (idle.count(), unrun.count());
        let unrun_bytes = idle_bytes + unrun_code;
        let mut verdict = Verdict {
            problems,
            uses: uses(&source, &future),
            outside_bytes: outside.iter().filter(|&&is_so| is_so).count(),
            unrun_bytes,
            ..Verdict::unwatched()
        };
        (verdict.answer, verdict.headline, verdict.detail) = match verdict.problems.first() {
            Some(first) => verdict.refusal(first),
            None => verdict.so_far(usage, symbols.is_some() && idle_bytes == 0),
        };
        verdict
    }

    /// How many of the 768 are for this.
    pub fn total(&self, wanted: ByteUse) -> usize {
        let counts = |&(address, &it): &(u16, &ByteUse)| it == wanted && !STACK.contains(&address);
        (0..).zip(&self.uses).filter(counts).count()
    }

    /// How many of the 768 the program uses.
    pub fn used_bytes(&self) -> usize {
        let kinds = [ByteUse::Code, ByteUse::Data, ByteUse::Variable];
        kinds.into_iter().map(|kind| self.total(kind)).sum()
    }

    /// The problems, a line each. A runaway program can have thousands, so they are cut short.
    pub fn list_problems(&self, rest: &str) -> String {
        const MOST: usize = 12;
        let line = |problem| format!("  {problem}\n");
        let list: String = self.problems.iter().take(MOST).map(line).collect();
        match self.problems.len().saturating_sub(MOST) {
            0 => list,
            more => format!("{list}  and {more} more{rest}\n"),
        }
    }

    /// The 768 bytes as a character each, so many to a row, and then the key with its totals.
    pub fn map(&self, columns: usize) -> String {
        let kinds = [
            (ByteUse::Code, 'C', "code"),
            (ByteUse::Data, 'd', "data, or code that did not run"),
            (ByteUse::Variable, 'v', "variables"),
            (ByteUse::Free, '.', "free"),
            (ByteUse::Monitor, 'm', "the monitor's"),
        ];
        let symbol = |it: &ByteUse| kinds[*it as usize].1;
        let mut text = String::new();
        let rows = (0..).step_by(columns).zip(self.uses.chunks(columns));
        for (address, row) in rows.filter(|(address, _)| !STACK.contains(address)) {
            let group = |bytes: &[ByteUse]| String::from_iter(bytes.iter().map(symbol));
            let groups: Vec<String> = row.chunks(16).map(group).collect();
            text += &format!("{address:04X}  {}\n", groups.join(" "));
        }
        text += "\n";
        for (kind, symbol, label) in kinds {
            text += &format!("{symbol} {:>4}  {label}\n", self.total(kind));
        }
        text
    }

    fn refusal(&self, first: &Problem) -> (Answer, String, String) {
        let how = match self.outside_bytes {
            0 => "the stack overflows".into(),
            count => format!("{} outside the 768", byte_count(count)),
        };
        let more = match self.problems.len() - 1 {
            0 => String::new(),
            count => format!(", and {count} more"),
        };
        let headline = format!("Does not fit: {how}");
        (Answer::DoesNotFit, headline, format!("{first}{more}"))
    }

    /// What can be said of a program with nothing against it.
    fn so_far(&self, usage: &Usage, is_all_code: bool) -> (Answer, String, String) {
        let count = format!("{} of 768 bytes", self.used_bytes());
        let not_known =
            |headline: &str, detail: String| (Answer::NotKnown, headline.into(), detail);
        let crashed = |how: String| not_known("Not known: the run crashed", how);
        match (usage.basis, usage.run) {
            (Basis::Unknown, _) => not_known(
                "Not known: this is a snapshot",
                "it doesn't say what was loaded".into(),
            ),
            (
                Basis::Contents {
                    first_outside: Some(at),
                },
                _,
            ) => not_known(
                "Not known: this is a snapshot",
                format!("{at:04X} holds something, which may be the program's"),
            ),
            (_, Run::Crashed(Crash::Jam { at })) => crashed(format!("it halted at {at:04X}")),
            (_, Run::Crashed(Crash::Blank { at })) => {
                crashed(format!("it ran into {at:04X}, where nothing was loaded"))
            }
            _ if self.used_bytes() == 0 => not_known(
                "Not known: there is no program",
                "open one, or key one in".into(),
            ),
            (_, Run::Awaited) => not_known("Not known until run: the image fits", count),
            (_, Run::Joined) => not_known(
                "Not known: the image fits",
                "the start of the run was not seen".into(),
            ),
            (_, Run::Watched) => {
                let detail = match (self.unrun_bytes, is_all_code) {
                    (0, _) => "all of its code has run".into(),
                    (count, true) => format!("{} of code not run yet", byte_count(count)),
                    (count, false) => format!("{} not run or read yet", byte_count(count)),
                };
                (Answer::Fits, format!("Fits: {count}"), detail)
            }
        }
    }

    /// The stretches of the 768 that are free, as in `0010-00EE (223)`, longest first.
    pub(super) fn free_stretches(&self) -> Vec<String> {
        let free = (0..)
            .zip(&self.uses)
            .filter(|(_, it)| **it == ByteUse::Free);
        let mut stretches = ranges(free.map(|(address, _)| address));
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.len()));
        let text = |stretch| format!("{} ({})", place(stretch), ExactSizeIterator::len(stretch));
        stretches.iter().map(text).collect()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail.as_str() {
            "" => f.write_str(&self.headline),
            detail => write!(f, "{}; {detail}", self.headline),
        }
    }
}

fn problems(maker: &ProblemMaker, usage: &Usage, source: &Source, future: &Usage) -> Vec<Problem> {
    let outside = |which: fn(Marks) -> bool| {
        let marked = usage.program().filter(|&(_, marks)| which(marks));
        let addresses = marked.map(|(address, _)| address);
        (addresses.filter(|&at| !Usage::is_own(at))).collect()
    };
    let mut problems = maker.stretches(outside(|marks| marks.loaded), Cause::Loaded);
    problems.retain(|loaded| !loaded.addresses.clone().all(is_setting));
    problems.extend(maker.stretches(outside(|marks| !marks.loaded), Cause::Keyed));
    problems.extend(maker.stretches(source.reserved_outside(usage), Cause::Reserved));
    problems.extend(usage.overflow.map(|by| maker.overflow(by)));
    let strays: Vec<_> = usage.strays().collect();
    // After a crash, it is not known that the rest of the code can be reached.
    let foreseen = (!source.code.is_empty() && !matches!(usage.run, Run::Crashed(_))).then(|| {
        let known: BTreeSet<_> = strays.iter().map(|it| (it.address, it.touch)).collect();
        let is_news = |address: u16, touch| {
            !known.contains(&(address, touch)) && !usage.marks(address).is_program()
        };
        (future.strays().filter(|it| is_news(it.address, it.touch))).collect()
    });
    problems.extend(maker.strays(strays, Cause::Did));
    problems.extend(maker.strays(foreseen.unwrap_or_default(), Cause::Would));
    problems
}

fn uses(source: &Source, future: &Usage) -> Vec<ByteUse> {
    let by_marks = |address| match future.marks(address) {
        _ if !Usage::is_own(address) => ByteUse::Monitor,
        marks if marks.run => ByteUse::Code,
        marks if marks.is_program() && !marks.written => ByteUse::Data,
        marks if marks.is_used() => ByteUse::Variable,
        _ => ByteUse::Free,
    };
    let mut uses: Vec<ByteUse> = (0..=0x03FF).map(by_marks).collect();
    let own = |content| source.holding(content).filter(|&at| Usage::is_own(at));
    for address in own(Content::Code).filter(|&at| future.marks(at).loaded) {
        uses[usize::from(address)] = ByteUse::Code;
    }
    for address in own(Content::Reserved).filter(|&at| !future.marks(at).is_used()) {
        uses[usize::from(address)] = ByteUse::Variable;
    }
    uses
}
