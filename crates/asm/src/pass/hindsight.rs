//! What one pass learns for the next.
//!
//! Where a statement depends on later lines, the pass asks a question, and goes on with a guess or
//! with what the last pass found. At the end it answers them all. If it went by a wrong answer,
//! there is another pass.

use std::collections::HashMap;

use super::Pass;
use super::layout::Bases;
use crate::expr::Expr;
use crate::opcodes::Cpu;
use crate::source::Span;
use crate::symbols::Reference;

/// A question's place, and how many were asked there before it.
type Key = (Span, usize);

#[derive(Default)]
pub(super) struct Findings {
    /// The answers that differ from the guesses.
    answers: HashMap<Key, i64>,
    pub(super) bases: Option<Bases>,
    /// The processor, if only the instructions showed it.
    pub(super) cpu: Option<Cpu>,
}

pub(super) enum Question {
    Value(Expr),
    IsZeroPage { operand: Expr, is_indexed: bool },
    IsDefined(Reference),
    IsUsed(Reference),
}

struct Asked {
    key: Key,
    question: Question,
    guess: i64,
    given: i64,
}

pub(super) struct Hindsight {
    findings: Findings,
    counts: HashMap<Span, usize>,
    asked: Vec<Asked>,
    /// Whether a value has been made up, so that errors may be the guess's fault.
    pub(super) has_made_up_a_value: bool,
    /// The first instruction that showed the source to be for the 65C02.
    pub(super) needs_65c02: Option<Span>,
}

impl Hindsight {
    pub(super) fn new(findings: Findings) -> Self {
        Self {
            findings,
            counts: HashMap::new(),
            asked: Vec::new(),
            has_made_up_a_value: false,
            needs_65c02: None,
        }
    }

    pub(super) fn ask(&mut self, span: Span, question: Question, guess: impl Into<i64>) -> i64 {
        let count = self.counts.entry(span).or_default();
        let (key, guess) = ((span, *count), guess.into());
        *count += 1;
        let given = self.findings.answers.get(&key).copied().unwrap_or(guess);
        self.asked.push(Asked {
            key,
            question,
            guess,
            given,
        });
        given
    }
}

impl Pass<'_, '_> {
    /// The findings of this pass, and the first place at which it went wrong for lack of them.
    pub(super) fn learn(&self) -> (Findings, Option<Span>) {
        let mut findings = Findings::default();
        if self.report.has_stopped() {
            return (findings, None);
        }
        let Hindsight {
            asked, needs_65c02, ..
        } = &self.hindsight;
        let known_cpu = self.hindsight.findings.cpu;
        findings.cpu = known_cpu.or(needs_65c02.map(|_| Cpu::Cmos));
        let mut doubt = needs_65c02.filter(|_| known_cpu.is_none());

        let is_used = std::cell::LazyCell::new(|| self.symbols.uses());
        for Asked {
            key,
            question,
            guess,
            given,
        } in asked
        {
            let answer = match question {
                Question::Value(expr) => self.symbols.value(expr).ok(),
                Question::IsZeroPage {
                    operand,
                    is_indexed,
                } => self
                    .turns_out_zero_page(operand, *is_indexed)
                    .map(i64::from),
                Question::IsDefined(name) => Some(self.symbols.is_defined(name).into()),
                Question::IsUsed(name) => Some(is_used(name).into()),
            };
            // What has no answer is an error of its own.
            let answer = answer.unwrap_or(*given);
            if answer != *guess {
                findings.answers.insert(*key, answer);
            }
            doubt = doubt.or((answer != *given).then_some(key.0));
        }

        let (bases, misplaced) = self.link();
        findings.bases = Some(bases);
        (findings, doubt.or(misplaced))
    }
}
