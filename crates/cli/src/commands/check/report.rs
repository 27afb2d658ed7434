//! What `kim1 check` found, for people and for machines.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use kim1_asm::{Content, Cpu, Instruction};
use kim1_board::Kim1;
use kim1_workbench::{Marks, Touch, Usage, Workbench};
use serde_json::json;

use crate::program::{Origin, Program};

const OWN_BYTES: usize = 751;
const PAGES: [u16; 3] = [0x0000, 0x0200, 0x0300];
const ROW: u16 = 64;

/// A runaway program can stray in thousands of places.
const MOST_SHOWN: usize = 12;

pub(super) struct Report<'a> {
    program: &'a Program,
    machine: &'a Kim1,
    usage: &'a Usage,
    run: String,
    /// What a source says is code, whether or not it ran.
    known_code: BTreeSet<u16>,
    problems: Vec<Problem>,
}

/// Bytes outside the 768 with one cause: the image, or one instruction's touch.
struct Problem {
    addresses: RangeInclusive<u16>,
    cause: Option<(Touch, u16)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Code,
    Data,
    Variable,
    Free,
    Monitor,
}

impl<'a> Report<'a> {
    pub(super) fn new(program: &'a Program, bench: &'a Workbench, run: String) -> Report<'a> {
        let usage = bench.usage().expect("the set-up asked for it");
        let loaded = program
            .image
            .iter()
            .filter(|&(address, _)| !Usage::is_own(address));
        let mut outside: Vec<_> = loaded.map(|(address, _)| (None, address)).collect();
        outside.extend(
            usage
                .strays()
                .map(|stray| (Some((stray.touch, stray.by)), stray.address)),
        );
        outside.sort_unstable();
        let runs = outside.chunk_by(|a, b| a.0 == b.0 && a.1.checked_add(1) == Some(b.1));
        let problems = runs.map(|run| Problem {
            addresses: run[0].1..=run[run.len() - 1].1,
            cause: run[0].0,
        });

