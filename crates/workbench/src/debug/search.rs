//! Finding things in the past, by replaying it a stretch at a time from the latest back.

use std::ops::ControlFlow;

use kim1_board::{Access, Cycles, Device, Kim1, Probe, Purpose, Use};

use super::{Code, Goal, Point, Points, Stop, Symbols, Trigger};
use crate::history::Timeline;
use crate::opcodes::WAI;

/// No instruction takes longer than this.
pub(crate) const LONGEST_STEP: Cycles = Cycles(8);

/// Notes when each step begins.
struct Beginnings {
    times: Vec<Cycles>,
    /// Whether each cycle that a 65C02 waits after WAI is a step.
    counts_waiting: bool,
    /// Whether a step with no opcode would be such a cycle, and not one of a halted processor.
    may_wait: bool,
    is_between_steps: bool,
}

impl Probe for Beginnings {
    fn access(&mut self, access: Access) {
        let is_first = std::mem::take(&mut self.is_between_steps);
        if access.purpose.is_sync() {
            self.may_wait = access.purpose == Purpose::Opcode && access.data == WAI;
        } else if !(is_first && self.may_wait && self.counts_waiting) {
            return;
        }
        self.times.push(access.cycle);
    }

    fn proceed(&mut self, _: u16) -> ControlFlow<()> {
        self.is_between_steps = true;
        ControlFlow::Continue(())
    }
}

/// When the step this many back began, as [`Goal::Steps`] counts, unless that is before history.
pub(crate) fn steps_ago(timeline: &Timeline, steps: u64) -> Option<Cycles> {
    count_back(timeline, steps, true)
}

/// The same, counting only instructions and interrupts.
pub(crate) fn instructions_ago(timeline: &Timeline, instructions: u64) -> Option<Cycles> {
    count_back(timeline, instructions, false)
}

fn count_back(timeline: &Timeline, mut left: u64, counts_waiting: bool) -> Option<Cycles> {
    let mut end = timeline.now();
    for (first, last) in timeline.stretches() {
        let start = first.kim.now();
        if left > 0 && first.kim.is_jammed() && first.inputs == last.inputs {
            end = start;
        }
        // The first try is enough unless the processor stood still.
        let near = start.max(end - LONGEST_STEP * left.saturating_add(1));
        for from in [near, start] {
            if left == 0 || from >= end {
                break;
            }
            let mut moment = timeline.moment_at(from);
            let began = moment.kim.now();
            let mut found = Beginnings {
                times: Vec::new(),
                counts_waiting,
                may_wait: !moment.kim.is_jammed(),
                is_between_steps: true,
            };
            _ = timeline.replay(&mut moment, end, Some(&mut found));
            match (found.times.len() as u64).checked_sub(left) {
                Some(index) => return Some(found.times[index as usize]),
                None => (left, end) = (left - found.times.len() as u64, began),
            }
        }
    }
    (left == 0).then_some(end)
}

/// The latest time before `limit` at which one of these points would have stopped the machine.
pub(crate) fn last_stop(
    timeline: &Timeline,
    points: &Points,
    limit: Cycles,
) -> Option<(Cycles, Stop)> {
    let mut goal = Goal::AnyStop;
    let mut stopper = points.stopper(timeline.kim(), &mut goal)?;
    timeline.stretches().find_map(|(first, last)| {
        let (after, end) = (&last.kim, last.kim.now());
        points
            .iter()
            .find(|(_, point)| point.may_have_been_hit(after))?;
        let (mut moment, mut latest) = (first.unobserved(), None);
        while (timeline.replay(&mut moment, end, Some(&mut stopper))).is_break() {
            let (now, stop) = (moment.kim.now(), stopper.take_stop(&moment.kim));
            if let Some(stop) = stop.filter(|_| now < limit) {
                latest = Some((now, stop));
            }
        }
        latest
    })
}

/// When the instruction at an address last began.
pub(crate) fn last_run(timeline: &Timeline, address: u16) -> Option<Cycles> {
    let (mut points, point) = (Points::default(), Point::new(Trigger::Run, address.into()));
    points.add(point, &Symbols::default(), timeline.kim());
    last_stop(timeline, &points, timeline.now()).map(|(time, _)| time)
}

/// When the latest instruction in RAM began: the program's last, if the monitor has the machine.
pub(crate) fn last_in_ram(timeline: &Timeline) -> Option<Cycles> {
    struct Latest<'a>(&'a Kim1, Option<Cycles>);
    impl Probe for Latest<'_> {
        fn access(&mut self, access: Access) {
            if access.purpose == Purpose::Opcode && self.0.decode(access.address).0 == Device::Ram {
                self.1 = Some(access.cycle);
            }
        }
    }
    timeline.stretches().find_map(|(first, last)| {
        let kim = &last.kim;
        let mut run = (0..=0xFFFF).filter(|&address| kim.may_have_used(address, Use::Run));
        run.find(|&address| kim.decode(address).0 == Device::Ram)?;
        let mut latest = Latest(kim, None);
        _ = timeline.replay(&mut first.unobserved(), kim.now(), Some(&mut latest));
        latest.1
    })
}

/// The latest write to a byte.
#[derive(Clone, Debug)]
pub struct LastWrite {
    /// When the write was over.
    pub time: Cycles,
    /// What was written.
    pub byte: u8,
    /// The instruction, as it was then. There is none for a `poke`, a `push` or a `call`.
    pub by: Option<Code>,
}

pub(crate) fn last_write(
    timeline: &Timeline,
    symbols: &Symbols,
    address: u16,
) -> Option<LastWrite> {
    let (kim, mut points) = (timeline.kim(), Points::default());
    points.add(Point::new(Trigger::Write, address.into()), symbols, kim);
    let stored = match last_stop(timeline, &points, Cycles::FOREVER) {
        Some((time, Stop::Watchpoint { access, by, .. })) => Some(LastWrite {
            time,
            byte: access.data,
            by: Some(Code::at(&timeline.moment_at(time).kim, symbols, by)),
        }),
        _ => None,
    };
    let poked = timeline.inputs(0).rev().find_map(|&(time, ref input)| {
        let mut stores = input.stores().into_iter();
        let (_, byte) = stores.rfind(|&(at, _)| kim.decode(at) == kim.decode(address))?;
        let by = None;
        Some(LastWrite { time, byte, by })
    });
    // Of the two at one cycle, the poke came later.
    stored
        .into_iter()
        .chain(poked)
        .max_by_key(|write| write.time)
}
