//! The text files of words and phrases, which owners may edit.

use std::path::Path;

use crate::Result;

/// Gives each line to `parse`, but for blank ones and `#` comments. A complaint fails the build
/// with the file's name and the line's number.
pub(crate) fn read<T>(
    path: &str,
    mut parse: impl FnMut(&str) -> std::result::Result<T, String>,
) -> Result<Vec<T>> {
    let bytes = crate::read(Path::new(path)).map_err(|error| format!("{path}: {error}"))?;
    let text =
        kim1_asm::decode_text(&bytes).ok_or_else(|| format!("{path}: this is not a text file"))?;
    let lines = (1..).zip(text.lines().map(str::trim));
    lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| {
            parse(line).map_err(|cause| format!("{path}, line {number}: {cause}").into())
        })
        .collect()
}
