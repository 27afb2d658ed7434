//! How much RAM to fit.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kim1_board::{Device, Expansion, Kim1};
use kim1_formats::Image;
use kim1_workbench::notation;

/// The display card's 8K, of which 8000 bytes are shown.
pub(crate) const K1008_SIZE: u16 = 0x2000;

/// A value of `--ram`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ram {
    Stock,
    FiveK,
    SixtyFourK,
    Ranges(Vec<RangeInclusive<u16>>),
}

impl Ram {
    pub(crate) fn expansion(&self) -> Expansion {
        match self {
            Ram::Stock => Expansion::none(),
            Ram::FiveK => Expansion::to_5k(),
            Ram::SixtyFourK => Expansion::to_64k(),
            Ram::Ranges(ranges) => ranges
                .iter()
                .cloned()
                .fold(Expansion::none(), Expansion::with),
        }
    }

    /// The larger of this and one of the three usual sizes.
    pub(crate) fn at_least(self, usual: Ram) -> Ram {
        match (&self, &usual) {
            (Ram::Stock, _) | (Ram::FiveK, Ram::SixtyFourK) => usual,
            _ => self,
        }
    }

    /// The least RAM that holds an image, given a display card or none.
    pub(crate) fn needed_for(image: &Image, k1008: Option<u16>) -> Ram {
        let holds = |ram: &Ram| homeless(image, &with_card(ram.expansion(), k1008)).is_empty();
        let usual = [Ram::Stock, Ram::FiveK, Ram::SixtyFourK]
            .into_iter()
            .find(holds);
        // Only the gap at 1400-16FF is left.
        usual.unwrap_or(Ram::Ranges(vec![0x0000..=0x16FF, 0x2000..=0xFFFF]))
    }
}

pub(crate) fn with_card(expansion: Expansion, k1008: Option<u16>) -> Expansion {
    k1008.into_iter().fold(expansion, |expansion, base| {
        expansion.with(base..=base + (K1008_SIZE - 1))
    })
}

/// The part of an image for which RAM could be fitted, but is not.
pub(crate) fn homeless(image: &Image, expansion: &Expansion) -> Image {
    let (fitted, full) = (bare(expansion), fullest());
    part(image, |address| {
        is_ram(&full, address) && !is_ram(&fitted, address)
    })
}

/// The part of an image where the board has its ROMs, ports or vectors.
pub(crate) fn unloadable(image: &Image) -> Image {
    let full = fullest();
    part(image, |address| !is_ram(&full, address))
}

fn bare(expansion: &Expansion) -> Kim1 {
    Kim1::expanded(kim1_roms::MONITOR, expansion)
}

fn fullest() -> Kim1 {
    bare(&Expansion::none().with(0x0000..=0xFFFF))
}

fn is_ram(machine: &Kim1, address: u16) -> bool {
    machine.decode(address) == (Device::Ram, address)
}

fn part(image: &Image, wanted: impl Fn(u16) -> bool) -> Image {
    let mut part = Image::default();
    for (address, byte) in image.iter().filter(|&(address, _)| wanted(address)) {
        part.insert(address, &[byte])
            .expect("one byte fits anywhere");
    }
    part
}

impl FromStr for Ram {
    type Err = String;

    fn from_str(text: &str) -> Result<Ram, String> {
        let range = |text: &str| {
            let (from, to) = text.split_once('-')?;
            let range = notation::address(from.trim()).ok()?..=notation::address(to.trim()).ok()?;
            (!range.is_empty()).then_some(range)
        };
        match text.to_ascii_lowercase().as_str() {
            "1k" => Ok(Ram::Stock),
            "5k" => Ok(Ram::FiveK),
            "64k" => Ok(Ram::SixtyFourK),
            ranges => ranges
                .split(',')
                .map(range)
                .collect::<Option<_>>()
                .map(Ram::Ranges)
                .ok_or_else(|| {
                    "use 1k, 5k, 64k, or ranges in hex such as 0400-13FF,2000-9FFF".into()
                }),
        }
    }
}

impl fmt::Display for Ram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ram::Stock => f.write_str("1k"),
            Ram::FiveK => f.write_str("5k"),
            Ram::SixtyFourK => f.write_str("64k"),
            Ram::Ranges(ranges) => {
                let range = |range: &RangeInclusive<u16>| {
                    format!("{:04X}-{:04X}", range.start(), range.end())
                };
                f.write_str(&ranges.iter().map(range).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl From<kim1_programs::Memory> for Ram {
    fn from(memory: kim1_programs::Memory) -> Ram {
        match memory {
            kim1_programs::Memory::Stock => Ram::Stock,
            kim1_programs::Memory::FiveK => Ram::FiveK,
            _ => Ram::SixtyFourK,
        }
    }
}
