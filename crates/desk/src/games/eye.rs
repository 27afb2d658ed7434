//! Watching the keypad and the LEDs.

use kim1_board::{Cycles, Display, Key, Keys, Kim1};

/// How often to look. A game may show its hints for only a few scans before the next key.
pub(crate) const GLANCE: Cycles = Cycles::millis(5);

/// A game sees a key within two scans, so a scan that ends this long after it shows the outcome.
const REACTION: Cycles = Cycles::millis(12);

const LAST_DIGIT: u8 = 5;

/// Reads the LEDs a scan at a time, since the blur that a person sees would mix one picture with
/// the next. A scan ends with the last digit, which the games never leave dark.
pub(super) struct Eye {
    keys: Keys,
    /// When the latest flash that has been seen began.
    seen: Cycles,
    /// The scan so far, if its beginning was seen.
    scan: Option<Display>,
    /// Scans that end before this may not show the latest key.
    settled: Cycles,
}

impl Eye {
    pub(super) fn new(machine: &Kim1) -> Eye {
        Eye {
            keys: machine.keys(),
            seen: machine.now(),
            scan: None,
            settled: machine.now(),
        }
    }

    /// The key that has gone down since the last look, and then the pictures that have been shown.
    pub(super) fn look(&mut self, machine: &Kim1) -> (Option<Key>, Vec<Display>) {
        let before = std::mem::replace(&mut self.keys, machine.keys());
        let is_new = |&key: &Key| self.keys.contains(key) && !before.contains(key);
        let pressed = Key::ALL.into_iter().find(is_new);
        if pressed.is_some() {
            self.settled = machine.now() + REACTION;
        }
        let (mut pictures, seen) = (Vec::new(), self.seen);
        for flash in machine.flashes().filter(|flash| flash.start > seen) {
            self.seen = flash.start;
            if let Some(scan) = &mut self.scan {
                scan.0[usize::from(flash.digit)] = flash.segments;
            }
            if flash.digit == LAST_DIGIT {
                let whole = self.scan.replace(Display::default());
                pictures.extend(whole.filter(|_| flash.start >= self.settled));
            }
        }
        (pressed, pictures)
    }
}
