//! A lesson's step, as a front end is given it to draw.

use kim1_panel::lesson::{Page, Paragraph};
use kim1_workbench::Verdict;

use super::course::Course;
use super::lessons;
use super::route::Move;
use crate::controls::{Action, Focus, Front, LessonAction, key_for};

/// So many of the keys to come are shown.
const KEYS_SHOWN: usize = 8;

/// A lesson's step, as a front end is given it to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonCard {
    /// What is written on it.
    pub page: Page,
    /// What to do next, unless that is to wait.
    pub next: Option<Action>,
}

impl LessonCard {
    /// Its buttons, with their labels. Any that is to be pressed next comes first.
    pub fn buttons(&self) -> Vec<(Action, &str)> {
        let onward = self.page.onward.map(|label| (LessonAction::Onward, label));
        let others = [
            LessonAction::UndoStep,
            LessonAction::StartOver,
            LessonAction::Leave,
        ];
        let all = onward.into_iter().chain(others.map(|it| (it, it.label())));
        all.map(|(it, label)| (Action::Lesson(it), label)).collect()
    }
}

impl Course {
    pub(crate) fn card(&self, front: Front, is_paused: bool, verdict: &Verdict) -> LessonCard {
        let (lesson, step, route) = (self.lesson, self.step(), &self.attempt.route);
        let next = match (&step.goal, lessons().get(lesson.number)) {
            (Some(_), _) if is_paused => Some(Move::new(Action::Pause, "to let the clock go on")),
            (Some(_), _) => route.front().cloned(),
            (None, Some(next)) => {
                let purpose = format!("for lesson {}: {}", next.number, next.title);
                Some(Move::new(Action::Learn(next.name), purpose))
            }
            (None, None) => Some(Move::new(Action::Programs, "to choose what to run next")),
        };
        let paragraph = |paragraph: &Paragraph| match paragraph {
            Paragraph::Prose(prose) if prose == "{verdict}" => {
                Paragraph::Prose(format!("\"{}\"", verdict.headline))
            }
            other => other.clone(),
        };
        let keys = route.iter().map_while(|it| legend(&it.action));
        let mut keys = Vec::from_iter(keys.filter(|_| !is_paused));
        if keys.len() > KEYS_SHOWN + 1 {
            keys.splice(KEYS_SHOWN.., ["..."]);
        }
        let action = next.as_ref().map(|it| &it.action);
        LessonCard {
            page: Page {
                title: format!("Lesson {}: {}", lesson.number, lesson.title),
                progress: (self.place + 1, lesson.steps.len()),
                heading: step.heading,
                text: step.text.iter().map(paragraph).collect(),
                slip: self.attempt.slip.clone(),
                prompt: next
                    .as_ref()
                    .map_or("Watch the display.".into(), |it| prompt(it, front)),
                keys,
                onward: action.and_then(button),
            },
            next: action.cloned(),
        }
    }
}

/// What is printed on the keypad for an action, if it is done there.
fn legend(action: &Action) -> Option<&'static str> {
    match action {
        Action::Press(key) => Some(key.legend()),
        Action::Sst => Some("SST"),
        _ => None,
    }
}

/// The label of the card's own button for an action, if it needs one.
fn button(action: &Action) -> Option<&'static str> {
    match action {
        Action::Learn(_) => Some("Next lesson"),
        Action::Programs => Some("Programs"),
        Action::CountAfresh => Some("Count afresh"),
        _ => None,
    }
}

/// As `Press AD (Ctrl-A) to key in an address.`
fn prompt(Move { action, purpose }: &Move, front: Front) -> String {
    let onward = Action::Lesson(LessonAction::Onward);
    let (order, keyed) = match (action, button(action)) {
        (_, Some(label)) => (format!("Press {label}"), &onward),
        (Action::Press(key), _) => (format!("Press {key}"), action),
        (Action::Sst, _) => ("Slide SST".into(), action),
        (Action::Lesson(own), _) => (format!("Press {}", own.label()), action),
        _ => return format!("Press {} {purpose}.", front.name_for(action)),
    };
    match key_for(keyed, front, Focus::Keypad) {
        Some(key) => format!("{order} ({key}) {purpose}."),
        None => format!("{order} {purpose}."),
    }
}
