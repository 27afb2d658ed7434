use super::record_line;
use crate::{Image, sum};

/// As many as the monitor's Q puts in a record.
const BYTES_PER_RECORD: usize = 24;

pub(crate) fn write(image: &Image) -> String {
    let mut lines = Vec::new();
    for segment in image.segments() {
        lines.extend(
            segment
                .chunks(BYTES_PER_RECORD)
                .map(|(address, data)| line(address, data)),
        );
    }
    lines.push(line(lines.len() as u16, &[]));
    lines.concat()
}

fn line(address: u16, data: &[u8]) -> String {
    let mut bytes = [&[data.len() as u8][..], &address.to_be_bytes(), data].concat();
    bytes.extend(sum(&bytes).to_be_bytes());
    record_line(";", &bytes)
}
