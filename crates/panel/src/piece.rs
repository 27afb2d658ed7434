//! A scene taken apart into the pieces that can change, and the places that can be clicked.

use std::sync::Arc;

use kim1_board::Key;

use crate::canvas::Canvas;
use crate::display::{self, Leds, Levels};
use crate::geometry::Rect;
use crate::layout::{BOARD, DISPLAY, Panes, STATUS, on_board};
use crate::score::{self, Legend};
use crate::screen::Line;
use crate::switches::{self, Switches};
use crate::verdict::{self, Verdict};
use crate::{Button, Control, Instrument, Map, Picture, Recorder, Scene};
use crate::{
    button, debugger, keypad, lesson, map, recorder, scrollbar, sheet, status, teletype, toolbar,
    video,
};

/// All that is needed to paint one place. Equal pieces give equal pixels.
#[derive(PartialEq)]
pub(crate) enum Piece {
    Leds(Levels),
    /// With whether it is down, and what it means to a game.
    Key(Key, bool, Option<Legend>),
    Sst(bool),
    /// A key or the switch, when it is the one to press next.
    Marked(Box<Piece>),
    Switches(Switches),
    Status(String),
    /// With whether the mouse is over it.
    Verdict(Verdict, bool),
    Button(button::Look),
    Scrollbar(scrollbar::Thumb),
    TeletypeRow(Arc<Line>),
    TeletypeNote(String),
    SheetRow(sheet::Row),
    Score(score::Part),
    Lesson(lesson::Part),
    Debugger(debugger::Part),
    Picture(Box<Picture>),
    Map(Box<Map>),
    Cassette(Recorder),
    Counter(Recorder),
}

impl Piece {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect, leds: &Leds) {
        match self {
            Piece::Leds(levels) => leds.paint_lit(&mut canvas.at((BOARD.x, BOARD.y)), levels),
            Piece::Key(key, down, legend) => {
                keypad::paint_key(canvas, place, *key, *down, legend.as_ref())
            }
            Piece::Sst(on) => keypad::paint_switch(canvas, place, *on),
            Piece::Marked(piece) => {
                piece.paint(canvas, place, leds);
                lesson::paint_mark(canvas, place);
            }
            Piece::Switches(all) => switches::paint(canvas, all),
            Piece::Status(text) => status::paint(canvas, place, text),
            Piece::Verdict(verdict, pointed) => verdict.paint(canvas, place, *pointed),
            Piece::Button(look) => look.paint(canvas, place),
            Piece::Scrollbar(thumb) => thumb.paint(canvas, place),
            Piece::TeletypeRow(line) => teletype::paint_row(canvas, place, line),
            Piece::TeletypeNote(note) => teletype::paint_note(canvas, place, note),
            Piece::SheetRow(row) => row.paint(canvas, place),
            Piece::Score(part) => part.paint(canvas, place),
            Piece::Lesson(part) => part.paint(canvas, place),
            Piece::Debugger(part) => part.paint(canvas, place),
            Piece::Picture(picture) => video::paint_picture(canvas, place, picture),
            Piece::Map(map) => map::paint(canvas, place, map),
            Piece::Cassette(state) => recorder::paint_cassette(canvas, place, state),
            Piece::Counter(state) => recorder::paint_counter(canvas, place, state),
        }
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct Arrangement {
    /// No two overlap.
    pub(crate) pieces: Vec<(Rect, Piece)>,
    /// Later ones lie on top.
    pub(crate) controls: Vec<(Rect, Control)>,
}

impl Arrangement {
    pub(crate) fn of(scene: &Scene, panes: Panes) -> Arrangement {
        let mut all = Arrangement::default();
        if !panes.is_board_covered() {
            all.add_board(scene);
        }
        if let Some(shown) = scene.verdict {
            let control = Control::Button(Button::Verdict);
            all.offer(
                verdict::PLACE,
                Piece::Verdict(shown.clone(), scene.pointed == Some(control)),
                control,
            );
        }
        status::arrange(&mut all, STATUS, scene);
        if let Some((place, screen)) = panes.teletype.zip(scene.teletype) {
            teletype::arrange(&mut all, place, screen, scene);
        }
        if let Some((place, sheet)) = panes.sheet.zip(scene.sheet) {
            sheet::arrange(&mut all, place, sheet, scene);
        }
        if let Some((place, pane)) = panes.debugger.zip(scene.debugger) {
            debugger::arrange(&mut all, place, pane, scene);
        }
        if let Some((place, picture)) = panes.video.zip(scene.picture) {
            all.show(video::raster(place), Piece::Picture(Box::new(*picture)));
        }
        match panes.recorder.or(panes.map).zip(scene.instrument) {
            Some((place, Instrument::Recorder(state))) => {
                recorder::arrange(&mut all, place, state, scene);
            }
            Some((place, Instrument::Map(map))) => {
                all.show(place, Piece::Map(Box::new(map.clone())));
            }
            None => {}
        }
        if let Some(place) = panes.toolbar {
            toolbar::arrange(&mut all, place, scene);
        }
        all
    }

    fn add_board(&mut self, scene: &Scene) {
        self.show(DISPLAY, Piece::Leds(display::levels(&scene.glow)));
        if let Some(fitted) = scene.switches {
            switches::arrange(self, fitted);
        }
        for (cell, control) in keypad::cells() {
            let (name, mut piece) = match control {
                Control::Key(key) => {
                    let legend = scene.legends.iter().find(|legend| legend.key == key);
                    (
                        key.legend(),
                        Piece::Key(key, scene.keys.contains(key), legend.cloned()),
                    )
                }
                _ => ("SST", Piece::Sst(scene.sst)),
            };
            if scene.marked == Some(name) {
                piece = Piece::Marked(Box::new(piece));
            }
            self.offer(on_board(cell), piece, control);
        }
    }

    pub(crate) fn show(&mut self, place: Rect, piece: Piece) {
        self.pieces.push((place, piece));
    }

    /// Shows a piece that can be clicked.
    pub(crate) fn offer(&mut self, place: Rect, piece: Piece, control: Control) {
        self.show(place, piece);
        self.controls.push((place, control));
    }

    pub(crate) fn button(
        &mut self,
        place: Rect,
        (button, label): (Button, &str),
        make: button::Make,
        scene: &Scene,
    ) {
        let look = button::Look {
            button,
            label: label.to_owned(),
            make,
            lit: scene.lit.contains(&button),
            pointed: scene.pointed == Some(Control::Button(button)),
        };
        self.offer(place, Piece::Button(look), Control::Button(button));
    }

    pub(crate) fn place(&self, control: Control) -> Option<Rect> {
        let found = self.controls.iter().find(|(_, other)| *other == control);
        found.map(|&(place, _)| place)
    }
}
