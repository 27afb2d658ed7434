//! Another monitor, from the files of `--rom`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use kim1_board::Rom;

use crate::files;

const CHIP: usize = 0x400;

/// The CRC-32 of the original 6530-002, which goes at 1C00.
const ORIGINAL_UPPER: u32 = 0x2B08_E923;

pub(super) fn read(paths: &[PathBuf]) -> Result<Rom> {
    let read = |path: &PathBuf, size: usize| {
        let bytes = files::read(path, 1).with_context(|| format!("--rom {}", path.display()))?;
        if bytes.len() != size {
            bail!(
                "--rom {}: it has {} bytes, not {size}; give one image of 2048 bytes, or --rom twice with images of 1024",
                path.display(),
                bytes.len()
            );
        }
        Ok(bytes)
    };
    let bytes = match paths {
        [] => return Ok(*kim1_roms::MONITOR),
        [both] => read(both, 2 * CHIP)?,
        [first, second] => {
            let mut chips = [read(first, CHIP)?, read(second, CHIP)?];
            if chips[0] == chips[1] {
                bail!("--rom is given the same image twice; give one for 1800 and one for 1C00");
            }
            chips.sort_by_key(|chip| looks_upper(chip));
            chips.concat()
        }
        _ => bail!(
            "--rom is given {} times, but the board has two ROMs",
            paths.len()
        ),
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
