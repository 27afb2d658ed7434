//! What the teletype has printed.

use kim1_board::Charset;
use yore::code_pages::CP437;

use crate::change::Change;

/// The roll is cut back to this length whenever it reaches twice that.
const KEPT: usize = 1 << 20;

/// How much of it a front end is given when it must draw it again.
const REDRAWN: usize = 1 << 16;

/// The roll of paper: UTF-8, without the NULs and RUBOUTs that print nothing.
#[derive(Debug, Default)]
pub(crate) struct Printout {
    roll: Vec<u8>,
    /// How much has been cut off its beginning.
    cut: usize,
    /// How much had ever been printed when the machine's history began.
    before_history: usize,
    /// How much of it has been printed by now: less than all, if time has been wound back.
    end: usize,
    /// Whether the front end has been given something that is no longer there.
    stale: bool,
    /// How much of the roll the front end has been given.
    shown: usize,
    /// Where the last search's match ended.
    matched: usize,
}

/// The text that these bytes from the line put on the paper.
pub(crate) fn decode(bytes: &[u8], charset: Charset) -> String {
    let mask = match charset {
        Charset::Ascii => 0x7F,
        Charset::Cp437 => 0xFF,
    };
    let bytes = bytes.iter().map(|byte| byte & mask);
    let bytes = Vec::from_iter(bytes.filter(|byte| !matches!(byte, 0x00 | 0x7F)));
    CP437.decode(&bytes).into_owned()
}

/// Whether the teletype has all of these characters, in one set or the other.
pub(crate) fn can_print(text: &str) -> bool {
    !text.contains(['\0', '\x7F']) && CP437.encode(text).is_ok()
}

/// The first place from this one on where a character begins.
pub(crate) fn boundary(paper: &[u8], from: usize) -> usize {
    let goes_on = |byte: &&u8| matches!(byte, 0x80..=0xBF);
    from + paper[from..].iter().take_while(goes_on).count()
}

impl Printout {
    /// `printed` is how much the machine has now printed since its history began.
    pub(crate) fn follow(&mut self, change: Change<'_>, printed: usize) {
        match change {
            Change::Restarted { setup, sign_on } => {
                self.print(decode(sign_on, setup.charset).as_bytes());
                self.before_history = self.cut + self.end;
            }
            Change::Restored(snapshot) => {
                *self = Printout::default();
                self.print(&snapshot.paper);
                self.before_history = self.end;
                self.matched = self.end.saturating_sub(snapshot.unmatched);
                self.shown = self.start_of_last(REDRAWN);
                self.stale = true;
            }
            Change::Wound => {
                let length = self.before_history + printed;
                self.end = length.saturating_sub(self.cut).min(self.roll.len());
                self.stale |= self.shown > self.end;
                self.matched = self.matched.min(self.end);
            }
            Change::Branched { .. } => {
                self.roll.truncate(self.end);
                self.shown = self.shown.min(self.end);
            }
        }
    }

    /// Adds what [`decode`] has given.
    pub(crate) fn print(&mut self, text: &[u8]) {
        if self.roll.len() >= 2 * KEPT {
            let cut = boundary(&self.roll, self.roll.len() - KEPT);
            self.roll.drain(..cut);
            self.cut += cut;
            self.shown = self.shown.saturating_sub(cut);
            self.matched = self.matched.saturating_sub(cut);
        }
        self.roll.extend(text);
        self.end = self.roll.len();
    }

    fn start_of_last(&self, bytes: usize) -> usize {
        boundary(self.all(), self.end.saturating_sub(bytes))
    }

    /// Whether the front end must start again. If so, it is given the end of the roll anew.
    pub(crate) fn take_staleness(&mut self) -> bool {
        if self.stale {
            self.shown = self.start_of_last(REDRAWN);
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
        let mut printout = Printout::default();
        let mut searched = 0;
        printout.print(decode(b"O\0\xCB\r\nO", Charset::Ascii).as_bytes());
        assert!(printout.find(b"OK", &mut 0));
        assert!(!printout.find(b"OK", &mut searched));
        printout.print(b"K");
        assert!(printout.find(b"OK", &mut searched));
    }

    #[test]
    fn the_roll_does_not_grow_for_ever() {
        let mut printout = Printout::default();
        (0..5000).for_each(|_| printout.print(&[b'x'; 1000]));
        assert!((KEPT..3 * KEPT).contains(&printout.all().len()));
    }

    #[test]
    fn it_is_never_cut_in_the_middle_of_a_character() {
        let mut printout = Printout::default();
        let blocks = decode(&[0xDB; 1000], Charset::Cp437);
        (0..800).for_each(|_| printout.print(blocks.as_bytes()));
        assert!(printout.cut > 0 && printout.all().starts_with("█".as_bytes()));
        printout.stale = true;
        assert!(printout.take_staleness() && printout.take_new().starts_with("█".as_bytes()));
    }
}
