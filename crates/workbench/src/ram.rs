//! An amount of RAM, as people name it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kim1_board::Expansion;

use crate::notation;

/// An amount of RAM. It is written as `1k`, `5k`, `64k` or `0400-13FF,2000-9FFF`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ram {
    /// The board's own 1K.
    Stock,
    /// 0000-13FF.
    FiveK,
    /// That, and everything from 2000 up.
    SixtyFourK,
    /// The board's own, and these.
    Ranges(Vec<RangeInclusive<u16>>),
}

impl Ram {
    /// What it adds to the stock board.
    pub fn expansion(&self) -> Expansion {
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
