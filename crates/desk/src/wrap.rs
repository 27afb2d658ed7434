//! Text in lines of a given width.

/// Breaks a line at spaces, or anywhere in a word too long for the width. Lines after the first
/// keep its indent.
pub fn wrap(line: &str, width: usize) -> Vec<String> {
    let width = width.max(1);
    let mut rest: Vec<char> = line.trim_end().chars().collect();
    let indent = rest
        .iter()
        .take_while(|&&c| c == ' ')
        .count()
        .min(width / 4);
    let mut lines = Vec::new();
    while rest.len() > width {
        let space = rest[..=width]
            .iter()
            .rposition(|&c| c == ' ')
            .filter(|&at| at > indent);
        lines.push(rest[..space.unwrap_or(width)].iter().collect());
        rest.splice(..space.map_or(width, |at| at + 1), vec![' '; indent]);
    }
    lines.push(rest.into_iter().collect());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_if_they_can() {
        assert_eq!(wrap("  one two three", 9), ["  one two", "  three"]);
        assert_eq!(wrap("abcdefg h", 3), ["abc", "def", "g h"]);
        assert_eq!(wrap("", 0), [""]);
    }
}
