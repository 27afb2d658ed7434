//! What `expect` can wait for.

use std::fmt;

use kim1_board::Cycles;
use kim1_formats::Image;

use super::command::bytes_at_address;
use super::words::{Words, one_of};
use crate::notation::{self, spaced};
use crate::{Symbols, Workbench, paper};

/// Characters in `0200 A9`, and the place of its gap.
const DISPLAY_WIDTH: usize = 7;
const GAP: usize = 4;

/// How much of the paper a failure quotes.
const QUOTED: usize = 200;

#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// Seven characters, of which `.` matches any.
    Display(String),
    Segments([Option<u8>; 6]),
    Tty {
        text: Vec<u8>,
        searched: usize,
    },
    Mem(Image),
}

impl Condition {
    pub(super) fn parse(words: &mut Words, symbols: &Symbols) -> Result<Condition, String> {
        let subject = words.next("display, segments, tty or mem")?;
        Ok(
            match one_of(&subject, "subject", &["display", "segments", "tty", "mem"])? {
                "display" => Condition::Display(display_pattern(words.string()?)?),
                "segments" => {
                    let pattern =
                        |word: &str| (word != "..").then(|| notation::byte(word)).transpose();
                    let patterns = words.parse_rest("six patterns", pattern)?;
                    Condition::Segments(
                        patterns
                            .try_into()
                            .map_err(|_| "expected six patterns, each hex or ..")?,
                    )
                }
                "tty" => Condition::Tty {
                    text: paper::marks(&words.string()?).collect(),
                    searched: 0,
                },
                _ => Condition::Mem(bytes_at_address(words, symbols)?),
            },
        )
    }

    /// How often to look. The eye and the printer are slow; a store is caught as it happens.
    pub(super) fn interval(&self) -> Cycles {
        match self {
            Condition::Display(_) | Condition::Segments(_) => Cycles::millis(10),
            Condition::Tty { .. } | Condition::Mem(_) => Cycles::millis(1),
        }
    }

    /// A store without which the condition can't come true.
    pub(super) fn missing_store(&self, bench: &Workbench) -> Option<(u16, u8)> {
        let Condition::Mem(image) = self else {
            return None;
        };
        image
            .iter()
            .find(|&(address, byte)| bench.kim.peek(address) != byte)
    }

    pub(super) fn holds(&mut self, bench: &mut Workbench) -> bool {
        match self {
            Condition::Display(pattern) => {
                let shown = bench.kim.display().to_string();
                let alike =
                    |(want, got): (char, char)| want == '.' || want.eq_ignore_ascii_case(&got);
                pattern.chars().zip(shown.chars()).all(alike)
            }
            Condition::Segments(patterns) => {
                let alike = |(want, got): (&Option<u8>, u8)| want.is_none_or(|want| want == got);
                patterns.iter().zip(bench.kim.display().0).all(alike)
            }
            Condition::Tty { text, searched } => bench.paper.find(text, searched),
            Condition::Mem(_) => self.missing_store(bench).is_none(),
        }
    }

    /// What there is to see in its place.
    pub(super) fn seen(&self, bench: &Workbench) -> String {
        match self {
            Condition::Display(_) => format!("\"{}\"", bench.kim.display()),
            Condition::Segments(_) => spaced(bench.kim.display().0),
            Condition::Tty { .. } => {
                let unmatched = bench.paper.unmatched();
                let cut = unmatched.len().saturating_sub(QUOTED);
                format!(
                    "{}\"{}\"",
                    if cut > 0 { "..." } else { "" },
                    unmatched[cut..].escape_ascii()
                )
            }
            Condition::Mem(image) => {
                spaced(image.iter().map(|(address, _)| bench.kim.peek(address)))
            }
        }
    }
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

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Condition::Display(pattern) => write!(f, "display \"{pattern}\""),
            Condition::Segments(patterns) => {
                let patterns = patterns.map(|pattern| pattern.map_or("..".into(), |p| spaced([p])));
                write!(f, "segments {}", patterns.join(" "))
            }
            Condition::Tty { text, .. } => write!(f, "tty \"{}\"", text.escape_ascii()),
            Condition::Mem(image) => image.segments().iter().try_for_each(|segment| {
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
