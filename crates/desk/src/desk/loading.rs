//! Putting another machine on the desk: a program, a saved source, or a snapshot.

use std::path::{Path, PathBuf};

use kim1_board::Cycles;
use kim1_programs::Bundled;
use kim1_workbench::{Notice, Part, Remedy, Symbols};

use super::{Afterwards, Desk, Request};
use crate::controls::{Front, Wanted};
use crate::error::{Error, Remark};
use crate::files::Stat;
use crate::keeping::{Cause, Label, Loaded, Work, snapshots};
use crate::load::{self, Card, Guessing, Loader, Order, Plan, Program, Source};
use crate::status::{self, Offer, While};
use crate::teletype::Teletype;
use crate::view::RunState;
use crate::watch::Watch;

/// The longest that GO comes late by chance.
const HESITATION: Cycles = Cycles::millis(10);

/// A plan or its failure, with what its loader had to say.
type Planned = (Result<Plan, Error>, Vec<Remark>);

impl Desk {
    /// Starts the program that the monitor is showing: presses GO, or types G.
    pub fn go(&mut self) {
        if let Some(seed) = self.chance {
            let delay = seed.wrapping_add(self.now.as_micros() as u64) % HESITATION.0;
            let until = self.bench.machine().now() + Cycles(delay);
            if let Err(error) = self.bench.run_until(until) {
                self.complain(error.into());
            }
        }
        self.started = Some(self.bench.machine().now());
        self.scripts.go(&self.bench);
        self.set_state(RunState::Running);
        self.greet(true);
    }

    /// Begins from a snapshot, with the names and the manual of whatever has been loaded.
    pub fn restore(&mut self, path: &Path) -> Result<(), Error> {
        let label = match self.work.is_empty() {
            true => Label::named(snapshots::program_in(path)),
            false => self.work.label.clone(),
        };
        self.restore_as(path, label)
    }

    /// Goes on from a snapshot, unless it can't be read. The program's names stay only if the
    /// snapshot is named after it.
    pub(super) fn open_snapshot(&mut self, path: &Path) -> Result<(), Error> {
        let (replaced, mut label) = (
            self.set_aside(Cause::Replaced),
            Label::named(snapshots::program_in(path)),
        );
        let is_same = label.name == self.work.label.name;
        if is_same {
            label.program.clone_from(&self.work.label.program);
        }
        self.restore_as(path, label)?;
        if !is_same {
            self.bench.set_symbols(Symbols::default());
            self.supply_sources();
            self.work.watch = None;
        }
        self.shelve(replaced);
        Ok(())
    }

    fn restore_as(&mut self, path: &Path, label: Label) -> Result<(), Error> {
        self.bench.restore_snapshot(path)?;
        self.snapshot = Some(path.into());
        self.recent.add([path.into()].into_iter(), &*self.files);
        self.say(format!("Restored {}.", path.display()));
        let (loaded, watch) = (None, self.work.watch.take());
        let course = (self.work.course.take()).filter(|_| label.name == self.work.label.name);
        self.take_up(Work {
            course,
            label,
            loaded,
            watch,
            wishes: None,
        });
        Ok(())
    }

    /// Goes on with a machine that has just been restored.
    pub(super) fn take_up(&mut self, work: Work) {
        let may_guess = self.wishes.guessing != Guessing::Off;
        let known = || load::card_in(self.bench.machine()).filter(|_| may_guess);
        let card = work.label.game().map(Card::from).or_else(known);
        let manual = card.map(|card| card.text);
        self.bench.supply_tapes(Program::supplied_tapes(manual));
        (self.work, self.started) = (work, None);
        if let Some(wishes) = &self.work.wishes {
            self.wishes = wishes.clone();
        }
        self.debugging.forget();
        self.take_card(card);
        self.supply_sources();
        self.list_other_starts();
        self.scripts.cancel_go();
        self.teletype.stop_sending();
        self.set_state(self.state);
        self.take_up_lesson();
        self.follow_jumper();
        match manual == self.dialogs.manual() {
            true => self.dialogs.close(),
            false => self.dialogs.begin(manual, self.is_crowded()),
        }
    }

