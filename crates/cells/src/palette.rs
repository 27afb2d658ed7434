//! What the user's terminal can show, and the board's colours at each depth.

pub(crate) use vt100::Color as Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

/// A colour as `0xRRGGBB`, and the best stand-ins among 256 and among 16.
#[derive(Clone, Copy)]
pub(crate) struct Tint(u32, u8, u8);

pub(crate) const BOARD: Tint = Tint(0x17482F, 22, 0);
pub(crate) const SILK: Tint = Tint(0xB9D6BF, 151, 2);
pub(crate) const GOLD: Tint = Tint(0xF0C674, 222, 11);
pub(crate) const PIN: Tint = Tint(0xA9ADA6, 248, 8);
pub(crate) const CERAMIC: Tint = Tint(0xE4E0D2, 254, 7);
pub(crate) const LENS: Tint = Tint(0x160506, 232, 0);
pub(crate) const CASE: Tint = Tint(0x141416, 233, 0);
pub(crate) const KEY: Tint = Tint(0x45474C, 238, 7);
pub(crate) const SKIRT: Tint = Tint(0x2A2B2F, 236, 8);
pub(crate) const LEGEND: Tint = Tint(0xF4F1E8, 255, 0);
pub(crate) const HOT_KEY: Tint = Tint(0xF0C674, 222, 4);
pub(crate) const PRESSED: Tint = Tint(0xFFB84D, 215, 3);
pub(crate) const CARD: Tint = Tint(0xEDE6D3, 254, 7);
pub(crate) const INK: Tint = Tint(0x1E1C1A, 234, 0);
pub(crate) const GREEN: Tint = Tint(0x2F7D46, 28, 2);
pub(crate) const RED_INK: Tint = Tint(0xA3281C, 124, 1);

/// A segment at each level of brightness, from unlit to lit all the time.
pub(crate) const LED: [Tint; 9] = [
    Tint(0x290B0C, 234, 0),
    Tint(0x6A1210, 52, 1),
    Tint(0x9E1A13, 88, 1),
    Tint(0xD22417, 160, 1),
    Tint(0xFF3320, 196, 9),
    Tint(0xFF462C, 196, 9),
    Tint(0xFF5A3A, 202, 9),
    Tint(0xFF6E4A, 202, 9),
    Tint(0xFF845C, 209, 9),
];

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub(crate) depth: Depth,
    pub(crate) unicode: bool,
}

impl Palette {
    /// `variable` looks in the environment.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Palette {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let is_true = set("COLORTERM").is_some_and(|name| name == "truecolor" || name == "24bit");
        let depth = if set("NO_COLOR").is_some() || term.starts_with("vt") && !term.contains("vte")
        {
            Depth::None
        } else if is_true || term.ends_with("-direct") || cfg!(windows) {
            Depth::True
        } else if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
            .iter()
            .any(|name| term.contains(name))
        {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let unicode = locale.map_or(cfg!(windows), |locale| {
            locale.to_lowercase().replace('-', "").contains("utf8")
        });
        Palette { depth, unicode }
    }

    /// Whether pictures can be made of coloured half blocks.
    pub(crate) fn has_pixels(self) -> bool {
        self.unicode && self.depth != Depth::None
    }

    pub(crate) fn colour(self, Tint(rgb, indexed, basic): Tint) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        match self.depth {
            Depth::None => Colour::Default,
            Depth::Sixteen => Colour::Idx(basic),
            Depth::Indexed => Colour::Idx(indexed),
            Depth::True => Colour::Rgb(red, green, blue),
        }
    }

    /// The closest that this terminal has to a colour of the guest's.
    pub(crate) fn nearest(self, colour: Colour) -> Colour {
        let (wanted, choices) = match (colour, self.depth) {
            (_, Depth::None) => return Colour::Default,
            (Colour::Idx(index @ 16..), Depth::Sixteen) => (xterm_colour(index), 0..=15),
            (Colour::Rgb(r, g, b), Depth::Sixteen) => ([r, g, b], 0..=15),
            (Colour::Rgb(r, g, b), Depth::Indexed) => ([r, g, b], 16..=255),
            _ => return colour,
        };
        let distance = |&index: &u8| -> u32 {
            let pairs = xterm_colour(index).into_iter().zip(wanted);
            pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        Colour::Idx(choices.min_by_key(distance).unwrap_or_default())
    }
}

/// Sixteen named colours, a cube of six a side, and a ramp of greys.
fn xterm_colour(index: u8) -> [u8; 3] {
    match index {
        8 => [127; 3],
        0..16 => {
            [1, 2, 4].map(|bit| u8::from(index & bit != 0) * if index < 8 { 205 } else { 255 })
        }
        16..232 => [36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
        232.. => [8 + (index - 232) * 10; 3],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn the_environment_says_what_can_be_shown() {
        for (environment, depth, unicode) in [
            ("TERM=xterm", Depth::Sixteen, false),
            ("TERM=vt100 LANG=en_GB.UTF-8", Depth::None, true),
            (
                "TERM=tmux-256color LANG=C.utf8 LC_ALL=C",
                Depth::Indexed,
                false,
            ),
            (
                "COLORTERM=truecolor NO_COLOR= LC_ALL= LANG=C.utf8",
                Depth::True,
                true,
            ),
            ("COLORTERM=truecolor NO_COLOR=1", Depth::None, false),
        ] {
            let palette = Palette::detect(|name| {
                let mut pairs = environment
                    .split(' ')
                    .filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
            });
            assert_eq!(palette, Palette { depth, unicode }, "{environment}");
        }
    }

    #[test]
    fn a_guests_colours_are_cut_down_to_size() {
        let nearest = |depth, colour| {
            Palette {
                depth,
                unicode: true,
            }
            .nearest(colour)
        };
        assert_eq!(
            nearest(Depth::Indexed, Colour::Rgb(255, 135, 0)),
            Colour::Idx(208)
        );
        assert_eq!(nearest(Depth::Sixteen, Colour::Idx(196)), Colour::Idx(9));
        assert_eq!(nearest(Depth::None, Colour::Idx(1)), Colour::Default);
    }
}
