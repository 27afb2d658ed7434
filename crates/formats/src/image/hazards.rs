//! Places that kim1 loads without trouble, and a real board's loaders don't.

use std::ops::RangeInclusive;

use super::Image;
use crate::Format;

struct Hazard {
    place: RangeInclusive<u16>,
    why: &'static str,
    /// The part of the place that spoils a paper tape, and the part that spoils a cassette.
    on_paper: Option<RangeInclusive<u16>>,
    on_cassette: Option<RangeInclusive<u16>>,
}

const HAZARDS: [Hazard; 3] = [
    Hazard {
        place: 0x00F6..=0x00FB,
        why: "where the monitor's L command works, so a paper tape of it fails on a real KIM-1",
        on_paper: Some(0x00F6..=0x00FB),
        on_cassette: None,
    },
    Hazard {
        place: 0x01F8..=0x01FF,
        why: "the monitor's stack, which can crash a real KIM-1's loader",
        on_paper: Some(0x01F8..=0x01FF),
        on_cassette: Some(0x01F8..=0x01FF),
    },
    Hazard {
        place: 0x17E7..=0x17F9,
        why: "where the monitor keeps its cassette and teletype settings",
        on_paper: Some(0x17F2..=0x17F3),
        on_cassette: Some(0x17E7..=0x17F1),
    },
];

/// Both of the monitor's loaders listen through these ports.
const SYSTEM_PORTS: RangeInclusive<u16> = 0x1740..=0x177F;

impl Image {
    /// Warnings of what can go wrong when a real KIM-1 loads this, in any way.
    #[doc(hidden)]
    pub fn hazards(&self) -> Vec<String> {
        self.hazards_at(|hazard| Some(&hazard.place))
    }

    /// The warnings for a file that is written in this format. Only a tape has any.
    #[doc(hidden)]
    pub fn hazards_as(&self, format: Format) -> Vec<String> {
        let mut warnings = match format {
            Format::Ptp => self.hazards_at(|hazard| hazard.on_paper.as_ref()),
            Format::Kim | Format::Tap | Format::Wav => {
                self.hazards_at(|hazard| hazard.on_cassette.as_ref())
            }
            _ => return Vec::new(),
        };
        if self.touches(&SYSTEM_PORTS) {
            let why = "the ports that the loader listens through, so it fails on a real KIM-1";
            warnings.push(warning(&SYSTEM_PORTS, why));
        }
        warnings
    }

    fn hazards_at(&self, part: fn(&Hazard) -> Option<&RangeInclusive<u16>>) -> Vec<String> {
        let is_met = |hazard: &&Hazard| part(hazard).is_some_and(|part| self.touches(part));
        let met = HAZARDS.iter().filter(is_met);
        met.map(|hazard| warning(&hazard.place, hazard.why))
            .collect()
    }

    fn touches(&self, range: &RangeInclusive<u16>) -> bool {
        self.bytes.range(range.clone()).next().is_some()
    }
}

fn warning(place: &RangeInclusive<u16>, why: &str) -> String {
    format!(
        "it loads into {:04X}-{:04X}, {why}",
        place.start(),
        place.end()
    )
}