    /// Gives the debugger the names of a restored machine's monitor and bundled program. A script
    /// keeps those that it was read with.
    fn supply_sources(&mut self) {
        if !self.wishes.is_for_script {
            let (mut symbols, rom) = (self.bench.symbols().clone(), self.bench.machine().monitor());
            let program =
                load::card_in(self.bench.machine()).and_then(|it| load::bundled(it.bundled?));
            load::supply(&mut symbols, program, &rom, &self.wishes);
            self.bench.set_symbols(symbols);
        }
    }

    /// Loads this order again, and runs it, whenever one of the files that were `tried` for it is
    /// saved. `failure` is why it is not loaded now, if it is not.
    pub fn watch(
        &mut self,
        order: Order,
        tried: Vec<(PathBuf, Option<Stat>)>,
        failure: Option<Error>,
    ) {
        self.work.watch = Some(Watch::new(order, tried));
        if let Some(error) = failure {
            self.await_a_better_save(error);
        }
    }

    pub(super) fn reload_if_saved(&mut self) {
        let (now, files) = (self.now, &*self.files);
        let Some(watch) = &mut self.work.watch else {
            return;
        };
        if !watch.has_news(now, files) {
            return;
        }
        let mut loader = Loader::new(files);
        let plan = loader.plan(&watch.order);
        watch.loaded = loader.tried;
        self.reload((plan, loader.remarks));
    }

    /// Runs the next version of the program that is loaded, and returns whether it could.
    pub(super) fn reload(&mut self, (plan, remarks): Planned) -> bool {
        self.requests.extend(remarks.into_iter().map(Request::Tell));
        let is_sound = plan.is_ok();
        match plan {
            Ok(plan) => {
                self.switch_on(plan, Cause::Reloaded);
                self.list_other_starts();
                self.go_and_say_so();
            }
            Err(error) => self.await_a_better_save(error),
        }
        is_sound
    }

    fn await_a_better_save(&mut self, error: Error) {
        self.say(match self.work.is_empty() {
            true => format!(
                "It will run when it is mended and saved. {}",
                error.headline()
            ),
            false => format!("The old program is still running. {}", error.headline()),
        });
        self.requests.push(Request::Complain(error));
    }

    /// Switches on the machine that a game needs, with the user's ROM and processor, and runs it.
    pub(super) fn play(&mut self, game: &'static Bundled) {
        let mut wishes = self.wishes.for_another_program(false);
        wishes.ram = None;
        if self.load(Order::new([Source::Bundled(game)], wishes)) {
            self.go_and_say_so();
        }
    }

    /// Loads files as one program, ready for GO, with the jumper as the user left it; or restores a
    /// snapshot.
    pub(super) fn open(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        if let [path] = paths
            && self.files.is_snapshot(path)
        {
            self.open_snapshot(path)?;
        } else if !paths.is_empty() {
            let mut order = self.order_for(paths);
            // A debug file on its own is for the program that is loaded.
            if let Some(loaded) = &self.work.loaded
                && paths.iter().all(|path| load::is_debug_file(path))
            {
                let names = std::mem::replace(&mut order, loaded.order.clone()).sources;
                (order.sources).retain(|source| !matches!(source, Source::Labels(_)));
                order.sources.extend(names);
            }
            let (plan, remarks) = self.plan(&order);
            let joined = plan.as_ref().ok().and_then(|plan| self.joined(plan));
            self.carry_out(joined.unwrap_or((plan, remarks)), &order);
        }
        Ok(())
    }

    /// The order for some files, with the jumper as the user left it.
    pub(super) fn order_for(&self, paths: &[PathBuf]) -> Order {
        let was_needed = (self.work.loaded.as_ref()).is_some_and(|old| old.closed_jumper);
        let wishes = self.wishes.for_another_program(self.jumper && !was_needed);
        let files = paths.iter().map(|path| Source::File(path.as_path().into()));
        Order::new(files, wishes)
    }

