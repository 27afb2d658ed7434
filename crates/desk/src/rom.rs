//! Another monitor, from its files.

use std::io;
use std::path::PathBuf;

use kim1_board::Rom;

use crate::files::Files;

/// The bytes in each of the board's two ROMs.
pub(crate) const CHIP: usize = 0x400;

/// The CRC-32 of the original 6530-002, which goes at 1C00.
const ORIGINAL_UPPER: u32 = 0x2B08_E923;

/// Why some files are no monitor.
#[derive(Debug, thiserror::Error)]
pub enum RomError {
    /// One can't be read.
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// One has this size, and should have that.
    #[error("{}: it has {} bytes, not {}; a monitor is one image of 2048 bytes, or two of 1024", .0.display(), .1, .2)]
    Size(PathBuf, usize, usize),
    /// The two are alike.
    #[error("the two images are the same; a monitor has one for 1800 and one for 1C00")]
    Same,
    /// There are this many.
    #[error("there are {0} images, but the board has two ROMs")]
    TooMany(usize),
}

/// The monitor in one file of 2K, or in two of 1K in either order. With none it is kim1's own.
pub fn read_rom(files: &dyn Files, paths: &[PathBuf]) -> Result<Rom, RomError> {
    let read = |path: &PathBuf, size: usize| match files.read(path, 1) {
        Ok(bytes) if bytes.len() == size => Ok(bytes),
        Ok(bytes) => Err(RomError::Size(path.clone(), bytes.len(), size)),
        Err(error) => Err(RomError::Unreadable(path.clone(), error)),
    };
    let bytes = match paths {
        [] => return Ok(*kim1_roms::MONITOR),
        [both] => read(both, 2 * CHIP)?,
        [first, second] => {
            let mut chips = [read(first, CHIP)?, read(second, CHIP)?];
            if chips[0] == chips[1] {
                return Err(RomError::Same);
            }
            chips.sort_by_key(|chip| looks_upper(chip));
            chips.concat()
        }
        _ => return Err(RomError::TooMany(paths.len())),
    };
    Ok(bytes.try_into().expect("the sizes have been checked"))
}

/// The evidence that a chip is the one at 1C00. On a tie the order given stands.
fn looks_upper(chip: &[u8]) -> (bool, usize) {
    // The original's lower chip ends in vectors too, but they point into itself.
    let vectors = chip[CHIP - 6..].chunks(2);
    let into_k7 = vectors
        .filter(|vector| (0x1C..=0x1F).contains(&(vector[1] & 0x1F)) && vector != &[0xFF, 0xFF]);
    (crc32fast::hash(chip) == ORIGINAL_UPPER, into_k7.count())
}
