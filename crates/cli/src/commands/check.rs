//! `kim1 check`: does it fit in 768 bytes?

mod report;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use kim1_board::Cycles;
use kim1_desk::ScriptFailure;
use kim1_desk::load::{Order, Program, Source};
use kim1_workbench::{Answer, Runner, Script, Workbench};

use super::{Input, with_loader};
use crate::console;
use crate::options::{Commands, MachineOptions, Start};
use crate::outcome::Outcome;
use crate::system::{Computer, DISK, output};
use report::Report;

/// How long a program runs when nobody has said what to press.
const UNATTENDED: Cycles = Cycles::seconds(5);

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    input: Input,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    commands: Commands,

    #[command(flatten)]
    machine: MachineOptions,
}

impl Check {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut wishes = self.machine.wishes(&self.start)?;
        (wishes.setup.note_usage, wishes.setup.strict) = (true, true);
        wishes.guessing = wishes.guessing.min(self.commands.allow_guessing(true)?);
        wishes.is_for_script = true;
        let named = self.input.named();
        let (name, path) = (named.path.display().to_string(), named.path.clone());
        let is_snapshot = named.format.is_none() && DISK.is_snapshot(&path);
        let order = Order::new((!is_snapshot).then_some(Source::File(named)), wishes);
        let plan = with_loader(|loader| loader.plan(&order))?;
        let mut scripts = self.commands.scripts(&plan.symbols)?;
        output::protect_tape(self.machine.tape.clone());
        for (_, script) in &scripts {
            output::check_all(Runner::new(script.clone()).outputs())?;
        }
        let run = match plan.programs.iter().find_map(Program::as_bundled) {
            _ if !scripts.is_empty() => "the given script".into(),
            Some(bundled) => {
                scripts.push((
                    format!("{}'s play-through", bundled.name),
                    Script::parse(bundled.play_through)?,
                ));
                "its own play-through".into()
            }
            None => {
                scripts.push((name.clone(), Script::parse(&format!("wait {UNATTENDED}"))?));
                format!("{UNATTENDED} unattended; -e or --script can press its keys")
            }
        };

        let results_aside = self.json;
        let mut bench = Workbench::new(&plan.setup, Computer { results_aside });
        if let Some(path) = &self.machine.tape {
            bench.mount_tape(path).map_err(kim1_desk::Error::from)?;
        }
        bench.set_symbols(plan.symbols.clone());
        let mut image_bytes = plan.setup.image.len();
        if is_snapshot {
            bench
                .restore_snapshot(&path)
                .map_err(kim1_desk::Error::from)?;
            bench.count_afresh();
            image_bytes = bench.verdict().used_bytes();
        }
        if !is_snapshot || bench.awaits_go() {
            scripts.insert(0, ("GO".into(), Script::go(&bench)));
        }
        let ran = scripts.into_iter().try_for_each(|(name, script)| {
            script
                .run(&mut bench)
                .map_err(|failure| ScriptFailure::new(Some(&name), failure))
        });
        let finished = bench.finish().map_err(|error| anyhow!(error));
        for notice in bench.take_news() {
            console::remark(&notice.into());
        }
        finished?;
        let usage = bench.usage().context(
            "the script restored a snapshot of another program, so there is nothing to check",
        )?;

        let report = Report {
            name: &name,
            image_bytes,
            run,
            bench: &bench,
            usage,
            verdict: bench.verdict(),
        };
        let fits = report.verdict.answer == Answer::Fits;
        // A program that strays often fails its script for that reason, so the report is still due.
        if ran.is_ok() || !fits {
            match self.json {
                true => console::print_json(&report.json())?,
                false => console::print(&report.text())?,
            }
        }
        ran?;
        Ok(if fits {
            Outcome::Success
        } else {
            Outcome::DoesNotFit
        })
    }
}