    /// The plan for the files that are loaded and a new one, if they are parts of a known program.
    fn joined(&self, new: &Plan) -> Option<Planned> {
        let old = &self.work.loaded.as_ref()?.order.sources;
        let is_old_known = self.dialogs.manual().is_some() && !self.work.label.is_bundled;
        if old.is_empty() || new.parts.is_empty() && !is_old_known {
            return None;
        }
        let mut order = new.order.clone();
        order.sources.splice(..0, old.iter().cloned());
        Some(self.plan(&order)).filter(|(plan, _)| plan.as_ref().is_ok_and(Plan::joins_parts))
    }

    /// Loads the program again, and runs it from another address.
    pub(super) fn start_at(&mut self, start: u16) {
        let Some(mut old) = self.work.loaded.clone() else {
            return;
        };
        old.order.wishes.setup.start = Some(start);
        let watch = self.work.watch.clone();
        if !self.load(old.order) {
            return;
        }
        self.work.watch = watch.map(|mut watch| {
            watch.order.wishes.setup.start = Some(start);
            watch
        });
        // The one that was left comes last, so that the offer goes round them all.
        let others = old.other_starts.into_iter().chain(old.start);
        if let Some(loaded) = &mut self.work.loaded {
            loaded.other_starts = others.filter(|&other| other != start).collect();
        }
        self.list_other_starts();
        self.go_and_say_so();
    }

    /// Loads what a question was about again, with the answer.
    pub(super) fn answer(&mut self, wanted: Wanted, number: u16) {
        let Some(mut order) = self.unanswered.clone() else {
            return;
        };
        match (wanted, &mut order.sources[..]) {
            (Wanted::Start, _) => order.wishes.setup.start = Some(number),
            (Wanted::LoadAddress, [Source::File(file)]) => file.at = Some(number),
            (Wanted::RecordId, [Source::File(file)]) => file.tape_id = Some(number as u8),
            _ => return,
        }
        self.load(*order);
    }

    /// Puts another program in this one's place, and returns whether it could.
    pub(super) fn load(&mut self, order: Order) -> bool {
        self.carry_out(self.plan(&order), &order)
    }

    pub(super) fn plan(&self, order: &Order) -> Planned {
        let mut loader = Loader::new(&*self.files);
        (loader.plan(order), loader.remarks)
    }

