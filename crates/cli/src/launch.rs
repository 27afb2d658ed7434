//! From the options of a run to a desk, and from that to a front end.

pub(crate) mod dap;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail, ensure};
use kim1_desk::load::{Guessing, Loader, Named, Order, Source};
use kim1_desk::{Desk, Front, Remark, Speed};
use kim1_workbench::{Audience, Remedy, Script};

use crate::commands::{find_game, protect_sources};
use crate::console::{self, wording};
use crate::options::{Options, Ui};
use crate::outcome::Outcome;
use crate::session::Session;
use crate::system::{Computer, DISK, Disk, state};
use crate::ui;
use crate::ui::window::NoWindow;

pub(crate) struct Run {
    /// The bundled program of `kim1 play`.
    pub game: Option<String>,
    pub puzzle: Option<kim1_desk::Puzzle>,
    /// The lesson of `kim1 learn`.
    pub lesson: Option<&'static str>,
    pub files: Vec<Named>,
    pub options: Options,
    /// All of that, as it was written.
    pub words: Vec<OsString>,
    pub is_for_editor: bool,
}

/// What loading leaves for the start.
struct Loaded {
    scripts: Vec<(String, Script)>,
    /// The options for what was worked out.
    resolved: Vec<String>,
    /// Somebody who watches a source in a window or terminal is about to mend it, so there a
    /// mistake is no reason to end.
    has_failed: bool,
}

pub(crate) fn run(run: Run) -> Result<Outcome> {
    let front = run.front()?;
    let (desk, loaded) = run.load(front)?;
    let mut session = Session::new(desk, run.options.debug)?;
    run.start(&mut session, front, loaded)?;
    session.run(|session| run.show(session, front))
}

impl Run {
    /// Where the machine is shown. Under the debugger, no window opens unasked without a person.
    fn front(&self) -> Result<Front> {
        let Options {
            ui,
            debug,
            commands,
            ..
        } = &self.options;
        Ok(match ui {
            Some(Ui::Terminal | Ui::Stdio) if *debug => {
                bail!("--debug needs the terminal for its prompt; use --ui window or --ui none")
            }
            Some(Ui::Terminal) if !ui::terminal::is_available() => {
                let advice = self.advice_without_a_screen();
                bail!("--ui terminal needs a terminal for input and output; {advice}")
            }
            None if !commands.is_empty() || *debug && !std::io::stdin().is_terminal() => {
                Front::None
            }
            None | Some(Ui::Window) => Front::Window,
            Some(Ui::Terminal) => Front::Terminal,
            Some(Ui::Stdio) => Front::Line,
            Some(Ui::None) => Front::None,
        })
    }

    fn order(&self, front: Front) -> Result<Order> {
        let options = &self.options;
        let find = |name: &str| find_game(name, &format!("kim1 {name} --go"));
        let game = self.game.as_deref().map(find).transpose()?;
        let sources = (game.into_iter().map(Source::Bundled))
            .chain(self.files.iter().cloned().map(Source::File))
            .chain(options.symbols.iter().cloned().map(Source::Labels));
        let mut wishes = options.machine.wishes(&options.start)?;
        wishes.setup.tty |= front == Front::Line || options.pty;
        wishes.setup.strict = self.debugs();
        wishes.is_for_script = !self.is_for_editor && self.is_script();
        wishes.guessing = wishes.guessing.min(self.allow_guessing(front)?);
        Ok(Order::new(sources, wishes))
    }

    /// Whether the program is started at once. A restored game is under way, and would take GO for
    /// a move.
    fn goes(&self) -> bool {
        let options = &self.options;
        options.go || options.watch || self.game.is_some() && options.restore.is_none()
    }

    /// Whether a debugger drives the machine: the prompt, or an editor.
    fn debugs(&self) -> bool {
        self.options.debug || self.is_for_editor
    }

    /// Whether commands come from somewhere else than a person.
    fn is_script(&self) -> bool {
        let options = &self.options;
        !options.commands.is_empty() || options.debug && !std::io::stdin().is_terminal()
    }

