//! What the desk knows of a machine, beyond what is in it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use kim1_programs::Bundled;
use kim1_workbench::{Notice, Ram};

use crate::lessons::{Course, Lesson, find_lesson};
use crate::load::{self, Card, Order, Plan, Program, Wishes};
use crate::watch::Watch;

/// So many of the latest machines are never forgotten to make room.
const ALWAYS_KEPT: usize = 4;

/// A lesson's machine is labelled with this and the lesson's name.
const LESSON: &str = "lesson-";

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// All that goes with a machine when it is put aside.
#[derive(Clone, Default)]
pub(crate) struct Work {
    pub label: Label,
    /// What the machine was switched on with, unless it came from a snapshot.
    pub loaded: Option<Loaded>,
    pub watch: Option<Watch>,
    /// The user's wishes for every program, if a change of settings began or ended this machine.
    pub wishes: Option<Wishes>,
    /// The lesson that is being taken on it.
    pub course: Option<Course>,
}

/// What is kept of a plan once its machine is on.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub order: Order,
    /// Empty if there are no programs.
    pub summary: String,
    /// The findings in the summary that have a remedy.
    pub curable: Vec<Notice>,
    pub start: Option<u16>,
    /// Where else it might begin.
    pub other_starts: Vec<u16>,
    /// Whether the jumper was closed for the programs' sake, without the user's asking.
    pub closed_jumper: bool,
    /// The RAM that was fitted for the programs' sake, without the user's asking.
    pub added_ram: Option<Ram>,
}

/// What an autosave says of its machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    /// Tells it from all others, and names its file.
    pub id: String,
    /// The program's name. Empty for one that was keyed in.
    pub name: String,
    pub is_bundled: bool,
    /// How many keys have been pressed on it.
    pub keys: u32,
    /// When it was saved or put aside, since 1970.
    pub date: Duration,
    /// The bytes that were loaded or keyed in.
    pub program: Vec<RangeInclusive<u16>>,
    /// A word game's score sheet, a lesson's step, or nothing.
    pub notes: String,
}

impl Work {
    /// Whether it was switched on with no program.
    pub(crate) fn is_empty(&self) -> bool {
        (self.loaded.as_ref()).is_some_and(|loaded| loaded.summary.is_empty())
    }
}

impl Label {
    pub(crate) fn of_plan(plan: &Plan) -> Label {
        let game = plan.programs.iter().find_map(Program::as_bundled);
        let file = plan
            .programs
            .first()
            .map(|program| stem(program.name.as_ref()));
        Label {
            name: game
                .map(|game| game.name.into())
                .or(file)
                .unwrap_or_default(),
            is_bundled: game.is_some(),
            program: (plan
                .setup
                .image
                .segments()
                .iter()
                .map(|segment| segment.range()))
            .collect(),
            ..Label::default()
        }
    }

    /// For a snapshot that holds a program of this name.
    pub(crate) fn named(name: String) -> Label {
        Label {
            is_bundled: load::bundled(&name).is_some(),
            name,
            ..Label::default()
        }
    }

    pub(crate) fn game(&self) -> Option<&'static Bundled> {
        load::bundled(&self.name).filter(|_| self.is_bundled)
    }

    /// The name of a lesson's machine.
    pub(crate) fn name_for(lesson: &Lesson) -> String {
        format!("{LESSON}{}", lesson.name)
    }

    pub(crate) fn lesson(&self) -> Option<&'static Lesson> {
        find_lesson(self.name.strip_prefix(LESSON)?).ok()
    }

    pub(crate) fn title(&self) -> String {
        match (self.game(), self.lesson()) {
            (Some(game), _) => Card::from(game).title().into(),
            (_, Some(lesson)) => format!("Lesson {}, {}", lesson.number, lesson.title),
            _ if self.name.is_empty() => "What you keyed in".into(),
            _ => self.name.clone(),
        }
    }

    /// As `5 minutes ago`.
    pub(crate) fn age(&self, today: Duration) -> String {
        let (count, unit) = match today.saturating_sub(self.date).as_secs() {
            ..MINUTE => return "just now".into(),
            seconds @ ..HOUR => (seconds / MINUTE, "minute"),
            seconds @ ..DAY => (seconds / HOUR, "hour"),
            seconds => (seconds / DAY, "day"),
        };
        format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" })
    }
}

/// Which to forget when there are too many, of these labels, the newest first. It is the one with
/// the fewest keys for its age, but never one of the latest or a game's last position.
pub(super) fn least_wanted(labels: &[&Label]) -> Option<usize> {
    let newest = labels.first()?.date;
    let is_last_of_game = |index: usize| {
        let Label {
            name,
            is_bundled,
            keys,
            ..
        } = labels[index];
        let is_later = |other: &&Label| other.name == *name && other.keys > 0;
        *is_bundled && *keys > 0 && !labels[..index].iter().any(is_later)
    };
    let worth = |&index: &usize| {
        let days = newest.saturating_sub(labels[index].date).as_secs() / DAY;
        u64::from(labels[index].keys) * 1000 / (days + 1)
    };
    let candidates = (ALWAYS_KEPT..labels.len()).rev();
    candidates
        .filter(|&index| !is_last_of_game(index))
        .min_by_key(worth)
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
