//! Another monitor, from the files of `--rom`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use kim1_board::Rom;
use kim1_desk::{RomError, read_rom};

use crate::system::DISK;

pub(super) fn read(paths: &[PathBuf]) -> Result<Rom> {
    read_rom(DISK, paths).map_err(|error| match error {
        RomError::Unreadable(..) => anyhow!("--rom {error}"),
        RomError::Size(path, found, wanted) => anyhow!(
            "--rom {}: it has {found} bytes, not {wanted}; give one image of 2048 bytes, or --rom twice with images of 1024",
            path.display()
        ),
        RomError::Same => {
            anyhow!("--rom is given the same image twice; give one for 1800 and one for 1C00")
        }
        RomError::TooMany(count) => {
            anyhow!("--rom is given {count} times, but the board has two ROMs")
        }
    })
}
