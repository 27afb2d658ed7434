//! Which dialog is open, and finding one's way about it.
//!
//! In a window a dialog is a sheet of paper, and some help always lies beside the board unless a
//! screen has its place. In a terminal a dialog covers the machine, and takes the keyboard.

mod dialog;
mod file_picker;
mod lessons;
mod menus;
mod question;
mod range_picker;
mod settings;
mod suitable;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::controls::{self, Action, Errand, Focus, Front, Scroll, Wanted};
use crate::files::Files;
pub use dialog::{Body, Dialog, Entry};
use file_picker::FilePicker;
pub(crate) use menus::Earlier;
use question::Question;
use range_picker::RangePicker;
pub(crate) use settings::USUAL_BAUDS;
pub use settings::{SettingRow, Settings};

enum Page {
    Manual(&'static str),
    Keys,
    Verdict(String),
    Programs,
    Examples,
    Lessons,
    Earlier,
    Ranges(RangePicker),
    Recorder(String),
    Files(FilePicker),
    Question(Question),
    Settings(Settings),
}

pub(crate) struct Dialogs {
    front: Front,
    open: Option<(Page, Dialog)>,
    manual: Option<&'static str>,
    /// Whether a screen has the place where a sheet would otherwise always lie.
    is_crowded: bool,
    has_keyboard: bool,
    /// If the manual lies under the list that is open, its first row in sight.
    manual_under: Option<usize>,
    /// Where the last file was looked for.
    folder: PathBuf,
    /// What a program that is saved is called.
    program: String,
    earlier: Vec<Earlier>,
    /// Where else the program might begin.
    starts: Vec<u16>,
    /// Whether the date is known, and so the day's puzzles.
    is_dated: bool,
    /// How many rows the front end made of the dialog, and how many it has room for.
    extent: (usize, usize),
    /// How far the settings are scrolled. Each change shows them anew.
    settings_top: usize,
    edition: u64,
}

impl Dialogs {
    pub(crate) fn new(front: Front) -> Dialogs {
        Dialogs {
            front,
            open: None,
            manual: None,
            is_crowded: false,
            has_keyboard: false,
            manual_under: None,
            folder: ".".into(),
            program: String::new(),
            earlier: Vec::new(),
            starts: Vec::new(),
            is_dated: false,
            extent: (0, 0),
            settings_top: 0,
            edition: 0,
        }
    }

    pub(crate) fn dialog(&self) -> Option<&Dialog> {
        self.open.as_ref().map(|(_, dialog)| dialog)
    }

    pub(crate) fn manual(&self) -> Option<&'static str> {
        self.manual
    }

    pub(crate) fn focus(&self) -> Option<Focus> {
        Some(match self.page().filter(|_| self.has_keyboard)? {
            Page::Manual(_) | Page::Keys | Page::Verdict(_) => Focus::Text,
            Page::Programs
            | Page::Examples
            | Page::Lessons
            | Page::Earlier
            | Page::Recorder(_)
            | Page::Settings(_) => Focus::List,
            Page::Files(_) | Page::Ranges(_) | Page::Question(_) => Focus::Files,
        })
    }

    /// Lays out the dialogs for a program that has just been loaded.
    pub(crate) fn begin(&mut self, manual: Option<&'static str>, is_crowded: bool) {
        (self.manual, self.is_crowded) = (manual, is_crowded);
        match manual.filter(|_| self.front.has_room()) {
            Some(manual) => self.show(Page::Manual(manual)),
            None => self.close_all(),
        }
    }

    /// Puts the programs in sight where there is room, but leaves the keyboard to the KIM-1.
    pub(crate) fn suggest_programs(&mut self) {
        if self.has_a_place() {
            self.show(Page::Programs);
            self.has_keyboard = false;
        }
    }

    pub(crate) fn set_crowded(&mut self, is_crowded: bool) {
        if std::mem::replace(&mut self.is_crowded, is_crowded) != is_crowded {
            self.close_all();
        }
    }

