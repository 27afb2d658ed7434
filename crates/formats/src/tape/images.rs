use super::{END, EOT, START, checksum};
use crate::{Segment, WriteError};

const KIM_MAGIC: &[u8] = b"KIM1";

pub(crate) fn write_kim(segment: &Segment, id: u8) -> Result<Vec<u8>, WriteError> {
    let data = segment.bytes();
    let length = u16::try_from(data.len()).map_err(|_| WriteError::TooLong("65,535 bytes"))?;
    Ok([
        KIM_MAGIC,
        &segment.address().to_le_bytes(),
        &length.to_le_bytes(),
        &[id],
        data,
    ]
    .concat())
}

pub(crate) fn write_tap(segment: &Segment, id: u8) -> Vec<u8> {
    let (first, last) = segment.range().into_inner();
    let body = [&last.to_le_bytes(), segment.bytes()].concat();
    let sum = checksum(first, &body);
    [
        &[START, id][..],
        &first.to_le_bytes(),
        &body,
        &[END],
        &sum.to_le_bytes(),
        &[EOT; 4],
    ]
    .concat()
}
