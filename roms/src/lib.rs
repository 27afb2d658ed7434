//! A KIM-1 monitor, written for kim1 and assembled at build time.
//!
//! It is not MOS Technology's ROM, but a compatible one, written from a description of the
//! original's behaviour. Its source is in this crate's `monitor` folder.
//!
//! ```
//! use kim1_roms::MONITOR;
//!
//! let reset_vector = &MONITOR[0x1FFC - 0x1800..][..2];
//! assert_eq!(reset_vector, 0x1C22_u16.to_le_bytes());
//! ```

#![no_std]

/// Both ROMs, `$1800` to `$1FFF`: the 6530-003's cassette routines, then the 6530-002's monitor.
pub const MONITOR: &[u8; 2048] = include_bytes!(concat!(env!("OUT_DIR"), "/monitor.bin"));

/// The same with `$1A96` to `$1BF9` empty, for a machine with a ROM card there. DUMPT takes three
/// cycles longer to begin.
#[doc(hidden)]
pub const CLEAR_GAP: &[u8; 2048] = include_bytes!(concat!(env!("OUT_DIR"), "/clear-gap.bin"));

/// Whether a ROM is one of these two builds.
#[doc(hidden)]
pub fn is_ours(rom: &[u8; 2048]) -> bool {
    rom == MONITOR || rom == CLEAR_GAP
}

/// The documented entry points, in rising order, with their names in `kim1.inc`. A program that
/// jumps anywhere else in the ROM needs the original.
#[doc(hidden)]
pub const ENTRIES: &[(u16, &str)] = include!(concat!(env!("OUT_DIR"), "/entries.rs"));

/// The header of each of those in the source, by its name: what it takes, returns and clobbers.
#[doc(hidden)]
pub const HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// The path and the text of each file of the source, the main one first.
#[doc(hidden)]
pub static SOURCE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/source.rs"));
