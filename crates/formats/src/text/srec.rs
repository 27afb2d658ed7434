use super::record_line;
use crate::{Image, sum};

const BYTES_PER_RECORD: usize = 16;

pub(crate) fn write(image: &Image) -> String {
    let mut lines = vec![line("S0", 0, b"KIM-1")];
    for segment in image.segments() {
        lines.extend(
            segment
                .chunks(BYTES_PER_RECORD)
                .map(|(at, data)| line("S1", at, data)),
        );
    }
    lines.push(line("S5", (lines.len() - 1) as u16, &[]));
    // Loaders wait for an S9, in which 0000 is the custom for "no start". Where the image has a
    // byte at 0000, that would read as a real start address.
    if image.start.is_some() || image.get(0).is_none() {
        lines.push(line("S9", image.start.unwrap_or(0), &[]));
    }
    lines.concat()
}

fn line(mark: &str, address: u16, data: &[u8]) -> String {
    let mut bytes = [&[data.len() as u8 + 3][..], &address.to_be_bytes(), data].concat();
    bytes.push(checksum(&bytes));
    record_line(mark, &bytes)
}

fn checksum(bytes: &[u8]) -> u8 {
    !(sum(bytes) as u8)
}
