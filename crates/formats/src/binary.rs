//! Plain binaries: raw, PRG and KIMplement. Nothing in them says which of the three they are.

use crate::limits::BINARY_BYTES;
use crate::{Advice, Format, Loaded, Place, ReadError};

/// KIMplement runs on a Commodore 64, which keeps the KIM-1's memory from this address up.
const KIMPLEMENT_BASE: u16 = 0x4000;

/// Reads bytes that have no header.
pub(crate) fn read_raw(bytes: &[u8], at: Option<u16>) -> Result<Loaded, ReadError> {
    BINARY_BYTES.check_input(bytes.len() as u64)?;
    let mut loaded = Loaded::without_address(Format::Raw, bytes, at)?;
    loaded.notices.extend(header_hint(bytes, at));
    Ok(loaded)
}

/// Reads a PRG or KIMplement file.
pub(crate) fn read_with_header(bytes: &[u8], format: Format) -> Result<Loaded, ReadError> {
    BINARY_BYTES.check_input(bytes.len() as u64)?;
    let (header, data) = split_header(bytes)
        .ok_or_else(|| ReadError::NoData("no bytes follow the two of the address".into()))?;
    let mut loaded = Loaded::new(format);
    let address = if format == Format::Kimplement {
        header.checked_sub(KIMPLEMENT_BASE).ok_or_else(|| {
            Place::Offset(0).damaged(format!(
                "the header is {header:04X}, but KIMplement's are 4000 or more; {}",
                Advice::ReadAsPrgOrRaw
            ))
        })?
    } else {
        loaded.notices.extend(header_hint(bytes, None));
        header
    };
    loaded.store(Place::Offset(0), address.into(), data)?;
    Ok(loaded)
}

pub(crate) fn write_prg(address: u16, bytes: &[u8]) -> Vec<u8> {
    [&address.to_le_bytes(), bytes].concat()
}

fn split_header(bytes: &[u8]) -> Option<(u16, &[u8])> {
    let (header, data) = bytes.split_first_chunk()?;
    (!data.is_empty()).then_some((u16::from_le_bytes(*header), data))
}

/// Says so if the first two bytes look more like a header than like the start of a program.
fn header_hint(bytes: &[u8], at: Option<u16>) -> Option<String> {
    /// JSR, JMP, LDY #, LDX # and LDA #: programs open with these, whatever byte comes next.
    const OPENING_OPCODES: [u8; 5] = [0x20, 0x4C, 0xA0, 0xA2, 0xA9];

    let (header, _) = split_header(bytes)?;
    let [low, high] = header.to_le_bytes();
    let hint = |format: Format, address: u16| {
        format!(
            "the first two bytes, {low:02X} {high:02X}, look like the header of a {} \
             for {address:04X}; if it is one, {}",
            format.description(),
            Advice::ReadAs(format)
        )
    };
    if header != 0 && at == Some(header) {
        return Some(hint(Format::Prg, header));
    }
    let address = header.checked_sub(KIMPLEMENT_BASE)?;
    let in_ram = matches!(address, 0x0000..=0x13FF | 0x1780..=0x17FF | 0x2000);
    let likely = at == Some(address) || in_ram && !OPENING_OPCODES.contains(&low);
    likely.then(|| hint(Format::Kimplement, address))
}
