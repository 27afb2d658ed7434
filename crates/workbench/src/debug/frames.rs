//! The calls and interrupts that have led here.
//!
//! A 6502's stack does not say which of its bytes are return addresses. Recent history does, and
//! older bytes count as one if they point just past a JSR.

use kim1_board::{Access, Cycles, Kim1, Probe, Purpose};

use crate::history::Timeline;
use crate::opcodes::{BRK, JSR};

/// A return address on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Where in the stack page its high byte is.
    pub slot: u8,
    /// The JSR, or where an interrupt will return to.
    pub from: u16,
    /// Whether an interrupt or BRK pushed it.
    pub is_interrupt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pushed {
    LongAgo,
    /// The high byte of a return address, by one of these.
    Call,
    Interrupt,
    Other,
}

/// Notes what each byte of the stack page was pushed as.
struct Pushes {
    slots: [Pushed; 256],
    /// What the next push of this instruction is.
    next: Pushed,
}

impl Default for Pushes {
    fn default() -> Pushes {
        Pushes {
            slots: [Pushed::LongAgo; 256],
            next: Pushed::Other,
        }
    }
}

impl Probe for Pushes {
    fn access(&mut self, access: Access) {
        match (access.purpose, access.data) {
            (Purpose::Opcode, JSR) => self.next = Pushed::Call,
            (Purpose::Opcode, BRK) | (Purpose::Preempted, _) => self.next = Pushed::Interrupt,
            (Purpose::Opcode, _) => self.next = Pushed::Other,
            (Purpose::Stack, _) if access.is_write => {
                let pushed = std::mem::replace(&mut self.next, Pushed::Other);
                self.slots[usize::from(access.address as u8)] = pushed;
            }
            _ => {}
        }
    }
}

impl Pushes {
    /// Innermost first.
    fn frames(&self, kim: &Kim1) -> Vec<Frame> {
        let mut frames: Vec<Frame> = Vec::new();
        for slot in (kim.registers().s..=0xFF).skip(2) {
            let at = 0x0100 | u16::from(slot);
            let address = u16::from_le_bytes([kim.peek(at - 1), kim.peek(at)]);
            let call = address.wrapping_sub(2);
            let overlaps = frames.last().is_some_and(|inner| inner.slot == slot - 1);
            let (from, is_interrupt) = match self.slots[usize::from(slot)] {
                Pushed::Call => (call, false),
                Pushed::LongAgo if kim.peek(call) == JSR && !overlaps => (call, false),
                Pushed::Interrupt => (address, true),
                Pushed::LongAgo | Pushed::Other => continue,
            };
            frames.push(Frame {
                slot,
                from,
                is_interrupt,
            });
        }
        frames
    }
}

/// What the stack alone suggests.
pub(crate) fn likely_frames(kim: &Kim1) -> Vec<Frame> {
    Pushes::default().frames(kim)
}

/// What the stack and this much `recent` history show, innermost first.
pub(crate) fn frames(timeline: &Timeline, recent: Cycles) -> Vec<Frame> {
    let (now, mut pushes) = (timeline.now(), Pushes::default());
    let mut then = timeline.moment_at(now - recent);
    _ = timeline.replay(&mut then, now, Some(&mut pushes));
    pushes.frames(timeline.kim())
}
