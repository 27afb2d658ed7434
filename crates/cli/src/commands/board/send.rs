//! `kim1 send`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use kim1_desk::load::{Guessing, Loader, Order, Plan, Source, Wishes};
use kim1_desk::{Remark, Watch};
use kim1_workbench::Part;
use kim1_workbench::transfer::{Transfer, Upload};

use super::link::{Link, PortOptions};
use super::terminal::Terminal;
use crate::console;
use crate::options::{CommandLine, Loads, SourceOptions, Start};
use crate::outcome::Outcome;
use crate::system::DISK;

#[derive(Args)]
pub(crate) struct Send {
    // This is first, since each of the others takes its values out of what clap has matched.
    #[command(flatten)]
    line: CommandLine,

    /// The files, sources or bundled programs that make up one program
    #[arg(value_name = "FILE", required_unless_present = "load")]
    files: Vec<PathBuf>,

    /// Start the program once it is loaded
    #[arg(long)]
    go: bool,

    /// Send it again whenever a file is saved
    #[arg(long)]
    watch: bool,

    /// Stay on as the board's terminal
    #[arg(long)]
    connect: bool,

    /// With --connect, send lower case as it is, not as capitals
    #[arg(long, requires = "connect")]
    lower_case: bool,

    /// Don't read it back, unless the line gives trouble
    #[arg(long)]
    no_verify: bool,

    /// Look nothing up and make no trial runs: take the files and options at their word
    #[arg(long)]
    no_guess: bool,

    #[command(flatten)]
    port: PortOptions,

    #[command(flatten)]
    loads: Loads,

    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    sources: SourceOptions,
}

impl Send {
    pub(super) fn run(self) -> Result<Outcome> {
        let files = self.loads.with(self.files, &self.line.0)?;
        ensure!(
            !files.iter().any(|file| file.is_card),
            "a ROM card can't be sent; name the file without --rom-card to load it into RAM"
        );
        // Somebody who watches a source is about to mend it.
        let may_wait = self.watch && files.iter().all(|file| file.path.is_file());
        let mut wishes = Wishes::new(kim1_roms::MONITOR);
        self.start.add_to(&mut wishes.setup)?;
        wishes.setup.tty = true;
        (wishes.syntax, wishes.assembler) = (self.sources.syntax, self.sources.assembler());
        if self.no_guess {
            wishes.guessing = Guessing::Off;
        }
        let order = Order::new(files.into_iter().map(Source::File), wishes);
        let (mut plan, mut watch) = match read(&order) {
            (Err(error), _) if !may_wait => return Err(error),
            read => read,
        };

        let (began, mut link) = (Instant::now(), Link::open(self.port)?);
        let mut terminal = self.connect.then(|| Terminal::new(self.lower_case));
        loop {
            let mut heard = Vec::new();
            if let Ok(plan) = plan.inspect_err(console::error) {
                let upload = Upload::of(&plan.setup, self.go, !self.no_verify);
                let mut transfer = Transfer::send(upload, link.port);
                match link.transfer(&mut transfer) {
                    Ok(done) => console::print(&format!("{done}\n"))?,
                    Err(Outcome::Failed(_)) if self.watch && !link.is_lost => {}
                    Err(outcome) => return Ok(outcome),
                }
                heard = transfer.leftovers();
            }
            if self.watch {
                console::notice("waiting for a save; Ctrl-C ends");
            }
            let is_saved = || self.watch && watch.has_news(began.elapsed(), DISK);
            let ended = match &mut terminal {
                Some(terminal) => terminal.run(&mut link, &heard, is_saved)?,
                None if self.watch => wait(&mut link, is_saved),
                None => Some(Outcome::Success),
            };
            if let Some(outcome) = ended {
                return Ok(outcome);
            }
            (plan, watch) = read(&order);
        }
    }
}

/// The plan, and what to watch for the next.
fn read(order: &Order) -> (Result<Plan>, Watch) {
    let mut loader = Loader::new(DISK);
    let plan = match &order.sources[..] {
        [Source::File(named)] if DISK.is_snapshot(&named.path) => {
            (loader.program(named)).map(|memory| Plan::new(order.clone(), vec![memory]))
        }
        _ => loader.plan(order),
    };
    // The board has the RAM that it has.
    let is_about_ram = |remark: &&Remark| matches!(remark, Remark::Notice(it) if it.parts().iter().any(|it| matches!(it, Part::Ram(_))));
    (loader.remarks.iter().filter(|it| !is_about_ram(it))).for_each(console::remark);
    (
        plan.map_err(Into::into),
        Watch::new(order.clone(), loader.tried),
    )
}

/// Waits for a save, or else returns how the run ends. What the board prints meanwhile is dropped.
fn wait(link: &mut Link, mut is_saved: impl FnMut() -> bool) -> Option<Outcome> {
    while !is_saved() {
        if let Some(signal) = link.signals.take() {
            return Some(Outcome::Interrupted(signal));
        } else if let Err(error) = link.serial.read(Duration::MAX) {
            return Some(link.lose(&error));
        }
    }
    None
}
