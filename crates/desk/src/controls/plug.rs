//! The settings for what is plugged in, and how the dialog offers them.

use kim1_board::Charset;
use kim1_formats::Image;

use crate::files::name_of;

/// Something that plugs in, and how it is to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plug {
    /// The ROM cards, each with its name.
    Cards(Vec<(String, Image)>),
    /// Where the last of those begins.
    CardAt(u16),
    /// What is on the user port.
    UserPort {
        /// A switch and a lamp on each pin.
        switches: bool,
        /// A DAC on port A.
        dac: bool,
    },
    /// How the teletype shows bytes over 7F.
    Charset(Charset),
}

impl Plug {
    /// Where owners have their cards, the most usual first.
    pub(crate) const CARD_PLACES: [u16; 5] = [0xA000, 0xE000, 0xF000, 0xC000, 0x1AA0];

    /// The name of its row, why anybody would change it, and the usual choices.
    pub(crate) fn row(&self) -> (&'static str, &'static str, Vec<Plug>) {
        match self {
            Plug::Cards(_) => (
                "ROM card",
                "Any program file, as memory that can't be written",
                vec![Plug::Cards(Vec::new())],
            ),
            Plug::CardAt(_) => {
                let mut places = Plug::CARD_PLACES;
                places.sort_unstable();
                let about = "Where the last card begins. 1AA0 is in the monitor's gap";
                ("Card at", about, places.map(Plug::CardAt).into())
            }
            Plug::UserPort { .. } => (
                "User port",
                "A switch and a lamp on each pin, or 8-bit sound from port A",
                [(false, false), (true, false), (false, true), (true, true)]
                    .map(|(switches, dac)| Plug::UserPort { switches, dac })
                    .into(),
            ),
            Plug::Charset(_) => (
                "Characters",
                "Code page 437 shows bytes over 7F as lines and blocks",
                [Charset::Ascii, Charset::Cp437].map(Plug::Charset).into(),
            ),
        }
    }

    /// What its choice is called.
    pub(crate) fn label(&self) -> String {
        match *self {
            Plug::Cards(ref cards) if !cards.is_empty() => {
                return Vec::from_iter(cards.iter().map(|(path, _)| name_of(path))).join(" + ");
            }
            Plug::CardAt(address) => return format!("{address:04X}"),
            Plug::Cards(_) => "None",
            Plug::UserPort { switches, dac } => match (switches, dac) {
                (false, false) => "Nothing",
                (true, false) => "Switches",
                (false, true) => "DAC",
                (true, true) => "Both",
            },
            Plug::Charset(Charset::Ascii) => "ASCII",
            Plug::Charset(Charset::Cp437) => "Code page 437",
        }
        .into()
    }

    /// What to say once it is so.
    pub(crate) fn done(&self) -> &'static str {
        match self {
            Plug::Cards(cards) if cards.is_empty() => "The card is taken out",
            Plug::Cards(_) | Plug::CardAt(_) => "The card is fitted",
            Plug::UserPort { .. } => "The user port is wired",
            Plug::Charset(_) => "The characters are changed",
        }
    }
}
