//! `kim1 check`: does it fit in 768 bytes?

mod report;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use kim1_board::Cycles;
use kim1_workbench::Script;

use super::Input;
use crate::args::{Commands, Machine, Start};
use crate::program::Program;
use crate::{Outcome, console, launch};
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
    machine: Machine,
}

impl Check {
    pub(super) fn run(self) -> Result<Outcome> {
        let file = self.input.into();
        let symbols = launch::symbols(std::slice::from_ref(&file), &[])?;
        let mut scripts = launch::scripts(&self.commands, &symbols)?;
        let program = Program::open(&file)?;
        let run = match program.as_bundled() {
            _ if !scripts.is_empty() => "the given script".into(),
            Some(bundled) => {
                scripts.push((
                    format!("{}'s play-through", bundled.name),
                    Script::parse(bundled.play_through)?,
                ));
                "its own play-through".into()
            }
            None => {
                scripts.push((
                    program.name.clone(),
                    Script::parse(&format!("wait {UNATTENDED}"))?,
                ));
                format!("{UNATTENDED} unattended; -e or --script can press its keys")
            }
        };

        let mut setup = launch::setup(std::slice::from_ref(&program), &self.start, &self.machine)?;
        (setup.note_usage, setup.strict) = (true, true);
        let mut bench = launch::switch_on(&setup, &self.machine, self.json)?;
        bench.set_symbols(symbols);
        scripts.insert(0, ("GO".into(), Script::go(&bench)));
        let ran = scripts
            .into_iter()
            .try_for_each(|(name, script)| script.run(&mut bench).context(name));
        let finished = bench.finish().map_err(|error| anyhow!(error));
        bench.take_notices().into_iter().for_each(console::notice);
        finished?;
        anyhow::ensure!(
            bench.usage().is_some(),
            "the script restored a snapshot of another program, so there is nothing to check"
        );

        let report = Report::new(&program, &bench, run);
        // A program that strays often fails its script for that reason, so the report is still due.
        if ran.is_ok() || !report.fits() {
            console::print(&if self.json {
                report.json()
            } else {
                report.text()
            })?;
        }
        ran.map(|()| {
            if report.fits() {
                Outcome::Success
            } else {
                Outcome::DoesNotFit
            }
        })
    }
}
