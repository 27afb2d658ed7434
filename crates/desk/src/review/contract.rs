//! What a routine of the monitor's takes, returns and clobbers: its header in the monitor's source.

use kim1_roms::{ENTRIES, HEADERS};

const KEY: &str = "NZ(v) means that N and Z describe v. What is not listed is preserved.";

/// The header of the routine at an address, and those of the routines that it is told in terms of.
pub(super) fn at(address: i64) -> Option<String> {
    let (_, name) = ENTRIES.iter().find(|it| i64::from(it.0) == address)?;
    let (mut headers, mut next) = (vec![header_of(name)?], 0);
    while let Some(header) = headers.get(next) {
        for other in likened_to(header).filter_map(header_of) {
            headers.extend((!headers.contains(&other)).then_some(other));
        }
        next += 1;
    }
    if headers.iter().any(|header| header.contains("NZ(")) {
        headers.push(KEY);
    }
    Some(headers.join("\n\n"))
}

fn header_of(name: &str) -> Option<&'static str> {
    let found = HEADERS.iter().find(|(known, _)| *known == name);
    found.map(|(_, header)| *header)
}

/// The word that a header begins with, as in `KEYIN: AK, after...`, and each that follows `as`.
fn likened_to(header: &str) -> impl Iterator<Item = &str> {
    let (_, text) = header.split_once(':').unwrap_or_default();
    text.split(" as ").filter_map(|part| {
        let mut words = part.trim_start().split(|it: char| !it.is_alphanumeric());
        words.next()
    })
}
