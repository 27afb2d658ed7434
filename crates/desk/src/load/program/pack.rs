//! Packs of phrases, which are data for a bundled game.

use std::path::PathBuf;

use kim1_formats::Image;
use kim1_programs::packs::{self, Pack};
use kim1_workbench::Notice;

use super::{Placement, Program, image_of};
use crate::load::bundled::bundled;

impl Program {
    /// A pack's bytes where its game keeps them, and the ID by which that looks for it on tape.
    pub fn image_of_pack(pack: &Pack) -> Image {
        let mut image = placed(&pack.bytes);
        image.tape_id = Some(pack.tape_id);
        image
    }

    /// The cassettes that come with the program whose card this is, each with its name.
    pub(crate) fn supplied_tapes(manual: Option<&str>) -> Vec<(PathBuf, Image)> {
        if manual != Some(game().manual) {
            return Vec::new();
        }
        let named = |pack: Pack| {
            let name = format!("{}:{}", packs::GAME, pack.name);
            (name.into(), Program::image_of_pack(&pack))
        };
        Pack::supplied().map(named).collect()
    }

    /// Has a pack among some programs take the place of the game's own. If there is nothing else,
    /// the game is added.
    pub(in crate::load) fn fit_packs(programs: &mut Vec<Program>) -> Result<(), Notice> {
        let mut count = 0;
        for program in programs.iter_mut() {
            count += usize::from(program.place_if_pack()?);
        }
        if count == 0 {
            return Ok(());
        }
        if count == programs.len() {
            programs.push(Program::bundled(game()));
        }
        for program in programs {
            if program
                .as_bundled()
                .is_some_and(|it| it.name == packs::GAME)
            {
                let &(first, bytes) = &game().segments[0];
                let code = &bytes[..usize::from(packs::ADDRESS - first)];
                program.image = image_of([(first, code)].into_iter(), program.image.start);
            }
        }
        Ok(())
    }

    /// Returns whether this is a pack. A raw file has no address, so one is put where it belongs.
    fn place_if_pack(&mut self) -> Result<bool, Notice> {
        let first = self.image.span().map(|span| *span.start());
        let bytes = Vec::from_iter(self.image.iter().map(|(_, byte)| byte));
        if !packs::is_pack(&bytes) || first != Some(packs::ADDRESS) && !self.lacks_address() {
            return Ok(false);
        }
        if !packs::is_whole(&bytes) {
            let cause = "this pack of phrases is damaged, or is for a later kim1";
            return Err(Notice::error(cause).about(&self.name));
        }
        self.place(Placement {
            image: placed(&bytes),
            at: None,
            format: None,
        });
        Ok(true)
    }
}

fn game() -> &'static kim1_programs::Bundled {
    bundled(packs::GAME).expect("it is in the catalogue")
}

fn placed(bytes: &[u8]) -> Image {
    image_of([(packs::ADDRESS, bytes)].into_iter(), None)
}
