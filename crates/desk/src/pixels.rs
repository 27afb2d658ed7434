//! The view as the panel's [`Scene`], and the panel's controls as actions.

mod map;

use std::sync::LazyLock;

use kim1_board::Kim1;
use kim1_panel::debugger::{Debugger, Spot};
use kim1_panel::{Button, Choice, Control, Map, Picture, PngError, Recorder, Scene, Screen, Sheet};
use kim1_workbench::Sight;

use crate::controls::{self, Action, Errand, Front, Instrument, LessonAction, Pane, TapeKey};
use crate::debugger::action_at;
use crate::dialogs::{Body, Dialog, Entry, SettingRow};
use crate::pacer::Speed;
use crate::status::PUT_IT_BACK;
use crate::view::View;
use crate::wrap::wrap;

/// How much of the end of a path a sheet's title has room for.
const PATH_CHARACTERS: usize = 36;

static BLANK_PANE: LazyLock<Debugger> = LazyLock::new(Debugger::default);

const BUTTONS: &[(Button, Action)] = &[
    (Button::Programs, Action::Programs),
    (Button::Open, Action::Browse(Errand::Open)),
    (Button::Help, Action::Help),
    (Button::Jumper, Action::Jumper),
    (Button::Recorder, Action::Show(Instrument::Recorder)),
    (Button::Map, Action::Show(Instrument::Map)),
    (Button::Debugger, Action::Debugger),
    (Button::Settings, Action::Settings),
    (Button::Sound, Action::Sound),
    (Button::Pause, Action::Pause),
    (Button::Speed, Action::Speed),
    (Button::WindBack, Action::Rewind),
    (Button::Save, Action::Save),
    (Button::Restore, Action::Restore),
    (Button::Reset, Action::ResetTeletype),
    (Button::Paste, Action::Paste),
    (Button::Send, Action::SendFile),
    (Button::Record, Action::Tape(TapeKey::Record)),
    (Button::Rewind, Action::Tape(TapeKey::Rewind)),
    (Button::Play, Action::Tape(TapeKey::Play)),
    (Button::Stop, Action::Tape(TapeKey::Stop)),
    (Button::Eject, Action::Browse(Errand::Tape)),
    (Button::Turn, Action::DialogButton),
    (Button::Close, Action::Close),
    (Button::SaveAs, Action::SaveProgram),
    (Button::Offer, Action::Remedy),
    (Button::Verdict, Action::Verdict),
    (Button::Rules, Action::Help),
    (Button::Lessons, Action::Lessons),
    (Button::Onward, Action::Lesson(LessonAction::Onward)),
    (Button::UndoStep, Action::Lesson(LessonAction::UndoStep)),
    (Button::StartOver, Action::Lesson(LessonAction::StartOver)),
    (Button::Leave, Action::Lesson(LessonAction::Leave)),
];

/// What a click on a control asks for.
pub fn action(control: Control) -> Option<Action> {
    match control {
        Control::Key(key) => Some(Action::Press(key)),
        Control::Sst => Some(Action::Sst),
        Control::Switch(pin) => Some(Action::Switch(pin)),
        Control::TeletypeCell(row, column) => Some(Action::Click(row, column)),
        Control::Choice(index) => Some(Action::Choose(Some(index))),
        Control::ChoiceButton(index) => Some(Action::ChooseBeside(Some(index))),
        Control::Move(wanted) => Some(Action::Game(wanted)),
        Control::Debugger(spot) => action_at(spot),
        Control::Button(button) => Some(BUTTONS.iter().find(|row| row.0 == button)?.1.clone()),
        _ => None,
    }
}

/// What the wheel scrolls, with the mouse over this.
pub fn pane(control: Option<Control>) -> Pane {
    match control {
        Some(
            Control::Sheet
            | Control::SheetScrollbar
            | Control::Choice(_)
            | Control::ChoiceButton(_),
        ) => Pane::Dialog,
        Some(Control::Teletype | Control::TeletypeScrollbar | Control::TeletypeCell(..)) => {
            Pane::Teletype
        }
        Some(Control::Debugger(Spot::Instruction(_))) => Pane::Code,
        Some(Control::Debugger(Spot::Byte(_) | Spot::Memory)) => Pane::Memory,
        _ => Pane::Focused,
    }
}

