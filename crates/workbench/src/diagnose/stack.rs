//! Which bytes of page 1 are the stack's at this moment.

use super::marks::Fetched;

/// Follows S from the pushes and pulls that it is shown. If it misses some, as it does when S is
/// set from outside, it catches up at the next.
#[derive(Clone, Debug)]
pub(super) struct Stack {
    s: u8,
    /// Pushed, and neither pulled nor left below S.
    held: [bool; 256],
    pushers: [Fetched; 256],
}

impl Stack {
    /// Takes all that lies above S to have been pushed.
    pub(super) fn above(s: u8) -> Stack {
        Stack {
            s,
            held: std::array::from_fn(|slot| slot > s.into()),
            pushers: [Fetched::default(); 256],
        }
    }

    pub(super) fn holds(&self, address: u16) -> bool {
        let [page, slot] = address.to_be_bytes();
        page == 1 && self.held[usize::from(slot)]
    }

    /// The instruction that has the most bytes on a full stack.
    pub(super) fn hoarder(&self) -> Option<Fetched> {
        let share = |by: &Fetched| {
            self.pushers
                .iter()
                .filter(|it| it.address == by.address)
                .count()
        };
        self.pushers.into_iter().max_by_key(share)
    }

    pub(super) fn move_to(&mut self, s: u8) {
        self.held[..=usize::from(s)].fill(false);
        self.s = s;
    }

    /// Returns whether it overflows: whether the push lands on a byte that is held.
    pub(super) fn push(&mut self, slot: u8, by: Fetched) -> bool {
        if slot != self.s {
            self.move_to(slot);
        }
        (self.s, self.pushers[usize::from(slot)]) = (slot.wrapping_sub(1), by);
        std::mem::replace(&mut self.held[usize::from(slot)], true)
    }

    pub(super) fn pull(&mut self, slot: u8) {
        if slot != self.s.wrapping_add(1) {
            self.move_to(slot);
        }
        (self.s, self.held[usize::from(slot)]) = (slot, false);
    }
}
