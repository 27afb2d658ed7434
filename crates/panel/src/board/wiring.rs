//! Where the traces run. Each starts and ends at a pad, a finger or a via, or passes out of sight
//! under the display or the keypad.

use super::copper::Copper;
use super::placement::*;
use super::{APPLICATION, EXPANSION, MOUNTING_HOLES};
use crate::geometry::Point;
use crate::keypad;

/// A line down the board that the display and the keypad hide.
const HIDDEN: f32 = keypad::CASE.x + 8.0;

pub(super) fn copper() -> Copper {
    let mut copper = Copper::default();
    for section in [
        supply, connectors, clock, memory, riots, display, interfaces,
    ] {
        section(&mut copper);
    }
    copper
}

/// The y of one trace in a bundle.
fn lane(first: f32, index: usize) -> f32 {
    first + 3.8 * index as f32
}

/// From a finger, slantwise to a lane, along it, and up or down to a pin.
fn fan((x, y): Point, lane: f32, pin: Point) -> [Point; 5] {
    let bend = x + 6.0;
    let slant = (0.8 * (lane - y).abs()).max(0.1);
    [(x, y), (bend, y), (bend + slant, lane), (pin.0, lane), pin]
}

/// Up or down to a lane, along it, and up or down again.
fn across(from: Point, lane: f32, to: Point) -> [Point; 4] {
    [from, (from.0, lane), (to.0, lane), to]
}

/// Up or down to the height of the other end, and across to it.
fn elbow(from: Point, to: Point) -> [Point; 3] {
    [from, (from.0, to.1), to]
}

/// Downwards, with a sidestep at 45 degrees that starts at `y`.
fn sidestep(from: Point, y: f32, to: Point) -> [Point; 4] {
    [from, (from.0, y), (to.0, y + (to.0 - from.0).abs()), to]
}

fn supply(copper: &mut Copper) {
    let [top_left, top_right, bottom_left] = MOUNTING_HOLES;
    copper.rail(&[top_left, (43.0, 7.0), (496.0, 7.0), top_right]);
    copper.rail(&[
        top_right,
        (513.5, 24.5),
        (513.5, 606.0),
        (44.0, 606.0),
        bottom_left,
    ]);
    copper.rail(&[
        EXPANSION.finger(21),
        (30.0, 266.0),
        (30.0, 346.0),
        APPLICATION.finger(0),
    ]);
    copper.rail(&[
        APPLICATION.finger(21),
        (30.0, 556.0),
        (30.0, 592.0),
        bottom_left,
    ]);
    for capacitor in [SUPPLY_CAPACITOR, AUDIO_CAPACITOR] {
        let (x, y) = capacitor.pad(0);
        copper.rail(&[(30.0, y), (x, y)]);
    }
    copper.trace(&sidestep(SUPPLY_CAPACITOR.pad(1), 320.0, RIOT_003.top(3)));
    copper.trace(&elbow(RIOT_002.bottom(2), SUPPLY_CAPACITOR.pad(1)));
}

fn connectors(copper: &mut Copper) {
    for i in 0..6 {
        copper.trace(&fan(EXPANSION.finger(i), lane(73.0, i), CPU.top(5 - i)));
        copper.trace(&fan(EXPANSION.finger(9 + i), lane(156.0, i), CPU.bottom(i)));
    }
    for i in 0..3 {
        let (x, y) = EXPANSION.finger(6 + i);
        let via = (44.0 + 8.0 * i as f32, y);
        copper.stub(&[(x, y), via]);
        let other = (via.0, 376.0 - 10.0 * i as f32);
        copper.beneath(&[via, other]);
        copper.via(other);
        copper.trace(&[other, (76.0, other.1)]);
    }
    for i in 0..4 {
        copper.trace(&fan(
            EXPANSION.finger(15 + i),
            lane(200.0, i),
            RIOT_002.top(3 - i),
        ));
    }
    copper.trace(&[EXPANSION.finger(19), (76.0, 246.0)]);
    copper.trace(&fan(EXPANSION.finger(20), 278.0, RIOT_002.bottom(0)));
    for i in 0..2 {
        let (x, y) = APPLICATION.finger(1 + i);
        let (bend, lane) = (x + 12.0 + 3.0 * i as f32, lane(326.0, i));
        let pin = RIOT_003.top(1 - i);
        copper.trace(&[(x, y), (bend, y), (bend, lane), (pin.0, lane), pin]);
    }
    copper.trace(&[APPLICATION.finger(3), (44.0, 376.0)]);
    for i in 0..10 {
        copper.trace(&fan(
            APPLICATION.finger(4 + i),
            lane(396.0, i),
            RIOT_003.bottom(i),
        ));
    }
}

