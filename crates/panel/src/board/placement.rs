//! Where each component sits.

use super::parts::Kind::*;
use super::parts::Part;
use crate::display::digit_centre;
use crate::geometry::Point;

pub(super) const CPU: Part = Ceramic("6502", "3276").at(152.0, 124.0);
pub(super) const RIOT_002: Part = Ceramic("6530-002", "2876").at(152.0, 244.0);
pub(super) const RIOT_003: Part = Ceramic("6530-003", "2976").at(152.0, 364.0);

// Along the top: the clock and the address decoding.
pub(super) const CRYSTAL: Part = Crystal.at(74.0, 36.0);
pub(super) const CLOCK_CAPACITOR: Part = Disc.at(118.0, 36.0).upright();
pub(super) const CLOCK_RESISTOR: Part = Resistor(330_000).at(132.0, 36.0).upright();
pub(super) const INVERTERS: Part = Plastic("7404", 14).at(176.0, 34.0);
pub(super) const BANK_DECODER: Part = Plastic("74145", 16).at(248.0, 34.0);
pub(super) const BUFFERS: Part = Plastic("74125", 14).at(322.0, 34.0);

pub(super) const SUPPLY_CAPACITOR: Part = Electrolytic("+ 22µF").at(66.0, 304.0);

// At the bottom left: the keypad's decoder, the teletype's loops and the cassette's PLL.
pub(super) const ROW_DECODER: Part = Plastic("74145", 16).at(216.0, 446.0);
pub(super) const LOOP_DRIVERS: Part = Plastic("7438", 14).at(132.0, 462.0);
pub(super) const DEBOUNCER: Part = Plastic("NE556", 14).at(220.0, 502.0);
pub(super) const PLL: Part = Plastic("LM565", 14).at(132.0, 568.0);
pub(super) const COMPARATOR: Part = Plastic("311", 8).at(192.0, 568.0);
pub(super) const TRIMMER: Part = Trimmer.at(236.0, 568.0);
pub(super) const LOOP_TRANSISTOR: Part = Transistor.at(82.0, 464.0);
pub(super) const AUDIO_CAPACITOR: Part = Electrolytic("+ 1µF").at(67.0, 574.0);
pub(super) const DIODES: [Part; 2] = [Diode.at(72.0, 496.0), Diode.at(72.0, 506.0)];
pub(super) const AUDIO_RESISTORS: [Part; 3] = [
    Resistor(10_000).at(68.0, 526.0),
    Resistor(100).at(68.0, 536.0),
    Resistor(1000).at(68.0, 546.0),
];
pub(super) const FILTER_CAPACITORS: [Part; 3] = [
    Disc.at(196.0, 534.0),
    Disc.at(220.0, 534.0),
    Disc.at(244.0, 534.0),
];

/// Small print, wherever the traces leave room for it.
pub(super) const LEGENDS: [(&str, Point); 4] = [
    ("U1", (60.0, 110.0)),
    ("U2", (60.0, 236.0)),
    ("U3", (60.0, 345.0)),
    ("VR1", (251.0, 592.0)),
];

/// The row of resistors between the loop drivers and the PLL.
pub(super) fn filter_resistor(index: usize) -> Part {
    let ohms = [150, 1800, 3300, 560, 5600, 1000, 220][index];
    Resistor(ohms)
        .at(102.0 + 11.0 * index as f32, 515.0)
        .upright()
}

/// One 6102 for each bit of the 1K.
pub(super) fn ram(bit: usize) -> Part {
    Plastic("6102", 16)
        .at(282.0 + 30.0 * bit as f32, 104.0)
        .upright()
}

pub(super) fn bypass_capacitor(index: usize) -> Part {
    Disc.at(287.0 + 30.0 * index as f32, 147.0)
}

pub(super) fn digit_driver(digit: usize) -> Part {
    Transistor.at(digit_centre(digit).0 - 6.0, 222.0)
}

pub(super) fn digit_resistor(digit: usize) -> Part {
    Resistor(220)
        .at(digit_centre(digit).0 + 11.0, 212.0)
        .upright()
}

pub(super) fn parts() -> Vec<Part> {
    let mut parts = vec![CPU, RIOT_002, RIOT_003];
    parts.extend([
        CRYSTAL,
        CLOCK_CAPACITOR,
        CLOCK_RESISTOR,
        INVERTERS,
        BANK_DECODER,
        BUFFERS,
    ]);
    parts.extend([
        SUPPLY_CAPACITOR,
        ROW_DECODER,
        LOOP_DRIVERS,
        DEBOUNCER,
        LOOP_TRANSISTOR,
    ]);
    parts.extend([PLL, COMPARATOR, TRIMMER, AUDIO_CAPACITOR]);
    parts.extend(
        DIODES
            .into_iter()
            .chain(AUDIO_RESISTORS)
            .chain(FILTER_CAPACITORS),
    );
    parts.extend((0..7).map(filter_resistor));
    parts.extend((0..8).map(ram));
    parts.extend([1, 3, 5, 7].map(bypass_capacitor));
    parts.extend((0..6).map(digit_driver).chain((0..6).map(digit_resistor)));
    parts
}
