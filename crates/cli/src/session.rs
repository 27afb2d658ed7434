//! A machine in use: its scripts, its speed, and the signals that end it.

mod debugging;
mod line;
mod record;
mod time_travel;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};
use kim1_board::Cycles;
use kim1_workbench::{Progress, Runner, Script, Workbench};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::launch::Watch;
use crate::pacer::{Pacer, Speed};
use crate::{Outcome, console};

/// How often a front end gets its turn.
pub(crate) const FRAME: Duration = Duration::from_micros(16_667);

/// The longest run between two looks at the wall clock.
const SLICE: Cycles = Cycles::millis(100);

const HESITATION: Cycles = Cycles::millis(10);

pub(crate) struct Session {
    pub bench: Workbench,
    pub speed: Speed,
    /// What was loaded and what to press, or the latest notice.
    pub status: String,
    pub watch: Option<Watch>,
    /// Scripts still to run, each with its name for messages.
    scripts: VecDeque<(String, Runner)>,
    ends_with_scripts: bool,
    has_quit: bool,
    debugging: Option<debugging::Debugging>,
    record: Option<record::Record>,
    time_travel: time_travel::TimeTravel,
    line: line::Line,
    pacer: Pacer,
    next_frame: Instant,
    signal: Arc<AtomicUsize>,
}

impl Session {
    /// A session that is going to [`debug`](Self::debug) survives any number of Ctrl-Cs.
    pub(crate) fn new(bench: Workbench, speed: Speed, will_debug: bool) -> Result<Session> {
        Ok(Session {
            bench,
            speed,
            status: String::new(),
            watch: None,
            scripts: VecDeque::new(),
            ends_with_scripts: false,
            has_quit: false,
            debugging: None,
            record: None,
            time_travel: Default::default(),
            line: Default::default(),
            pacer: Pacer::default(),
            next_frame: Instant::now(),
            signal: catch_signals(!will_debug).context("can't catch signals")?,
        })
    }

    /// Lets a moment pass, of a length left to chance. Nobody presses GO in the same cycle every
    /// time, and games that take their luck from the timer count on that.
    pub(crate) fn hesitate(&mut self) {
        let chance = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .subsec_micros();
        let until = self.bench.machine().now() + Cycles(u64::from(chance) % HESITATION.0);
        if let Err(error) = self.bench.run_until(until) {
            console::error(&anyhow!(error));
        }
    }

    /// Starts the program that the monitor is showing.
    pub(crate) fn go(&mut self) {
        self.scripts
            .push_front(("--go".into(), Runner::new(Script::go(&self.bench))));
    }

    /// Runs these scripts, and then ends.
    pub(crate) fn follow(&mut self, scripts: Vec<(String, Script)>) {
        self.scripts.extend(
            scripts
                .into_iter()
                .map(|(name, script)| (name, Runner::new(script))),
        );
        self.ends_with_scripts = true;
    }

