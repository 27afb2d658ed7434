//! The editor's console: script commands, what they print, notices and the teletype.

use std::collections::VecDeque;

use kim1_desk::Desk;
use kim1_workbench::{Notice, Printable};
use serde_json::json;

use super::Adapter;
use super::messages::{Outbox, Request};
use super::variables::Expression;

/// A command that has printed more than this, such as a trace, is not waited for.
const LONGEST_RESULT: usize = 1 << 20;

/// Lines are carried out one at a time, and each is answered with what it has printed.
#[derive(Default)]
pub(super) struct Console {
    waiting: VecDeque<Request>,
    in_hand: Option<Request>,
    printed: String,
    failure: Option<Notice>,
    paper: Printable,
}

/// Helix names no context, so there whatever is no expression is a command.
pub(super) fn is_command(evaluation: &Request, desk: &mut Desk) -> bool {
    let text = |key| evaluation.arguments[key].as_str();
    match text("context") {
        Some(context) => context == "repl",
        None => text("expression").is_some_and(|it| desk.debugger().meaning(it).is_err()),
    }
}

impl Console {
    pub(super) fn add(&mut self, request: Request) {
        self.waiting.push_back(request);
    }

    /// Returns whether there was a line to begin.
    pub(super) fn begin_next(&mut self, desk: &mut Desk, outbox: &mut Outbox) -> bool {
        let Some(request) = self.waiting.pop_front_if(|_| self.in_hand.is_none()) else {
            return false;
        };
        let begun = request.parse().and_then(|line: Expression| {
            (desk.carry_out_line(&line.expression)).map_err(|failure| failure.cause.into())
        });
        match begun {
            Ok(()) => self.in_hand = Some(request),
            Err(cause) => outbox.respond(&request, Err(cause)),
        }
        true
    }

    pub(super) fn answer_if_done(&mut self, desk: &Desk, outbox: &mut Outbox) {
        if !desk.is_scripted() {
            self.answer(outbox);
        }
    }

    /// Answers every line, since the machine that they were for has gone.
    pub(super) fn give_up(&mut self, outbox: &mut Outbox) {
        self.answer(outbox);
        for request in self.waiting.drain(..) {
            outbox.respond(&request, Err("the program has ended".into()));
        }
    }

    fn answer(&mut self, outbox: &mut Outbox) {
        let Some(request) = self.in_hand.take() else {
            return;
        };
        let printed = std::mem::take(&mut self.printed);
        let answer = match self.failure.take() {
            None => Ok(json!({"result": printed.trim_end(), "variablesReference": 0})),
            Some(cause) => {
                outbox.output("console", &printed);
                Err(cause.into())
            }
        };
        outbox.respond(&request, answer);
    }
}

/// What a host passes on.
impl Adapter {
    /// Takes what a command has printed.
    pub fn print(&mut self, text: &str) {
        let console = &mut self.console;
        console.printed += text;
        if console.in_hand.is_none() || console.printed.len() > LONGEST_RESULT {
            (self.outbox).output("console", &std::mem::take(&mut console.printed));
        }
    }

    /// Takes lines of notices, warnings or errors.
    pub fn log(&mut self, text: &str) {
        self.outbox.output("console", text);
    }

    /// Takes what the teletype has printed.
    pub fn teletype(&mut self, printed: &[u8]) {
        (self.outbox).output("stdout", &self.console.paper.plain(printed));
    }

    /// Takes the failure of a command.
    pub fn fail(&mut self, cause: Notice) {
        match self.console.in_hand {
            Some(_) => self.console.failure = Some(cause),
            None => self.log(&format!("{}\n", (self.outbox.word)(&cause))),
        }
    }
}
