//! The list of lessons.

use super::dialog::{Body, Dialog, Entry};
use crate::controls::{Action, Front};
use crate::lessons::{Lesson, lessons};

pub(super) fn dialog(front: Front) -> Dialog {
    let entry = |lesson: &Lesson| {
        // A terminal numbers every list by itself.
        let title = match front.has_room() {
            true => format!("{}. {}", lesson.number, lesson.title),
            false => lesson.title.into(),
        };
        Entry::described(&title, lesson.summary, Action::Learn(lesson.name))
    };
    let body = Body::List(lessons().iter().map(entry).collect());
    Dialog::new(
        "Learn the KIM-1, five minutes at a time",
        body,
        Action::Lessons,
    )
}