fn clock(copper: &mut Copper) {
    copper.trace(&[CRYSTAL.pad(0), CLOCK_CAPACITOR.pad(1)]);
    copper.trace(&[CRYSTAL.pad(1), CLOCK_CAPACITOR.pad(0)]);
    copper.trace(&elbow(CLOCK_CAPACITOR.pad(1), CLOCK_RESISTOR.pad(1)));
    copper.trace(&elbow(CLOCK_CAPACITOR.pad(0), CLOCK_RESISTOR.pad(0)));
    copper.trace(&across(INVERTERS.top(0), 13.0, CLOCK_RESISTOR.pad(1)));
    for i in 0..4 {
        copper.trace(&sidestep(INVERTERS.bottom(i), 56.0, CPU.top(6 + i)));
    }
    for i in 0..2 {
        copper.trace(&across(
            INVERTERS.top(5 + i),
            lane(13.0, i),
            BANK_DECODER.top(1 - i),
        ));
        copper.trace(&across(
            BANK_DECODER.top(6 + i),
            lane(13.0, i),
            BUFFERS.top(1 - i),
        ));
        copper.trace(&across(
            INVERTERS.bottom(6 - i),
            lane(52.0, i),
            BANK_DECODER.bottom(i),
        ));
        copper.trace(&across(
            BANK_DECODER.bottom(7 - i),
            lane(52.0, i),
            BUFFERS.bottom(i),
        ));
        let (x, y) = CPU.top(10 + i);
        let via = (x, y - 14.0 - 7.0 * i as f32);
        copper.stub(&[(x, y), via]);
        copper.beneath(&elbow(BANK_DECODER.bottom(4 - i), via));
    }
    for i in 0..3 {
        let lane = 66.0 - 3.8 * i as f32;
        copper.trace(&across(BUFFERS.bottom(4 + i), lane, ram(2 + i).bottom(7)));
    }
}

fn memory(copper: &mut Copper) {
    for i in 0..8 {
        // An address line calls at the same pin of every RAM, slipping between the others.
        let (first, lane_y, x) = (ram(0).top(7 - i), lane(65.0, i), 264.0 - 3.8 * i as f32);
        let pin = CPU.top(12 + i);
        copper.trace(&[pin, (pin.0, lane_y), (x, lane_y), (x, first.1), first]);
        for bit in 1..8 {
            let (x, y) = ram(bit).top(7 - i);
            copper.trace(&[(x - 14.0, y + 4.0), (x - 4.0, y + 4.0), (x, y)]);
        }
        copper.trace(&across(CPU.bottom(19 - i), lane(155.0, i), ram(i).top(0)));
    }
    for bit in [1, 3, 5, 7] {
        copper.trace(&[ram(bit).bottom(0), bypass_capacitor(bit).pad(1)]);
    }
}

fn riots(copper: &mut Copper) {
    for i in 0..6 {
        let from = CPU.bottom(6 + i);
        copper.trace(&sidestep(from, 196.0 - 1.5 * i as f32, RIOT_002.top(8 + i)));
        let via = (from.0, 160.0 + 5.0 * i as f32);
        copper.via(via);
        let other = (236.0 + 4.5 * i as f32, 232.0 + 6.0 * i as f32);
        copper.beneath(&elbow(other, via));
        copper.stub(&[(228.0, other.1), other]);
    }
    for i in 0..4 {
        let (x, y) = RIOT_002.top(4 + i);
        let via = (x, y - 10.0 - 6.0 * (i % 2) as f32);
        copper.stub(&[(x, y), via]);
        copper.beneath(&[via, CPU.bottom(4 + i)]);
    }
    for i in 0..10 {
        let from = RIOT_002.bottom(3 + i);
        copper.trace(&sidestep(from, 312.0 - 1.0 * i as f32, RIOT_003.top(5 + i)));
        let via = (from.0, 278.0 + 6.0 * (i % 3) as f32);
        copper.via(via);
        copper.beneath(&[via, RIOT_003.top(3 + i)]);
    }
}