    /// Puts the dialog away, and uncovers the manual if that was being read.
    pub(crate) fn close(&mut self) {
        match self.manual.zip(self.manual_under) {
            Some((manual, first_row)) => {
                self.show(Page::Manual(manual));
                (self.open.iter_mut()).for_each(|(_, dialog)| dialog.first_row = first_row);
            }
            None => self.close_all(),
        }
    }

    pub(crate) fn close_all(&mut self) {
        (self.open, self.has_keyboard, self.manual_under) = (None, false, None);
        if self.has_a_place() {
            self.show(self.help());
        }
    }

    pub(crate) fn toggle_help(&mut self) {
        match self.page() {
            Some(Page::Manual(_) | Page::Keys) if self.has_a_place() => self.turn(),
            Some(Page::Manual(_) | Page::Keys) => self.close(),
            _ => self.show(self.help()),
        }
    }

    pub(crate) fn turn(&mut self) {
        match self.page() {
            Some(Page::Manual(_)) => self.show(Page::Keys),
            _ => self.show(self.help()),
        }
    }

    pub(crate) fn toggle_programs(&mut self) {
        match self.page() {
            Some(Page::Programs) if self.has_keyboard => self.close(),
            _ => self.show(Page::Programs),
        }
    }

    pub(crate) fn toggle_lessons(&mut self) {
        match self.page() {
            Some(Page::Lessons) => self.close(),
            _ => self.show(Page::Lessons),
        }
    }

    pub(crate) fn set_earlier(&mut self, earlier: Vec<Earlier>) {
        self.earlier = earlier;
    }

    pub(crate) fn set_starts(&mut self, starts: Vec<u16>) {
        self.starts = starts;
    }

    pub(crate) fn set_dated(&mut self) {
        if !std::mem::replace(&mut self.is_dated, true) {
            self.refresh();
        }
    }

    pub(crate) fn show_examples(&mut self) {
        self.show(Page::Examples);
    }

    pub(crate) fn show_earlier(&mut self) {
        self.show(Page::Earlier);
    }

    /// Makes the open dialog again, from what is now known.
    pub(crate) fn refresh(&mut self) {
        if let (Some((page, old)), has_keyboard) = (self.open.take(), self.has_keyboard) {
            self.show(page);
            self.has_keyboard = has_keyboard;
            self.open
                .iter_mut()
                .for_each(|(_, new)| new.first_row = old.first_row);
        }
    }

    pub(crate) fn shows_verdict(&self) -> bool {
        matches!(self.page(), Some(Page::Verdict(_)))
    }

    /// If the last report is still open, the reader keeps their place.
    pub(crate) fn show_verdict(&mut self, report: String) {
        if let Some((Page::Verdict(shown), _)) = &mut self.open {
            *shown = report;
            self.refresh();
        } else {
            self.show(Page::Verdict(report));
        }
    }

    pub(crate) fn shows_settings(&self) -> bool {
        matches!(self.page(), Some(Page::Settings(_)))
    }

    /// If the settings are open, or a ROM is being chosen for them, the entry that is selected.
    pub(crate) fn selection_in_settings(&self) -> Option<Option<usize>> {
        match self.open.as_ref()? {
            (Page::Settings(_), dialog) => Some(dialog.selected),
            _ => matches!(self.errand(), Some(Errand::Rom | Errand::RomCard)).then_some(None),
        }
    }

    pub(crate) fn show_settings(&mut self, settings: Settings, selected: Option<usize>) {
        let first = (self.front == Front::Terminal).then(|| settings.row_from(None, 0));
        let selected = selected.map(|entry| settings.row_from(Some(entry), 0));
        self.show(Page::Settings(settings));
        if let Some((_, dialog)) = &mut self.open {
            (dialog.selected, dialog.first_row) = (selected.or(first), self.settings_top);
        }
    }

    /// Selects one of the settings' entries, and keeps its row in sight.
    fn select_setting(&mut self, choose: impl FnOnce(&Settings, Option<usize>) -> usize) {
        if let (Some((Page::Settings(settings), dialog)), (_, room)) = (&mut self.open, self.extent)
        {
            let entry = choose(settings, dialog.selected);
            let row = settings
                .rows
                .partition_point(|row| row.entries.end <= entry);
            self.settings_top =
                (dialog.first_row).clamp((row + 1).saturating_sub(room.max(1)), row);
            (dialog.selected, dialog.first_row) = (Some(entry), self.settings_top);
        }
    }

