//! Works out the machine that some programs and wishes ask for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use kim1_asm::Assembly;
use kim1_board::Teletype;
use kim1_formats::{Image, Segment};
use kim1_workbench::{Choice, Level, Notice, Part, Ram, Remedy, Setup, Symbols};

use super::baud;
use super::bundled::ram_for;
use super::card::Card;
use super::guess::Guess;
use super::needs::Needs;
use super::order::{Guessing, Order};
use super::program::Program;
use super::ram::{self, Fitted};
use super::{rom_cards, supplied};
use crate::files::name_of;

/// A machine to switch on, and how it was arrived at.
pub struct Plan {
    /// What was asked for.
    pub order: Order,
    /// What was read.
    pub programs: Vec<Program>,
    /// The machine.
    pub setup: Setup,
    /// The least RAM that the programs need.
    pub needed_ram: Ram,
    /// What the start rests on.
    pub start_from: StartFrom,
    /// Other starts that ran as well in trials.
    pub other_starts: Vec<u16>,
    /// How to play, if a bundled or known program is loaded.
    pub card: Option<Card>,
    /// The programs' names and source lines.
    pub symbols: Symbols,
    /// What was decided or left out. An error among them means that the plan won't do.
    pub notices: Vec<Notice>,
    /// What was found out about the programs, and done for them.
    pub findings: Vec<Notice>,
    /// What must be loaded, if it is a known program that comes in parts.
    pub(crate) parts: &'static [RangeInclusive<u16>],
    /// An order for the same machine that leaves nothing to be worked out.
    pub(super) settled: Order,
}

/// What a plan's start rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartFrom {
    /// The user's word.
    Option,
    /// What a file says.
    File,
    /// The table of known programs, or the bundled program that the file is a copy of.
    Known,
    /// A trial run, after the first choice had failed.
    Trial,
    /// Only where the bytes lie.
    Guess,
}

impl Order {
    /// A plan for the machine alone, as if there were no sources.
    pub fn unloaded(self) -> Plan {
        Plan::new(self, Vec::new())
    }
}

impl Plan {
    /// The plan for an order whose programs have been read.
    pub fn new(order: Order, programs: Vec<Program>) -> Plan {
        Plan::learning(Symbols::add_assembly, order, programs)
    }

    /// The same, with only as much of each source as `learn` takes.
    pub(crate) fn learning(
        learn: fn(&mut Symbols, &Assembly),
        order: Order,
        mut programs: Vec<Program>,
    ) -> Plan {
        let bad_pack = Program::fit_packs(&mut programs).err();
        let plain = Plan::plain(order, programs);
        let guess = Guess::new(&plain);
        let mut plan = plain.improved(guess);
        if plan.order.wishes.guessing != Guessing::Off {
            // An example's card is only its source's first lines again.
            let has_source = plan.programs.iter().any(|it| it.assembly().is_some());
            let is_news = |card: &Card| !(has_source && card.is_of_example());
            let found = || Card::of_bundled(|at| plan.setup.image.get(at)).filter(is_news);
            plan.card = plan.card.or_else(found);
        }
        if kim1_roms::is_ours(&plan.setup.rom) {
            plan.setup.entries = kim1_roms::ENTRIES;
        }
        plan.notices.extend(bad_pack);
        plan.check_processor();
        plan.findings.extend(baud::check(&plan.setup));
        for assembly in plan.programs.iter().filter_map(Program::assembly) {
            learn(&mut plan.symbols, assembly);
        }
        let sourceless = plan.programs.iter().filter(|it| it.assembly().is_none());
        let bundled = sourceless.filter_map(Program::copy_of).next_back();
        let (rom, wishes) = (&plan.setup.rom, &plan.order.wishes);
        supplied::supply(&mut plan.symbols, bundled, rom, wishes);
        plan
    }

    /// Whether a program says that it needs a loudspeaker.
    pub(crate) fn needs_loudspeaker(&self) -> bool {
        Needs::of_files(&self.programs).has_loudspeaker()
    }