    /// What comes down a pipe is a script too, though it can't be read beforehand.
    fn allow_guessing(&self, front: Front) -> Result<Guessing> {
        let options = &self.options;
        let is_piped = (options.debug || front == Front::Line) && !std::io::stdin().is_terminal();
        let by_pipe = match (is_piped, self.goes()) {
            (false, _) => Guessing::All,
            (true, true) => Guessing::SparingTheKeypad,
            (true, false) => Guessing::Off,
        };
        Ok(by_pipe.min(options.commands.allow_guessing(self.goes())?))
    }

    fn load(&self, front: Front) -> Result<(Desk, Loaded)> {
        let options = &self.options;
        ensure!(
            !options.watch || !self.files.is_empty(),
            "--watch needs a file to watch, as in `kim1 game.s --watch`"
        );
        let (order, mut loader) = (self.order(front)?, Loader::new(DISK));
        let is_seen = front.has_screen();
        let is_there = |file: &Named| file.path.is_file();
        let may_wait = options.watch
            && is_seen
            && !self.is_for_editor
            && options.commands.is_empty()
            && self.files.iter().all(is_there);
        // A snapshot leaves nothing to be guessed, until another file is opened.
        let mut first = order.clone();
        if options.restore.is_some() {
            first.wishes.guessing = Guessing::Off;
        }
        let (mut plan, failure) = match loader.plan(&first) {
            Ok(plan) => (plan, None),
            Err(error) if may_wait => (order.clone().unloaded(), Some(error)),
            Err(error) => {
                loader.remarks.iter().for_each(console::remark);
                return Err(error.into());
            }
        };
        protect_sources(&loader);
        // Read first, so that a typo is the only thing said.
        let scripts = options.commands.scripts(&plan.symbols)?;
        plan.setup.note_usage =
            self.debugs() || scripts.iter().any(|(_, script)| script.asks_for_verdict());
        plan.order.wishes.guessing = order.wishes.guessing;
        let is_moot = |remark: &Remark| match remark {
            Remark::Notice(notice) => options.sound && notice.remedy() == Some(&Remedy::Listen),
            Remark::Assembly(_) => false,
        };
        loader.remarks.retain(|remark| !is_moot(remark));
        loader.remarks.iter().for_each(console::remark);
        if let Some(manual) = plan.manual().filter(|_| self.game.is_some() && !is_seen) {
            console::aside(manual);
        }
        let loaded = Loaded {
            scripts,
            resolved: match options.restore {
                Some(_) => Vec::new(),
                None => wording::arguments_for(&plan.resolved()),
            },
            has_failed: failure.is_some(),
        };
        let host = Computer {
            results_aside: false,
        };
        let mut desk = Desk::new(front, plan, host, Disk);
        desk.name_rom(&options.machine.rom);
        if options.watch {
            desk.watch(order, loader.tried, failure);
        }
        Ok((desk, loaded))
    }

