//! Where files might belong, to judge by their own jumps and by what the others refer to.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use kim1_board::Processor;
use kim1_board::monitor::ROM;
use kim1_formats::{Format, Image, ReadOptions};

use super::code::{Code, jump_targets};
use super::overlaid;
use crate::load::order::Named;
use crate::load::program::{Origin, Placement, Program};

/// So many places are tried for the chief file.
const MOST_ARRANGEMENTS: usize = 3;
/// More files than this are taken to be where they should.
const MOST_FILES: usize = 12;
/// So many of the addresses that other files refer to are taken for where a file may begin.
const MOST_REFERENCES: usize = 64;

/// The RAM of the 6530s, which is the one customary place that begins no page.
const RIOT_RAM: u16 = 0x1780;

/// A file's bytes, and what may be done with them.
pub(super) struct Part<'a> {
    pub image: &'a Image,
    freedom: Freedom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    /// It is a source, or the user has placed it.
    Fixed,
    /// It has addresses, which may be wrong.
    Addressed,
    /// It has none.
    Loose,
    /// It has none, unless its first two bytes are a header.
    Raw,
}

impl<'a> From<(&'a Program, &Named)> for Part<'a> {
    fn from((program, named): (&'a Program, &Named)) -> Part<'a> {
        let freedom = match &program.origin {
            Origin::File(file) if named.at.is_none() => match program.lacks_address() {
                true if file.format == Format::Raw && named.format.is_none() => Freedom::Raw,
                true => Freedom::Loose,
                false => Freedom::Addressed,
            },
            _ => Freedom::Fixed,
        };
        let image = &program.image;
        Part { image, freedom }
    }
}

impl Part<'_> {
    /// One that may go anywhere.
    pub(super) fn free(image: &Image) -> Part<'_> {
        let freedom = Freedom::Loose;
        Part { image, freedom }
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.freedom == Freedom::Fixed
    }

    pub(super) fn lacks_address(&self) -> bool {
        matches!(self.freedom, Freedom::Loose | Freedom::Raw)
    }

    pub(super) fn lowest(&self) -> u16 {
        self.image.span().map_or(0, |span| *span.start())
    }

    pub(super) fn unmoved(&self) -> Placement {
        Placement {
            image: self.image.clone(),
            at: None,
            format: None,
        }
    }

    pub(super) fn moved_to(&self, home: u16) -> Option<Placement> {
        Some(Placement {
            image: self.image.moved_to(home).ok()?,
            at: Some(home).filter(|&home| home != self.lowest()),
            format: None,
        })
    }

    /// As a KIMplement or PRG file, if its first two bytes would then be a likely address.
    pub(super) fn with_header(&self) -> Option<Placement> {
        let bytes = Vec::from_iter(self.image.iter().map(|(_, byte)| byte));
        let header = bytes
            .first_chunk()
            .filter(|_| self.freedom == Freedom::Raw)?;
        let mut options = ReadOptions::default();
        options.format = Some(match u16::from_le_bytes(*header) {
            0x4000..=0x53FF | 0x5780..=0x57FF | 0x6000 => Format::Kimplement,
            0x0100 | 0x0200 | 0x0300 | RIOT_RAM | 0x2000 => Format::Prg,
            _ => return None,
        });
        Some(Placement {
            image: kim1_formats::read_bytes(&bytes, &options).ok()?.image,
            at: None,
            format: options.format,
        })
    }
}

/// Whether a file that has no address lies under a later one, other than as a program lies under
/// its patch.
pub(super) fn is_one_buried(parts: &[Part]) -> bool {
    let is_buried = |(n, part): (usize, &Part)| {
        let later = overlaid(parts[n + 1..].iter().map(|later| later.image));
        let covered = part.image.iter().filter(|&(at, _)| later.get(at).is_some());
        let is_program = || Code::new(&[part.image], Processor::Nmos).opens_well(part.lowest());
        match covered.count() {
            0 => false,
            count => count == part.image.len() || !is_program(),
        }
    };
    let mut loose = parts.iter().enumerate().filter(|it| it.1.lacks_address());
    parts.len() <= MOST_FILES && loose.any(is_buried)
}

/// The jumps of an image, which show where it was built for.
pub(super) struct Jumps {
    code: Code,
    targets: BTreeSet<u16>,
    lowest: u16,
}

impl Jumps {
    pub(super) fn of(image: &Image) -> Jumps {
        Jumps {
            code: Code::new(&[image], Processor::Nmos),
            targets: jump_targets(image).filter(|to| !ROM.contains(to)).collect(),
            lowest: image.span().map_or(0, |span| *span.start()),
        }
    }

    /// How well they would land with the lowest byte here: a point for each that meets an opcode,
    /// and two more if a routine could begin there.
    pub(super) fn score(&self, home: u16) -> usize {
        let Jumps { code, lowest, .. } = self;
        let landings =
            (self.targets.range(home..)).filter_map(|to| (to - home).checked_add(*lowest));
        let opcodes = landings.filter(|&at| code.byte(at).is_some_and(|it| code.is_documented(it)));
        opcodes
            .map(|at| 1 + 2 * usize::from(code.follows_an_end(at)))
            .sum()
    }
}

