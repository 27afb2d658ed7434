use crate::Image;

/// Lays an image out for keying in: short lines that begin at round addresses, to check against
/// the display, and a blank line wherever AD must be pressed or a new page begins.
pub(crate) fn write(image: &Image) -> String {
    let mut text = String::new();
    for segment in image.segments() {
        for (address, byte) in segment.range().zip(segment.bytes()) {
            if address == segment.address() || address % 0x100 == 0 {
                text += &format!("\n\n{address:04X}:");
            } else if address % 8 == 0 {
                text += &format!("\n{address:04X}:");
            }
            text += &format!(" {byte:02X}");
        }
    }
    if let Some(start) = image.start {
        text += &format!("\n\n{start:04X}R");
    }
    format!("{}\n", text.trim_start())
}
