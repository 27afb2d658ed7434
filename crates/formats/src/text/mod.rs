//! The formats that are text.

pub(crate) mod dump;
pub(crate) mod ihex;
pub(crate) mod ptp;
pub(crate) mod srec;

/// One record as a line: its mark, then its bytes in hex.
fn record_line(mark: &str, bytes: &[u8]) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("{mark}{digits}\r\n")
}
