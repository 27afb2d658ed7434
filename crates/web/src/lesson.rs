//! A lesson's step.

use kim1_desk::LessonCard;
use kim1_panel::lesson::Paragraph;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct LessonStep {
    title: String,
    progress: String,
    heading: &'static str,
    /// Each paragraph, and whether it is a listing.
    text: Vec<(String, bool)>,
    slip: String,
    prompt: String,
    /// The legends of the keys to come.
    keys: Vec<&'static str>,
    /// The label of the button that leads on, if there is one.
    onward: &'static str,
}

impl LessonStep {
    pub(crate) fn of(LessonCard { page, .. }: &LessonCard) -> LessonStep {
        let paragraph = |paragraph: &Paragraph| match paragraph {
            Paragraph::Prose(prose) => (prose.clone(), false),
            Paragraph::Listing(rows) => (rows.join("\n"), true),
        };
        LessonStep {
            title: page.title.clone(),
            progress: format!("Step {} of {}", page.progress.0, page.progress.1),
            heading: page.heading,
            text: page.text.iter().map(paragraph).collect(),
            slip: page.slip.clone(),
            prompt: page.prompt.clone(),
            keys: page.keys.clone(),
            onward: page.onward.unwrap_or_default(),
        }
    }
}