/// What a button does, for the status line while the mouse is over it.
pub fn hint(control: Control, view: &View) -> Option<String> {
    // Any other offer is explained by the status itself.
    let has_hint = |button| button != Button::Offer || view.offer == Some(PUT_IT_BACK);
    let is_button = matches!(control, Control::Button(button) if has_hint(button))
        || matches!(control, Control::Debugger(Spot::Tool(_) | Spot::Address));
    controls::hint(&action(control).filter(|_| is_button)?, Front::Window)
}

/// A picture of the board and its screens, as a PNG file.
pub fn screenshot(sight: Sight<'_>) -> Result<Vec<u8>, PngError> {
    let mut screen = Screen::new();
    screen.feed_paper(sight.paper);
    let picture = sight.k1008.map(|base| picture(sight.machine, base));
    let scene = board(sight.machine, &screen, picture.as_ref());
    scene.png(scene.natural_size())
}

/// All that a scene borrows and a view does not have.
#[derive(Default)]
pub struct Scenery {
    picture: Option<Picture>,
    map: Option<Map>,
    verdict: kim1_panel::Verdict,
    recorder: Option<Recorder>,
    /// With the edition of the dialog that it was made from.
    sheet: Option<(u64, Sheet)>,
    /// A score sheet or a lesson, which a dialog covers.
    underneath: Option<Sheet>,
    /// With the edition of the view that it was made from.
    debugger: Option<(u64, Debugger)>,
    lit: Vec<Button>,
    speed: String,
    note: String,
}

impl Scenery {
    /// The scene for a view, with the mouse over this control.
    pub fn scene<'a>(&'a mut self, view: &View<'a>, pointed: Option<Control>) -> Scene<'a> {
        self.follow(view, pointed);
        let mut scene = board(view.machine, view.screen, self.picture.as_ref());
        scene.status = view.status;
        scene.offer = view.offer;
        scene.verdict = Some(&self.verdict);
        scene.teletype_note = &self.note;
        scene.sheet = self
            .sheet
            .as_ref()
            .map(|(_, sheet)| sheet)
            .or(self.underneath.as_ref());
        scene.legends = view.legends;
        scene.marked = view.lesson.and_then(|card| card.page.keys.first().copied());
        let recorder = self.recorder.as_ref().map(kim1_panel::Instrument::Recorder);
        scene.instrument = recorder.or(self.map.as_ref().map(kim1_panel::Instrument::Map));
        scene.toolbar = true;
        scene.speed = &self.speed;
        scene.lit = &self.lit;
        scene.pointed = pointed;
        // The pane's text is cut to its width, which is known only once it has its place.
        scene.debugger = view.debugger.and(Some(&BLANK_PANE));
        if let Some((seen, room)) = view.debugger.zip(scene.debugger_room()) {
            self.debugger
                .take_if(|(edition, _)| *edition != view.edition);
            let make = || (view.edition, seen.text(room.columns));
            scene.debugger = Some(&self.debugger.get_or_insert_with(make).1);
        }
        scene
    }