    /// Asks which bytes to save, and offers these first.
    pub(crate) fn show_ranges(&mut self, program: Vec<RangeInclusive<u16>>) {
        let typed = String::new();
        self.show(Page::Ranges(RangePicker { program, typed }));
    }

    pub(crate) fn name_program(&mut self, name: &str) {
        self.program = if name.is_empty() { "program" } else { name }.into();
    }

    /// The recorder's keys as a list, for a front end that has no place for the recorder itself.
    pub(crate) fn show_recorder(&mut self, tape: Option<String>) {
        let tape = tape.unwrap_or_else(|| "no tape".into());
        self.show(Page::Recorder(format!("Cassette recorder: {tape}")));
    }

    /// What the open list of files is for, if one is open.
    pub(crate) fn errand(&self) -> Option<Errand> {
        match self.page()? {
            Page::Files(picker) => Some(picker.errand),
            _ => None,
        }
    }

    /// Lists the folder last visited, after these recent programs.
    pub(crate) fn browse_from(
        &mut self,
        errand: Errand,
        recent: &[Vec<PathBuf>],
        files: &dyn Files,
    ) {
        self.folder = files.resolve(&self.folder);
        let picker = FilePicker::new(errand, &self.folder, &self.program, recent, files);
        self.show(Page::Files(picker));
    }

    /// Lists this folder, or else the one last visited. Going into a folder keeps what is ticked.
    pub(crate) fn browse(&mut self, errand: Errand, folder: Option<&Path>, files: &dyn Files) {
        let picked = folder.map(|_| self.picked().to_vec()).unwrap_or_default();
        self.folder = folder.unwrap_or(&self.folder).into();
        self.browse_from(errand, &[], files);
        self.change_list(|picker| picker.picked = picked);
    }

    /// The files that are ticked.
    pub(crate) fn picked(&self) -> &[PathBuf] {
        match self.page() {
            Some(Page::Files(picker)) => &picker.picked,
            _ => &[],
        }
    }

    pub(crate) fn pick(&mut self, path: PathBuf) {
        self.change_list(
            |picker| match picker.picked.iter().position(|it| *it == path) {
                Some(index) => _ = picker.picked.remove(index),
                None => picker.picked.push(path),
            },
        );
    }

    pub(crate) fn show_all_files(&mut self, files: &dyn Files) {
        self.change_list(|picker| {
            picker.shows_all = true;
            picker.retype(files, |_| {});
        });
    }

    fn change_list(&mut self, change: impl FnOnce(&mut FilePicker)) {
        if let Some((Page::Files(picker), dialog)) = &mut self.open {
            let selected = dialog.selected;
            change(picker);
            self.refresh();
            (self.open.iter_mut()).for_each(|(_, dialog)| dialog.selected = selected);
        }
    }

    pub(crate) fn ask(&mut self, wanted: Wanted) {
        let typed = String::new();
        self.show(Page::Question(Question { wanted, typed }));
    }

    /// Changes what is being typed in a list.
    pub(crate) fn spell(&mut self, files: &dyn Files, change: impl FnOnce(&mut String)) {
        match &mut self.open {
            Some((Page::Files(picker), _)) => picker.retype(files, change),
            Some((Page::Ranges(picker), _)) => change(&mut picker.typed),
            Some((Page::Question(question), _)) => change(&mut question.typed),
            _ => return,
        }
        self.scroll(Scroll::To(0.0));
        self.refresh();
    }

    /// A name for a new tape, in the folder last visited.
    pub(crate) fn blank_tape(&self, files: &dyn Files) -> PathBuf {
        file_picker::fresh_tape(&files.resolve(&self.folder), files)
    }

    /// This entry of the list, or the selected one.
    pub(crate) fn entry(&self, index: Option<usize>) -> Option<&Entry> {
        let dialog = self.dialog()?;
        dialog.entries().get(index.or(dialog.selected)?)
    }

    pub(crate) fn fit(&mut self, rows: usize, room: usize) {
        self.extent = (rows, room);
    }

