//! What `kim1 check` found, for people and for machines.

use kim1_workbench::{Answer, ByteUse, Cause, Marks, Problem, Usage, Verdict, Workbench};
use serde_json::{Value, json};

pub(super) struct Report<'a> {
    pub name: &'a str,
    pub image_bytes: usize,
    /// Which kind of run it was.
    pub run: String,
    pub bench: &'a Workbench,
    pub usage: &'a Usage,
    pub verdict: Verdict,
}

impl Report<'_> {
    pub(super) fn text(&self) -> String {
        let Report {
            name, run, verdict, ..
        } = self;
        let mut text = match verdict.answer {
            Answer::Fits => format!("{name} fits in 768 bytes.\n"),
            Answer::DoesNotFit => format!("{name} does not fit in 768 bytes.\n"),
            Answer::NotKnown => format!("It is not known whether {name} would fit in 768 bytes.\n"),
        };
        text += &verdict.list_problems("; --json lists them all");
        text += &format!("Checked: the image, and a run of {run}.\n");
        if !self.usage.has_started() {
            text += "The program never started, so the run shows nothing.\n";
        } else if self.bench.machine().is_jammed() {
            let at = self.bench.machine().registers().pc.wrapping_sub(1);
            text += &format!("The run ended in a JAM at {at:04X}.\n");
        }
        text += &format!("\n{}\n", verdict.map(64));
        text += &format!(
            "Used: {} of 768 bytes. Image: {} bytes. Deepest stack: {} bytes.\n",
            verdict.used_bytes(),
            self.image_bytes,
            self.usage.stack_bytes()
        );
        if verdict.answer == Answer::DoesNotFit {
            text += &format!("{}.\n", verdict.headline);
            text.extend(self.bench.savings().map(|savings| savings.to_string()));
        } else {
            text += &format!("{verdict}.\n");
        }
        text
    }

    pub(super) fn json(&self) -> Value {
        let problem = |problem: &Problem| {
            json!({
                "from": format!("{:04X}", problem.addresses.start()),
                "to": format!("{:04X}", problem.addresses.end()),
                "how": problem.cause.verb(),
                "by": problem.by.map(|(address, _)| format!("{address:04X}")),
                "instruction": problem.by.map(|(_, instruction)| instruction.to_string()),
                "file": problem.line.as_ref().map(|(file, _)| &**file),
                "line": problem.line.as_ref().map(|(_, line)| line),
                "foreseen": matches!(problem.cause, Cause::Would(_)),
            })
        };
        let verdict = &self.verdict;
        json!({
            "fits": verdict.answer == Answer::Fits,
            "verdict": match verdict.answer {
                Answer::Fits => "fits",
                Answer::DoesNotFit => "does-not-fit",
                Answer::NotKnown => "not-known",
            },
            "summary": verdict.to_string(),
            "run": self.run,
            "image_bytes": self.image_bytes,
            "touched_bytes": self.usage.count(Marks::is_touched),
            "used_bytes": verdict.used_bytes(),
            "outside_bytes": verdict.outside_bytes,
            "unrun_bytes": verdict.unrun_bytes,
            "stack_bytes": self.usage.stack_bytes(),
            "code_bytes": verdict.total(ByteUse::Code),
            "data_bytes": verdict.total(ByteUse::Data),
            "variable_bytes": verdict.total(ByteUse::Variable),
            "free_bytes": verdict.total(ByteUse::Free),
            "problems": verdict.problems.iter().map(problem).collect::<Vec<_>>(),
        })
    }
}
