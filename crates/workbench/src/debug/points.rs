//! Breakpoints and watchpoints.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash};
use std::ops::RangeInclusive;

use kim1_board::{Kim1, Use};

use super::stopper::Stopper;
use super::{Condition, Goal, Location, Stop, Symbols};
use crate::addresses::mirrors;
use crate::change::Change;
use crate::notation::{self, shown};
use crate::notice::Notice;

/// What a point waits for. The values are bits, so that they can be combined in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// An instruction is about to begin there. This makes a breakpoint, and the rest watchpoints.
    Run = 0b001,
    /// An instruction has read it.
    Read = 0b010,
    /// An instruction has written it.
    Write = 0b100,
    /// Either.
    Access = 0b110,
}

impl Trigger {
    pub(super) fn of(how: Use) -> Trigger {
        match how {
            Use::Run => Trigger::Run,
            Use::Read => Trigger::Read,
            Use::Write => Trigger::Write,
        }
    }
}

/// The points, by address.
pub(super) struct Index {
    /// The triggers at each address, as bits.
    triggers: [u8; 0x1_0000],
    /// Of those triggers, to tell one index from another.
    pub digest: DefaultHasher,
    /// The numbers of the points, in order, by the low byte of an address, which its mirrors share.
    numbers: [Vec<usize>; 256],
}

impl Index {
    fn add(&mut self, number: usize, point: &Point, kim: &Kim1) {
        (point.ranges()).for_each(|range| (range, point.trigger as u8).hash(&mut self.digest));
        for alias in point.ranges().flatten().flat_map(|at| mirrors(kim, at)) {
            self.triggers[usize::from(alias)] |= point.trigger as u8;
            let numbers = &mut self.numbers[usize::from(alias as u8)];
            numbers.extend(Some(number).filter(|new| numbers.last() != Some(new)));
        }
    }

    /// Whether some point waits for this.
    pub(super) fn has(&self, address: u16, trigger: Trigger) -> bool {
        self.triggers[usize::from(address)] & trigger as u8 != 0
    }

    /// The numbers of the points that may be at this address.
    pub(super) fn candidates(&self, address: u16) -> &[usize] {
        &self.numbers[usize::from(address as u8)]
    }
}

/// A breakpoint or watchpoint.
#[derive(Clone, Debug)]
pub struct Point {
    /// What sets it off.
    pub trigger: Trigger,
    /// Where it is.
    pub at: Location,
    /// The last address, if it covers a range.
    pub to: Option<Location>,
    /// What must hold as well.
    pub condition: Option<Condition>,
    dormant: Option<String>,
}

impl Point {
    /// One with no range and no condition.
    pub fn new(trigger: Trigger, at: Location) -> Point {
        Point {
            trigger,
            at,
            to: None,
            condition: None,
            dormant: None,
        }
    }

    /// Why it can't stop the machine, if its names don't fit the program that is loaded now.
    pub fn dormant(&self) -> Option<&str> {
        self.dormant.as_deref()
    }

    /// `breakpoint` or `watchpoint`.
    pub fn kind(&self) -> &'static str {
        match self.trigger {
            Trigger::Run => "breakpoint",
            _ => "watchpoint",
        }
    }

    fn resolve(&mut self, symbols: &Symbols) -> Result<(), String> {
        let in_condition = self.condition.iter_mut().flat_map(Condition::locations);
        for location in [&mut self.at]
            .into_iter()
            .chain(&mut self.to)
            .chain(in_condition)
        {
            location
                .resolve(symbols)
                .map_err(|name| format!("{} no longer names one address", shown(&name)))?;
        }
        let (first, last) = (self.at.address(), self.to.as_ref().map(Location::address));
        notation::range(first, last.unwrap_or(first)).map(drop)
    }

    fn ranges(&self) -> impl Iterator<Item = RangeInclusive<u16>> {
        let firsts = self
            .at
            .addresses()
            .iter()
            .filter(|_| self.dormant.is_none());
        firsts.map(|&first| first..=self.to.as_ref().map_or(first, Location::address))
    }

    /// Whether this sets it off. An address and its mirrors count as one.
    pub(super) fn is_hit(&self, kim: &Kim1, trigger: Trigger, address: u16, value: u8) -> bool {
        self.trigger as u8 & trigger as u8 != 0
            && mirrors(kim, address).any(|alias| self.ranges().any(|range| range.contains(&alias)))
            && self
                .condition
                .as_ref()
                .is_none_or(|condition| condition.holds(kim, value))
    }

    /// False only if nothing can have set it off since the machine's last checkpoint.
    pub(super) fn may_have_been_hit(&self, kim: &Kim1) -> bool {
        let next = kim.decode(kim.registers().pc);
        self.ranges().flatten().any(|address| match self.trigger {
            Trigger::Run => kim.may_have_used(address, Use::Run) || kim.decode(address) == next,
            Trigger::Write => kim.may_have_used(address, Use::Write),
            Trigger::Read => kim.may_have_used(address, Use::Read),
            Trigger::Access => {
                kim.may_have_used(address, Use::Read) || kim.may_have_used(address, Use::Write)
            }
        })
    }
}

