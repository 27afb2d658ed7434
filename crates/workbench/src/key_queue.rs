//! Turns a host's clicks and taps into presses that a KIM-1 can see.
//!
//! Programs scan the keypad every few milliseconds and want all keys up between two presses. A
//! click can be shorter than a scan, and a typist presses the next key before leaving the last. So
//! presses queue, go down one at a time, and last long enough.

use std::collections::VecDeque;

use kim1_board::{Cycles, Key};

use crate::change::Change;
use crate::history::{Input, Timeline};

const SHORTEST_PRESS: Cycles = Cycles::millis(50);
const SHORTEST_GAP: Cycles = Cycles::millis(40);

#[derive(Debug, Default)]
pub(crate) struct KeyQueue {
    waiting: VecDeque<Key>,
    down: Option<Key>,
    /// The newest press, for as long as the host holds it.
    held: Option<Key>,
    /// No key moves before this.
    settled: Cycles,
}

impl KeyQueue {
    pub(crate) fn follow(&mut self, change: Change<'_>, timeline: &mut Timeline) {
        let now = timeline.now();
        match change {
            Change::Restarted { .. } => *self = KeyQueue::default(),
            Change::Restored(snapshot) => {
                *self = KeyQueue::default();
                if snapshot.held_key.is_some() {
                    self.take_over(snapshot.held_key, [], now + SHORTEST_PRESS);
                }
            }
            Change::Wound => {}
            Change::Branched { keys, .. } => {
                if let Some(key) = std::mem::take(self).down {
                    timeline.apply(Input::Key(key, false));
                }
                // A gap makes the next press a new one.
                if timeline.kim().keys() != keys {
                    self.settled = now + SHORTEST_GAP;
                }
            }
        }
    }

    pub(crate) fn press(&mut self, key: Key) {
        // The host repeats a held key.
        if self.held.replace(key) != Some(key) {
            self.waiting.push_back(key);
        }
    }

    pub(crate) fn release(&mut self, key: Key) {
        self.held.take_if(|held| *held == key);
    }

    /// Takes over presses that were cut short: lets go of a key at this time, and taps the rest.
    pub(crate) fn take_over(
        &mut self,
        down: Option<Key>,
        rest: impl IntoIterator<Item = Key>,
        at: Cycles,
    ) {
        self.down = down.or(self.down);
        self.waiting.extend(rest);
        self.settled = at;
    }

    /// When to ask again, if the keypad is not free for others now.
    pub(crate) fn busy_until(&self, now: Cycles) -> Option<Cycles> {
        let is_busy = self.next_move().is_some() || now < self.settled;
        is_busy.then(|| self.settled.max(now + Cycles(1)))
    }

    pub(crate) fn down(&self) -> Option<Key> {
        self.down
    }

    /// When a key is next due to move.
    pub(crate) fn next_move(&self) -> Option<Cycles> {
        let letting_go = self.down.is_some() && self.held.is_none();
        (letting_go || !self.waiting.is_empty()).then_some(self.settled)
    }

    /// The key that moves now, and whether it goes down.
    pub(crate) fn take_move(&mut self, now: Cycles) -> Option<(Key, bool)> {
        self.next_move().filter(|&due| due <= now)?;
        if let Some(key) = self.down.take() {
            self.settled = now + SHORTEST_GAP;
            return Some((key, false));
        }
        self.down = self.waiting.pop_front();
        self.settled = now + SHORTEST_PRESS;
        self.down.map(|key| (key, true))
    }
}
