//! Which sheet of paper is on top, and finding one's way about it.

use std::path::PathBuf;

use kim1_panel::{Button, Choice, Sheet};
use kim1_programs::Bundled;

use super::browser::{Browser, Purpose};
use super::help;
use super::keyboard::{BACKSPACE, ESCAPE};
use crate::program;

enum Page {
    Manual(&'static str),
    Keys,
    Programs,
    Files(Browser),
}

/// What the user has picked from a list.
pub(super) enum Chosen {
    Program(&'static Bundled),
    File(Purpose, PathBuf),
}

pub(super) struct Papers {
    top: Option<(Page, Sheet)>,
    manual: Option<&'static str>,
    /// Whether a screen has the place where a sheet would otherwise always lie.
    crowded: bool,
    /// Whether the list on top was asked for, and so gets the keyboard.
    choosing: bool,
    /// Where the last file was looked for.
    folder: PathBuf,
}

impl Papers {
    pub(super) fn new() -> Papers {
        Papers {
            top: None,
            manual: None,
            crowded: false,
            choosing: false,
            folder: ".".into(),
        }
    }

    pub(super) fn sheet(&self) -> Option<&Sheet> {
        self.top.as_ref().map(|(_, sheet)| sheet)
    }

    pub(super) fn is_choosing(&self) -> bool {
        self.choosing
    }

    /// The toolbar's button for the sheet on top, unless it is just lying there.
    pub(super) fn lit(&self) -> Option<Button> {
        match &self.top.as_ref().filter(|(_, sheet)| sheet.closable)?.0 {
            Page::Manual(_) | Page::Keys => Some(Button::Help),
            Page::Programs => Some(Button::Programs),
            Page::Files(browser) => (browser.purpose == Purpose::Load).then_some(Button::Open),
        }
    }

    /// Lays out the papers for a program that has just been loaded.
    pub(super) fn begin(&mut self, manual: Option<&'static str>, crowded: bool) {
        (self.manual, self.crowded) = (manual, crowded);
        match manual {
            Some(manual) => self.show(Page::Manual(manual)),
            None => self.close(),
        }
    }

    /// Puts the programs in sight, but leaves the keyboard to the KIM-1.
    pub(super) fn suggest_programs(&mut self) {
        self.show(Page::Programs);
        self.choosing = false;
    }

    pub(super) fn set_crowded(&mut self, crowded: bool) {
        if std::mem::replace(&mut self.crowded, crowded) != crowded {
            self.close();
        }
    }

    pub(super) fn close(&mut self) {
        self.put_away();
        if !self.crowded {
            self.show(self.help());
        }
    }

    fn put_away(&mut self) {
        if let Some((Page::Files(browser), _)) = self.top.take() {
            self.folder = browser.folder().into();
        }
        self.choosing = false;
    }

    fn help(&self) -> Page {
        self.manual.map_or(Page::Keys, Page::Manual)
    }

    pub(super) fn press(&mut self, button: Button) {
        let top = self.top.as_ref().map(|(page, _)| page);
        match (button, top) {
            (Button::Help | Button::Turn, Some(Page::Manual(_)))
                if button == Button::Turn || !self.crowded =>
            {
                self.show(Page::Keys);
            }
            (Button::Turn, _) => self.show(self.help()),
            (Button::Programs, _) if !self.choosing => self.show(Page::Programs),
            _ if button == Button::Close || self.lit() == Some(button) => self.close(),
            (Button::Programs, _) => self.show(Page::Programs),
            (Button::Open, _) => self.browse(Purpose::Load),
            _ => self.show(self.help()),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        self.put_away();
        self.show(Page::Files(Browser::new(purpose, &self.folder)));
    }

    /// A name for a new tape, in the folder last visited.
    pub(super) fn blank_tape(&self) -> Option<PathBuf> {
        Some(Browser::new(Purpose::Tape, &self.folder).blank_tape()?.1)
    }

    fn show(&mut self, page: Page) {
        self.put_away();
        let mut sheet = match &page {
            Page::Manual(manual) => Sheet::text(manual),
            Page::Keys => help::keys(),
            Page::Programs => {
                Sheet::choices("Choose a program", kim1_programs::ALL.iter().map(choice))
            }
            Page::Files(browser) => browser.sheet(),
        };
        sheet.other_side = match page {
            Page::Manual(_) => Some("Your keyboard".into()),
            Page::Keys => self.manual.map(|_| "How to play".into()),
            _ => None,
        };
        self.choosing = matches!(page, Page::Programs | Page::Files(_));
        sheet.closable = self.crowded || self.choosing;
        self.top = Some((page, sheet));
    }

    /// `first` is given the row that is now at the top, and the last that can be.
    pub(super) fn scroll(&mut self, room: usize, first: impl FnOnce(usize, usize) -> usize) {
        if let Some((_, sheet)) = &mut self.top {
            let last = sheet.row_count().saturating_sub(room);
            sheet.first_row = first(sheet.first_row.min(last), last).min(last);
        }
    }

    /// Moves the selection down a list that has room for so many rows.
    pub(super) fn select(&mut self, by: isize, room: usize) {
        if let Some((_, sheet)) = &mut self.top {
            let next = sheet
                .selected
                .map_or(sheet.first_row, |row| row.saturating_add_signed(by));
            let next = next.min(sheet.row_count().saturating_sub(1));
            sheet.selected = Some(next);
            sheet.first_row = sheet
                .first_row
                .clamp((next + 1).saturating_sub(room.max(1)), next);
        }
    }

    pub(super) fn type_key(&mut self, key: char) -> Option<Chosen> {
        match (key, &mut self.top) {
            (ESCAPE, _) => self.close(),
            ('\r', _) => return self.choose(self.sheet()?.selected?),
            (BACKSPACE, Some((Page::Files(browser), _))) => {
                browser.typed().pop();
                self.refresh();
            }
            (_, Some((Page::Files(browser), _))) if !key.is_control() => {
                browser.typed().push(key);
                self.refresh();
            }
            _ => {}
        }
        None
    }

    pub(super) fn choose(&mut self, index: usize) -> Option<Chosen> {
        match &mut self.top.as_mut()?.0 {
            Page::Programs => kim1_programs::ALL.get(index).map(Chosen::Program),
            Page::Files(browser) => match browser.choose(index) {
                Some(path) => Some(Chosen::File(browser.purpose, path)),
                None => {
                    self.refresh();
                    None
                }
            },
            Page::Manual(_) | Page::Keys => None,
        }
    }

    fn refresh(&mut self) {
        if let Some((page, _)) = self.top.take() {
            self.show(page);
        }
    }
}

fn choice(bundled: &'static Bundled) -> Choice {
    let (size, ram, keys) = program::particulars(bundled);
    let mut choice = Choice::default();
    choice.name = bundled.manual.lines().next().unwrap_or(bundled.name).into();
    choice.summary = bundled.summary.into();
    choice.note = format!("{keys} · {ram} · {size} bytes");
    choice.bold = true;
    choice
}
