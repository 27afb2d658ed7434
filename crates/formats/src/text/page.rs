//! The hex dump that is written: a page to key a program in from.

use crate::Image;

const ROW: u16 = 8;

const DIRECTIONS: &str = "\
; To key this in, press RS. For each block, press AD and key its first
; address, then press DA and key its bytes, with + between them.
; After each row is its checksum, which the debugger of kim1 shows too.";

/// The checksum of the eight bytes from an address on, with zero for any that the program lacks.
/// Their weights are odd, so any one wrong byte shows, and differ, so two that are swapped do too,
/// unless they are alike but for their top bits.
pub fn row_checksum(address: u16, bytes: [u8; 8]) -> u8 {
    let [low, high] = address.to_le_bytes();
    let weighted = (1..).step_by(2).zip(bytes);
    let weighted = weighted.map(|(weight, byte): (u8, u8)| byte.wrapping_mul(weight));
    weighted.fold(low.wrapping_add(high), u8::wrapping_add)
}

/// Short lines that begin at round addresses, to check against the display, and a blank line
/// wherever AD must be pressed or a new page begins.
pub(crate) fn write(image: &Image, checksums: bool) -> String {
    let mut lines = Vec::from_iter(checksums.then(|| DIRECTIONS.to_owned()));
    for segment in image.segments() {
        let bytes = Vec::from_iter(segment.range().zip(segment.bytes()));
        for row in bytes.chunk_by(|_, (next, _)| next % ROW != 0) {
            let (first, last) = (row[0].0, row[row.len() - 1].0);
            if !lines.is_empty() && (first == segment.address() || first % 0x100 == 0) {
                lines.push(String::new());
            }
            let hex = String::from_iter(row.iter().map(|(_, byte)| format!(" {byte:02X}")));
            // Blocks that share a row share its checksum, which stands after the last of them.
            let is_last = (last..last | (ROW - 1)).all(|at| image.get(at + 1).is_none());
            lines.push(match checksums && is_last {
                true => format!("{first:04X}:{hex:24}  ; {:02X}", checksum(image, first)),
                false => format!("{first:04X}:{hex}"),
            });
        }
    }
    if checksums {
        lines.push(String::new());
        lines.push(match image.start {
            Some(start) => format!("; To start it, press AD, key {start:04X} and press GO."),
            None => "; To start it, press AD, key its starting address and press GO.".into(),
        });
    }
    if let Some(start) = image.start {
        lines.extend((!checksums).then(String::new));
        lines.push(format!("{start:04X} G"));
    }
    lines.join("\n") + "\n"
}

fn checksum(image: &Image, within: u16) -> u8 {
    let first = within - within % ROW;
    let byte = |index: usize| image.get(first + index as u16).unwrap_or(0);
    row_checksum(first, std::array::from_fn(byte))
}