fn display(copper: &mut Copper) {
    for digit in 0..6 {
        let (driver, resistor) = (digit_driver(digit), digit_resistor(digit));
        let lane = 207.0 - 3.6 * digit as f32;
        copper.trace(&across(RIOT_002.top(19 - digit), lane, driver.pad(1)));
        copper.trace(&[driver.pad(2), resistor.pad(0)]);
        let (x, y) = driver.pad(0);
        copper.trace(&[(x, y), (x, y + 14.0)]);
    }
    copper.beneath(&[digit_resistor(0).pad(1), (513.0, 195.0)]);
    for i in 0..7 {
        copper.trace(&elbow(RIOT_002.bottom(19 - i), (HIDDEN, lane(275.0, i))));
    }
    for i in 0..5 {
        copper.trace(&elbow(RIOT_003.top(15 + i), (HIDDEN, lane(317.0, i))));
    }
    for i in 0..6 {
        copper.trace(&elbow(RIOT_003.bottom(19 - i), (HIDDEN, lane(396.0, i))));
        let via = (242.0 + 10.0 * (i % 2) as f32, 346.0 + 7.0 * i as f32);
        copper.stub(&[(HIDDEN, via.1), via]);
        copper.beneath(&elbow(ROW_DECODER.top(2 + i), via));
    }
}

fn interfaces(copper: &mut Copper) {
    for (i, diode) in DIODES.into_iter().enumerate() {
        copper.trace(&sidestep(
            RIOT_003.bottom(10 + i),
            432.0 + 2.0 * i as f32,
            LOOP_DRIVERS.top(5 + i),
        ));
        copper.trace(&sidestep(
            RIOT_003.bottom(12 + i),
            414.0 - 2.0 * i as f32,
            ROW_DECODER.top(i),
        ));
        copper.trace(&[APPLICATION.finger(15 + i), diode.pad(0)]);
        copper.trace(&elbow(
            DEBOUNCER.top(6 - i),
            (HIDDEN, 484.0 - 3.8 * i as f32),
        ));
        copper.trace(&elbow(
            ROW_DECODER.top(7 - i),
            (HIDDEN, 428.0 - 3.8 * i as f32),
        ));
        copper.trace(&across(
            COMPARATOR.top(3 - i),
            549.0 - 3.8 * i as f32,
            TRIMMER.pad(i),
        ));
    }
    for i in 0..4 {
        copper.trace(&elbow(ROW_DECODER.bottom(7 - i), (HIDDEN, lane(464.0, i))));
    }
    for i in 0..3 {
        copper.trace(&[APPLICATION.finger(18 + i), AUDIO_RESISTORS[i].pad(0)]);
        copper.trace(&sidestep(ROW_DECODER.bottom(i), 470.0, DEBOUNCER.top(i)));
        copper.trace(&sidestep(
            DEBOUNCER.bottom(3 * i),
            520.0,
            FILTER_CAPACITORS[i].pad(0),
        ));
        copper.trace(&across(
            PLL.bottom(6 - i),
            lane(587.0, i),
            COMPARATOR.bottom(i),
        ));
        copper.beneath(&elbow(LOOP_DRIVERS.bottom(i), AUDIO_RESISTORS[i].pad(1)));
        let (x, y) = FILTER_CAPACITORS[i].pad(1);
        copper.beneath(&[(x, y), (x, 606.0)]);
    }
    for i in 0..7 {
        let resistor = filter_resistor(i);
        copper.trace(&sidestep(LOOP_DRIVERS.bottom(i), 480.0, resistor.pad(1)));
        copper.trace(&sidestep(resistor.pad(0), 539.0, PLL.top(i)));
    }
    copper.trace(&fan(APPLICATION.finger(14), 484.0, LOOP_TRANSISTOR.pad(0)));
    copper.trace(&across(LOOP_TRANSISTOR.pad(1), 443.0, LOOP_DRIVERS.top(0)));
    copper.trace(&elbow(LOOP_TRANSISTOR.pad(2), DIODES[0].pad(1)));
    copper.trace(&[DIODES[1].pad(1), (94.0, 506.0), filter_resistor(0).pad(1)]);
    copper.stub(&[APPLICATION.finger(17), (90.0, 516.0)]);
    copper.beneath(&[(90.0, 516.0), (180.0, 516.0), DEBOUNCER.bottom(0)]);
    copper.trace(&[AUDIO_CAPACITOR.pad(1), (100.0, 579.0), PLL.bottom(0)]);
    copper.trace(&across(COMPARATOR.bottom(3), 591.0, TRIMMER.pad(2)));
    copper.trace(&[PLL.bottom(2), (PLL.bottom(2).0, 606.0)]);
}
