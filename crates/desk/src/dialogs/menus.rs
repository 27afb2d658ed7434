//! The lists that take no typing.

use kim1_programs::Bundled;

use super::dialog::{Body, Dialog, Entry};
use crate::controls::{self, Action, Errand, Front, TapeKey};
use crate::games;
use crate::load::{Card, Particulars};

/// A machine that can be had back.
pub(crate) struct Earlier {
    pub id: String,
    pub title: String,
    /// The game that is in progress on it.
    pub game: Option<&'static str>,
    pub note: String,
}

/// `earlier` has the newest first, and `starts` the other starts of the program that is loaded.
pub(super) fn programs(
    front: Front,
    earlier: &[Earlier],
    starts: &[u16],
    is_dated: bool,
) -> Dialog {
    let entry = |game: &'static Bundled| {
        // A terminal's user knows a program by the name that `kim1 play` takes.
        let title = Some(Card::from(game).title()).filter(|_| front.has_room());
        let Particulars { bytes, machine } = Particulars::of(game);
        let fits = if Particulars::fits(game) {
            "fits the stock "
        } else {
            ""
        };
        let in_progress = earlier
            .iter()
            .find(|earlier| earlier.game == Some(game.name));
        Entry {
            note: format!("{fits}{machine}, {bytes} bytes"),
            button: in_progress.map(|earlier| ("Continue", Action::PutBack(earlier.id.clone()))),
            ..Entry::described(
                title.unwrap_or(game.name),
                game.summary,
                Action::Play(game.name),
            )
        }
    };
    let today = |game: &'static Bundled| {
        let title = Card::from(game).title();
        let summary = format!("{title}: the one that everybody has today");
        Entry::described("Today's puzzle", summary, Action::PlayToday(game.name))
    };
    let numbered = kim1_programs::ALL
        .iter()
        .filter(|game| is_dated && games::has_puzzles(game));
    let more = earlier.first().map(|_| Entry {
        note: format!("{} kept", earlier.len()),
        ..Entry::described(
            "Earlier machines",
            "Go on with one that was put aside or autosaved",
            Action::Earlier,
        )
    });
    let start = |&start: &u16| {
        let name = format!("Start at {start:04X}");
        Entry::described(
            &name,
            "Load this program again, and run it from there",
            Action::StartAt(start),
        )
    };
    let entries = kim1_programs::ALL
        .iter()
        .map(entry)
        .chain(numbered.map(today))
        .chain(more);
    let examples = Entry {
        note: format!("{} of them", kim1_programs::EXAMPLES.len()),
        ..Entry::described(
            "Examples",
            "Short programs to run, read and change",
            Action::Examples,
        )
    };
    let entries = entries.chain([examples]).chain(starts.iter().map(start));
    Dialog::new(
        "Choose a program",
        Body::List(entries.collect()),
        Action::Programs,
    )
}

pub(super) fn examples(front: Front) -> Dialog {
    let entry = |example: &'static Bundled| {
        let title = Some(Card::from(example).title()).filter(|_| front.has_room());
        let (name, bytes) = (example.name, Particulars::of(example).bytes);
        Entry {
            note: title.map_or(format!("{bytes} bytes"), |_| {
                format!("{name}, {bytes} bytes")
            }),
            ..Entry::described(title.unwrap_or(name), example.summary, Action::Play(name))
        }
    };
    let entries = kim1_programs::EXAMPLES.iter().map(entry);
    Dialog {
        button: Some(("Games", Action::Programs)),
        ..Dialog::new("Examples", Body::List(entries.collect()), Action::Programs)
    }
}

pub(super) fn earlier(earlier: &[Earlier]) -> Dialog {
    let entry = |earlier: &Earlier| Entry {
        note: earlier.note.clone(),
        ..Entry::new(&earlier.title, Action::PutBack(earlier.id.clone()))
    };
    Dialog::new(
        "Earlier machines",
        Body::List(earlier.iter().map(entry).collect()),
        Action::Programs,
    )
}

pub(super) fn recorder(title: &str, front: Front) -> Dialog {
    let entry = |(name, action): (&str, Action)| {
        Entry::described(
            name,
            controls::hint(&action, front).unwrap_or_default(),
            action,
        )
    };
    let keys = [
        ("Tape", Action::Browse(Errand::Tape)),
        ("Play", Action::Tape(TapeKey::Play)),
        ("Record", Action::Tape(TapeKey::Record)),
        ("Stop", Action::Tape(TapeKey::Stop)),
        ("Rewind", Action::Tape(TapeKey::Rewind)),
    ];
    Dialog::new(title, Body::List(keys.map(entry).into()), Action::Close)
}
