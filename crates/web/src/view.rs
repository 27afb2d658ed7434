//! The desk's view in parts, of which the page is given only those that have changed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use kim1_desk::pixels::Scenery;
use kim1_desk::{Action, Focus, Front, View};
use kim1_panel::{Control, Instrument, Scene};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::controls::BUTTONS;
use crate::debugger::Inspected;
use crate::files::FileList;
use crate::lesson::LessonStep;
use crate::paper::{self, Row};
use crate::score::ScoreSheet;
use crate::sheet::Sheet;
use crate::sources::Editing;
use crate::switches::{self, PortPin};
use crate::{Kim, to_page};

/// So many of the bundled programs are one tap away.
const LEADING_GAMES: usize = 3;

/// What the page has been given, and what it has asked to see.
#[derive(Default)]
pub(crate) struct Shown {
    pub scenery: Scenery,
    last: Changes,
    /// The editions of the desk's view and of the folder, and how much was waiting to be sent.
    editions: Option<(u64, u64, usize)>,
    /// The folder's edition when the editor was last brought up to date.
    sources_edition: Option<u64>,
    stopping_place: Option<(PathBuf, usize)>,
    panes: BTreeSet<Pane>,
    columns: Option<usize>,
    pointed: Option<Control>,
}

/// Declares the parts, which the page draws in this order.
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// A part that is left out is as it was.
        #[derive(Default, Serialize, Tsify)]
        pub struct Changes {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] $name: Option<$kind>,)*
        }

        impl Changes {
            /// Leaves out what the page has been given already, and notes the rest as given.
            fn compare(&mut self, last: &mut Changes) {
                $(self.$name.take_if(|new| last.$name.as_ref() == Some(new));
                last.$name = self.$name.clone().or(last.$name.take());)*
            }
        }
    };
}

parts! {
    display: String,
    status: Status,
    verdict: Verdict,
    lamps: Vec<Lamp>,
    pins: Vec<PortPin>,
    /// The games to offer while nothing is loaded.
    games: Vec<Game>,
    panes: Vec<Pane>,
    paper: Option<Paper>,
    score: Option<ScoreSheet>,
    lesson: Option<LessonStep>,
    sheet: Option<Sheet>,
    /// A checksum of the K-1008's picture.
    picture: Option<u32>,
    recorder: Option<Recorder>,
    map: Option<ByteMap>,
    files: FileList,
    sources: Editing,
    breakpoints: Vec<usize>,
    /// The line where the machine stands.
    here: Option<usize>,
    inspection: Inspected,
    bookmark: Bookmark,
}

/// What the page has a place for, besides what the window has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Pane {
    Editor,
    Debugger,
    Files,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Status {
    text: String,
    offer: String,
    speed: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Verdict {
    /// `Fits`, `DoesNotFit`, `LargeByDesign`, `NotKnown` or, for a source, `Error`.
    answer: String,
    headline: String,
    detail: String,
}

/// What a reload needs to go on with this machine.
#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Bookmark {
    /// The name of its autosave, which it has only once a key has been pressed.
    autosave: String,
    /// Until then, this fragment begins the same lesson or bundled program, if it has one.
    bundled: String,
}