    /// How to play, as text.
    pub fn manual(&self) -> Option<&'static str> {
        self.card.map(|card| card.text)
    }

    /// What to ask for to get this machine from these files, with nothing guessed.
    pub fn choices(&self) -> Vec<Choice> {
        self.settled.choices()
    }

    /// Those of them that the user did not make.
    pub fn resolved(&self) -> Vec<Choice> {
        let (mut choices, asked) = (self.choices(), self.order.choices());
        choices.retain(|choice| !asked.contains(choice));
        choices
    }

    /// What has been loaded and where, and what was found out, in sentences.
    pub(crate) fn summary(&self) -> String {
        let loaded = self.programs.iter().map(|program| {
            let name = name_of(&program.name);
            match program.as_bundled() {
                Some(_) => format!("Loaded {name}. "),
                None => format!("Loaded {name} at {}. ", places(&program.image)),
            }
        });
        let cards =
            self.setup.rom_cards.iter().map(|(name, image)| {
                format!("{} is a ROM card at {}. ", name_of(name), places(image))
            });
        let found = self.findings.iter().filter_map(|it| self.shortened(it));
        let found = found.map(|finding| {
            let mut sentence = format!("{finding}. ");
            if let Some(first) = sentence.get_mut(..1) {
                first.make_ascii_uppercase();
            }
            sentence
        });
        loaded.chain(cards).chain(found).collect()
    }

    /// The plan that takes the files at their word.
    pub(super) fn plain(order: Order, programs: Vec<Program>) -> Plan {
        let mut plan = Plan {
            setup: order.wishes.setup.clone(),
            settled: order.clone(),
            order,
            card: programs
                .iter()
                .find_map(Program::as_bundled)
                .map(Card::from),
            programs,
            needed_ram: Ram::Stock,
            start_from: StartFrom::Option,
            other_starts: Vec::new(),
            symbols: Symbols::default(),
            notices: Vec::new(),
            findings: Vec::new(),
            parts: &[],
        };
        let needs = Needs::of_bundled(&plan.programs);
        needs.fit(&mut plan.setup);
        needs.fit(&mut plan.settled.wishes.setup);
        plan.combine_images();
        plan.check_cards();
        plan.choose_monitor();
        plan.choose_ram();
        plan.choose_start();
        plan.check_pokes();
        plan.choose_teletype();
        plan
    }

    /// Lays the programs in one image, with later ones on top.
    fn combine_images(&mut self) {
        let mut owners = BTreeMap::new();
        for (number, Program { name, image, .. }) in self.programs.iter().enumerate() {
            self.notices.extend(left_out(name, image));
            let replaced = image.iter().filter_map(|(at, _)| owners.insert(at, number));
            let replaced: BTreeSet<usize> = replaced.collect();
            if let Some(&first) = replaced.first() {
                let (earlier, overlap) =
                    (&self.programs[first].name, image.overlap(&self.setup.image));
                let whom = match replaced.len() - 1 {
                    0 => format!("{earlier}, and replaces it"),
                    more => format!("{earlier} and {more} more, and replaces them"),
                };
                let warning = format!("{name} overlaps {whom} at {}", Segment::list(&overlap));
                self.notices.push(Notice::warning(warning));
            }
            for segment in image.segments() {
                let stored = self.setup.image.insert(segment.address(), segment.bytes());
                stored.expect("it fitted in an image before");
            }
        }
    }

    fn choose_ram(&mut self) {
        let bundled = self.programs.iter().filter_map(Program::as_bundled);
        let least: Vec<Ram> = bundled.map(ram_for).collect();
        let needed = ram::needed(&self.setup.image, self.setup.k1008, &least);
        let asked = self.order.wishes.ram.as_ref();
        self.setup.expansion = ram::expansion(asked.unwrap_or(&needed), self.setup.k1008);
        match asked {
            None if needed == Ram::Stock => {}
            None => self.notices.push(
                Notice::note("this needs more than the stock 1K, so ")
                    .then(Part::Ram(needed.clone()))
                    .then(" is fitted"),
            ),
            Some(asked) => {
                let fitted = Fitted::new(&self.setup.expansion);
                for Program { name, image, .. } in &self.programs {
                    let lacking = fitted.lacks(image);
                    self.notices.extend((!lacking.is_empty()).then(|| {
                        Notice::error(Part::Ram(asked.clone()))
                            .then(format!(" has no RAM at {}; ", places(&lacking)))
                            .then(Remedy::UseRam(needed.clone()))
                            .about(name)
                    }));
                }
            }
        }
        let fitted = &mut self.settled.wishes.ram;
        *fitted = fitted.take().or(Some(needed.clone()));
        self.needed_ram = needed;
    }

    fn choose_start(&mut self) {
        let card = self.card_to_run();
        let stated = self.programs.iter().find_map(|program| program.image.start);
        let stated = stated.or(card.and_then(|card| card.start));
        let guessed = guess_start(card.unwrap_or(&self.setup.image));
        (self.setup.start, self.start_from) = match (self.setup.start, stated) {
            (Some(asked), _) => (Some(asked), StartFrom::Option),
            (None, Some(stated)) => (Some(stated), StartFrom::File),
            (None, None) => (guessed, StartFrom::Guess),
        };
        self.settled.wishes.setup.start = self.setup.start;
        if let (Some(guess), StartFrom::Guess) = (self.setup.start, self.start_from) {
            let notice = Notice::note(format!("starting at {guess:04X}, which is a guess; "));
            self.notices.push(notice.then(Remedy::ChooseStart));
        }
    }

    fn check_pokes(&mut self) {
        let (pokes, fitted) = (&self.setup.pokes, Fitted::new(&self.setup.expansion));
        let on_cards = ram::part(pokes, |at| rom_cards::covers(&self.setup, at));
        for lost in [fitted.lacks(pokes), ram::unloadable(pokes), on_cards] {
            let cause = || format!(": there is no RAM at {}", places(&lost));
            let warning = (!lost.is_empty()).then(|| Notice::warning(Part::Pokes).then(cause()));
            self.notices.extend(warning);
        }
    }

    fn choose_teletype(&mut self) {
        let mut bundled = self.programs.iter().filter_map(Program::as_bundled);
        let (asked, needed) = (self.order.wishes.baud, bundled.find_map(|game| game.baud));
        if let Some(baud) = needed.filter(|_| !self.setup.tty && asked.is_none()) {
            let notice = format!("connected the teletype that it needs, at {baud} baud");
            self.notices.push(Notice::note(notice));
        }
        self.setup.tty |= asked.or(needed).is_some();
        self.setup.baud = asked.or(needed).unwrap_or(Teletype::DEFAULT_BAUD);
        self.settled.wishes.baud = asked.or(needed);
    }
}

