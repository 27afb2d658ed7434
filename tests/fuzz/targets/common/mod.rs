//! What several targets check.

/// Messages and results quote the input, and go to a terminal.
pub(crate) fn assert_is_text(text: &str) {
    let is_control = |c: char| c.is_control() && c != '\n' && c != '\t';
    assert!(!text.contains(is_control), "{text:?}");
}