        let mut known_code = BTreeSet::new();
        if let Origin::Source(assembly) = &program.origin {
            let code = assembly
                .regions()
                .iter()
                .filter(|region| region.content == Content::Code);
            known_code
                .extend(code.flat_map(|region| (region.address..=0xFFFF).take(region.length)));
        }
        Report {
            program,
            machine: bench.machine(),
            usage,
            run,
            known_code,
            problems: problems.collect(),
        }
    }

    pub(super) fn fits(&self) -> bool {
        self.problems.is_empty()
    }

    pub(super) fn text(&self) -> String {
        let name = &self.program.name;
        let verdict = if self.fits() { "fits" } else { "does not fit" };
        let mut text = format!("{name} {verdict} in 768 bytes.\n");
        for problem in self.problems.iter().take(MOST_SHOWN) {
            _ = writeln!(text, "  {}", self.describe(problem));
        }
        if self.problems.len() > MOST_SHOWN {
            _ = writeln!(
                text,
                "  and {} more; --json lists them all",
                self.problems.len() - MOST_SHOWN
            );
        }
        _ = writeln!(text, "Checked: the image, and a run of {}.", self.run);
        if !self.usage.has_started() {
            text += "The program never started, so the run shows nothing.\n";
        } else if self.machine.is_jammed() {
            _ = writeln!(
                text,
                "The run ended in a JAM at {:04X}.",
                self.machine.registers().pc.wrapping_sub(1)
            );
        }

        text.push('\n');
        for row in PAGES
            .into_iter()
            .flat_map(|page| (page..page + 0x100).step_by(ROW.into()))
        {
            let cells: Vec<char> = (row..row + ROW)
                .map(|address| self.use_of(address).symbol())
                .collect();
            let groups: Vec<String> = cells.chunks(16).map(String::from_iter).collect();
            _ = writeln!(text, "{row:04X}  {}", groups.join(" "));
        }
        text.push('\n');
        for (kind, label) in [
            (Use::Code, "code"),
            (Use::Data, "data, or code that did not run"),
            (Use::Variable, "variables"),
            (Use::Free, "free"),
            (Use::Monitor, "the monitor's"),
        ] {
            _ = writeln!(text, "{} {:>4}  {label}", kind.symbol(), self.total(kind));
        }
        let (image, stack) = (self.program.image.len(), self.usage.stack_bytes());
        let used = OWN_BYTES - self.total(Use::Free);
        _ = writeln!(
            text,
            "\nUsed: {used} of 768 bytes. Image: {image} bytes. Deepest stack: {stack} bytes."
        );
        text
    }

    pub(super) fn json(&self) -> String {
        let problem = |problem: &Problem| {
            json!({
                "from": format!("{:04X}", problem.addresses.start()),
                "to": format!("{:04X}", problem.addresses.end()),
                "how": verb(problem.cause.map(|(touch, _)| touch)),
                "by": problem.cause.map(|(_, by)| format!("{by:04X}")),
                "instruction": problem.cause.map(|(_, by)| self.instruction(by)),
            })
        };
        let report = json!({
            "fits": self.fits(),
            "run": self.run,
            "image_bytes": self.program.image.len(),
            "touched_bytes": self.usage.count(Marks::is_touched),
            "used_bytes": OWN_BYTES - self.total(Use::Free),
            "stack_bytes": self.usage.stack_bytes(),
            "code_bytes": self.total(Use::Code),
            "data_bytes": self.total(Use::Data),
            "variable_bytes": self.total(Use::Variable),
            "free_bytes": self.total(Use::Free),
            "problems": self.problems.iter().map(problem).collect::<Vec<_>>(),
        });
        format!("{report:#}\n")
    }

    fn describe(&self, Problem { addresses, cause }: &Problem) -> String {
        let (from, to) = (addresses.start(), addresses.end());
        let place = if from == to {
            format!("{from:04X}")
        } else {
            format!("{from:04X}-{to:04X}")
        };
        match *cause {
            None => format!("{place} is loaded, outside 0000-00EE and 0200-03FF"),
            Some((touch, by)) => {
                let link = if touch == Touch::Ran {
                    "as code, after"
                } else {
                    "by"
                };
                format!(
                    "{place} is {} {link} {by:04X}: {}{}",
                    verb(Some(touch)),
                    self.instruction(by),
                    self.line_of(by)
                )
            }
        }
    }

    fn instruction(&self, address: u16) -> String {
        let bytes = [0, 1, 2].map(|offset| self.machine.peek(address.wrapping_add(offset)));
        Instruction::decode(Cpu::Undocumented, address, bytes).to_string()
    }

    fn line_of(&self, address: u16) -> String {
        let Origin::Source(assembly) = &self.program.origin else {
            return String::new();
        };
        let region = assembly
            .regions()
            .iter()
            .find(|region| region.address == address);
        region.map_or(String::new(), |region| {
            format!(" ({}, line {})", region.file, region.line)
        })
    }

    fn use_of(&self, address: u16) -> Use {
        let marks = self.usage.marks(address);
        match marks {
            _ if !Usage::is_own(address) => Use::Monitor,
            _ if marks.run || marks.loaded && self.known_code.contains(&address) => Use::Code,
            Marks {
                loaded: true,
                written: false,
                ..
            } => Use::Data,
            _ if marks.is_used() => Use::Variable,
            _ => Use::Free,
        }
    }

    fn total(&self, kind: Use) -> usize {
        let addresses = PAGES.into_iter().flat_map(|page| page..page + 0x100);
        addresses
            .filter(|&address| self.use_of(address) == kind)
            .count()
    }
}

impl Use {
    fn symbol(self) -> char {
        match self {
            Use::Code => 'C',
            Use::Data => 'd',
            Use::Variable => 'v',
            Use::Free => '.',
            Use::Monitor => 'm',
        }
    }
}

fn verb(touch: Option<Touch>) -> &'static str {
    match touch {
        None => "loaded",
        Some(Touch::Ran) => "run",
        Some(Touch::Read) => "read",
        Some(Touch::Wrote) => "written",
        Some(_) => "touched",
    }
}
