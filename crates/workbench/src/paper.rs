//! What the teletype has printed.

/// The roll is cut back to this length whenever it reaches twice that.
const KEPT: usize = 1 << 20;

/// How much of it a front end is given when it must draw it again.
const REDRAWN: usize = 1 << 16;

/// The roll of paper: seven-bit characters, without the NULs and RUBOUTs that print nothing.
#[derive(Debug, Default)]
pub(crate) struct Paper {
    roll: Vec<u8>,
    /// How much has been cut off its beginning.
    cut: usize,
    /// How much of it has been printed by now: less than all, if time has been wound back.
    end: usize,
    /// Whether the front end has been given something that is no longer there.
    stale: bool,
    /// How much of the roll the front end has been given.
    shown: usize,
    /// Where the last search's match ended.
    matched: usize,
}

pub(crate) fn marks(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes
        .iter()
        .map(|byte| byte & 0x7F)
        .filter(|byte| !matches!(byte, 0x00 | 0x7F))
}

impl Paper {
    pub(crate) fn print(&mut self, bytes: &[u8]) {
        if self.roll.len() >= 2 * KEPT {
            let cut = self.roll.len() - KEPT;
            self.roll.drain(..cut);
            self.cut += cut;
            self.shown = self.shown.saturating_sub(cut);
            self.matched = self.matched.saturating_sub(cut);
        }
        self.roll.extend(marks(bytes));
        self.end = self.roll.len();
    }

    /// A roll that takes the place of another, with this much of it not yet matched.
    pub(crate) fn replacement(printed: &[u8], unmatched: usize) -> Paper {
        let mut paper = Paper::default();
        paper.print(printed);
        paper.matched = paper.end.saturating_sub(unmatched);
        paper.shown = paper.end.saturating_sub(REDRAWN);
        paper.stale = true;
        paper
    }

    /// How much has ever been printed.
    pub(crate) fn length(&self) -> usize {
        self.cut + self.end
    }

    /// Hides what was printed after this length, or uncovers it again.
    pub(crate) fn wind_to(&mut self, length: usize) {
        self.end = length.saturating_sub(self.cut).min(self.roll.len());
        self.stale |= self.shown > self.end;
        self.matched = self.matched.min(self.end);
    }

    /// Throws away what is hidden.
    pub(crate) fn tear_off_future(&mut self) {
        self.roll.truncate(self.end);
        self.shown = self.shown.min(self.end);
    }

    /// Whether the front end must start again. If so, it is given the end of the roll anew.
    pub(crate) fn take_staleness(&mut self) -> bool {
        if self.stale {
            self.shown = self.end.saturating_sub(REDRAWN);
        }
        std::mem::take(&mut self.stale)
    }

    pub(crate) fn all(&self) -> &[u8] {
        &self.roll[..self.end]
    }

    pub(crate) fn take_new(&mut self) -> &[u8] {
        let from = self.shown.min(self.end);
        self.shown = self.shown.max(self.end);
        &self.roll[from..self.end]
    }

    /// What has been printed since the last match.
    pub(crate) fn unmatched(&self) -> &[u8] {
        &self.roll[self.matched..self.end]
    }

    /// Looks for text after the last match, and moves past it. `searched` counts the places that
    /// earlier calls for the same text have ruled out.
    pub(crate) fn find(&mut self, text: &[u8], searched: &mut usize) -> bool {
        let unmatched = self.unmatched();
        let places = (unmatched.len() + 1).saturating_sub(text.len());
        // The roll has been cut if there are fewer places than before.
        let first = if *searched <= places { *searched } else { 0 };
        let found = (first..places).find(|&at| unmatched[at..].starts_with(text));
        *searched = places;
        found
            .inspect(|at| self.matched += at + text.len())
            .is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_match_comes_after_the_last() {
        let mut paper = Paper::default();
        let mut searched = 0;
        paper.print(b"O\0\xCB\r\nO");
        assert!(paper.find(b"OK", &mut 0));
        assert!(!paper.find(b"OK", &mut searched));
        paper.print(b"K");
        assert!(paper.find(b"OK", &mut searched));
    }

    #[test]
    fn the_roll_does_not_grow_for_ever() {
        let mut paper = Paper::default();
        (0..5000).for_each(|_| paper.print(&[b'x'; 1000]));
        assert!((KEPT..3 * KEPT).contains(&paper.all().len()));
    }
}