/// Whether a plan's notice is the one that says that RAM was fitted for the files' sake.
pub(crate) fn tells_of_added_ram(notice: &Notice) -> bool {
    notice.level == Level::Note && notice.parts().iter().any(|it| matches!(it, Part::Ram(_)))
}

/// What to say if some of a program lies where no RAM can be.
fn left_out(name: &str, image: &Image) -> Option<Notice> {
    let lost = ram::unloadable(image);
    let notice = match (lost.len(), places(&lost)) {
        (0, _) => return None,
        (all, places) if all == image.len() => {
            Notice::error(format!("{places} is where the board has ROM or ports; "))
                .then(Remedy::MoveOrUseAsMonitor)
        }
        (_, places) => Notice::warning(format!(
            "{places} was left out, since the board has ROM or ports there"
        )),
    };
    Some(notice.about(name))
}

pub(super) fn places(image: &Image) -> String {
    Segment::list(&image.segments())
}

/// Where a program that doesn't say is likely to begin.
pub fn guess_start(image: &Image) -> Option<u16> {
    const USUAL: u16 = 0x0200;
    const BRK: u8 = 0x00;
    let segments = image.segments();
    // Small ranges beside a large one are data or vectors. Of equals, the lowest is taken.
    let largest = segments
        .iter()
        .rev()
        .max_by_key(|segment| segment.bytes().len())?;
    let begins_with_data = largest.address() < USUAL && largest.bytes()[0] == BRK;
    let usual = segments.iter().any(|segment| segment.address() == USUAL)
        && largest.address() < 0x0400
        || begins_with_data && largest.range().contains(&USUAL);
    Some(if usual { USUAL } else { largest.address() })
}
