//! Switching on again with another part fitted, and the same program.

use std::num::NonZeroU32;
use std::path::PathBuf;

use kim1_board::monitor::{POINTH, POINTL};
use kim1_board::{Device, Kim1, Rom};
use kim1_formats::Image;
use kim1_workbench::{Ram, Usage, ranges};

use super::Desk;
use crate::command_line;
use crate::controls::{Plug, Setting};
use crate::dialogs::{Settings, USUAL_BAUDS};
use crate::error::Error;
use crate::keeping::{Label, Work};
use crate::load::{self, Order, Wishes, is_ram};
use crate::rom::read_rom;

/// The noise of a cold start, as on the command line.
const USUAL_SEED: u64 = 1;

impl Desk {
    /// Says which files the monitor that the desk began with came from.
    pub fn name_rom(&mut self, files: &[PathBuf]) {
        self.remember_rom(files, self.wishes.setup.rom);
    }

    /// What can be changed about the machine, and how it is now.
    pub fn settings(&self) -> Settings {
        let (present, order) = (self.present_settings(), self.present_order());
        let tape = (self.bench.tape_status()).filter(|it| !it.is_spare && self.lesson.is_none());
        let (rom, tape) = (self.rom_files(), tape.map(|tape| tape.path));
        let line = command_line::for_order(&order, &rom, tape, self.playing.puzzle);
        let roms = Vec::from_iter(self.roms.iter().map(|(files, _)| files.clone()));
        Settings::new(&present, &roms, line)
    }

    /// Changes the machine, for this program and for those that follow.
    pub(super) fn set(&mut self, setting: &Setting) -> Result<(), Error> {
        let setting = &self.settled(setting)?;
        if self.present_settings().contains(setting) && !matches!(setting, Setting::Rom(_)) {
            return Ok(());
        }
        let (was_going, was_open) = (self.started.is_some(), self.dialogs.selection_in_settings());
        if let Setting::Rom(files) = setting {
            let rom = read_rom(&*self.files, files).map_err(Error::new)?;
            self.remember_rom(files, rom);
        }
        // So that putting this machine back undoes the setting too.
        self.work.wishes = Some(self.wishes.clone());
        if self.refit(setting, was_going) {
            self.wishes = self.changed(self.wishes.clone(), setting);
            self.work.wishes = Some(self.wishes.clone());
            if let Setting::Plug(Plug::UserPort { dac: true, .. }) = setting {
                self.set_sound(true);
            }
            if self.lesson.is_some() {
                self.add_to_status(" The lesson is written for a stock KIM-1.");
            }
            if !self.present_settings().contains(setting) {
                self.status
                    .text
                    .insert_str(0, "This program won't run so. ");
            }
        }
        if let Some(selected) = was_open {
            self.dialogs.show_settings(self.settings(), selected);
        }
        Ok(())
    }

    /// What was loaded from files is loaded again, and what was keyed in or restored is carried
    /// over. Returns whether that could be done.
    pub(super) fn refit(&mut self, setting: &Setting, goes: bool) -> bool {
        let (watch, mut order) = (self.work.watch.clone(), self.present_order());
        order.wishes = self.changed(order.wishes, setting);
        let is_done = match order.sources.is_empty() {
            true => self.switch_on_with_memory(order, setting),
            false => self.switch_on_with_files(order, goes),
        };
        if is_done {
            self.work.watch = watch.map(|mut watch| {
                watch.order.wishes = self.changed(watch.order.wishes, setting);
                watch
            });
        }
        is_done
    }

    fn switch_on_with_files(&mut self, order: Order, goes: bool) -> bool {
        let is_keyed = |usage: &Usage| (0..=0xFFFF).any(|at| usage.marks(at).keyed);
        let was_keyed =
            self.bench.usage().is_some_and(is_keyed) && order.wishes.setup.pokes.is_empty();
        let puzzle = self.playing.puzzle;
        if !self.load(order) {
            return false;
        }
        if goes {
            self.go_and_say_so();
            if let Some(Err(error)) = puzzle.map(|puzzle| self.choose_puzzle(puzzle)) {
                self.complain(error);
            }
        }
        if was_keyed {
            let warning = "What you keyed in has gone with the old machine. ";
            self.status.text.insert_str(0, warning);
        }
        true
    }