    fn follow(&mut self, view: &View, pointed: Option<Control>) {
        let is_out = |instrument| view.instrument == Some(instrument);
        self.picture = view.k1008.map(|base| picture(view.machine, base));
        self.map = is_out(Instrument::Map).then(|| map::map(view, pointed));
        self.verdict = map::label(view);
        self.recorder = is_out(Instrument::Recorder).then(|| recorder(view));
        let kept = self.sheet.take();
        self.sheet = view.dialog.map(|dialog| {
            let kept = kept.filter(|(edition, _)| *edition == dialog.edition);
            let mut sheet = kept.map_or_else(|| sheet(dialog), |(_, sheet)| sheet);
            (sheet.first_row, sheet.selected) = (dialog.first_row, dialog.selected);
            (dialog.edition, sheet)
        });
        let has_room = !view.machine.jumper() && view.k1008.is_none() && view.debugger.is_none();
        let lesson = view.lesson.filter(|_| view.debugger.is_none());
        self.underneath = (lesson.map(|card| Sheet::lesson(&card.page)))
            .or(view.score.filter(|_| has_room).map(Sheet::score));
        let lit = BUTTONS.iter().filter(|(_, action)| view.is_lit(action));
        self.lit = lit.map(|&(button, _)| button).collect();
        self.lit.extend(lesson.map(|_| Button::Onward));
        self.speed = match view.speed {
            Speed::Megahertz(megahertz) if megahertz < 1.0 => format!("{megahertz}×"),
            speed => speed.to_string(),
        };
        self.note = match (view.screen.scrolled(), view.unsent) {
            (0, 0) => String::new(),
            (0, unsent) => format!("Sending: {unsent} to go"),
            (1, _) => "1 line back. Type to return".into(),
            (back, _) => format!("{back} lines back. Type to return"),
        };
    }
}

fn board<'a>(machine: &Kim1, screen: &'a Screen, picture: Option<&'a Picture>) -> Scene<'a> {
    let mut scene = Scene::default();
    scene.glow = machine.glow();
    scene.keys = machine.keys();
    scene.sst = machine.sst();
    scene.switches = kim1_panel::Switches::of(machine);
    scene.teletype = machine.jumper().then_some(screen);
    scene.picture = picture;
    scene
}

/// What the K-1008 at this address shows.
fn picture(machine: &Kim1, base: u16) -> Picture {
    std::array::from_fn(|offset| machine.peek(base + offset as u16))
}

fn recorder(view: &View) -> Recorder {
    let mut face = Recorder::default();
    face.tape = view.tape_label();
    if let Some(tape) = &view.tape {
        (face.position, face.length) = (tape.position, tape.length);
        face.records = tape.records.clone();
    }
    face
}

fn sheet(dialog: &Dialog) -> Sheet {
    let title = match &dialog.path {
        // The end of a path says the most.
        Some(path) => match path.char_indices().nth_back(PATH_CHARACTERS - 1) {
            Some((start @ 1.., _)) => format!("{}:  …{}▏", dialog.title, &path[start..]),
            _ => format!("{}:  {path}▏", dialog.title),
        },
        None => dialog.title.clone(),
    };
    let choice = |entry: &Entry| {
        let mut choice = Choice::default();
        (choice.name, choice.summary) = (entry.name.clone(), entry.summary.clone());
        (choice.note, choice.bold) = (entry.note.clone(), entry.bold);
        match entry.button {
            Some((_, Action::Pick(_))) => choice.tick = Some(entry.is_marked),
            ref other => choice.button = other.as_ref().map(|(label, _)| *label),
        }
        choice
    };
    let mut sheet = match &dialog.body {
        Body::Manual(manual) => Sheet::text(manual),
        Body::Report(report) => Sheet::text(report),
        Body::Keys(rows) => {
            let rows = rows.iter().map(|row| (row.keys.as_str(), row.text));
            Sheet::keys(&title, &rows.collect::<Vec<_>>())
        }
        Body::Settings(settings) => {
            let choice = |entry: &Entry| (entry.name.clone(), entry.is_marked);
            let row = |row: &SettingRow| kim1_panel::Setting {
                name: row.name.into(),
                about: row.about.into(),
                first: row.entries.start,
                choices: settings.entries[row.entries.clone()]
                    .iter()
                    .map(choice)
                    .collect(),
            };
            let rows = settings.rows.iter().map(row).collect();
            Sheet::settings(&title, rows, |columns| {
                wrap(&settings.command_line, columns)
            })
        }
        Body::List(entries) => Sheet::choices(&title, entries.iter().map(choice)),
    };
    sheet.other_side = dialog.button.as_ref().map(|(label, _)| (*label).into());
    sheet.closable = dialog.closable;
    sheet
}
