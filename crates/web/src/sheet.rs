//! The desk's dialog, for the page to lay out as a sheet of paper.

use std::path::Path;

use kim1_desk::{Action, Body, Dialog, Entry, Errand, Focus, View};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;
use crate::prose::{Paragraph, paragraphs};

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Sheet {
    title: String,
    /// The label of the button at its top, if it has one.
    button: &'static str,
    closable: bool,
    has_keyboard: bool,
    /// Whether a screen or the debugger has its usual place.
    is_crowded_out: bool,
    /// What has been typed, if it takes typing.
    typed: Option<String>,
    /// Whether a file from the user's device would do as a choice.
    takes_file: bool,
    paragraphs: Vec<Paragraph>,
    choices: Vec<Choice>,
    /// For settings, the choices come in rows.
    rows: Vec<Setting>,
    command_line: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Choice {
    name: String,
    summary: String,
    note: String,
    bold: bool,
    is_marked: bool,
    /// The label of the button beside it, if it has one.
    button: &'static str,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Setting {
    name: &'static str,
    about: &'static str,
    /// Its first choice, and the one after its last.
    choices: (usize, usize),
}

impl Sheet {
    pub(crate) fn of(view: &View) -> Option<Sheet> {
        let dialog = view.dialog?;
        let choice = |entry: &Entry| Choice {
            name: entry.name.clone(),
            summary: entry.summary.clone(),
            note: entry.note.clone(),
            bold: entry.bold,
            is_marked: entry.is_marked,
            button: entry.button.as_ref().map_or("", |button| button.0),
        };
        let has_keyboard = is_choosing(view);
        let mut sheet = Sheet {
            title: dialog.title.clone(),
            button: dialog.button.as_ref().map_or("", |button| button.0),
            closable: dialog.closable,
            has_keyboard,
            is_crowded_out: view.machine.jumper() || view.k1008.is_some(),
            typed: dialog.path.clone(),
            takes_file: errand(dialog).is_some_and(|errand| errand != Errand::Save),
            paragraphs: Vec::new(),
            choices: dialog.entries().iter().map(choice).collect(),
            rows: Vec::new(),
            command_line: String::new(),
        };
        match &dialog.body {
            Body::Manual(text) => sheet.write(text),
            Body::Report(text) => sheet.write(text),
            Body::Keys(rows) => {
                let width = rows.iter().map(|row| row.keys.len()).max().unwrap_or(0);
                let rows = rows
                    .iter()
                    .map(|it| Paragraph::row(&it.keys, it.text, width));
                sheet.paragraphs = rows.collect();
            }
            Body::Settings(settings) => {
                let rows = settings.rows.iter().map(|row| Setting {
                    name: row.name,
                    about: row.about,
                    choices: (row.entries.start, row.entries.end),
                });
                sheet.rows = rows.collect();
                sheet.command_line.clone_from(&settings.command_line);
            }
            Body::List(_) => {}
        }
        Some(sheet)
    }

    /// The first line is the title.
    fn write(&mut self, text: &str) {
        let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
        (self.title, self.paragraphs) = (title.into(), paragraphs(rest));
    }
}

#[wasm_bindgen]
impl Kim {
    /// Takes one of the sheet's choices.
    pub fn choose(&mut self, index: usize) {
        self.desk.act(Action::Choose(Some(index)));
    }

    /// Presses the button beside it.
    pub fn choose_beside(&mut self, index: usize) {
        self.desk.act(Action::ChooseBeside(Some(index)));
    }

    /// Answers a list of files with one that has just been added.
    pub fn choose_file(&mut self, name: &str) {
        if let Some(errand) = self.desk.view().dialog.and_then(errand) {
            self.desk.act(Action::Take(errand, Path::new(name).into()));
        }
    }

    /// Makes this what has been typed on the sheet.
    pub fn spell(&mut self, text: &str) {
        let typed = self.desk.view().dialog.and_then(|it| it.path.clone());
        let typed = typed.unwrap_or_default();
        typed.chars().for_each(|_| self.desk.act(Action::Unspell));
        let characters = text.chars().take(200);
        characters.for_each(|character| self.desk.act(Action::Spell(character)));
    }

    /// Whether the sheet awaits a choice.
    pub fn is_choosing(&self) -> bool {
        is_choosing(&self.desk.view())
    }
}

fn is_choosing(view: &View) -> bool {
    matches!(view.focus, Focus::List | Focus::Files)
}

fn errand(dialog: &Dialog) -> Option<Errand> {
    match dialog.opener {
        Action::Browse(errand) => Some(errand),
        _ => None,
    }
}
