//! The monitor's documented addresses, under their names in `kim1.inc`. Any KIM-1 ROM has them.
//!
//! This module is for kim1's own crates, and outside the API promise.

use std::ops::RangeInclusive;

/// Both ROMs.
pub const ROM: RangeInclusive<u16> = 0x1800..=0x1FFF;
/// The part of them that the original leaves empty, where owners of clones put code of their own.
pub const GAP: RangeInclusive<u16> = 0x1A96..=0x1BF9;
/// The RAM that the monitor keeps for itself.
pub const CELLS: [RangeInclusive<u16>; 2] = [0x00EF..=0x00FF, 0x17E7..=0x17FF];

/// The saved status register.
pub const PREG: u16 = 0x00F1;
/// The display's right two digits.
pub const INH: u16 = 0x00F9;
/// The open address, low byte first.
pub const POINTL: u16 = 0x00FA;
/// Its high byte.
pub const POINTH: u16 = 0x00FB;
/// Scratch for the display and keypad.
pub const TEMP: u16 = 0x00FC;
/// The cassette checksum, low byte first.
pub const CHKL: u16 = 0x17E7;
/// The high byte of the teletype's speed, which is FF until a RUBOUT has been measured.
pub const CNTH30: u16 = 0x17F3;
/// Where a cassette record begins, low byte first.
pub const SAL: u16 = 0x17F5;
/// The number of the cassette record.
pub const ID: u16 = 0x17F9;
/// Where NMI, ST and single step go.
pub const NMIV: u16 = 0x17FA;
/// Where IRQ and BRK go.
pub const IRQV: u16 = 0x17FE;

/// Saves to cassette.
pub const DUMPT: u16 = 0x1800;
/// Loads from cassette.
pub const LOADT: u16 = 0x1873;
/// LOADT, after its set-up.
pub const LOADSYNC: u16 = 0x188C;
/// Enters the monitor from an interrupt, saving the registers.
pub const SAVE: u16 = 0x1C00;
/// Jumps through NMIV.
pub const NMIT: u16 = 0x1C1C;
/// Jumps through IRQV.
pub const IRQT: u16 = 0x1C1F;
/// Enters the monitor from a program.
pub const START: u16 = 0x1C4F;
/// Runs from the open address.
pub const GOEXEC: u16 = 0x1DC8;
/// Waits for a character from the teletype.
pub const GETCH: u16 = 0x1E5A;
/// Prints a character on the teletype.
pub const OUTCH: u16 = 0x1EA0;
/// Lights the six digits once.
pub const SCANDS: u16 = 0x1F1F;
/// Reads the keypad.
pub const GETKEY: u16 = 0x1F6A;
/// Reads two hex digits from the teletype.
pub const GETBYT: u16 = 0x1F9D;