    pub(crate) fn scroll(&mut self, scroll: Scroll) {
        if let (Some((page, dialog)), (rows, room)) = (&mut self.open, self.extent) {
            dialog.first_row = scroll.from(dialog.first_row, rows.saturating_sub(room), room);
            if matches!(page, Page::Settings(_)) {
                self.settings_top = dialog.first_row;
            }
        }
    }

    /// Moves the selection down a list, and keeps it in sight.
    pub(crate) fn select(&mut self, by: isize) {
        if self.shows_settings() {
            self.select_setting(|settings, selected| settings.row_from(selected, by));
        } else if let (Some((_, dialog)), (_, room)) = (&mut self.open, self.extent) {
            let moved = dialog.selected.map(|row| row.saturating_add_signed(by));
            let last = dialog.entries().len().saturating_sub(1);
            let row = moved.unwrap_or(dialog.first_row).min(last);
            dialog.selected = Some(row);
            dialog.first_row = (dialog.first_row).clamp((row + 1).saturating_sub(room.max(1)), row);
        }
    }

    /// Moves the selection along a row of settings.
    pub(crate) fn select_across(&mut self, by: isize) {
        self.select_setting(|settings, selected| {
            let from = selected.unwrap_or(settings.row_from(None, 0));
            let (to, rows) = (from.saturating_add_signed(by), &settings.rows);
            let has_both =
                |row: &SettingRow| row.entries.contains(&from) && row.entries.contains(&to);
            if rows.iter().any(has_both) { to } else { from }
        });
    }

    fn page(&self) -> Option<&Page> {
        self.open.as_ref().map(|(page, _)| page)
    }

    fn has_a_place(&self) -> bool {
        self.front.has_room() && !self.is_crowded
    }

    /// A terminal's help has the manual and the keys on one page.
    fn help(&self) -> Page {
        let manual = self.manual.filter(|_| self.front.has_room());
        manual.map_or(Page::Keys, Page::Manual)
    }

    fn show(&mut self, page: Page) {
        let mut dialog = match &page {
            Page::Manual(manual) => Dialog {
                button: Some(("Your keyboard", Action::Turn)),
                ..Dialog::new("", Body::Manual(manual), Action::Help)
            },
            Page::Keys => Dialog {
                button: self
                    .manual
                    .filter(|_| self.front.has_room())
                    .map(|_| ("How to play", Action::Turn)),
                ..Dialog::new(
                    "Your keyboard",
                    Body::Keys(controls::help(self.front)),
                    Action::Help,
                )
            },
            Page::Verdict(report) => Dialog {
                button: Some(("Count afresh", Action::CountAfresh)),
                ..Dialog::new("", Body::Report(report.clone()), Action::Verdict)
            },
            Page::Examples => menus::examples(self.front),
            Page::Programs => Dialog {
                button: Some(("Take a lesson", Action::Lessons)),
                ..menus::programs(self.front, &self.earlier, &self.starts, self.is_dated)
            },
            Page::Lessons => lessons::dialog(self.front),
            Page::Earlier => menus::earlier(&self.earlier),
            Page::Recorder(title) => menus::recorder(title, self.front),
            Page::Ranges(picker) => picker.dialog(),
            Page::Files(picker) => picker.dialog(),
            Page::Question(question) => question.dialog(),
            Page::Settings(settings) => Dialog::new(
                "Settings",
                Body::Settings(settings.clone()),
                Action::Settings,
            ),
        };
        let is_list = matches!(dialog.body, Body::List(_) | Body::Settings(_));
        self.manual_under = match &self.open {
            _ if !is_list => None,
            Some((Page::Manual(_), manual)) => Some(manual.first_row),
            _ => self.manual_under,
        };
        self.has_keyboard = is_list || self.front == Front::Terminal;
        dialog.closable = dialog.opener != Action::Help || !self.has_a_place();
        // A terminal may have no mouse, so Enter must always do something.
        dialog.selected = dialog
            .selected
            .or((self.front == Front::Terminal).then_some(0));
        self.edition += 1;
        dialog.edition = self.edition;
        self.open = Some((page, dialog));
    }
}
