//! `kim1 info`: what some files hold, what they need, and what looks wrong with them.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kim1_asm::Syntax;
use kim1_desk::Remark;
use kim1_desk::load::{self, Order, Origin, Plan, Program, Source, StartFrom};
use kim1_formats::Segment;
use kim1_formats::tape::Record;
use kim1_workbench::{Level, Ram};
use serde_json::{Value, json};

use super::with_loader;
use crate::console::{self, wording};
use crate::options::{CommandLine, Loads, MachineOptions, Start};

#[derive(Args)]
pub(crate) struct Info {
    // This is first, since each of the others takes its values out of what clap has matched.
    #[command(flatten)]
    line: CommandLine,

    /// The files, sources or bundled programs that make up one program
    #[arg(value_name = "FILE", required_unless_present_any = ["load", "rom_card"])]
    files: Vec<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    loads: Loads,

    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    machine: MachineOptions,
}

impl Info {
    pub(super) fn run(self) -> Result<()> {
        let files = self.loads.with(self.files, &self.line.0)?;
        let wishes = self.machine.wishes(&self.start)?;
        let order = Order::new(files.iter().cloned().map(Source::File), wishes);
        let (programs, (order, _)) = with_loader(|loader| {
            loader.assembler = self.machine.sources.assembler();
            let files = files.iter().filter(|file| !file.is_card);
            let programs = files.map(|file| loader.program_quietly(file));
            Ok((
                programs.collect::<Result<_, _>>()?,
                loader.read_cards(&order)?,
            ))
        })?;
        let plan = Plan::new(order, programs);
        let (notes, warnings) = remarks(&plan);
        let report = Report {
            options: [
                wording::arguments_for(&plan.choices()),
                self.machine.unplanned(),
                plan.order.wishes.source_arguments(),
            ]
            .concat(),
            plan,
            notes,
            warnings,
        };
        match self.json {
            true => console::print_json(&report.json()),
            false => console::print(&report.text()),
        }
    }
}

struct Report {
    plan: Plan,
    /// The options that would set up the same machine.
    options: Vec<String>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl Report {
    fn text(self) -> String {
        let Report { plan, .. } = &self;
        let range = |range: &Segment| format!("{range}  {} bytes", range.bytes().len());
        let mut rows = Vec::new();
        for program in &plan.programs {
            rows.extend([
                ("File", vec![program.name.clone()]),
                ("Format", vec![format_of(program)]),
                (
                    "Dialect",
                    Vec::from_iter(syntax_of(program).map(|it| it.title().into())),
                ),
                (
                    "Ranges",
                    program.image.segments().iter().map(range).collect(),
                ),
            ]);
        }
        for (name, card) in &plan.setup.rom_cards {
            let ranges = card.segments().iter().map(range).collect();
            rows.extend([("ROM card", vec![name.clone()]), ("Ranges", ranges)]);
        }
        let basis = match plan.start_from {
            StartFrom::Guess => " (a guess)",
            StartFrom::Trial => " (found by trial)",
            StartFrom::Option | StartFrom::File | StartFrom::Known => "",
        };
        let start = plan.setup.start.map(|start| format!("{start:04X}{basis}"));
        let ram = match &plan.needed_ram {
            Ram::Stock => "1k (a stock KIM-1)".into(),
            more => more.to_string(),
        };
        let records = plan.programs.iter().flat_map(records_of);
        let calls = load::monitor_calls(&plan.setup.image).into_iter();
        let calls: Vec<String> = calls.map(|(at, name)| format!("{name} {at:04X}")).collect();
        rows.extend([
            ("Start", start.into_iter().collect()),
            ("Tape", records.map(describe).collect()),
            ("RAM", vec![ram]),
            (
                "Calls",
                calls.chunks(5).map(|line| line.join(", ")).collect(),
            ),
            ("Note", self.notes),
            ("Warning", self.warnings),
        ]);

        let mut text = String::new();
        for (label, values) in rows {
            for (n, value) in values.iter().enumerate() {
                _ = writeln!(text, "{:<9}{value}", if n == 0 { label } else { "" });
            }
        }
        text
    }

    fn json(self) -> Value {
        let Report { plan, .. } = &self;
        let hex = |address: &u16| format!("{address:04X}");
        let ranges =
            |segments: Vec<Segment>| Vec::from_iter(segments.iter().map(Segment::to_string));
        let file = |program: &Program| {
            let ranges = ranges(program.image.segments());
            let mut file =
                json!({ "name": program.name, "format": format_of(program), "ranges": ranges });
            if let Some(syntax) = syntax_of(program) {
                file["syntax"] = syntax.name().into();
            }
            file
        };
        let mut object = json!({
            "files": Vec::from_iter(plan.programs.iter().map(file)),
            "ranges": ranges(plan.setup.image.segments()),
            "start": plan.setup.start.as_ref().map(hex),
            "start_from": match plan.start_from {
                StartFrom::Option => "option",
                StartFrom::File => "file",
                StartFrom::Known => "known",
                StartFrom::Trial => "trial",
                StartFrom::Guess => "guess",
            },
            "other_starts": Vec::from_iter(plan.other_starts.iter().map(hex)),
            "ram": plan.needed_ram.to_string(),
            "options": self.options,
            "notes": self.notes,
            "warnings": self.warnings,
        });
        if let Some(card) = plan.card {
            object["title"] = card.title().into();
            object["card"] = card.text.into();
            if let Some(author) = card.author {
                object["author"] = author.into();
            }
        }
        object
    }
}

/// The notes and the warnings.
fn remarks(plan: &Plan) -> (Vec<String>, Vec<String>) {
    let (mut notes, mut warnings) = (Vec::new(), Vec::new());
    let of_file = |program: &Program| {
        let about = |remark| match remark {
            Remark::Notice(notice) if plan.programs.len() > 1 => notice.about(&program.name).into(),
            other => other,
        };
        Vec::from_iter(program.remarks().into_iter().map(about))
    };
    let found = plan.findings.iter().cloned().chain(load::suspicions(plan));
    for remark in (plan.programs.iter().flat_map(of_file)).chain(found.map(Remark::from)) {
        match remark {
            Remark::Notice(note) if note.level == Level::Note => {
                notes.push(console::sentence(&note))
            }
            Remark::Notice(warning) => warnings.push(console::sentence(&warning)),
            Remark::Assembly(warning) => warnings.push(warning.message().into()),
        }
    }
    (notes, warnings)
}

fn format_of(program: &Program) -> String {
    match &program.origin {
        Origin::File(file) => format!("{} ({})", file.format.description(), file.format),
        Origin::Snapshot => "snapshot".into(),
        Origin::Assembly(_) => "assembly source".into(),
        Origin::Bundled(bundled) => format!("the bundled {}", bundled.name),
    }
}

fn syntax_of(program: &Program) -> Option<Syntax> {
    match &program.origin {
        Origin::Assembly(assembly) => Some(assembly.syntax()),
        _ => None,
    }
}

fn records_of(program: &Program) -> &[Record] {
    match &program.origin {
        Origin::File(file) => &file.records,
        _ => &[],
    }
}

fn describe(record: &Record) -> String {
    let mut text = format!(
        "ID {:02X}, {} bytes for {:04X}",
        record.id,
        record.bytes.len(),
        record.address
    );
    if let Some((time, speed)) = record.time.zip(record.speed) {
        _ = write!(
            text,
            ", at {}:{:02}, {speed} speed",
            time.as_secs() / 60,
            time.as_secs() % 60
        );
    }
    text
}
