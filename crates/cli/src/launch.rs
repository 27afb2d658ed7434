//! From the command line to a running machine.

mod debugger;
mod names;
mod play;
mod rom;
mod scripts;
mod setup;
mod watch;

use std::io::IsTerminal;

use anyhow::{Context, Result, anyhow, bail};
use kim1_formats::Segment;
use kim1_programs::Bundled;
use kim1_workbench::{History, Setup, Workbench};

use crate::args::{Chip, Machine, Run, Ui};
use crate::host::Computer;
use crate::pacer::Speed;
use crate::program::{self, Program};
use crate::session::Session;
use crate::sound::Sound;
use crate::{Outcome, console, ui};
pub(crate) use names::symbols;
pub(crate) use play::play;
pub(crate) use scripts::scripts;
pub(crate) use setup::setup;
pub(crate) use watch::{Watch, headline};

pub(crate) fn run(run: Run) -> Result<Outcome> {
    let Run {
        game,
        files,
        mut options,
    } = run;
    // Read first, so that a typo is the only thing said.
    let symbols = symbols(&files, &options.symbols)?;
    let scripts = scripts(&options.commands, &symbols)?;
    let audience = debugger::prepare(&mut options, !scripts.is_empty())?;
    let ui = options.ui.unwrap_or(if scripts.is_empty() {
        Ui::Window
    } else {
        Ui::None
    });
    let is_refitted = is_refitted(&options.machine);
    options.machine.tty |= ui == Ui::Stdio || options.pty;
    if ui == Ui::Terminal && !ui::terminal::is_available() {
        bail!("--ui terminal needs a terminal for input and output; use --ui stdio for a pipe");
    }
    // Keeping the map costs little at 1 MHz, but it would undo what these two options are for.
    options.machine.mapped =
        ui == Ui::Window && !options.machine.traps && options.speed != Some(Speed::Max);

    let find = |name: &str| find_game(name, &format!("kim1 {name} --go"));
    let game = game.as_deref().map(find).transpose()?;
    let mut programs: Vec<Program> = game.map(Program::bundled).into_iter().collect();
    for file in &files {
        programs.push(Program::open(file)?);
    }
    let setup = setup(&programs, &options.start, &options.machine)?;
    let manual = programs
        .iter()
        .find_map(Program::as_bundled)
        .map(|bundled| bundled.manual);
    if let Some(game) = game.filter(|_| !matches!(ui, Ui::Window | Ui::Terminal)) {
        console::aside(game.manual);
    }

    let piped = ui == Ui::Stdio && !std::io::stdin().is_terminal();
    let unwatched = !options.pty && !options.sound && (piped || ui == Ui::None && !options.watch);
    let speed = options
        .speed
        .unwrap_or(if unwatched { Speed::Max } else { Speed::TRUE });
    let mut session = Session::new(
        switch_on(&setup, &options.machine, false)?,
        speed,
        options.debug,
    )?;
    session.bench.set_symbols(symbols);
    let debugs = options.debug || scripts.iter().any(|(_, script)| script.debugs());
    session.bench.keep_history(match ui {
        _ if debugs => History::Dense,
        Ui::Window | Ui::Terminal => History::Thin,
        Ui::Stdio | Ui::None => History::Sparse,
    });
    // A restored game is under way, and would take GO for a move.
    let go = options.go || options.watch || game.is_some() && options.restore.is_none();
    session.status = status(&programs, &setup, go);
    if let Some(path) = &options.restore {
        session.restore(path)?;
        if !files.is_empty() || !options.start.poke.is_empty() || is_refitted {
            console::warning(
                "the snapshot holds the whole machine, so options don't change it, and other files give only their names",
            );
        }
        if options.machine.tty && !session.bench.machine().jumper() {
            console::warning(
                "the snapshot's teletype jumper is open, so the monitor won't listen to the teletype",
            );
        }
    }
    if go {
        let must_repeat =
            unwatched || !scripts.is_empty() || options.debug || options.record.is_some();
        if !must_repeat {
            session.hesitate();
        }
        session.go();
    }
    if options.pty {
        session.offer_pty()?;
    }
    if !scripts.is_empty() || ui == Ui::None && !options.watch && !options.pty {
        if scripts.is_empty() && !options.debug {
            console::notice(
                "--ui none ends with its script, and there is none; add -e 'wait 5s; display'",
            );
        }
        session.follow(scripts);
    }
    let mut sound = Sound::new(&mut session, &options)?;
    let opening = ui::window::Opening {
        manual,
        empty: programs.is_empty() && options.restore.is_none(),
        machine: options.machine.clone(),
        scale: options.scale.unwrap_or(1.0),
    };
    if let Some(path) = options.record.take() {
        session.record(path, go)?;
    }
    if let Some(audience) = audience {
        session.debug(audience)?;
    }
    let (machine, may_fall_back) = (options.machine.clone(), options.ui.is_none());
    if options.watch {
        session.watch = Some(Watch::new(files, options)?);
    }

    let result = match ui {
        Ui::Window => ui::window::run(&mut session, &mut sound, opening),
        Ui::Terminal => ui::terminal::run(&mut session, &mut sound, manual, &machine),
        Ui::Stdio => ui::stdio::run(&mut session, &mut sound),
        Ui::None => ui::headless(&mut session, &mut sound),
    };
    let result = match may_fall_back {
        true => ui::or_terminal(result, &mut session, &mut sound, manual, &machine),
        false => result.map_err(|error| match error.downcast::<ui::window::NoWindow>() {
            Ok(why) => anyhow!("{why}; use --ui terminal"),
            Err(error) => error,
        }),
    };
    let result = session.finish(result);
    sound.finish(&mut session, result)
}

