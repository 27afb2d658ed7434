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
