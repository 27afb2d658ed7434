//! Test gear for the monitor: a logic analyser on the board, and a signal source for the PLL.

use std::ops::ControlFlow;

use kim1_board::{Access, Cycles, Kim1, Probe, Purpose, Tape};

const SBD: u16 = 0x1742;

/// Watches PB0 and the stack.
#[derive(Default)]
pub(crate) struct Analyser {
    /// When PB0 changed. It starts high, so every other edge falls.
    pub edges: Vec<u64>,
    /// The lowest stack address that was pushed to.
    deepest_push: Option<u16>,
    stop_at: Option<u16>,
}

impl Analyser {
    /// Runs to the opcode fetch at `pc`. Returns false if that takes more than `budget`.
    pub(crate) fn run_to(&mut self, kim: &mut Kim1, pc: u16, budget: Cycles) -> bool {
        self.stop_at = Some(pc);
        let flow = kim.run_probed(kim.now() + budget, self);
        self.stop_at = None;
        flow.is_break()
    }

    /// How many bytes of stack were used, if it began at `s`.
    pub(crate) fn stack_used(&self, s: u8) -> u16 {
        self.deepest_push
            .map_or(0, |address| (0x101 + u16::from(s)).saturating_sub(address))
    }

    /// The characters sent on PB0, each with the cycle of its start edge.
    pub(crate) fn characters(&self, bit: u64) -> Vec<(u64, u8)> {
        let level = |time| self.edges.partition_point(|&edge| edge <= time) % 2 == 0;
        let mut characters = Vec::new();
        let mut busy_until = 0;
        for &start in self.edges.iter().step_by(2) {
            let sample = |index: u64| level(start + index * bit + bit / 2);
            if start >= busy_until && !sample(0) {
                let byte = (0..8).map(|i| u8::from(sample(i + 1)) << i).sum();
                characters.push((start, byte));
                busy_until = start + 9 * bit + bit / 2;
            }
        }
        characters
    }
}

impl Probe for Analyser {
    fn access(&mut self, access: Access) {
        if !access.is_write {
            return;
        }
        let line_is_high = self.edges.len().is_multiple_of(2);
        if access.address == SBD && (access.data & 1 == 1) != line_is_high {
            self.edges.push(access.cycle.0);
        } else if access.purpose == Purpose::Stack {
            let deepest = self.deepest_push.get_or_insert(access.address);
            *deepest = access.address.min(*deepest);
        }
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        if self.stop_at == Some(pc) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// A tape that the PLL hears as high tone, low tone, high tone and so on, for exactly these
/// times, with more high tone after. Each low tone must last 172 cycles or more.
pub(crate) fn tape_of_tones(durations: &[u32]) -> Tape {
    let high = |time: u32| std::iter::repeat_n(100, time as usize / 100).chain([time % 100]);
    let bits = durations
        .chunks(2)
        .flat_map(|bit| high(bit[0]).chain(bit.get(1).copied()));
    Tape::from_half_periods(bits.chain(high(20_000)))
}