    fn switch_on_with_memory(&mut self, mut order: Order, setting: &Setting) -> bool {
        let (old, old_machine) = (self.work.clone(), self.bench.set_aside());
        let program = self.program_ranges().into_iter().flatten();
        let before = Vec::from_iter(program.filter(|&at| is_ram(self.bench.machine(), at)));
        let is_carried = |at: u16| match setting {
            Setting::Cold(_) => before.binary_search(&at).is_ok(),
            // With no other program, the monitor shows where the card begins.
            Setting::Plug(Plug::Cards(_)) if before.is_empty() => !(POINTL..=POINTH).contains(&at),
            _ => true,
        };
        order.wishes.setup.pokes = carried_over(self.bench.machine(), &order.wishes, is_carried);
        if !self.load(order) {
            return false;
        }
        if let Err(error) = self.bench.inherit_program(&old_machine) {
            self.complain(error.into());
        }
        let (kept, lost): (Vec<u16>, _) =
            (before.iter()).partition(|&&at| is_ram(self.bench.machine(), at));
        let was_empty = old.is_empty() && before.is_empty();
        let loaded = self.work.loaded.take().filter(|_| was_empty);
        let label = Label {
            program: ranges(kept),
            notes: old.course.map_or_else(String::new, |_| old.label.notes),
            ..Label::named(old.label.name)
        };
        self.take_up(Work {
            label,
            loaded,
            ..Work::default()
        });
        let memory = match (lost.first(), lost.last()) {
            (Some(first), Some(last)) if first < last => {
                format!("but has lost what was at {first:04X}-{last:04X}")
            }
            (Some(only), _) => format!("but has lost what was at {only:04X}"),
            _ => "with its memory as it was".into(),
        };
        self.say(format!(
            "{} and the KIM-1 is reset, {memory}.",
            done(setting)
        ));
        true
    }

    fn changed(&self, mut wishes: Wishes, setting: &Setting) -> Wishes {
        let setup = &mut wishes.setup;
        match setting {
            Setting::Ram(ram) => wishes.ram = Some(ram.clone()),
            Setting::Processor(chip) => (setup.processor, wishes.has_processor) = (*chip, true),
            Setting::Rom(files) => {
                let known = self.roms.iter().find(|(known, _)| known == files);
                setup.rom = known.map_or(*kim1_roms::MONITOR, |(_, rom)| *rom);
            }
            Setting::Teletype(baud) => (setup.tty, wishes.baud) = (baud.is_some(), *baud),
            Setting::TimerWire(line) => setup.timer_to = *line,
            Setting::K1008(address) => setup.k1008 = *address,
            Setting::Plug(plug) => self.plug(&mut wishes, plug),
            Setting::Cold(is_cold) => setup.cold = is_cold.then_some(USUAL_SEED),
        }
        wishes
    }

    fn remember_rom(&mut self, files: &[PathBuf], rom: Rom) {
        self.roms.retain(|(known, _)| known != files);
        (self.roms).extend((!files.is_empty()).then(|| (files.into(), rom)));
    }

    /// A monitor that came in a snapshot has no file, and is shown by a name for one.
    fn rom_files(&self) -> Vec<PathBuf> {
        let rom = self.bench.machine().monitor();
        match self.roms.iter().rfind(|(_, known)| *known == rom) {
            Some((files, _)) => files.clone(),
            None if kim1_roms::is_ours(&rom) => Vec::new(),
            None => vec!["another.rom".into()],
        }
    }

    fn present_settings(&self) -> Vec<Setting> {
        let (machine, k1008) = (self.bench.machine(), self.bench.k1008());
        let wishes = self
            .work
            .loaded
            .as_ref()
            .map_or(&self.wishes, |it| &it.order.wishes);
        let own = [
            Setting::Ram(ram_of(machine, k1008)),
            Setting::Processor(machine.processor()),
            Setting::Rom(self.rom_files()),
            Setting::Teletype(self.baud()),
            Setting::TimerWire(machine.timer_wire()),
            Setting::K1008(k1008),
            Setting::Cold(wishes.setup.cold.is_some()),
        ];
        own.into_iter().chain(self.present_plugs()).collect()
    }

