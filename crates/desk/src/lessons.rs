//! Lessons: steps that are read from a file, and a guide that watches the machine for each.
//!
//! A lesson's file says only what each step is to achieve. The keys are worked out from the
//! machine as it stands, so there is a way on from any slip.
//!
//! ```text
//! machine -> Sight -+-> route, the keys from here to the goal -+-> LessonCard
//!            Step  -+-> slip, what a wrong key did ------------+
//! ```

mod card;
mod course;
mod lesson;
mod reading;
mod route;
mod sight;
mod slip;

use std::sync::LazyLock;

use crate::error::Error;
pub use card::LessonCard;
pub(crate) use course::Course;
pub use lesson::Lesson;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../lessons/", $name, ".md")))),*]
    };
}

/// Every lesson, in the order that they are best taken in.
pub fn lessons() -> &'static [Lesson] {
    static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let files = files![
            "memory", "program", "step", "leds", "key", "timer", "tape", "fit"
        ];
        let read = |(number, (name, text))| {
            reading::read(number, name, text).unwrap_or_else(|why| panic!("{name}.md: {why}"))
        };
        (1..).zip(files).map(read).collect()
    });
    &ALL
}

/// The lesson that has this name or number.
pub fn find_lesson(word: &str) -> Result<&'static Lesson, Error> {
    let is_meant =
        |it: &&Lesson| it.name.eq_ignore_ascii_case(word) || word.parse() == Ok(it.number);
    lessons().iter().find(is_meant).ok_or_else(|| {
        let word: String = word.chars().take(40).collect();
        let names = Vec::from_iter(lessons().iter().map(|lesson| lesson.name));
        Error::new(format!(
            "there is no lesson {word:?}; use a number from 1 to {}, or one of: {}",
            names.len(),
            names.join(", ")
        ))
    })
}