/// A button's state.
#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Lamp {
    name: &'static str,
    lit: bool,
    hint: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Game {
    name: &'static str,
    title: &'static str,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Paper {
    rows: Vec<Row>,
    /// How many lines are above the screen, and how many of those it is scrolled back by.
    history: usize,
    back: usize,
    note: String,
    is_sending: bool,
    takes_clicks: bool,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Recorder {
    name: String,
    records: String,
    counter: String,
    /// How much has been played, from 0 to 1.
    share: f32,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct ByteMap {
    /// The first letter of each byte's colour: free, monitor's, loaded, code, read, written, stack.
    bytes: String,
    used: String,
    caption: String,
}

impl Shown {
    /// Has every part worked out again for the next frame.
    pub(crate) fn doubt(&mut self) {
        (self.editions, self.sources_edition) = (None, None);
    }

    /// The editor has this text already.
    pub(crate) fn note_edit(&mut self, text: &str) {
        if let Some(editing) = &mut self.last.sources {
            editing.text = text.into();
        }
    }
}

impl Verdict {
    pub(crate) fn of(verdict: &kim1_workbench::Verdict) -> Verdict {
        Verdict {
            answer: format!("{:?}", verdict.answer),
            headline: verdict.headline.clone(),
            detail: verdict.detail.clone(),
        }
    }

    pub(crate) fn error(cause: &str) -> Verdict {
        Verdict {
            answer: "Error".into(),
            headline: "Error:".into(),
            detail: cause.into(),
        }
    }
}

#[wasm_bindgen]
impl Kim {
    /// What there is to draw again.
    pub fn changes(&mut self) -> Ts<Changes> {
        self.serve_desk();
        let view = self.desk.view();
        let scene = self.shown.scenery.scene(&view, self.shown.pointed);
        let mut changes = Changes::of_machine(&view, &scene);
        let editions = Some((view.edition, self.folder.edition(), view.unsent));
        if std::mem::replace(&mut self.shown.editions, editions) != editions {
            changes.add_desk(&view, &scene, self.shown.columns.unwrap_or(80));
            // A reload knows the machine by its autosave, so the first key has one written.
            if self.desk.autosave_name().is_empty() {
                self.desk.save_state();
            }
            changes.bookmark = Some(Bookmark {
                autosave: self.desk.autosave_name().into(),
                bundled: self.bundled_link(),
            });
            self.add_panes(&mut changes);
        }
        changes.compare(&mut self.shown.last);
        to_page(&changes)
    }

    /// Shows or hides a pane.
    pub fn show_pane(&mut self, pane: Ts<Pane>, is_shown: bool) {
        if let Ok(pane) = pane.to_rust() {
            self.set_pane(pane, is_shown);
        }
    }

    /// Says how many of the teletype's columns can be read side by side.
    pub fn fit_paper(&mut self, columns: usize) {
        self.shown.columns = Some(columns);
        self.shown.doubt();
    }

    /// Says which byte of the map the pointer is on.
    pub fn point_at(&mut self, address: Option<u16>) {
        self.shown.pointed = address.map(Control::Byte);
    }
}

impl Kim {
    pub(crate) fn set_pane(&mut self, pane: Pane, is_shown: bool) {
        if is_shown || pane == Pane::Debugger {
            self.desk.act(Action::Close);
        }
        match pane {
            Pane::Debugger if self.desk.view().debugger.is_some() == is_shown => {}
            Pane::Debugger => self.desk.act(Action::Debugger),
            _ if is_shown => _ = self.shown.panes.insert(pane),
            _ => _ = self.shown.panes.remove(&pane),
        }
        self.shown.doubt();
    }

    fn add_panes(&mut self, changes: &mut Changes) {
        changes.inspection = self.desk.view().debugger.map(Inspected::of);
        let debugger = changes.inspection.as_ref().map(|_| Pane::Debugger);
        let panes = Vec::from_iter(self.shown.panes.iter().copied().chain(debugger));
        changes.files = panes.contains(&Pane::Files).then(|| self.file_list());
        if panes.contains(&Pane::Editor) {
            self.follow_example();
            self.follow_debugger();
            let edition = Some(self.folder.edition());
            if std::mem::replace(&mut self.shown.sources_edition, edition) != edition {
                changes.sources = Some(self.editing());
            }
            // The editor has dropped its marks if it has been given another text.
            if changes.sources.is_some() && changes.sources != self.shown.last.sources {
                (self.shown.last.breakpoints, self.shown.last.here) = (None, None);
            }
            let (breakpoints, here) = self.marked_lines();
            (changes.breakpoints, changes.here) = (Some(breakpoints), Some(here));
        }
        changes.panes = Some(panes);
    }

    /// A step into another file shows that file.
    fn follow_debugger(&mut self) {
        let place = self.stopping_place();
        if std::mem::replace(&mut self.shown.stopping_place, place.clone()) != place
            && let Some((file, _)) = place.filter(|(file, _)| self.folder.bytes(file).is_some())
        {
            self.show_source(&file.to_string_lossy());
        }
    }
}

impl Changes {
    /// The parts that change with no word from the desk.
    fn of_machine(view: &View, scene: &Scene) -> Changes {
        let (recorder, map) = match scene.instrument {
            Some(Instrument::Recorder(face)) => (Some(Recorder::of(face)), None),
            Some(Instrument::Map(map)) => (None, Some(ByteMap::of(map))),
            _ => (None, None),
        };
        let lamp = |(name, action): &(&'static str, Action)| Lamp {
            name,
            lit: match action {
                Action::Sst => scene.sst,
                _ => view.is_lit(action),
            },
            hint: kim1_desk::hint(action, Front::Page).unwrap_or_default(),
        };
        let lamps = BUTTONS.iter().filter(|row| row.1 != Action::Remedy);
        Changes {
            pins: Some(switches::pins(scene.switches)),
            display: Some(view.machine.display().to_string()),
            status: Some(Status {
                text: view.status.into(),
                offer: view.offer.unwrap_or_default().into(),
                speed: scene.speed.into(),
            }),
            lamps: Some(lamps.map(lamp).collect()),
            picture: Some(scene.picture.map(|picture| crc32fast::hash(picture))),
            recorder: Some(recorder),
            map: Some(map),
            ..Changes::default()
        }
    }

    fn add_desk(&mut self, view: &View, scene: &Scene, columns: usize) {
        let mut verdict = Verdict::of(view.verdict);
        if view.is_large_by_design {
            verdict.answer = "LargeByDesign".into();
        }
        self.verdict = Some(verdict);
        self.score = Some(view.score.map(ScoreSheet::of));
        self.lesson = Some(view.lesson.map(LessonStep::of));
        self.sheet = Some(Sheet::of(view));
        self.paper = Some(scene.teletype.map(|screen| Paper {
            rows: paper::rows(screen, columns),
            history: screen.history(),
            back: screen.scrolled(),
            note: scene.teletype_note.into(),
            is_sending: view.unsent > 0,
            takes_clicks: screen.takes_clicks(),
        }));
        let lists_programs = view.dialog.is_some_and(|it| it.opener == Action::Programs);
        let is_suggesting = lists_programs && view.focus == Focus::Keypad;
        let games = kim1_programs::ALL.iter().filter(|_| is_suggesting);
        let games = games.take(LEADING_GAMES).map(|game| Game {
            name: game.name,
            title: game.manual.split_whitespace().next().unwrap_or(game.name),
        });
        self.games = Some(games.collect());
    }
}

impl Recorder {
    fn of(face: &kim1_panel::Recorder) -> Recorder {
        let seconds = face.position.0 / 1_000_000;
        Recorder {
            name: face.tape.clone().unwrap_or_else(|| "No tape".into()),
            records: face.records.clone(),
            counter: format!("{:02}:{:02}", seconds / 60, seconds % 60),
            share: face.position.0 as f32 / face.length.0.max(1) as f32,
        }
    }
}

impl ByteMap {
    fn of(map: &kim1_panel::Map) -> ByteMap {
        use kim1_panel::ByteUse::*;
        let letter = |what| match what {
            Reserved => 'm',
            Loaded => 'l',
            Run => 'c',
            Read => 'r',
            Written => 'w',
            Stack => 's',
            _ => 'f',
        };
        ByteMap {
            bytes: map.bytes.into_iter().map(letter).collect(),
            used: match map.is_unknown {
                true => "?".into(),
                false => map.used.to_string(),
            },
            caption: map.caption.clone(),
        }
    }
}
