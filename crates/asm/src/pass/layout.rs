//! Origins and segments: where things go, with no linker to say.

use super::Pass;
use crate::cursor::Cursor;
use crate::fault::{Result, error, warning};
use crate::output::{ADDRESS_SPACE, Piece};
use crate::source::Span;

const ZERO_PAGE: &str = "ZEROPAGE";
const VARIABLES: &str = "BSS";
/// The segments that every linker configuration puts one after another.
const CONSECUTIVE: [&str; 5] = ["STARTUP", "CODE", "RODATA", "DATA", VARIABLES];

pub(super) struct Layout {
    segment: String,
    /// The segments that have something in them, the latest last. Zero page is not among them.
    filled: Vec<String>,
    /// Whether an origin has been given since anything was last placed.
    at_origin: bool,
    /// Zero page's address while in another segment, and the other way round.
    other_address: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            segment: "CODE".into(),
            filled: Vec::new(),
            at_origin: true,
            other_address: 0,
        }
    }
}

impl Pass<'_> {
    pub(super) fn origin(&mut self, cursor: &mut Cursor) -> Result {
        let address = self.address(cursor)?;
        self.move_to(address);
        Ok(())
    }

    /// `* = address`, of which `* = * + count` is how MOS sets space aside.
    pub(super) fn assign_address(&mut self, cursor: &mut Cursor) -> Result {
        let (start, is_relative) = (cursor.last, cursor.sees(&["*", "+"]));
        let address = self.address(cursor)?;
        match address.checked_sub(self.output.address) {
            Some(length) if is_relative => {
                self.output
                    .reserve(length, false, self.row(), start.to(cursor.last))?
            }
            _ => self.move_to(address),
        }
        Ok(())
    }

    fn address(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let start = cursor.here();
        match self.count(cursor)? {
            address @ ..ADDRESS_SPACE => Ok(address),
            address => Err(error(
                start.to(cursor.last),
                format!("${address:X} is past $FFFF, the last address"),
            )),
        }
    }

    fn move_to(&mut self, address: usize) {
        if let Some(&Piece {
            address, row, span, ..
        }) = self.output.set_origin(address)
        {
            self.complain_of(
                row,
                warning(
                    span,
                    format!("this comes before the first origin, so it is at ${address:04X}"),
                ),
            );
        }
        self.layout.at_origin |= self.layout.segment != ZERO_PAGE;
    }

    pub(super) fn segment(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.text()?;
        let is_zero_page = cursor.eat(":") && cursor.name()?.is_any(&["zp", "zeropage", "direct"]);
        self.enter_segment(if is_zero_page { ZERO_PAGE } else { &name })
    }

    pub(super) fn enter_segment(&mut self, name: &str) -> Result {
        if (name == ZERO_PAGE) != (self.layout.segment == ZERO_PAGE) {
            std::mem::swap(&mut self.output.address, &mut self.layout.other_address);
        }
        self.layout.segment = name.into();
        Ok(())
    }

    pub(super) fn set_aside(&mut self, length: usize, span: Span) -> Result {
        self.check_placement(false, span)?;
        self.output
            .reserve(length, !self.holds_only_variables(), self.row(), span)
    }

    fn holds_only_variables(&self) -> bool {
        [ZERO_PAGE, VARIABLES].contains(&self.layout.segment.as_str())
    }

    /// Refuses to place something where only a linker's configuration could say that it goes.
    pub(super) fn check_placement(&mut self, has_bytes: bool, span: Span) -> Result {
        if has_bytes && self.holds_only_variables() {
            let message = format!(
                "segment \"{}\" can only set space aside",
                self.layout.segment
            );
            return Err(error(span, message).help("code and data go after `.code`"));
        }
        let Layout {
            segment,
            filled,
            at_origin,
            ..
        } = &mut self.layout;
        if segment == ZERO_PAGE {
            return Ok(());
        }
        let has_origin = std::mem::take(at_origin);
        if filled.last() == Some(segment) {
            return Ok(());
        }
        let follows_on = CONSECUTIVE.contains(&segment.as_str()) && !filled.contains(segment);
        filled.retain(|earlier| earlier != segment && CONSECUTIVE.contains(&earlier.as_str()));
        filled.push(segment.clone());
        if has_origin || follows_on {
            return Ok(());
        }
        let message =
            format!("only a linker could tell where this part of segment \"{segment}\" goes");
        Err(error(span, message).help("give it an `.org`, or keep each segment in one piece"))
    }
}