/// Other ways to place all the files, the likeliest first. The file with most to say for itself is
/// placed first, and each of the others then goes where it suits those before it.
pub(super) fn arrangements(parts: &[Part]) -> Vec<Vec<Placement>> {
    if parts.len() > MOST_FILES {
        return Vec::new();
    }
    let is_movable = |part: &Part| part.lacks_address() || parts.len() == 1 && !part.is_fixed();
    let movable = parts.iter().enumerate().filter(|it| is_movable(it.1));
    let mut movers = Vec::from_iter(movable.map(|(number, part)| Mover::new(number, part)));
    movers.sort_by_cached_key(|mover| Reverse(mover.weight()));
    let arrangement = |choice: usize| {
        let fixed = |part| (!is_movable(part)).then(|| part.unmoved());
        let mut placed = Vec::from_iter(parts.iter().map(fixed));
        for (turn, mover) in movers.iter().enumerate() {
            let skipped = if turn == 0 { choice } else { 0 };
            let better = mover.better_places(&placed).nth(skipped);
            let stay = || (skipped == 0).then(|| mover.part.unmoved());
            placed[mover.number] = Some(better.or_else(stay)?);
        }
        let placed = Vec::from_iter(placed.into_iter().flatten());
        placed.iter().any(Placement::is_changed).then_some(placed)
    };
    (0..MOST_ARRANGEMENTS).filter_map(arrangement).collect()
}

struct Mover<'a> {
    /// Its place among the parts.
    number: usize,
    part: &'a Part<'a>,
    jumps: Jumps,
    /// As it would be with a header, and how its jumps would then score.
    with_header: Option<(Placement, usize)>,
}

impl<'a> Mover<'a> {
    fn new(number: usize, part: &'a Part<'a>) -> Mover<'a> {
        let scored = |placement: Placement| {
            let jumps = Jumps::of(&placement.image);
            (placement, jumps.score(jumps.lowest))
        };
        Mover {
            number,
            part,
            jumps: Jumps::of(part.image),
            with_header: part.with_header().map(scored),
        }
    }

    /// How much it looks like a program.
    fn weight(&self) -> (usize, bool) {
        let best = self.homes().map(|home| self.jumps.score(home)).max();
        let opens_well = self.jumps.code.opens_well(self.jumps.lowest);
        (best.unwrap_or_default(), opens_well)
    }

    /// Programs are moved by whole pages.
    fn homes(&self) -> impl Iterator<Item = u16> {
        let pages = (0..=0xFF).map(|page| page << 8 | self.jumps.lowest & 0xFF);
        pages.chain([RIOT_RAM])
    }

    /// The places that suit it better than where it is, given those of the other files.
    fn better_places(&self, placed: &[Option<Placement>]) -> impl Iterator<Item = Placement> {
        let others = Vec::from_iter(placed.iter().flatten());
        let images = Vec::from_iter(others.iter().map(|other| &other.image));
        let code = Code::new(&images, Processor::Nmos);
        let reach = code.reach(code.stretches());
        let wanted = reach.targets.union(&reach.tables).copied();
        let wanted = BTreeSet::from_iter(wanted.filter(|&at| !code.has(at) && !is_taken(at)));

        let length = self.part.image.span().map_or(0, |span| span.len() - 1) as u16;
        let taken = Vec::from_iter(images.iter().flat_map(|image| image.segments()));
        let score = |home: u16| {
            let last = home.checked_add(length)?;
            let mut ranges = (taken.iter().map(|it| it.range())).chain([0x1700..=0x177F, ROM]);
            let is_free = ranges.all(|range| last < *range.start() || *range.end() < home);
            is_free.then(|| self.jumps.score(home) + wanted.range(home..=last).count())
        };
        let to_beat = match self.part.lacks_address() {
            true => score(self.jumps.lowest).unwrap_or_default(),
            false => 2 * self.jumps.score(self.jumps.lowest),
        };
        let homes = self
            .homes()
            .chain(wanted.iter().copied().take(MOST_REFERENCES));
        let homes = BTreeSet::from_iter(homes).into_iter();
        let mut places = Vec::from_iter(homes.filter_map(|home| Some((score(home)?, home, None))));
        if let Some((placement, score)) = &self.with_header {
            let span = placement.image.span().unwrap_or(0..=0);
            // The files of one program are of one kind, but a table can look like a header.
            let credit = match others.iter().any(|other| other.format == placement.format) {
                true => usize::from(u16::MAX),
                false => usize::from(others.is_empty()),
            };
            let score = score + credit + wanted.range(span.clone()).count();
            places.push((score, *span.start(), Some(placement)));
        }
        places.retain(|&(score, ..)| score > to_beat);
        places.sort_by_key(|&(score, home, header)| {
            let is_round = home & 0xFF == 0 || home == RIOT_RAM;
            Reverse((score, is_round, header.is_some(), wanted.contains(&home)))
        });
        let placement = |(_, home, header): (_, _, Option<&Placement>)| {
            header.cloned().or_else(|| self.part.moved_to(home))
        };
        places.into_iter().filter_map(placement)
    }
}

/// Whether an address is the monitor's or a port's, so that no file is wanted there.
fn is_taken(address: u16) -> bool {
    matches!(address, 0x00EF..=0x00FF | 0x1700..=0x177F | 0x17E7..=0x1FFF)
}
