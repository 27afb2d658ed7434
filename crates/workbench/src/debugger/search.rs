//! Finding things in the past, by replaying it a stretch at a time from the latest back.

use kim1_board::{Access, Cycles, Probe};

use super::{Goal, LONGEST_STEP, Point, Points, Stop, Trigger, Watcher};
use crate::Workbench;
use crate::timeline::Input;

/// Notes when each instruction or interrupt begins.
struct Beginnings(Vec<Cycles>);

impl Probe for Beginnings {
    fn access(&mut self, access: Access) {
        if access.purpose.is_sync() {
            self.0.push(access.cycle);
        }
    }
}

impl Workbench {
    /// When the instruction this many back began, unless that is before history does.
    pub(crate) fn steps_ago(&self, steps: u64) -> Option<Cycles> {
        let (mut left, mut end) = (steps, self.kim.now());
        for (first, last) in self.kim.stretches() {
            let start = first.kim.now();
            if left > 0 && first.kim.is_jammed() && first.inputs == last.inputs {
                end = start;
            }
            // The first try is enough unless the processor was halted.
            for from in [
                start.max(end - LONGEST_STEP * left.saturating_add(1)),
                start,
            ] {
                if left == 0 || from >= end {
                    break;
                }
                let (mut moment, mut found) = (self.kim.moment_at(from), Beginnings(Vec::new()));
                let began = moment.kim.now();
                _ = self.kim.replay(&mut moment, end, Some(&mut found));
                match (found.0.len() as u64).checked_sub(left) {
                    Some(index) => return Some(found.0[index as usize]),
                    None => (left, end) = (left - found.0.len() as u64, began),
                }
            }
        }
        (left == 0).then_some(end)
    }

    /// The latest time before `limit` at which one of these points would have stopped the machine.
    fn last_stop(&self, points: &Points, limit: Cycles) -> Option<(Cycles, Stop)> {
        let mut watcher = Watcher::new(points, &self.kim, Goal::None);
        let mut stretches = self.kim.stretches();
        stretches.find_map(|(first, last)| {
            let after = &last.kim;
            points.iter().find(|point| point.may_have_been_hit(after))?;
            let (mut moment, mut last) = (first.clone(), None);
            while self
                .kim
                .replay(&mut moment, after.now(), Some(&mut watcher))
                .is_break()
            {
                let (now, stop) = (moment.kim.now(), watcher.take_stop(points, &moment.kim));
                last = stop
                    .filter(|_| now < limit)
                    .map(|stop| (now, stop))
                    .or(last);
            }
            last
        })
    }

    /// Goes back to the previous breakpoint or watchpoint, if history has one.
    pub(crate) fn reverse(&mut self) -> Option<Stop> {
        let (time, stop) = self.last_stop(&self.debugger.points, self.kim.now())?;
        self.go_back_to(time);
        Some(stop)
    }

    /// Says who last wrote a byte.
    pub(crate) fn last_writer(&self, address: u16) -> String {
        let (symbols, now) = (self.symbols(), self.kim.now());
        let mut points = Points::default();
        let point = Point {
            trigger: Trigger::Write,
            range: address..=address,
            condition: None,
        };
        points.add(point, symbols);
        let stored = match self.last_stop(&points, Cycles::FOREVER) {
            Some((time, Stop::Watchpoint { access, by, .. })) => Some((time, access.data, by)),
            _ => None,
        };
        let cell = symbols.cell(address);
        let when = |time: Cycles| format!("{}c ago", (now - time).0);
        let is_later = |&(poked, _): &(Cycles, u8)| stored.is_none_or(|(time, ..)| poked >= time);
        match (self.last_poke(address).filter(is_later), stored) {
            (Some((time, byte)), _) => {
                format!("{byte:02X} was poked into {cell}, {}\n", when(time))
            }
            (None, Some((time, byte, by))) => {
                let then = self.kim.moment_at(time);
                let (place, instruction) =
                    (symbols.place(by), self.source_and_line(&then.kim, by, ""));
                format!(
                    "{place} wrote {byte:02X} to {cell}, {}\n{instruction}",
                    when(time)
                )
            }
            (None, None) => format!("nothing has written {cell} in {}\n", self.history()),
        }
    }

    fn last_poke(&self, address: u16) -> Option<(Cycles, u8)> {
        let original = self.kim.decode(address).1;
        self.kim.inputs(0).rev().find_map(|(time, input)| {
            let Input::Poke(first, bytes) = input else {
                return None;
            };
            let poked = (*first..=u16::MAX).zip(bytes);
            let (_, &byte) = poked
                .rev()
                .find(|&(at, _)| self.kim.decode(at).1 == original)?;
            Some((*time, byte))
        })
    }

    /// How far back the machine can go, as `the 2.5 s of history`.
    pub(crate) fn history(&self) -> String {
        let seconds = (self.kim.now() - self.kim.beginning()).0 as f64 / 1e6;
        format!("the {seconds:.3} s of history")
    }
}