    pub(crate) fn is_scripted(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// How the session has ended, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.signal.load(Ordering::Relaxed) {
            _ if self.is_interrupting() => None,
            0 => (self.has_quit || self.ends_with_scripts && !self.is_scripted()).then(|| {
                self.piped_failure()
                    .map_or(Outcome::Success, Outcome::Failed)
            }),
            signal => Some(Outcome::Interrupted(signal as u8)),
        }
    }

    /// Brings the machine up to the wall clock, or runs it flat out for a frame. `pause` can end
    /// the frame early; it is asked between slices.
    pub(crate) fn run_frame(&mut self, pause: impl Fn(&Workbench) -> bool) -> Result<()> {
        self.reload();
        self.heed_interrupt()?;
        if self.is_at_prompt() {
            self.listen()?;
            if self.is_at_prompt() {
                self.pass_on_notices();
                return Ok(());
            }
        }
        let began = Instant::now();
        let speed = self.current_speed();
        let target = self.pacer.target(began, self.bench.machine().now(), speed);
        loop {
            let before = self.bench.machine().now();
            let result = self.run_until(target.min(before + SLICE));
            self.pass_on_notices();
            match result {
                // A failed script is just what there is to debug.
                Err(error) if self.debugging.is_some() => {
                    console::error(&error);
                    self.note_failure(error.downcast_ref());
                    self.scripts.clear();
                }
                result => result?,
            }
            if !(before..before + SLICE * 2).contains(&self.bench.machine().now()) {
                // A command has taken the machine to another time.
                self.pacer = Pacer::default();
                return Ok(());
            }
            let done = self.bench.machine().now() >= target || self.outcome().is_some();
            if done
                || self.is_at_prompt()
                || pause(&self.bench)
                || self.current_speed() != speed
                || began.elapsed() >= FRAME
            {
                self.tend_pty();
                return Ok(());
            }
        }
    }

    /// Takes the place of a frame while the clock is stopped. Returns whether a saved source or a
    /// command at the prompt now needs it to run.
    pub(crate) fn stand_by(&mut self) -> Result<bool> {
        let has_reloaded = self.reload();
        self.heed_interrupt()?;
        let was_at_prompt = self.is_at_prompt();
        if was_at_prompt {
            self.listen()?;
        }
        Ok(has_reloaded || was_at_prompt && !self.is_at_prompt())
    }

    /// Sleeps until the next frame is due.
    pub(crate) fn rest(&mut self) {
        let now = Instant::now();
        self.next_frame = now.max(self.next_frame + FRAME).min(now + FRAME);
        // The prompt has done its waiting already.
        if self.current_speed() != Speed::Max && !self.is_at_prompt() {
            std::thread::sleep(self.next_frame - now);
        }
    }

    /// Saves any recording in progress. An earlier error stays the one that is returned.
    pub(crate) fn finish(&mut self, result: Result<Outcome>) -> Result<Outcome> {
        self.debugging = None;
        let recorded = self.save_record();
        let finished = self.bench.finish().map_err(|error| anyhow!(error));
        let saved = console::first_error(finished, recorded);
        self.pass_on_notices();
        console::first_error(result, saved)
    }

    /// The speed that was chosen, unless a tape is moving.
    pub(crate) fn current_speed(&self) -> Speed {
        if self.bench.is_tape_busy() {
            Speed::Max
        } else {
            self.speed
        }
    }

    fn run_until(&mut self, until: Cycles) -> Result<()> {
        while let Some((name, runner)) = self.scripts.front_mut() {
            if runner
                .advance(&mut self.bench, until)
                .with_context(|| name.clone())?
                == Progress::Running
            {
                return Ok(());
            }
            if self
                .scripts
                .pop_front()
                .is_some_and(|(_, runner)| runner.has_quit())
            {
                self.has_quit = true;
                self.scripts.clear();
            }
        }
        if self.debugging.is_some() {
            self.obey(until);
            return Ok(());
        }
        // With no script to fail, a tape that can't be written is no reason to lose the machine.
        if !self.ends_with_scripts
            && let Err(error) = self.bench.run_until(until)
        {
            self.tell(format!("error: {error}"));
        }
        Ok(())
    }

    /// Switches another machine on in this one's place, and starts its program.
    pub(crate) fn start_again(&mut self, setup: &kim1_workbench::Setup, status: String) {
        if let Err(error) = self.bench.restart(setup) {
            console::error(&anyhow!(error));
        }
        self.pacer = Pacer::default();
        self.scripts.retain(|(name, _)| name != "--go");
        if self.scripts.is_empty() {
            self.hesitate();
        }
        self.go();
        self.tell(status);
    }

    /// Returns whether a new program has been started.
    fn reload(&mut self) -> bool {
        let news = self.watch.as_mut().and_then(Watch::poll);
        let is_new = matches!(news, Some(Ok(_)));
        if let (Some(Ok(_)), Some(watch)) = (&news, &self.watch) {
            self.bench.set_symbols(watch.symbols().unwrap_or_default());
        }
        match news {
            Some(Ok((setup, status))) => self.start_again(&setup, status),
            Some(Err(error)) => {
                console::error(&error);
                self.status = format!(
                    "The old program is still running. {}",
                    crate::launch::headline(&error)
                );
            }
            None => {}
        }
        is_new
    }

    fn pass_on_notices(&mut self) {
        for notice in self.bench.take_notices() {
            self.tell(notice);
        }
    }

    fn tell(&mut self, notice: String) {
        // It would land in the middle of what is being typed.
        if !self.is_prompt_showing() {
            console::notice(&notice);
        }
        self.status = notice;
    }
}

/// The first signal is noted, so that a recording can be saved. A second ends the process.
fn catch_signals(second_ends: bool) -> std::io::Result<Arc<AtomicUsize>> {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    let noted = Arc::default();
    // Only Ctrl-C repeats in earnest: a closing terminal sends its hangup twice.
    if second_ends {
        crate::ui::takeover::obey_second_interrupt()?;
    }
    for signal in signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&noted), signal as usize)?;
    }
    Ok(noted)
}
