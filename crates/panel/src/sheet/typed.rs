//! Plain text as the lines of a sheet.

pub(super) const COLUMNS: usize = 60;
const TAB: usize = 8;

/// Tabs are expanded, other control characters dropped, and long lines cut.
pub(super) fn lines(text: &str) -> impl Iterator<Item = String> {
    text.trim_start_matches('\u{feff}')
        .trim_end()
        .lines()
        .map(line)
}

fn line(text: &str) -> String {
    let mut line = Vec::new();
    for character in text.trim_end().chars() {
        if character == '\t' {
            line.resize((line.len() / TAB + 1) * TAB, ' ');
        } else if !character.is_control() {
            line.push(character);
        }
        if line.len() > COLUMNS {
            line.truncate(COLUMNS - 1);
            line.push('…');
            break;
        }
    }
    line.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_line_is_whole_and_more_is_marked_as_cut() {
        let full = "x".repeat(60);
        assert_eq!(line(&full), full);
        assert_eq!(line(&format!("{full}y")), format!("{}…", &full[1..]));
    }

    #[test]
    fn tabs_line_up_and_other_controls_vanish() {
        let lines: Vec<_> = lines("\u{feff}GO\tplay\x07\r\nb\r\n").collect();
        assert_eq!(lines, ["GO      play", "b"]);
    }
}
