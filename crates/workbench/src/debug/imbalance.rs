//! Why an RTS did not go back to its JSR.

use kim1_board::{Access, Cycles, Probe, Purpose};

use crate::history::Timeline;
use crate::opcodes::JSR;

/// How far back the JSR is looked for.
const RECENT: Cycles = Cycles::seconds(2);

/// The instruction that left the stack a byte out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Imbalance {
    Push { at: u16 },
    Pull { at: u16 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pushed {
    LongAgo,
    HighByte,
    LowByte,
    By(u16),
}

/// Notes what pushed each byte of the stack, and so what the RTS at `rts` pulls.
struct StackWatcher {
    rts: u16,
    slots: [Pushed; 256],
    instruction: u16,
    /// What the next pushes of this instruction are, if it is a JSR.
    halves: &'static [Pushed],
    pulled: Vec<Pushed>,
    /// The latest instruction to pull the low byte of a return address.
    puller: u16,
    found: Option<Imbalance>,
}

impl Probe for StackWatcher {
    fn access(&mut self, access: Access) {
        let slot = &mut self.slots[usize::from(access.address as u8)];
        match access.purpose {
            Purpose::Opcode => {
                self.instruction = access.address;
                self.halves = match access.data {
                    JSR => &[Pushed::HighByte, Pushed::LowByte],
                    _ => &[],
                };
                self.pulled.clear();
            }
            Purpose::Stack if access.is_write => {
                let half = self.halves.split_off_first().copied();
                *slot = half.unwrap_or(Pushed::By(self.instruction));
            }
            Purpose::Stack if self.instruction == self.rts => {
                self.pulled.push(*slot);
                self.found = match self.pulled[..] {
                    [Pushed::By(at), Pushed::LowByte] => Some(Imbalance::Push { at }),
                    [Pushed::HighByte, _] => Some(Imbalance::Pull { at: self.puller }),
                    _ => self.found,
                };
            }
            Purpose::Stack if *slot == Pushed::LowByte => self.puller = self.instruction,
            _ => {}
        }
    }
}

/// What is wrong with the stack when this RTS runs, just before this time. Nothing is, if the
/// program has pushed a whole address for it, as a jump table does.
pub(crate) fn imbalance(timeline: &Timeline, rts: u16, time: Cycles) -> Option<Imbalance> {
    let mut watcher = StackWatcher {
        rts,
        slots: [Pushed::LongAgo; 256],
        instruction: 0,
        halves: &[],
        pulled: Vec::new(),
        puller: 0,
        found: None,
    };
    _ = timeline.replay(
        &mut timeline.moment_at(time - RECENT),
        time,
        Some(&mut watcher),
    );
    watcher.found
}