/// Each has a number, which is never used again.
#[derive(Default)]
pub(crate) struct Points {
    numbered: BTreeMap<usize, Point>,
    last_number: usize,
    /// Made when the machine runs, and kept until a point goes or moves.
    index: OnceCell<Box<Index>>,
}

impl Points {
    pub(crate) fn follow(&mut self, change: Change<'_>) {
        match change {
            // Another machine may have other mirrors.
            Change::Restarted { .. } | Change::Restored(_) => _ = self.index.take(),
            Change::Wound | Change::Branched { .. } => {}
        }
    }

    /// Returns its number.
    pub(crate) fn add(&mut self, mut point: Point, symbols: &Symbols, kim: &Kim1) -> usize {
        // A script may have been read before the program was loaded again, or with names of its own.
        _ = point.resolve(symbols);
        self.last_number += 1;
        if let Some(index) = self.index.get_mut() {
            index.add(self.last_number, &point, kim);
        }
        self.numbered.insert(self.last_number, point);
        self.last_number
    }

    pub(crate) fn delete(&mut self, number: usize) {
        self.numbered.remove(&number);
        self.index.take();
    }

    /// Looks up every point's names again. Returns a notice for each that has become dormant.
    pub(crate) fn resolve(&mut self, symbols: &Symbols) -> Vec<Notice> {
        self.index.take();
        let resolve = |(number, point): (&usize, &mut Point)| {
            let cause = point.resolve(symbols).err();
            let was_dormant = std::mem::replace(&mut point.dormant, cause).is_some();
            let cause = point.dormant().filter(|_| !was_dormant)?;
            Some(format!("{} {number} is waiting: {cause}", point.kind()).into())
        };
        self.numbered.iter_mut().filter_map(resolve).collect()
    }

    pub(crate) fn get(&self, number: usize) -> Option<&Point> {
        self.numbered.get(&number)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Point)> {
        self.numbered.iter().map(|(&number, point)| (number, point))
    }

    /// The stop that a breakpoint would have made on coming to the next instruction.
    pub(crate) fn stop_here(&self, kim: &Kim1) -> Option<Stop> {
        let at = kim.registers().pc;
        let (number, _) = (self.iter()).find(|(_, it)| it.is_hit(kim, Trigger::Run, at, 0))?;
        Some(Stop::Breakpoint { number, at })
    }

    /// The probe that stops a run at these points or at a goal, unless there is neither.
    pub(crate) fn stopper<'a>(&'a self, kim: &Kim1, goal: &'a mut Goal) -> Option<Stopper<'a>> {
        if *goal == Goal::AnyStop && self.iter().all(|(_, point)| point.dormant.is_some()) {
            return None;
        }
        let index = self.index.get_or_init(|| {
            let (triggers, numbers) = ([0; 0x1_0000], [const { Vec::new() }; 256]);
            let mut index = Box::new(Index {
                triggers,
                digest: DefaultHasher::new(),
                numbers,
            });
            for (number, point) in self.iter() {
                index.add(number, point, kim);
            }
            index
        });
        Some(Stopper::new(self, index, goal))
    }
}
