//! Links: making one for the machine on the desk, and opening one.

use std::path::Path;

use kim1_formats::Image;

use super::{Desk, Draft};
use crate::controls::Action;
use crate::error::Error;
use crate::load::{self, Carried, Link, Loader, Order};
use crate::view::RunState;

impl Desk {
    /// A link to the program on the desk, with whatever has been keyed in over it. If a `source`
    /// is being edited, the link is to that instead, or encloses it if it does not assemble.
    pub fn link(&self, source: Option<Draft>) -> Result<Link, Error> {
        let files = &*self.files;
        let link_to = |order: Order| {
            let mut loader = Loader::new(files);
            let link = loader.plan(&order).ok().map(|plan| Link::of(&plan));
            (link, loader.assembled)
        };
        let loaded = Some(self.present_order()).filter(|order| !order.sources.is_empty());
        let (mut link, enclosed) = match source.map(|draft| link_to(self.order_to_run(draft))) {
            Some((Some(link), enclosed)) => (link, enclosed),
            edited => {
                let (as_loaded, enclosed) = loaded.map(link_to).unwrap_or_default();
                let enclosed = edited.map_or(enclosed, |(_, enclosed)| enclosed);
                (self.as_it_stands(as_loaded), enclosed)
            }
        };
        link.enclose(&enclosed, files);
        link.opening.go = link.has_bytes();
        match link.has_bytes() || !link.sources.is_empty() {
            true => Ok(link),
            false => Err(Error::new(
                "there is nothing to share yet: open a program, write one or key one in",
            )),
        }
    }

    /// Adds what has been keyed in. Where the files are not to be had, memory stands for them.
    fn as_it_stands(&self, as_loaded: Option<Link>) -> Link {
        let (machine, label) = (self.bench.machine(), &self.work.label);
        let is_keyed = |at: &u16| self.bench.usage().is_some_and(|it| it.marks(*at).keyed);
        let mut addresses = Vec::from_iter(self.program_ranges().into_iter().flatten());
        let mut link = match (as_loaded, label.game()) {
            (Some(link), _) => {
                addresses.retain(is_keyed);
                link
            }
            (None, Some(game)) => return Link::to_game(game),
            (None, None) => {
                let mut link = Link::of(&self.order_for_machine().unloaded());
                link.wishes.setup.start = self.work.loaded.as_ref().and_then(|it| it.start);
                link.program = Carried::named(&label.name, Image::default());
                link
            }
        };
        let setup = &mut link.wishes.setup;
        let image = match &mut link.program {
            Carried::Bytes(_, image) => image,
            Carried::Bundled(_) => &mut setup.pokes,
        };
        for address in addresses {
            _ = image.insert(address, &[machine.peek(address)]);
        }
        setup.start = setup.start.or(load::guess_start(image));
        link
    }

    /// Puts the machine of a link in this one's place. Its [files](Link::files) are in `folder`.
    pub fn open_link(&mut self, link: &Link, folder: &Path) {
        match link.opening.lesson.as_deref() {
            Some("") => return self.act(Action::Lessons),
            Some(name) => {
                return self
                    .learn(name)
                    .unwrap_or_else(|error| self.complain(error));
            }
            None => {}
        }
        if !self.load(link.order(folder, &*self.files)) {
            return;
        }
        let known = || load::card_in(self.bench.machine());
        if let Some(card) = self.dialogs.manual().is_none().then(known).flatten() {
            self.lay_out(Some(card.text));
        }
        let opening = &link.opening;
        self.speed = opening.speed.unwrap_or(self.speed);
        self.set_sound(self.sound || opening.sound || link.wishes.setup.dac);
        if opening.go && link.has_bytes() {
            self.go();
        }
        if let Some(Err(error)) = opening.puzzle.map(|puzzle| self.choose_puzzle(puzzle)) {
            self.complain(error);
        }
        if opening.debug {
            self.set_state(RunState::Paused);
        }
    }
}
