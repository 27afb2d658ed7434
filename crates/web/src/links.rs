//! Opening links, and making them.

use std::path::PathBuf;

use kim1_desk::load::{Link, every_bundled};
use kim1_desk::{Action, lessons};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;

#[wasm_bindgen]
impl Kim {
    /// What to open, given the address's fragment and the one that `kim1 web` has put in the page.
    /// An address that has only flags adds them to the page's own program.
    pub fn whole_link(&self, address: &str, embedded: &str) -> String {
        match (address, embedded) {
            (only, "") | ("", only) => only.into(),
            _ if Link::has_program(address) => address.into(),
            _ => format!("{address}&{embedded}"),
        }
    }

    /// Puts the machine of a fragment on the desk. A bad one leaves the old machine running.
    pub fn open_link(&mut self, fragment: &str) {
        let link = match Link::parse(fragment) {
            _ if fragment.is_empty() => return,
            Ok(link) => link,
            Err(error) => return self.desk.complain(error),
        };
        // Each link has a folder of its own, where the visitor's changes to its sources stay.
        let (files, mut sum) = (link.files(), crc32fast::Hasher::new());
        files.iter().for_each(|(_, bytes)| sum.update(bytes));
        let folder = PathBuf::from(format!("link-{:08x}", sum.finalize()));
        for (name, bytes) in files {
            if !self.folder.is_kept(&folder.join(&name)) {
                self.folder.lend(&folder.join(name), bytes);
            }
        }
        self.desk.open_link(&link, &folder);
        if let Some((main, _)) = link.sources.first() {
            self.take_up_source(&folder.join(main), !link.has_bytes());
            if let Some(syntax) = link.wishes.syntax {
                self.choose_dialect(syntax.name());
            }
        }
        if link.opening.debug && self.desk.view().debugger.is_none() {
            self.desk.act(Action::Debugger);
        }
    }

    /// The fragment that begins the lesson or the bundled program on the desk. Empty if there is neither.
    pub fn bundled_link(&self) -> String {
        let view = self.desk.view();
        let lesson = view.lesson.and_then(|card| {
            lessons()
                .iter()
                .find(|it| card.page.title.ends_with(it.title))
        });
        let program = || every_bundled().find(|it| view.manual == Some(it.manual));
        (lesson.map(|it| format!("learn={}", it.name)))
            .or_else(|| program().map(|it| format!("play={}", it.name)))
            .unwrap_or_default()
    }

    /// The fragment for the source that is being edited, or else for the program on the desk. If
    /// there can be none, the status says why.
    pub fn link(&mut self, is_editing: bool) -> Option<String> {
        let source = is_editing.then(|| self.main_source());
        let link = self.desk.link(source.as_deref().map(|it| self.draft(it)));
        let fragment = link.and_then(|link| link.fragment());
        fragment.map_err(|error| self.desk.complain(error)).ok()
    }
}

impl Kim {
    /// The fragment, if some text is a link.
    pub(crate) fn link_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (address, fragment) = text.trim().split_once('#')?;
        (!address.contains('\n') && Link::has_program(fragment)).then_some(fragment)
    }
}
