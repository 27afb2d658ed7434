//! Learning names from other assemblers' label files.

use super::Symbols;
use crate::notation;
use crate::syntax_error::SyntaxError;

impl Symbols {
    /// Learns the names in a label file, whose lines are `al 000200 .start`, as from ld65 and
    /// for VICE, `start = $0200`, as from 64tass, or `start, 0x0200, ...`, as from xa. VICE's
    /// breakpoints are passed over. After an error it has learnt nothing.
    pub fn add_labels(&mut self, text: &str) -> Result<(), SyntaxError> {
        let mut learnt = self.clone();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let line = line.split(';').next().unwrap_or_default();
            let line = line.trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}\x1A".contains(c));
            if !line.is_empty() && learnt.add_label(line).is_none() {
                let cause = "expected a label, as in `al 000200 .start` or `start = $0200`";
                return Err(SyntaxError::new(number, cause.to_owned()));
            }
        }
        *self = learnt;
        Ok(())
    }

    fn add_label(&mut self, line: &str) -> Option<()> {
        let (name, value, is_address) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["al", value, name] if value != "=" => {
                let value =
                    u32::from_str_radix(value.trim_start_matches("C:").trim_start_matches('$'), 16)
                        .ok()?;
                (name.trim_start_matches('.'), value.try_into().ok(), true)
            }
            ["break" | "bk" | "watch" | "trace", place, ..] if !place.contains('=') => {
                return Some(());
            }
            [name, value, ..] if name.ends_with(',') && value.starts_with("0x") => {
                let value = u32::from_str_radix(value[2..].trim_end_matches(','), 16).ok()?;
                (name.trim_end_matches(','), value.try_into().ok(), true)
            }
            _ => {
                // 64tass also lists constants, strings and lists.
                let (name, value) = line.split_once('=')?;
                // With --dump-labels, the place of its definition comes first.
                let name = name.trim_end_matches(':').rsplit(": ").next()?;
                let (name, value) = (name.trim(), value.trim());
                match value.strip_prefix('$') {
                    Some(_) => (name, notation::address(value).ok(), true),
                    None => (name, value.parse().ok(), false),
                }
            }
        };
        let is_name =
            !name.is_empty() && name.chars().all(|c| !c.is_whitespace() && !c.is_control());
        // ld65 adds names of its own for each segment's size and place.
        let is_linkers = name.starts_with("__") && name.ends_with("__");
        if let Some(value) = value.filter(|_| is_name) {
            self.add(name, value, is_address && !is_linkers);
        }
        is_name.then_some(())
    }
}
