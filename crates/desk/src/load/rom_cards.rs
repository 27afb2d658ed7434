//! ROM cards: whether each has its addresses to itself, and what that asks of the monitor.

use std::ops::RangeInclusive;

use kim1_board::Kim1;
use kim1_board::monitor::{GAP, ROM};
use kim1_formats::{Image, Segment};
use kim1_roms::{CLEAR_GAP, MONITOR};
use kim1_workbench::{Notice, Ram, Setup};

use super::plan::{Plan, places};
use super::ram;

const VECTORS: u16 = 0xFFFA;

/// Whether some card has this address.
pub(super) fn covers(setup: &Setup, address: u16) -> bool {
    (setup.rom_cards.iter()).any(|(_, card)| card.get(address).is_some())
}

impl Plan {
    /// Refuses a card that has any address in common with something else.
    pub(super) fn check_cards(&mut self) {
        let mut taken = self.taken_without_cards();
        for (name, card) in &self.setup.rom_cards {
            let clash = card.segments().iter().find_map(|own| {
                let meets = |other: &RangeInclusive<u16>| {
                    own.address() <= *other.end() && other.start() <= own.range().end()
                };
                let (range, what) = taken.iter().find(|(range, _)| meets(range))?;
                let (first, last) = (range.start(), range.end());
                Some(format!(
                    "a ROM card at {own} would overlap {what} at {first:04X}-{last:04X}"
                ))
            });
            if let Some(clash) = clash {
                return self.notices.push(Notice::error(clash).about(name));
            }
            taken.extend(stretches(card, &format!("the ROM card {name}")));
        }
    }

    /// RAM that was asked for by its size gives way to a card. RAM at given addresses does not.
    fn taken_without_cards(&self) -> Vec<(RangeInclusive<u16>, String)> {
        if self.setup.rom_cards.is_empty() {
            return Vec::new();
        }
        let mut taken = Vec::from(Kim1::CHIPS.map(|(range, chip)| (range, chip.to_owned())));
        taken.extend((self.setup.k1008).map(|base| (ram::k1008(base), "the K-1008".into())));
        if let Some(asked @ Ram::Ranges(ranges)) = &self.order.wishes.ram
            && *asked != ram::everything()
        {
            taken.extend(ranges.iter().map(|range| (range.clone(), "the RAM".into())));
        }
        for program in &self.programs {
            taken.extend(stretches(&program.image, &program.name));
        }
        taken
    }

    /// Our monitor has some code in its gap, and a second build for when a card covers that.
    pub(super) fn choose_monitor(&mut self) {
        let is_ours = kim1_roms::is_ours(&self.setup.rom);
        let rom = if is_ours { MONITOR } else { &self.setup.rom };
        let mut lost = Image::default();
        for address in GAP.filter(|&address| covers(&self.setup, address)) {
            _ = lost.insert(address, &[rom[usize::from(address - ROM.start())]]);
        }
        // An empty ROM holds FF, or in some dumps 00.
        let has_code = [0xFF, 0x00]
            .iter()
            .all(|&blank| lost.iter().any(|(_, byte)| byte != blank));
        match (is_ours, has_code) {
            (true, false) => self.setup.rom = *MONITOR,
            (true, true) => self.setup.rom = *CLEAR_GAP,
            (false, false) => {}
            (false, true) => self.notices.push(Notice::warning(format!(
                "this monitor has something of its own in {}, which a ROM card hides",
                places(&lost)
            ))),
        }
    }

    /// With no program loaded, it is the first card that has more than vectors on it.
    pub(super) fn card_to_run(&self) -> Option<&Image> {
        let mut cards = self.setup.rom_cards.iter().map(|(_, card)| card);
        let card = cards.find(|card| card.span().is_some_and(|span| *span.start() < VECTORS));
        card.filter(|_| self.programs.is_empty())
    }
}

fn stretches(image: &Image, name: &str) -> Vec<(RangeInclusive<u16>, String)> {
    let named = |segment: Segment| (segment.range(), name.to_owned());
    image.segments().into_iter().map(named).collect()
}