/// Whether the options ask for anything but a stock board.
fn is_refitted(machine: &Machine) -> bool {
    !machine.rom.is_empty()
        || machine.ram.is_some()
        || machine.baud.is_some()
        || machine.timer_to.is_some()
        || machine.k1008.is_some()
        || machine.seed.is_some()
        || !matches!(machine.cpu, Chip::Nmos)
        || machine.cold
        || machine.traps
}

pub(crate) fn switch_on(
    setup: &Setup,
    machine: &Machine,
    results_aside: bool,
) -> Result<Workbench> {
    let mut bench = Workbench::new(setup, Computer { results_aside });
    if let Some(path) = &machine.tape {
        bench.mount_tape(path).map_err(|error| anyhow!(error))?;
    }
    Ok(bench)
}

/// `for_a_file` is the command to suggest if the name turns out to be a file's.
pub(crate) fn find_game(name: &str, for_a_file: &str) -> Result<&'static Bundled> {
    if program::bundled(name).is_none() && std::path::Path::new(name).is_file() {
        bail!("{name} is a file, not a bundled program; use `{for_a_file}`");
    }
    let names: Vec<&str> = kim1_programs::ALL
        .iter()
        .map(|bundled| bundled.name)
        .collect();
    program::bundled(name).with_context(|| {
        format!(
            "no bundled program is called {name}; there are: {}",
            names.join(", ")
        )
    })
}

/// What was loaded, and what to press.
pub(crate) fn status(programs: &[Program], setup: &Setup, going: bool) -> String {
    let Some(start) = setup.start else {
        return if setup.tty {
            "Nothing is loaded. Type an address and a space to see a byte. Tab returns to the keypad."
        } else {
            "Nothing is loaded. Choose a program (F2), or key one in: AD and its address, then DA \
             and its bytes."
        }
        .into();
    };
    let loaded = |program: &Program| {
        let name = std::path::Path::new(&program.name)
            .file_name()
            .unwrap_or_default()
            .display();
        format!(
            "Loaded {name} at {}. ",
            Segment::list(&program.image.segments())
        )
    };
    let next = match (going, setup.tty) {
        (true, true) => format!("Started at {start:04X}. Type on the teletype."),
        (true, false) => {
            format!("Started at {start:04X}. Click the keys, or type them: Enter is GO.")
        }
        (false, true) => format!("Type G to run from {start:04X}."),
        (false, false) => {
            format!("Press GO to run from {start:04X}. Click the keys, or type them: Enter is GO.")
        }
    };
    programs.iter().map(loaded).chain([next]).collect()
}
