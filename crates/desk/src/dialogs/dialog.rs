//! A dialog, as a front end is given it to draw.

use super::settings::Settings;
use crate::controls::{Action, HelpRow};

/// A dialog, as a front end is given it to draw.
#[derive(Clone, Debug)]
pub struct Dialog {
    /// Its heading. A manual has its own, as its first line.
    pub title: String,
    /// What is being typed, in a list that takes typing: a path, or some addresses.
    pub path: Option<String>,
    /// What is on it.
    pub body: Body,
    /// The first row in sight.
    pub first_row: usize,
    /// The entry that the keyboard has picked out.
    pub selected: Option<usize>,
    /// A button at its top.
    pub button: Option<(&'static str, Action)>,
    /// Whether it can be put away, rather than just lying there.
    pub closable: bool,
    /// What opened it.
    pub opener: Action,
    /// This changes whenever the title or the body does.
    pub edition: u64,
}

/// What is on a dialog.
#[derive(Clone, Debug)]
pub enum Body {
    /// How to play.
    Manual(&'static str),
    /// Text, whose first line is its heading.
    Report(String),
    /// What the keys do.
    Keys(Vec<HelpRow>),
    /// Things to choose from.
    List(Vec<Entry>),
    /// Things to choose from, in rows.
    Settings(Settings),
}

/// Something on a list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it is called.
    pub name: String,
    /// A second line, if it needs one.
    pub summary: String,
    /// Small print.
    pub note: String,
    /// Whether it stands out, as a folder does among files.
    pub bold: bool,
    /// Whether it is a setting as it is now, or one of several files that have been picked.
    pub is_marked: bool,
    /// What choosing it does.
    pub action: Action,
    /// A button beside it.
    pub button: Option<(&'static str, Action)>,
}

impl Entry {
    pub(super) fn new(name: impl Into<String>, action: Action) -> Entry {
        Entry {
            name: name.into(),
            summary: String::new(),
            note: String::new(),
            bold: false,
            is_marked: false,
            action,
            button: None,
        }
    }

    /// One of two lines, for a menu.
    pub(super) fn described(name: &str, summary: impl Into<String>, action: Action) -> Entry {
        Entry {
            summary: summary.into(),
            bold: true,
            ..Entry::new(name, action)
        }
    }
}

impl Dialog {
    pub(super) fn new(title: &str, body: Body, opener: Action) -> Dialog {
        Dialog {
            title: title.into(),
            path: None,
            body,
            first_row: 0,
            selected: None,
            button: None,
            closable: true,
            opener,
            edition: 0,
        }
    }

    /// What there is to choose from.
    pub fn entries(&self) -> &[Entry] {
        match &self.body {
            Body::List(entries) | Body::Settings(Settings { entries, .. }) => entries,
            Body::Manual(_) | Body::Report(_) | Body::Keys(_) => &[],
        }
    }
}
