//! Origins and segments: where things go, with no linker to say.
//!
//! Until a source for ca65 gives an origin, its usual segments float: each has an address of its
//! own, and [`link`](Pass::link) lays them out as ld65 would. After an origin, bytes follow one
//! another whatever their segment, as ca65's labels do. Zero page always counts by itself.

use std::collections::HashSet;

use super::finish::Task;
use super::{Job, Pass};
use crate::cursor::Cursor;
use crate::dialect::Placing;
use crate::expr::{Section, Term};
use crate::fault::{Result, error, fatal, warning};
use crate::output::{ADDRESS_SPACE, Output, Piece, Space};
use crate::source::Span;

/// The segments that every configuration of ld65 has, in its order.
pub(super) const SECTIONS: [&str; 8] = [
    "ZEROPAGE", "STARTUP", "LOWCODE", "ONCE", "CODE", "RODATA", "DATA", "BSS",
];
pub(super) const CODE: Section = Section(4);
pub(super) const BSS: Section = Section(7);

/// An address for each of the [`SECTIONS`].
pub(super) type Bases = [usize; SECTIONS.len()];

/// What ca65 calls the size of an address in zero page, after a colon.
pub(super) const ZERO_PAGE_SIZES: &[&str] = &["zp", "zeropage", "direct"];

const USE_LD65: &str = "give it an `.org`, or build with ca65 and ld65 and open the result";

pub(super) struct Layout {
    segment: String,
    /// The segments that were declared to be in zero page.
    in_zero_page: HashSet<String>,
    /// Whether this is AS65's `bss`, which counts by itself and drops its bytes.
    pub(super) drops_bytes: bool,
    /// The segments that have something in them, the latest last. Zero page is not among them.
    filled: Vec<String>,
    /// Whether an origin has been given since anything was last placed.
    at_origin: bool,
    /// The index of the first piece that does not float, once there is no more floating.
    pub(super) first_fixed: Option<usize>,
    zero_page_floats: bool,
    /// Where each address counter has got to, while another is in use.
    counters: [Option<usize>; SECTIONS.len()],
    /// Where each counter began, and the statement that began it.
    pub(super) starts: [Option<(usize, Span)>; SECTIONS.len()],
    /// Where the last pass found that each counter should begin.
    bases: Option<Bases>,
    pub(super) origin: usize,
}

impl Layout {
    pub(super) fn new(job: Job, bases: Option<Bases>, output: &mut Output) -> Self {
        let (placing, options) = (job.dialect.placing, job.options);
        let answer = options.asked_origin.filter(|_| placing == Placing::Asked);
        let origin = options.line_at.or(answer).unwrap_or(job.origin).into();
        let floats = placing == Placing::Linked && options.line_at.is_none();
        output.address = bases.map_or(origin, |bases| bases[CODE.0]);
        output.section = Some(CODE);
        let mut starts = [None; SECTIONS.len()];
        starts[CODE.0] = Some((output.address, job.main.start()));
        Self {
            segment: SECTIONS[CODE.0].into(),
            in_zero_page: HashSet::new(),
            drops_bytes: false,
            filled: Vec::new(),
            at_origin: false,
            first_fixed: (!floats).then_some(0),
            zero_page_floats: floats,
            counters: [None; SECTIONS.len()],
            starts,
            bases,
            origin,
        }
    }
}

fn section_of(segment: &str) -> Option<Section> {
    SECTIONS.iter().position(|it| *it == segment).map(Section)
}

impl Pass<'_, '_> {
    /// The address of a label or a statement.
    pub(super) fn address_term(&self, address: usize) -> Term {
        let floats = |section: &Section| match *section {
            Section::ZERO_PAGE => self.layout.zero_page_floats,
            _ => self.layout.first_fixed.is_none(),
        };
        Term::Address(address as i64, self.output.section.filter(floats))
    }

    pub(super) fn origin(&mut self, cursor: &mut Cursor) -> Result {
        let address = self.address(cursor)?;
        self.move_to(address);
        Ok(())
    }

