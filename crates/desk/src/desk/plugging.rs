//! ROM cards, and what hangs on the user port: how they are now, and changing them.

use std::path::Path;

use kim1_board::{Kim1, Pin, Pull};
use kim1_formats::Image;

use super::{Desk, Request};
use crate::controls::{Plug, Setting};
use crate::error::Error;
use crate::load::{Loader, Wishes};

impl Desk {
    pub(super) fn flip_switch(&mut self, pin: Pin) {
        let is_on = self.bench.machine().pin(pin).pull == Pull::High;
        (self.bench).pull_pin(pin, if is_on { Pull::Low } else { Pull::High });
    }

    /// Fits a file beside any other cards. One that gives no address where a card could be, as an
    /// EPROM's dump does not, goes in the first usual place that has room.
    pub(super) fn add_card(&mut self, path: &Path) -> Result<(), Error> {
        let mut loader = Loader::new(&*self.files);
        let card = loader.program_quietly(&path.into())?;
        let mut cards = self.present_cards();
        cards.retain(|(name, _)| *name != card.name);
        let is_on_chip = |at: u16| Kim1::CHIPS.iter().any(|(chip, _)| chip.contains(&at));
        let is_on_card = |at: u16| cards.iter().any(|(_, other)| other.get(at).is_some());
        let mut image = card.image.clone();
        if card.assembly().is_none() && image.iter().any(|(at, _)| is_on_chip(at)) {
            let mut moved = Plug::CARD_PLACES
                .iter()
                .flat_map(|&at| card.image.moved_to(at));
            let has_room = |it: &Image| !it.iter().any(|(at, _)| is_on_chip(at) || is_on_card(at));
            image = moved.find(has_room).unwrap_or(image);
        } else {
            self.requests
                .extend(card.remarks().into_iter().map(Request::Tell));
        }
        cards.push((card.name, image));
        self.set(&Setting::Plug(Plug::Cards(cards)))
    }

    /// The machine's setting for each thing that plugs in.
    pub(super) fn present_plugs(&self) -> impl Iterator<Item = Setting> + use<> {
        let (machine, cards) = (self.bench.machine(), self.present_cards());
        let last = cards.last().and_then(|(_, card)| card.span());
        let (switches, dac) = (machine.has_switches(), machine.has_dac());
        let plugs = [
            Some(Plug::Cards(cards)),
            last.map(|span| Plug::CardAt(*span.start())),
            Some(Plug::UserPort { switches, dac }),
            Some(Plug::Charset(machine.teletype().charset())),
        ];
        plugs.into_iter().flatten().map(Setting::Plug)
    }

    /// Has these wishes ask for what is plugged into the machine.
    pub(super) fn copy_plugs(&self, wishes: &mut Wishes) {
        let machine = self.bench.machine();
        self.plug(wishes, &Plug::Cards(self.present_cards()));
        let setup = &mut wishes.setup;
        (setup.switches, setup.dac) = (machine.has_switches(), machine.has_dac());
        (setup.charset, setup.unpaced) = (
            machine.teletype().charset(),
            machine.teletype().is_unpaced(),
        );
    }

    /// Has these wishes ask for this plug.
    pub(super) fn plug(&self, wishes: &mut Wishes, plug: &Plug) {
        let (setup, files) = (&mut wishes.setup, &mut wishes.card_files);
        match *plug {
            Plug::Cards(ref cards) => {
                // A card that is as it was goes on following its file.
                let stays = |name: &str| {
                    let is_it = |card: &&(String, Image)| card.0 == name;
                    setup
                        .rom_cards
                        .iter()
                        .filter(is_it)
                        .eq(cards.iter().filter(is_it))
                };
                files.retain(|file| stays(&file.path.display().to_string()));
                setup.rom_cards.clone_from(cards);
            }
            // `settled` has turned this into a list of cards.
            Plug::CardAt(_) => {}
            Plug::UserPort { switches, dac } => (setup.switches, setup.dac) = (switches, dac),
            Plug::Charset(charset) => setup.charset = charset,
        }
    }

    /// The same setting in a form that does not depend on which cards are fitted now.
    pub(super) fn settled(&self, setting: &Setting) -> Result<Setting, Error> {
        let (Setting::Plug(Plug::CardAt(address)), mut cards) = (setting, self.present_cards())
        else {
            return Ok(setting.clone());
        };
        if let Some((name, card)) = cards.last_mut() {
            *card = card
                .moved_to(*address)
                .map_err(|error| Error::about(&name, error))?;
        }
        Ok(Setting::Plug(Plug::Cards(cards)))
    }

    /// Cards that came in a snapshot have no files, and are shown by names for some.
    fn present_cards(&self) -> Vec<(String, Image)> {
        let stretches = self.bench.machine().rom_cards();
        let loaded = self.work.loaded.iter().map(|it| &it.order.wishes);
        let mut known = loaded
            .chain([&self.wishes])
            .map(|wishes| &wishes.setup.rom_cards);
        let is_fitted = |cards: &&Vec<(String, Image)>| {
            let mut bytes = Vec::from_iter(cards.iter().flat_map(|(_, card)| card.iter()));
            bytes.sort_unstable();
            let fitted = stretches
                .iter()
                .flat_map(|(first, bytes)| (*first..=u16::MAX).zip(bytes.iter().copied()));
            fitted.eq(bytes)
        };
        known.find(is_fitted).cloned().unwrap_or_else(|| {
            let named = |(first, bytes): &(u16, Vec<u8>)| {
                Some((
                    format!("card-{first:04X}.bin"),
                    Image::from_bytes(*first, bytes).ok()?,
                ))
            };
            stretches.iter().filter_map(named).collect()
        })
    }
}