    fn start(&self, session: &mut Session, front: Front, loaded: Loaded) -> Result<()> {
        // An editor starts the program, and the scripts, once it has set its breakpoints.
        let (goes, scripts, editors_scripts) = match self.is_for_editor {
            true => (false, Vec::new(), Some(loaded.scripts)),
            false => (self.goes(), loaded.scripts, None),
        };
        let (options, desk) = (&self.options, &mut session.desk);
        let is_piped = front == Front::Line && !std::io::stdin().is_terminal();
        let is_blind = front == Front::None && !options.watch && !self.is_for_editor;
        let is_unattended = !options.pty && !options.sound && (is_piped || is_blind);
        let usual = if is_unattended {
            Speed::Max
        } else {
            Speed::TRUE
        };
        desk.set_speed(options.speed.unwrap_or(usual));
        if !is_unattended && scripts.is_empty() && !self.debugs() && options.record.is_none() {
            desk.leave_to_chance(SystemTime::UNIX_EPOCH.elapsed()?.subsec_micros().into());
        }
        if let Some(path) = &options.machine.tape {
            desk.mount_tape(path)?;
        }
        if let Some(lesson) = self.lesson {
            desk.learn(lesson)?;
        }
        if let Some(path) = &options.restore {
            desk.restore(path)?;
            self.warn_of_what_the_snapshot_overrules(desk, front);
        }
        if goes && !loaded.has_failed {
            desk.go();
        }
        if !scripts.is_empty() || is_blind && !options.pty {
            if scripts.is_empty() && !options.debug {
                console::notice(
                    "--ui none ends with its script, and there is none; add -e 'wait 5s; display'",
                );
            }
            desk.follow(scripts);
        }
        desk.set_sound(
            desk.view().sound || options.sound || options.machine.dac && front.has_screen(),
        );
        if options.pty {
            session.offer_pty()?;
        }
        if let Some(path) = &options.record_sound {
            session.record_sound(path)?;
        }
        if let Some(path) = &options.record {
            session.record(path, &self.words, goes, &loaded.resolved)?;
        }
        // After the recording has begun, so that it has the puzzle's keys.
        if let Some(puzzle) = self.puzzle {
            session.desk.choose_puzzle(puzzle)?;
        }
        if let Some(scripts) = editors_scripts {
            let scripts = scripts.into_iter().map(|(_, script)| script).collect();
            return Ok(session.desk.attach_editor(self.goes(), scripts)?);
        }
        match front {
            _ if !options.debug => {}
            Front::Window => session.debug(Audience::PromptBesideView)?,
            _ => session.debug(Audience::PromptAlone)?,
        }
        // After the prompt, so that the state's thread leaves Ctrl-Z to the prompt's.
        if front.has_screen() && !self.is_script() {
            session.keep_state(state::folder());
        }
        Ok(())
    }

    fn warn_of_what_the_snapshot_overrules(&self, desk: &Desk, front: Front) {
        let Options {
            start,
            machine,
            pty,
            ..
        } = &self.options;
        if !self.files.is_empty() || !start.poke.is_empty() || machine.is_refitted() {
            console::warning(
                "the snapshot holds the whole machine, so options don't change it, and other files give only their names",
            );
        }
        if (machine.tty || *pty || front == Front::Line) && !desk.bench().machine().jumper() {
            console::warning(
                "the snapshot's teletype jumper is open, so the monitor won't listen to the teletype",
            );
        }
    }

    fn show(&self, session: &mut Session, front: Front) -> Result<Outcome> {
        match front {
            Front::Window => ui::window::run(session, self.options.scale.unwrap_or(1.0))
                .or_else(|error| self.show_without_window(session, error.downcast()?)),
            Front::Terminal => ui::terminal::run(session),
            Front::Line => ui::stdio::run(session),
            Front::Page | Front::None => ui::headless(session),
        }
    }

    fn show_without_window(&self, session: &mut Session, why: NoWindow) -> Result<Outcome> {
        let desk = &mut session.desk;
        if self.options.ui.is_some() {
            Err(anyhow!("{why}; use --ui terminal"))
        } else if self.options.debug {
            desk.set_front(Front::None);
            desk.debug(Audience::PromptAlone);
            if desk.view().speed == Speed::TRUE {
                desk.set_speed(Speed::Max);
            }
            ui::headless(session)
        } else if ui::terminal::is_available() {
            console::notice(format_args!("{why}, so this terminal is used"));
            desk.set_front(Front::Terminal);
            desk.say(format!(
                "No window opens here: {}. {}",
                why.cause,
                desk.view().status
            ));
            ui::terminal::run(session)
        } else {
            bail!(
                "{why}, and this is no terminal; {}",
                self.advice_without_a_screen()
            )
        }
    }

    fn advice_without_a_screen(&self) -> &'static str {
        match self.lesson {
            Some(_) => "`kim1 web` has the lessons in a browser",
            None => "use --ui stdio for a pipe, or -e for a script",
        }
    }
}
