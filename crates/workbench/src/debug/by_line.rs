//! Stepping by lines of source. A macro's call, or a line of C, is many instructions.

use std::collections::BTreeSet;

use kim1_board::monitor::ROM;
use kim1_board::{Access, Cycles, Probe, Purpose, Use};

use super::{Goal, Symbols};
use crate::history::Timeline;

/// The line before is nearly always within this.
const NEAR: Cycles = Cycles::millis(5);

fn is_same_line(symbols: &Symbols, one: u16, other: u16) -> bool {
    let both = symbols.line(one).zip(symbols.line(other));
    both.is_some_and(|(one, other)| (one.number, &one.file) == (other.number, &other.file))
}

fn begins_line(symbols: &Symbols, address: u16) -> bool {
    !(1..=3).any(|back| is_same_line(symbols, address.wrapping_sub(back), address))
}

/// Any other line than the one at `pc`, or that one's beginning once more. The monitor's lines
/// count only from within it.
pub(crate) fn next_line(symbols: &Symbols, pc: u16, skips_calls: bool) -> Goal {
    let monitors = ROM.filter(|&at| ROM.contains(&pc) && symbols.line(at).is_some());
    let known = BTreeSet::from_iter(symbols.with_lines().chain(monitors)).into_iter();
    let stops = known.filter(|&at| !is_same_line(symbols, at, pc) || begins_line(symbols, at));
    Goal::Line {
        stops: stops.collect(),
        skips_calls,
        call: None,
    }
}

/// When the line that ran last began, unless history holds no line.
pub(crate) fn last_line(timeline: &Timeline, symbols: &Symbols) -> Option<Cycles> {
    let mut past = instructions_with_lines(timeline, symbols);
    let (mut time, mut at) = past.next()?;
    while !begins_line(symbols, at)
        && let Some(earlier) = past.next().filter(|it| is_same_line(symbols, it.1, at))
    {
        (time, at) = earlier;
    }
    Some(time)
}

/// When each began, and where, from the latest back.
fn instructions_with_lines(
    timeline: &Timeline,
    symbols: &Symbols,
) -> impl Iterator<Item = (Cycles, u16)> {
    struct Found<'a>(&'a Symbols, Vec<(Cycles, u16)>);
    impl Probe for Found<'_> {
        fn access(&mut self, access: Access) {
            if access.purpose == Purpose::Opcode && self.0.programs_line(access.address).is_some() {
                self.1.push((access.cycle, access.address));
            }
        }
    }
    let stretches = timeline
        .stretches()
        .filter(|(_, last)| (symbols.with_lines()).any(|at| last.kim.may_have_used(at, Use::Run)));
    let spans = stretches.flat_map(|(first, last)| {
        let (start, end) = (first.kim.now(), last.kim.now());
        let near = start.max(end - NEAR);
        [near..end, start..near]
    });
    spans.flat_map(move |span| {
        let (mut moment, mut found) = (timeline.moment_at(span.start), Found(symbols, Vec::new()));
        _ = timeline.replay(&mut moment, span.end, Some(&mut found));
        found.1.into_iter().rev()
    })
}
