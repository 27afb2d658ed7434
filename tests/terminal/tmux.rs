//! A shell in a terminal of 80 x 24, on a tmux server of its own.

use std::process::Command;

use crate::eventually;
use crate::support::{Folder, STATE};

const HEX_SHAPES: [u8; 16] = [
    0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71,
];

pub(crate) struct Tmux {
    pub folder: Folder,
}

impl Tmux {
    /// The shell has job control, `kim1` on its path, and a locale of plain ASCII.
    pub(crate) fn new() -> Tmux {
        let tmux = Tmux {
            folder: Folder::new(),
        };
        let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_kim1"))
            .parent()
            .unwrap();
        let path = format!("PATH={}:/usr/bin:/bin", binaries.display());
        let state = format!("KIM1_STATE_DIR={}", tmux.folder.path(STATE).display());
        let start = "new-session -d -x 80 -y 24 env -i TERM=screen PS1=ready:";
        tmux.ask(&[start.split(' ').collect(), vec![&path, &state, "sh", "-i"]].concat());
        tmux.sees("ready:");
        tmux
    }

    fn command(&self) -> Command {
        let mut command = Command::new("tmux");
        command
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.folder.path("socket"));
        command.current_dir(self.folder.path(""));
        command
    }

    pub(crate) fn ask(&self, arguments: &[&str]) -> String {
        let output = self
            .command()
            .args(arguments)
            .output()
            .expect("tmux is needed");
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The value of one of tmux's formats.
    pub(crate) fn show(&self, format: &str) -> String {
        self.ask(&["display", "-p", format]).trim().into()
    }

    /// Presses keys by tmux's names for them.
    pub(crate) fn keys(&self, keys: &str) {
        self.ask(&[vec!["send-keys"], keys.split(' ').collect()].concat());
    }

    pub(crate) fn send(&self, text: &str) {
        self.ask(&["send-keys", "-l", "--", text]);
    }

    pub(crate) fn run(&self, line: &str) {
        self.send(&format!("{line}\r"));
    }

    /// Pastes, in brackets or not.
    pub(crate) fn paste(&self, text: &str, bracketed: bool) {
        self.folder.write("clipboard", text);
        self.ask(&[
            "load-buffer",
            self.folder.path("clipboard").to_str().unwrap(),
        ]);
        self.ask(&["paste-buffer", if bracketed { "-dp" } else { "-d" }]);
    }

    /// The start of a mouse report for the last place that shows this text.
    fn aim(&self, label: &str) -> String {
        let screen = self.sees(label);
        let places = screen
            .lines()
            .enumerate()
            .filter_map(|(y, row)| Some((row.rfind(label)?, y)));
        let (x, y) = places.last().unwrap();
        format!("\x1B[<0;{};{}", x + label.len() / 2 + 1, y + 1)
    }

    pub(crate) fn mouse(&self, label: &str, down: bool) {
        self.send(&(self.aim(label) + if down { "M" } else { "m" }));
    }

    pub(crate) fn click(&self, label: &str) {
        self.send(&format!("{0}M{0}m", self.aim(label)));
    }

    pub(crate) fn screen(&self) -> String {
        self.ask(&["capture-pane", "-p"])
    }

    #[track_caller]
    pub(crate) fn until(&self, what: &str, test: impl Fn(&str) -> bool) -> String {
        eventually(|| match self.screen() {
            screen if test(&screen) => Ok(screen),
            screen => Err(format!("no {what:?} in:\n{screen}")),
        })
    }

    #[track_caller]
    pub(crate) fn sees(&self, text: &str) -> String {
        self.until(text, |screen| screen.contains(text))
    }

    /// Waits for six hex digits, read from the middle of each segment on the screen.
    #[track_caller]
    pub(crate) fn displays(&self, digits: &str) {
        // Each digit's left edge and each segment's place: alone, and beside a score sheet.
        type Font = ([usize; 6], [(usize, usize); 7]);
        #[rustfmt::skip]
        const FONTS: [Font; 2] = [
            ([6, 17, 28, 39, 54, 65], [(4, 1), (8, 2), (8, 6), (4, 7), (0, 6), (0, 2), (4, 4)]),
            ([4, 11, 18, 25, 34, 41], [(2, 2), (4, 3), (4, 4), (2, 4), (0, 4), (0, 3), (2, 3)]),
        ];
        let wanted = digits
            .chars()
            .filter_map(|c| c.to_digit(16))
            .map(|n| HEX_SHAPES[n as usize]);
        let wanted: Vec<u8> = wanted.collect();
        self.until(digits, |screen| {
            let at = |x, y| screen.lines().nth(y).and_then(|row| row.chars().nth(x));
            let is_lit = |x, y| matches!(at(x, y), Some('#' | '_' | '|'));
            FONTS.iter().any(|(lefts, segments)| {
                let shape = |left: usize| -> u8 {
                    let bits = segments.iter().enumerate();
                    bits.map(|(bit, &(x, y))| u8::from(is_lit(left + x, y)) << bit)
                        .sum()
                };
                lefts.map(shape)[..] == wanted
            })
        });
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        _ = self.command().arg("kill-server").output();
    }
}
