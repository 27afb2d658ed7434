//! A machine with a teletype, and someone at it.

use kim1_board::{Cycles, Kim1, Pace};

use crate::player::{bundled, loaded};

pub(crate) const ESC: &str = "\x1B";

/// Longer than anything takes, even a cassette.
const PATIENCE: Cycles = Cycles::seconds(40);

#[derive(Clone)]
pub(crate) struct Typist {
    pub(crate) kim: Kim1,
}

impl Typist {
    /// Starts a program on a board with power-on noise, and with decimal mode set for spite.
    pub(crate) fn start(name: &str, seed: u64) -> Typist {
        let mut kim = loaded(name, seed);
        kim.poke(0x00F1, 0x08);
        kim.set_jumper(true);
        kim.teletype_mut().set_baud(bundled(name).baud.unwrap());
        let mut typist = Typist { kim };
        typist.reset();
        typist.keys("G");
        typist
    }

    /// RS and RUBOUT.
    pub(crate) fn reset(&mut self) {
        self.kim.reset();
        self.kim.run_for(Cycles::millis(1));
        assert!(self.keys("\x7F").contains("KIM"));
    }

    /// Has these keys typed, each when the program is ready for it, as the machine runs on.
    pub(crate) fn queue(&mut self, keys: &str) {
        for key in keys.bytes() {
            self.kim.teletype_mut().send(key, Pace::WhenAwaited);
        }
    }

    /// Types, and returns what is printed until the program wants more, echo included.
    pub(crate) fn keys(&mut self, keys: &str) -> String {
        self.queue(keys);
        let deadline = self.kim.now() + PATIENCE;
        while !self.kim.teletype().is_awaited() {
            assert!(self.kim.now() < deadline, "hung after {:?}", self.printed());
            self.kim.run_for(Cycles::millis(2));
        }
        self.printed()
    }

    /// Tears off the paper. NUL and RUBOUT leave no mark.
    pub(crate) fn printed(&mut self) -> String {
        let bytes = self.kim.teletype_mut().take_printed().into_iter();
        let marks = bytes.filter(|byte| !matches!(byte, 0x00 | 0x7F));
        marks.map(char::from).collect()
    }
}

/// The lines that a video terminal would be left with: what is printed over is gone.
pub(crate) fn screen(printed: &str) -> Vec<String> {
    let line = |printed: &str| {
        let (mut cells, mut column) = ([' '; 200], 0_usize);
        for c in printed.chars() {
            match c {
                '\r' => column = 0,
                '\x08' => column = column.saturating_sub(1),
                _ if c.is_control() => {}
                _ => {
                    cells[column] = c;
                    column += 1;
                }
            }
        }
        String::from_iter(cells).trim_end().to_owned()
    };
    printed.split('\n').map(line).collect()
}
