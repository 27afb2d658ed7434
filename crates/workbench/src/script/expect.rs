//! What `expect` can wait for.

use std::fmt;

use kim1_board::{Charset, Cycles, Pin};
use kim1_formats::Image;

use super::pins;
use super::words::Words;
use crate::notation::{self, spaced};
use crate::printable::{escaped, outline};
use crate::printout;
use crate::workbench::Workbench;

pub(super) const DEFAULT_PATIENCE: Cycles = Cycles::seconds(5);

/// Characters in `0200 A9`, and the place of its gap.
const DISPLAY_WIDTH: usize = 7;
const GAP: usize = 4;

/// How much of the paper a failure quotes.
const QUOTED: usize = 200;

#[derive(Clone, Debug)]
pub(super) enum Expectation {
    /// Seven characters, of which `.` matches any.
    Display(String),
    Segments([Option<u8>; 6]),
    Tty {
        text: String,
        /// This takes its place if the teletype turns out to have code page 437.
        in_cp437: Option<String>,
        searched: usize,
    },
    Mem(Image),
    /// The pin, and whether it is to be high.
    Pin(Pin, bool),
}

impl Expectation {
    pub(super) fn parse(words: &mut Words) -> Result<Expectation, String> {
        let subjects = ["display", "segments", "tty", "mem", "pin"];
        let subject = words.choice("display, segments, tty, mem or pin", "subject", &subjects)?;
        Ok(match subject {
            "display" => Expectation::Display(display_pattern(words.string()?)?),
            "segments" => {
                let pattern = |word: &str| (word != "..").then(|| notation::byte(word)).transpose();
                let six = words.parse_rest("six patterns", pattern)?.try_into();
                Expectation::Segments(six.map_err(|_| "expected six patterns, each hex or ..")?)
            }
            "tty" => {
                let [text, in_cp437] = words.printed_string()?;
                Expectation::Tty {
                    text,
                    in_cp437: Some(in_cp437),
                    searched: 0,
                }
            }
            "pin" => Expectation::Pin(pins::pin(words)?, pins::is_high(words)?),
            _ => Expectation::Mem(words.bytes_at_address()?),
        })
    }

    /// How often to look. The eye and the printer are slow; a store or a pulse is caught as it
    /// happens.
    pub(super) fn interval(&self) -> Cycles {
        match self {
            Expectation::Display(_) | Expectation::Segments(_) => Cycles::millis(10),
            Expectation::Tty { .. } | Expectation::Mem(_) | Expectation::Pin(..) => {
                Cycles::millis(1)
            }
        }
    }

    /// The change of a pin that it waits for.
    pub(super) fn pin(&self) -> Option<(Pin, bool)> {
        match *self {
            Expectation::Pin(pin, is_high) => Some((pin, is_high)),
            _ => None,
        }
    }

    /// A store without which the expectation can't come true.
    pub(super) fn missing_store(&self, bench: &Workbench) -> Option<(u16, u8)> {
        let Expectation::Mem(image) = self else {
            return None;
        };
        image
            .iter()
            .find(|&(address, byte)| bench.machine().peek(address) != byte)
    }

    pub(super) fn holds(&mut self, bench: &mut Workbench) -> bool {
        match self {
            Expectation::Display(pattern) => {
                let shown = bench.machine().display().to_string();
                let alike =
                    |(want, got): (char, char)| want == '.' || want.eq_ignore_ascii_case(&got);
                pattern.chars().zip(shown.chars()).all(alike)
            }
            Expectation::Segments(patterns) => {
                let alike = |(want, got): (&Option<u8>, u8)| want.is_none_or(|want| want == got);
                patterns.iter().zip(bench.machine().display().0).all(alike)
            }
            Expectation::Tty {
                text,
                in_cp437,
                searched,
            } => {
                let charset = bench.machine().teletype().charset();
                if let Some(other) = in_cp437.take_if(|_| charset == Charset::Cp437) {
                    *text = other;
                }
                bench.printout().find(text.as_bytes(), searched)
            }
            Expectation::Pin(pin, is_high) => bench.machine().pin(*pin).is_high == *is_high,
            Expectation::Mem(_) => self.missing_store(bench).is_none(),
        }
    }

    /// What there is to see in its place.
    pub(super) fn seen(&self, bench: &mut Workbench) -> String {
        match self {
            Expectation::Display(_) => format!("\"{}\"", bench.machine().display()),
            Expectation::Segments(_) => spaced(bench.machine().display().0),
            Expectation::Tty { .. } => quote_end(bench.printout().unmatched()),
            Expectation::Pin(pin, _) => {
                let state = bench.machine().pin(*pin);
                format!("{} ({})", pins::level(state.is_high), pins::cause(state))
            }
            Expectation::Mem(image) => spaced(
                image
                    .iter()
                    .map(|(address, _)| bench.machine().peek(address)),
            ),
        }
    }
}

/// Quotes the end of some paper. Each escape sequence ends one quotation and begins another, since
/// it would also break a match.
fn quote_end(paper: &[u8]) -> String {
    let text = outline(paper);
    let cut = printout::boundary(text.as_bytes(), text.len().saturating_sub(QUOTED));
    let pieces = text[cut..].split('\x1B').filter(|piece| !piece.is_empty());
    let pieces = Vec::from_iter(pieces.map(|piece| escaped(piece.as_bytes())));
    format!(
        "{}\"{}\"",
        if cut > 0 { "..." } else { "" },
        pieces.join("\" \"")
    )
}

/// The gap may be left out, and so may dark digits at the end.
fn display_pattern(mut text: Vec<u8>) -> Result<String, String> {
    if text.len() < DISPLAY_WIDTH && text.get(GAP).is_some_and(|&c| c != b' ') {
        text.insert(GAP, b' ');
    }
    let fits = text.len() <= DISPLAY_WIDTH && text.get(GAP).is_none_or(|c| b" .".contains(c));
    if !fits || !text.iter().all(|c| matches!(c, b' '..=b'~')) {
        return Err("the display is four digits, a space and two more, as in \"0200 A9\"".into());
    }
    Ok(format!("{:DISPLAY_WIDTH$}", String::from_utf8_lossy(&text)))
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expectation::Display(pattern) => write!(f, "display \"{pattern}\""),
            Expectation::Segments(patterns) => {
                let patterns = patterns.map(|pattern| pattern.map_or("..".into(), |p| spaced([p])));
                write!(f, "segments {}", patterns.join(" "))
            }
            Expectation::Tty { text, .. } => write!(f, "tty \"{}\"", escaped(text.as_bytes())),
            Expectation::Pin(pin, is_high) => write!(f, "pin {pin} {}", pins::level(*is_high)),
            Expectation::Mem(image) => image.segments().iter().try_for_each(|segment| {
                write!(
                    f,
                    "mem {:04X} {}",
                    segment.address(),
                    spaced(segment.bytes().iter().copied())
                )
            }),
        }
    }
}
