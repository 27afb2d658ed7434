//! The buttons around the board, and the four ways that they are made.

use crate::canvas::{Canvas, Shape};
use crate::colour::{AMBER, BLACK, WHITE, rgb};
use crate::font::{Face, Style};
use crate::geometry::{Rect, rect};
use crate::icon;

/// A button on the desk, as opposed to a key of the KIM-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Toolbar: the bundled programs.
    Programs,
    /// Toolbar: open a file.
    Open,
    /// Toolbar: help.
    Help,
    /// Toolbar: the switch in place of the teletype jumper.
    Jumper,
    /// Toolbar: the cassette recorder.
    Recorder,
    /// Toolbar: the map.
    Map,
    /// Toolbar: the loudspeaker.
    Sound,
    /// Toolbar: pause.
    Pause,
    /// Toolbar: the next speed.
    Speed,
    /// Toolbar: wind time back.
    WindBack,
    /// Toolbar: save a snapshot.
    Save,
    /// Toolbar: restore a snapshot.
    Restore,
    /// Teletype: RS, for when a sheet hides the keypad.
    Reset,
    /// Teletype: paste.
    Paste,
    /// Teletype: send a file or, when lit, stop sending.
    Send,
    /// Recorder: record.
    Record,
    /// Recorder: rewind.
    Rewind,
    /// Recorder: play.
    Play,
    /// Recorder: stop.
    Stop,
    /// Recorder: change the tape.
    Eject,
    /// Sheet: see its other side.
    Turn,
    /// Sheet: put it away.
    Close,
    /// Status line: do what it offers.
    #[doc(hidden)]
    Offer,
    /// Toolbar: save a program.
    #[doc(hidden)]
    SaveAs,
    /// Board: the label that says whether the program fits.
    #[doc(hidden)]
    Verdict,
    /// Score sheet: how to play.
    #[doc(hidden)]
    Rules,
    /// Toolbar: the debugger.
    #[doc(hidden)]
    Debugger,
    /// Toolbar: the settings.
    #[doc(hidden)]
    Settings,
    /// Toolbar: the lessons.
    #[doc(hidden)]
    Lessons,
    /// Lesson: go on.
    #[doc(hidden)]
    Onward,
    /// Lesson: go back to the start of the step.
    #[doc(hidden)]
    UndoStep,
    /// Lesson: begin again.
    #[doc(hidden)]
    StartOver,
    /// Lesson: end it.
    #[doc(hidden)]
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Make {
    /// An icon and a word, straight on the desk.
    Inlay,
    /// A push button on the teletype's case.
    Putty,
    /// One of the recorder's piano keys.
    Piano,
    /// Ink on the sheet.
    Ink,
}

pub(crate) const INLAY: Style = Face::Sans.style(10.0, rgb(0xcdbfa6));
pub(crate) const PUTTY: Style = Face::Sans.style(11.5, rgb(0x2c2820));
pub(crate) const INK: Style = Face::Sans.style(12.0, rgb(0x9c3a28));

#[derive(PartialEq)]
pub(crate) struct Look {
    pub(crate) button: Button,
    pub(crate) label: String,
    pub(crate) make: Make,
    pub(crate) lit: bool,
    pub(crate) pointed: bool,
}

impl Look {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        match self.make {
            Make::Inlay => self.paint_inlay(canvas, place),
            Make::Putty => self.paint_putty(canvas, place),
            Make::Piano => self.paint_piano(canvas, place),
            Make::Ink => self.paint_ink(canvas, place),
        }
    }

    fn paint_inlay(&self, canvas: &mut Canvas, place: Rect) {
        if self.lit {
            canvas.slab(place.inset(1.0), 6.0, BLACK.faded(0.38));
        }
        if self.pointed {
            canvas.slab(place.inset(1.0), 6.0, WHITE.faded(0.09));
        }
        let colour = match (self.lit, self.pointed) {
            (true, _) => AMBER,
            (_, true) => rgb(0xfff8ea),
            _ => INLAY.colour,
        };
        let (x, y) = place.centre();
        let canvas = &mut canvas.at((x.round(), y));
        icon::paint(&mut canvas.at((0.0, -7.0)), self.button, self.lit, colour);
        let style = Style { colour, ..INLAY };
        canvas.label(&style.fit(&self.label, place.w), (0.0, 13.0), style);
    }

    fn paint_putty(&self, canvas: &mut Canvas, place: Rect) {
        let cap = place.inset(1.0);
        canvas.slab(cap, 5.0, rgb(0x6e6654));
        let face = match (self.lit, self.pointed) {
            (true, _) => AMBER,
            (_, true) => rgb(0xfffbf0),
            _ => rgb(0xece5d3),
        };
        let shades = [(0.0, face), (1.0, face.towards(rgb(0x857c68), 0.25))];
        canvas.shaded(cap.inset(1.0).moved(0.0, -0.3), 4.0, &shades);
        canvas.label(&self.label, cap.centre(), PUTTY);
    }

    fn paint_piano(&self, canvas: &mut Canvas, place: Rect) {
        let (plastic, ink) = match self.button {
            Button::Record => (rgb(0xd0452f), rgb(0xfff2e6)),
            _ => (rgb(0xdedcd4), rgb(0x26262a)),
        };
        let (drop, shade) = match (self.lit, self.pointed) {
            (true, _) => (5.0, 0.3),
            (_, true) => (0.0, 0.0),
            _ => (0.0, 0.08),
        };
        let plastic = plastic.towards(BLACK, shade);
        let key = rect(place.x + 1.0, place.y + drop, place.w - 2.0, place.h - drop);
        canvas.slab(key, 3.0, plastic.towards(BLACK, 0.5));
        let top = rect(key.x, key.y, key.w, place.h - 7.0);
        let shades = [
            (0.0, plastic.towards(BLACK, 0.22)),
            (0.3, plastic),
            (0.93, plastic),
            (1.0, plastic.towards(WHITE, 0.6)),
        ];
        canvas.shaded(top, 3.0, &shades);
        let (x, y) = top.centre();
        icon::paint(&mut canvas.at((x, y - 6.0)), self.button, false, ink);
        canvas.label(&self.label, (x, y + 11.0), Face::SansBold.style(8.5, ink));
    }

    fn paint_ink(&self, canvas: &mut Canvas, place: Rect) {
        let pill = place.inset(1.0);
        if self.pointed {
            canvas.slab(pill, pill.h / 2.0, INK.colour.faded(0.14));
        }
        let outline = Shape::rounded(pill, pill.h / 2.0);
        canvas.stroke(&outline, 1.0, INK.colour.faded(0.45));
        canvas.label(&self.label, pill.centre(), INK);
        icon::paint(
            &mut canvas.at(pill.centre()),
            self.button,
            false,
            INK.colour,
        );
    }
}
