use super::record_line;
use crate::{Image, sum};

const BYTES_PER_RECORD: usize = 16;

const DATA: u8 = 0;
const END: u8 = 1;
const LINEAR_START: u8 = 5;

pub(crate) fn write(image: &Image) -> String {
    let mut text = String::new();
    for segment in image.segments() {
        text.extend(
            segment
                .chunks(BYTES_PER_RECORD)
                .map(|(at, data)| line(DATA, at, data)),
        );
    }
    if let Some(start) = image.start {
        text += &line(LINEAR_START, 0, &u32::from(start).to_be_bytes());
    }
    text + &line(END, 0, &[])
}

fn line(kind: u8, address: u16, data: &[u8]) -> String {
    let [high, low] = address.to_be_bytes();
    let mut bytes = [&[data.len() as u8, high, low, kind], data].concat();
    bytes.push(checksum(&bytes));
    record_line(":", &bytes)
}

fn checksum(bytes: &[u8]) -> u8 {
    (sum(bytes) as u8).wrapping_neg()
}
