//! What there is to see at one moment, and where it falls in a picture.

use kim1_board::{Key, Keys};

use crate::debugger::{self, Debugger, Room, Spot};
use crate::geometry::{Area, Size};
use crate::layout::{DISPLAY, Layout, Panes};
use crate::piece::Arrangement;
use crate::{Button, Map, Panel, Picture, Recorder, Screen, Sheet, sheet};

/// Everything that a picture shows. Start from the default, a dark board alone, and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The brightness of segments a to g of each digit, from the left, as the eye judges it:
    /// 0 is dark, 1 is what the monitor's scan gives, and 2, the most, is lit all the time.
    pub glow: [[f32; 7]; 6],
    /// The keys that are down.
    pub keys: Keys,
    /// What a game makes of the keys.
    #[doc(hidden)]
    pub legends: &'a [crate::score::Legend],
    /// The legend of the key, or `SST`, that a lesson wants pressed next.
    #[doc(hidden)]
    pub marked: Option<&'a str>,
    /// Whether the single-step switch is on.
    pub sst: bool,
    /// The switches and lamps on the user port, if they are fitted.
    #[doc(hidden)]
    pub switches: Option<crate::Switches>,
    /// The text under the board. It ends in an ellipsis after some 300 characters.
    pub status: &'a str,
    /// Whether the program fits, for a label on the board.
    #[doc(hidden)]
    pub verdict: Option<&'a crate::Verdict>,
    /// The label of a button beside the status.
    #[doc(hidden)]
    pub offer: Option<&'a str>,
    /// The teletype's screen, to stand beside the board.
    pub teletype: Option<&'a Screen>,
    /// A few words for the teletype's case.
    pub teletype_note: &'a str,
    /// What the K-1008 shows, for a video monitor.
    pub picture: Option<&'a Picture>,
    /// A sheet of paper. It lies beside the board, or on it if the teletype is there.
    pub sheet: Option<&'a Sheet>,
    /// The debugger's pane, which lies where a sheet would, and under one.
    #[doc(hidden)]
    pub debugger: Option<&'a Debugger>,
    /// What stands at the front of the desk.
    pub instrument: Option<Instrument<'a>>,
    /// Whether to show the row of buttons, and those on the teletype.
    pub toolbar: bool,
    /// The label of [`Button::Speed`].
    pub speed: &'a str,
    /// The buttons that are on, or down.
    pub lit: &'a [Button],
    /// What the mouse is over.
    pub pointed: Option<Control>,
}

/// Something for the front of the desk, where there is room for one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Instrument<'a> {
    /// The cassette recorder.
    Recorder(&'a Recorder),
    /// The map of the 1K.
    Map(&'a Map),
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key of the keypad.
    Key(Key),
    /// The single-step switch.
    Sst,
    /// Any part of the teletype that is not another control.
    Teletype,
    /// The teletype's scrollbar.
    TeletypeScrollbar,
    /// Any part of the sheet that is not another control.
    Sheet,
    /// The sheet's scrollbar.
    SheetScrollbar,
    /// One of the sheet's choices, counted from the first, whether or not that is in sight.
    Choice(usize),
    /// A button.
    Button(Button),
    /// A byte of the map. It is only ever hit, and has no [area](Scene::area).
    Byte(u16),
    /// The switch on a pin of the user port.
    #[doc(hidden)]
    Switch(kim1_board::Pin),
    /// The button beside a choice.
    #[doc(hidden)]
    ChoiceButton(usize),
    /// Something in the debugger's pane.
    #[doc(hidden)]
    Debugger(Spot),
    /// A row and column of the teletype, while its program takes clicks.
    #[doc(hidden)]
    TeletypeCell(usize, usize),
    /// A letter or a button of the score sheet.
    #[doc(hidden)]
    Move(crate::score::Move),
}

/// A picture could not be encoded.
#[derive(Debug, thiserror::Error)]
#[error("cannot encode the picture as PNG: {0}")]
pub struct PngError(String);

impl Scene<'_> {
    /// The size that this scene was designed for. It fits in a window on a 1366 x 768 screen.
    pub fn natural_size(&self) -> Size {
        Panes::of(self).natural_size()
    }

    /// The same with the panes under the board, as they are in a picture that is tall.
    #[doc(hidden)]
    pub fn stacked_size(&self) -> Size {
        Panes::of(self).stacked().natural_size()
    }

    /// How much the debugger's pane has room for, if it is in sight.
    #[doc(hidden)]
    pub fn debugger_room(&self) -> Option<Room> {
        Panes::of(self).debugger.map(debugger::room)
    }

    /// Where a control lies in a picture of this size, if the scene has it.
    pub fn area(&self, size: Size, control: Control) -> Option<Area> {
        let layout = Layout::new(size, self);
        let place = Arrangement::of(self, layout.panes).place(control)?;
        Some(layout.area(place))
    }

    /// How many of the sheet's rows there is room for.
    pub fn sheet_room(&self) -> usize {
        let sheet = Panes::of(self).sheet.zip(self.sheet);
        sheet.map_or(0, |(place, sheet)| sheet::room(place, sheet))
    }

    /// Where the six digits lie in a picture of this size. Their light stays within this area.
    pub fn display_area(&self, size: Size) -> Area {
        Layout::new(size, self).area(DISPLAY)
    }

    /// A picture of this scene, as the bytes of a PNG file.
    pub fn png(&self, size: Size) -> Result<Vec<u8>, PngError> {
        let mut panel = Panel::new();
        let pixels = panel.draw(size, self);
        let mut pixmap = crate::panel::pixmap(size);
        for (rgba, pixel) in pixmap.data_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
            *rgba = (pixel << 8 | 0xff).to_be_bytes();
        }
        pixmap.encode_png().map_err(|why| PngError(why.to_string()))
    }
}