    /// The teletype's speed, if it is connected. It keeps only the length of a bit, so each is tried.
    fn baud(&self) -> Option<NonZeroU32> {
        let teletype = self.bench.machine().teletype();
        let mut copy = teletype.clone();
        let all = USUAL_BAUDS.into_iter().chain(110..=9600);
        let mut all = (self.wishes.baud.into_iter()).chain(all.filter_map(NonZeroU32::new));
        let baud = all.find(|&baud| {
            copy.set_baud(baud);
            copy == *teletype
        });
        baud.filter(|_| self.jumper)
    }

    /// The order for this program on this machine or, if it came from no files, for the machine.
    pub(super) fn present_order(&self) -> Order {
        let from_files = self
            .work
            .loaded
            .as_ref()
            .filter(|it| !it.order.sources.is_empty());
        if let Some(loaded) = from_files {
            let mut order = loaded.order.clone();
            order.wishes.setup.tty = self.jumper && !loaded.closed_jumper;
            order.wishes.baud.take_if(|_| !self.jumper);
            return order;
        }
        self.order_for_machine()
    }

    /// The order for this machine as it is fitted now, with no program.
    pub(super) fn order_for_machine(&self) -> Order {
        let (machine, k1008) = (self.bench.machine(), self.bench.k1008());
        let mut wishes = self.wishes.for_another_program(self.jumper);
        wishes.ram = Some(ram_of(machine, k1008)).filter(|ram| *ram != Ram::Stock);
        wishes.baud = (self.baud()).filter(|&baud| baud != kim1_board::Teletype::DEFAULT_BAUD);
        let setup = &mut wishes.setup;
        (setup.processor, setup.timer_to) = (machine.processor(), machine.timer_wire());
        (setup.k1008, setup.rom) = (k1008, machine.monitor());
        self.copy_plugs(&mut wishes);
        Order::new([], wishes)
    }
}

fn done(setting: &Setting) -> &'static str {
    match setting {
        Setting::Ram(_) => "The RAM is fitted",
        Setting::Processor(_) => "The processor is changed",
        Setting::Rom(_) => "The ROM is changed",
        Setting::Teletype(None) => "The teletype is disconnected",
        Setting::Teletype(Some(_)) => "The teletype is connected",
        Setting::TimerWire(None) => "The timer's wire is cut",
        Setting::TimerWire(Some(_)) => "The timer is wired",
        Setting::K1008(None) => "The card is taken out",
        Setting::K1008(Some(_)) => "The card is fitted",
        Setting::Plug(plug) => plug.done(),
        Setting::Cold(_) => "The power has been off",
    }
}

/// An empty board with this RAM, and the card's.
fn board_with(ram: &Ram, k1008: Option<u16>) -> Kim1 {
    Kim1::expanded(&[0; _], &load::expansion(ram, k1008))
}

/// A machine's RAM by its usual name, if it has one. The card's own is not counted.
fn ram_of(machine: &Kim1, k1008: Option<u16>) -> Ram {
    let is_all = |ram: &Ram| {
        let board = board_with(ram, k1008);
        let mut uncovered = (0..=0xFFFF).filter(|&at| machine.decode(at).0 != Device::RomCard);
        uncovered.all(|address| is_ram(&board, address) == is_ram(machine, address))
    };
    let usual = [Ram::Stock, Ram::FiveK, Ram::SixtyFourK];
    usual.into_iter().find(is_all).unwrap_or_else(|| {
        let stock = board_with(&Ram::Stock, k1008);
        let added = (0..=0xFFFF).filter(|&at| is_ram(machine, at) && !is_ram(&stock, at));
        Ram::Ranges(ranges(added))
    })
}

/// What is wanted of a machine's RAM, as far as the new one has room.
fn carried_over(machine: &Kim1, new: &Wishes, is_wanted: impl Fn(u16) -> bool) -> Image {
    let mut board = board_with(new.ram.as_ref().unwrap_or(&Ram::Stock), new.setup.k1008);
    board.fit_rom_card(new.setup.rom_cards.iter().flat_map(|(_, card)| card.iter()));
    let mut image = Image::default();
    for (address, byte) in load::contents(machine).iter() {
        if is_ram(&board, address) && is_wanted(address) {
            _ = image.insert(address, &[byte]);
        }
    }
    image
}