    /// `* = address`, of which `* = * + count` is how MOS sets space aside.
    pub(super) fn assign_address(&mut self, cursor: &mut Cursor) -> Result {
        let (start, is_relative) = (cursor.last, cursor.sees(&[cursor.dialect.here[0], "+"]));
        let address = self.address(cursor)?;
        match address.checked_sub(self.output.address) {
            Some(length) if is_relative => {
                (self.output).reserve(length, Space::Gap, self.row(), start.to(cursor.last))?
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
        if !self.output.has_origin() {
            self.review_start();
        }
        self.output.set_origin(address);
        if self.output.section == Some(Section::ZERO_PAGE) {
            self.layout.zero_page_floats = false;
        } else {
            self.layout.at_origin = true;
            self.stop_floating();
        }
    }

    fn stop_floating(&mut self) {
        self.layout
            .first_fixed
            .get_or_insert(self.output.pieces.len());
    }

    /// Looks at what came before the first origin.
    fn review_start(&mut self) {
        let placing = self.job.dialect.placing;
        if matches!(placing, Placing::Linked | Placing::AfterHeader) {
            let is_outside_data = |piece: &Piece| piece.section.is_none_or(|it| it == CODE);
            self.output.drop_header(is_outside_data);
        }
        // The linker puts the later segments after this one, so those need no origin.
        let present = self.output.section.filter(|_| placing == Placing::Linked);
        let is_adrift = |piece: &&Piece| {
            let follows = present.is_some() && piece.section > present;
            piece.length > 0 && piece.address > 0xFF && !follows
        };
        if let Some(piece) = self.output.pieces.iter().find(is_adrift) {
            let Piece {
                address, row, span, ..
            } = *piece;
            let message = format!("this comes before the first origin, so it is at ${address:04X}");
            self.add_fault_at(row, warning(span, message));
        }
    }

    /// Warns if the program is where it is only because nobody said.
    pub(super) fn check_origin(&mut self) {
        let is_asked = self.job.dialect.placing == Placing::Asked;
        let is_answered = self.job.options.asked_origin.is_some() || self.output.has_origin();
        if let Some(&Piece {
            address, row, span, ..
        }) = self.output.pieces.first()
            && is_asked
            && !is_answered
        {
            let message = format!("the source gives no origin, so it is at ${address:04X}");
            let help = "if it belongs elsewhere, begin it with a line such as `*=$2000`";
            self.add_fault_at(row, warning(span, message).help(help));
        }
    }

    pub(super) fn segment(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.text()?;
        if cursor.eat(":") && cursor.name()?.is_any(ZERO_PAGE_SIZES) {
            self.layout.in_zero_page.insert(name.clone());
        }
        let is_zero_page = self.layout.in_zero_page.contains(&name);
        self.enter_segment(if is_zero_page { SECTIONS[0] } else { &name }, cursor.last)
    }

    pub(super) fn enter_segment(&mut self, name: &str, span: Span) -> Result {
        self.switch(section_of(name), false, span);
        self.layout.segment = name.into();
        Ok(())
    }

    /// AS65's `bss`.
    pub(super) fn enter_variables(&mut self, span: Span) -> Result {
        self.switch(Some(BSS), true, span);
        Ok(())
    }

    fn switch(&mut self, section: Option<Section>, drops_bytes: bool, span: Span) {
        self.layout.counters[self.counter()] = Some(self.output.address);
        (self.output.section, self.layout.drops_bytes) = (section, drops_bytes);
        let (counter, layout) = (self.counter(), &mut self.layout);
        self.output.address = layout.counters[counter].unwrap_or_else(|| {
            let guess = || layout.counters[1..counter].iter().flatten().copied().max();
            let base = match layout.bases {
                _ if counter == Section::ZERO_PAGE.0 || drops_bytes => 0,
                Some(bases) => bases[counter],
                None => guess().unwrap_or(layout.origin),
            };
            layout.starts[counter] = Some((base, span));
            base
        });
    }

    /// The index of the address counter that is in use.
    fn counter(&self) -> usize {
        let counts_alone = |section: &Section| {
            *section == Section::ZERO_PAGE
                || self.layout.first_fixed.is_none()
                || self.layout.drops_bytes
        };
        self.output.section.filter(counts_alone).unwrap_or(CODE).0
    }

    pub(super) fn set_aside(&mut self, length: usize, space: Space, span: Span) -> Result {
        self.check_placement(false, span)?;
        let space = match self.output.section {
            Some(Section::ZERO_PAGE | BSS) => Space::Gap,
            _ => space,
        };
        self.output.reserve(length, space, self.row(), span)
    }

    /// Refuses to place something where only a linker's configuration could say that it goes.
    pub(super) fn check_placement(&mut self, has_bytes: bool, span: Span) -> Result {
        let section = self.output.section;
        if section == Some(Section::ZERO_PAGE) || self.layout.drops_bytes {
            return Ok(());
        }
        if has_bytes && section == Some(BSS) {
            let fault = error(span, "segment \"BSS\" can only set space aside");
            return Err(fault.help("code and data go after `.code`"));
        }
        let Layout {
            segment,
            filled,
            at_origin,
            first_fixed,
            ..
        } = &mut self.layout;
        let has_origin = std::mem::take(at_origin);
        if filled.last() == Some(segment) {
            return Ok(());
        }
        let (is_first, is_resumed) = (filled.is_empty(), filled.contains(segment));
        let is_late = filled.iter().any(|earlier| section_of(earlier) > section);
        filled.retain(|earlier| earlier != segment && section_of(earlier).is_some());
        filled.push(segment.clone());
        let segment = format!("segment \"{segment}\"");
        match section {
            _ if has_origin => {}
            Some(_) if first_fixed.is_none() => {}
            Some(_) if !is_resumed && is_late => {
                let message = format!("{segment} is placed here, but ld65 would put it earlier");
                let help = "after an origin, bytes go in the order of the source, as the labels do";
                self.add_fault(warning(span, message).help(help));
            }
            Some(_) if !is_resumed => {}
            None if is_first => {
                let address = self.output.address;
                let message = format!(
                    "only ld65's configuration could tell where {segment} goes, so it is at ${address:04X}"
                );
                let fault = warning(span, message).help(USE_LD65);
                self.defer(Task::WarnIfKept(self.output.pieces.len(), fault));
                self.stop_floating();
            }
            _ => {
                let message = format!("only a linker could tell where this part of {segment} goes");
                return Err(fatal(span, message).help(USE_LD65));
            }
        }
        Ok(())
    }
}