    pub(super) fn carry_out(&mut self, (plan, remarks): Planned, order: &Order) -> bool {
        self.requests.extend(remarks.into_iter().map(Request::Tell));
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                self.complain_of(error, Some(order));
                return false;
            }
        };
        let remarks = plan.programs.iter().flat_map(|program| program.remarks());
        let notices = remarks.filter_map(|remark| match remark {
            Remark::Notice(notice) => Some(notice),
            Remark::Assembly(_) => None,
        });
        // A warning matters most, and then something that a click can mend.
        let offer = |notice: &Notice| Offer::of(notice, Some(order));
        let weight = |notice: &Notice| (notice.level as u8, offer(notice).is_some());
        let weightiest = notices.min_by_key(|notice| std::cmp::Reverse(weight(notice)));
        let manual = plan.manual();
        self.teletype = Teletype::default();
        self.switch_on(plan, Cause::Replaced);
        self.work.watch = None;
        self.lay_out(manual);
        if let Some(notice) = weightiest {
            self.status.text += &format!(" Note: {notice}.");
            let (new, old) = (offer(&notice), self.status.offer.take());
            self.status.offer = new.into_iter().chain(old).min_by_key(Offer::is_minor);
        }
        true
    }

    pub(super) fn switch_on(&mut self, mut plan: Plan, cause: Cause) {
        plan.setup.note_usage |= self.wishes.setup.note_usage;
        let replaced = self.set_aside(cause);
        let saved = self.bench.restart(&plan.setup);
        self.scripts.cancel_go();
        self.teletype.stop_sending();
        let is_prompting = matches!(self.afterwards, Afterwards::Prompt(_));
        self.set_state(match is_prompting && self.scripts.is_empty() {
            true => RunState::Paused,
            false => RunState::Running,
        });
        // Only at the prompt can anybody list the breakpoints that another program has left.
        if !is_prompting && Label::of_plan(&plan).name != self.work.label.name {
            self.remove_points(|_| true);
        }
        self.debugging.forget();
        (self.work.wishes, self.work.course, self.lesson) = (None, None, None);
        self.bench.use_practice_tape(false);
        self.adopt(plan);
        self.shelve(replaced);
        if let Err(error) = saved {
            self.complain(error.into());
        }
    }

    /// Takes note of the plan that the machine has just been switched on by.
    pub(super) fn adopt(&mut self, plan: Plan) {
        self.bench
            .supply_tapes(Program::supplied_tapes(plan.manual()));
        let label = Label::of_plan(&plan);
        // The verdict says what RAM a bundled program is for.
        let is_added = !label.is_bundled && plan.notices.iter().any(load::tells_of_added_ram);
        // Whoever has turned the sound off is not overruled by the next save.
        if label.name != self.work.label.name && self.front.has_screen() && plan.needs_loudspeaker()
        {
            self.set_sound(true);
        }
        (self.work.label, self.started) = (label, None);
        self.take_card(plan.card);
        let files = plan.order.sources.iter().filter_map(|source| match source {
            Source::File(named) => Some(named.path.clone()),
            _ => None,
        });
        self.recent.add(files, &*self.files);
        let curable = plan.findings.iter().filter(|it| it.remedy().is_some());
        self.work.loaded = Some(Loaded {
            curable: curable.cloned().collect(),
            added_ram: is_added.then(|| plan.needed_ram.clone()),
            summary: plan.summary(),
            start: plan.setup.start,
            other_starts: plan.other_starts,
            closed_jumper: plan.setup.tty && !plan.order.wishes.setup.tty,
            order: plan.order,
        });
        self.bench.set_symbols(plan.symbols);
        self.follow_jumper();
        self.greet(false);
    }

    fn list_other_starts(&mut self) {
        let starts = self.work.loaded.iter().flat_map(|it| &it.other_starts);
        self.dialogs.set_starts(starts.copied().collect());
    }

    /// Lays the desk out for a new program.
    pub(super) fn lay_out(&mut self, manual: Option<&'static str>) {
        self.at_teletype = self.jumper || self.front == Front::Line;
        self.list_other_starts();
        self.dialogs.begin(manual, self.is_crowded());
        if self
            .work
            .loaded
            .as_ref()
            .is_some_and(|loaded| loaded.order.sources.is_empty())
        {
            self.dialogs.suggest_programs();
        }
    }

    /// Says what is loaded, and what to press.
    fn greet(&mut self, is_going: bool) {
        let Some(loaded) = &self.work.loaded else {
            return;
        };
        let ram = loaded.added_ram.clone().map(Part::Ram);
        let ram = ram.map(|ram| format!("It needs more than the stock 1K, so {ram} is fitted. "));
        let (started, next, holds) = match loaded.start.filter(|_| is_going) {
            // The advice of a word game needs all the room.
            Some(_) if self.keeps_score() => {
                (String::new(), self.standing_advice(), While::Standing)
            }
            Some(start) => (
                format!("Started at {start:04X}. "),
                self.standing_advice(),
                While::Standing,
            ),
            None => (
                String::new(),
                status::next_step(loaded.start, self.jumper, self.front),
                While::Untouched,
            ),
        };
        let curable = (loaded.curable.iter())
            .filter(|it| !self.sound || it.remedy() != Some(&Remedy::Listen));
        let cures = curable.filter_map(|finding| Offer::of(finding, Some(&loaded.order)));
        let other_start = loaded.other_starts.first().copied().map(Offer::start_at);
        let offer = cures.chain(other_start).min_by_key(Offer::is_minor);
        self.say(format!(
            "{}{}{started}{next}",
            loaded.summary,
            ram.unwrap_or_default()
        ));
        (self.status.offer, self.status.advice) = (offer, Some((next, holds)));
    }

    pub(super) fn go_and_say_so(&mut self) {
        self.go();
        let said = Notice::note(self.status.text.clone());
        self.requests.push(Request::Tell(said.into()));
    }
}
