//! Finds a known program among some files, and puts them where it needs them.

use std::cmp::Reverse;

use kim1_workbench::{Notice, Remedy};

use super::known::{Known, Sighting, sightings};
use super::overlaid;
use super::placing::{Jumps, Part};
use crate::load::program::Placement;

pub(super) enum Recognition {
    None,
    /// With a placement for each part.
    One(&'static Known, Vec<Placement>),
    /// One file holds several, as a ROM of programs does.
    Collection,
}

pub(super) fn recognise(parts: &[Part], notices: &mut Vec<Notice>) -> Recognition {
    let (mut found, mut placed) = (Vec::new(), Vec::new());
    for part in parts {
        let (header, seen) = look_at(part);
        if seen.iter().any(|other| !are_related(&seen[0], other)) {
            let titles = Vec::from_iter(seen.iter().map(|seen| seen.known.card().title()));
            let notice = format!("this is a collection of programs: {}; ", titles.join("; "));
            notices.push(Notice::note(notice).then(Remedy::ChooseStart));
            return Recognition::Collection;
        }
        let home =
            (seen.first()).and_then(|seen| header.or_else(|| send_home(part, seen, notices)));
        found.extend(home.as_ref().map(|_| seen[0].known));
        placed.push(home.or_else(|| (!part.lacks_address()).then(|| part.unmoved())));
    }
    let Some(known) = found.into_iter().min_by_key(|known| known.rank) else {
        return Recognition::None;
    };
    let mut unplaced = Vec::from_iter((0..parts.len()).filter(|&n| placed[n].is_none()));
    unplaced.sort_by_key(|&n| Reverse(parts[n].image.len()));
    for n in unplaced {
        let gap = fill_gap(known, &parts[n], &placed);
        placed[n] = Some(gap.unwrap_or_else(|| parts[n].unmoved()));
    }
    Recognition::One(known, placed.into_iter().flatten().collect())
}

/// Whether an address is in a file that is no part of a known program.
pub(super) fn is_elsewhere(known: &Known, address: u16, placements: &[Placement]) -> bool {
    let holder = (placements.iter()).rfind(|placement| placement.image.get(address).is_some());
    !known.needs.iter().any(|part| part.contains(&address))
        && holder.is_some_and(|holder| sightings(&holder.image).is_empty())
}

/// What is in a file, and how it is to be read if that takes a header.
fn look_at(part: &Part) -> (Option<Placement>, Vec<Sighting>) {
    let with_header = part.with_header().map(|it| (sightings(&it.image), it));
    match with_header {
        Some((seen, placement)) if seen.first().is_some_and(|first| first.shift == 0) => {
            (Some(placement), seen)
        }
        _ => (None, sightings(part.image)),
    }
}

/// Whether they are builds or parts of one program.
fn are_related(one: &Sighting, other: &Sighting) -> bool {
    (one.shift, one.known.start) == (other.shift, other.known.start)
}

/// Moves a file to where its program was built for, unless it has been rebuilt for where it is.
fn send_home(part: &Part, seen: &Sighting, notices: &mut Vec<Notice>) -> Option<Placement> {
    if seen.shift == 0 {
        return Some(part.unmoved());
    }
    let home = u16::try_from(i32::from(part.lowest()) + seen.shift).ok()?;
    let jumps = Jumps::of(part.image);
    if jumps.score(home) < jumps.score(part.lowest()) {
        return None;
    }
    if part.is_fixed() {
        let title = seen.known.card().title();
        let warning = Notice::warning(format!("this is {title}, which was built for {home:04X}; "));
        notices.push(warning.then(Remedy::LoadAt(home)));
        return None;
    }
    part.moved_to(home)
}

/// Puts a file that has no address where it best fills what the program still lacks.
fn fill_gap(known: &Known, part: &Part, placed: &[Option<Placement>]) -> Option<Placement> {
    let loaded = overlaid(placed.iter().flatten().map(|placement| &placement.image));
    let missing = known.missing_from(&loaded);
    let gaps = missing.segments();
    let beginnings = (gaps.iter().map(|gap| gap.address()))
        .chain(known.needs.iter().map(|range| *range.start()));
    let homes = beginnings.flat_map(|address| [address & 0xFF00, address]);
    // The bytes that would be to spare, and those by which it would leave a part short.
    let misfit = |Placement { image, format, .. }: &Placement| {
        let fills = |&address: &u16| missing.get(address).is_some() && image.get(address).is_some();
        let filled = image.iter().filter(|(address, _)| fills(address)).count();
        let begun = known
            .needs
            .iter()
            .filter(|&range| range.clone().any(|at| fills(&at)));
        let wanted = begun
            .cloned()
            .flatten()
            .filter(|&at| missing.get(at).is_some());
        let is_welcome = filled > 0 && (format.is_some() || image.overlap(&loaded).is_empty());
        is_welcome.then(|| (image.len() - filled) + (wanted.count() - filled))
    };
    let places =
        (part.with_header().into_iter()).chain(homes.filter_map(|home| part.moved_to(home)));
    let rated = places.filter_map(|placement| Some((misfit(&placement)?, placement)));
    rated.min_by_key(|&(misfit, _)| misfit).map(|best| best.1)
}
