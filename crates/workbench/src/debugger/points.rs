//! Breakpoints and watchpoints.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kim1_board::Kim1;

use super::Condition;
use crate::Symbols;
use crate::addresses::mirrors;

/// What a point waits for. The values are bits, so that they can be combined in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Run = 0b001,
    Read = 0b010,
    Write = 0b100,
    Access = 0b110,
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub trigger: Trigger,
    pub range: RangeInclusive<u16>,
    pub condition: Option<Condition>,
}

impl Point {
    /// Whether this sets it off. An address and its mirrors count as one.
    fn is_hit(&self, kim: &Kim1, trigger: Trigger, address: u16, value: u8) -> bool {
        self.trigger as u8 & trigger as u8 != 0
            && mirrors(kim, address).any(|alias| self.range.contains(&alias))
            && self
                .condition
                .as_ref()
                .is_none_or(|condition| condition.holds(kim, value))
    }

    /// False only if nothing can have set it off since the machine's last checkpoint.
    pub(super) fn may_have_been_hit(&self, kim: &Kim1) -> bool {
        let next = kim.decode(kim.registers().pc);
        self.range.clone().any(|address| match self.trigger {
            Trigger::Run => kim.may_have_run(address) || kim.decode(address) == next,
            Trigger::Write => kim.may_have_written(address),
            Trigger::Read => kim.may_have_read(address),
            Trigger::Access => kim.may_have_read(address) || kim.may_have_written(address),
        })
    }

    fn describe(&self, number: usize, symbols: &Symbols) -> String {
        let (&first, &last) = (self.range.start(), self.range.end());
        let mut cells = symbols.cell(first);
        if last != first {
            cells += &format!(" to {last:04X}");
        }
        let what = match self.trigger {
            Trigger::Run => format!("breakpoint {number} at {}", symbols.place(first)),
            Trigger::Read => format!("watchpoint {number} on reads of {cells}"),
            Trigger::Write => format!("watchpoint {number} on writes to {cells}"),
            Trigger::Access => format!("watchpoint {number} on reads and writes of {cells}"),
        };
        match &self.condition {
            Some(condition) => format!("{what} if {condition}\n"),
            None => what + "\n",
        }
    }
}

/// Each has a number, which is never used again.
#[derive(Default)]
pub(crate) struct Points {
    numbered: BTreeMap<usize, Point>,
    last_number: usize,
}

impl Points {
    /// Returns a line that describes it.
    pub(crate) fn add(&mut self, point: Point, symbols: &Symbols) -> String {
        self.last_number += 1;
        let line = point.describe(self.last_number, symbols);
        self.numbered.insert(self.last_number, point);
        line
    }

    /// Removes these or, given none, all.
    pub(crate) fn delete(&mut self, numbers: &[usize]) -> Result<(), String> {
        if let Some(number) = numbers.iter().find(|n| !self.numbered.contains_key(n)) {
            return Err(format!(
                "delete: there is no breakpoint or watchpoint {number}"
            ));
        }
        self.numbered
            .retain(|number, _| !numbers.is_empty() && !numbers.contains(number));
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.numbered.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Point> {
        self.numbered.values()
    }

    pub(crate) fn list(&self, symbols: &Symbols) -> String {
        if self.is_empty() {
            return "there are no breakpoints or watchpoints\n".into();
        }
        let all = self.numbered.iter();
        all.map(|(&number, point)| point.describe(number, symbols))
            .collect()
    }

    /// The number of the first that this sets off.
    pub(super) fn hit(
        &self,
        kim: &Kim1,
        trigger: Trigger,
        address: u16,
        value: u8,
    ) -> Option<usize> {
        let mut all = self.numbered.iter();
        all.find_map(|(&number, point)| {
            point.is_hit(kim, trigger, address, value).then_some(number)
        })
    }
}
