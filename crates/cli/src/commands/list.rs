//! `kim1 list`.

use std::io::IsTerminal;

use anyhow::Result;
use kim1_desk::load::{self, FIRST_RELEASED, Particulars};
use kim1_desk::wrap;
use kim1_programs::{ALL, Bundled, EXAMPLES};

use crate::console;

/// Scripts may count on the first release's lines, so in a pipe they keep their places and this width.
const FIRST_WIDTH: usize = 14;

/// With less room than this, a summary is left for the terminal to wrap.
const NARROWEST_SUMMARY: usize = 20;

pub(super) fn run() -> Result<()> {
    console::print(&match std::io::stdout().is_terminal() {
        true => grouped(crossterm::terminal::size().map_or(0, |(columns, _)| columns.into())),
        false => plain(),
    })
}

/// A line for each program, for a pipe.
fn plain() -> String {
    let first = FIRST_RELEASED.into_iter().filter_map(load::bundled);
    let later = load::every_bundled().filter(|bundled| !is_first(bundled));
    let rows = (first.map(|it| (it, FIRST_WIDTH))).chain(later.map(|it| (it, longest_name())));
    rows.map(|(it, width)| format!("{}{}\n", facts(it, width), it.summary))
        .collect()
}

/// The programs under headings, for a terminal of so many columns.
fn grouped(columns: usize) -> String {
    let row = |bundled: &Bundled| {
        let facts = facts(bundled, longest_name());
        let lines = match columns.saturating_sub(facts.len()) {
            room @ NARROWEST_SUMMARY.. => wrap(bundled.summary, room),
            _ => vec![bundled.summary.into()],
        };
        let summary = lines.join(&format!("\n{}", " ".repeat(facts.len())));
        format!("{facts}{summary}\n")
    };
    let heading = |bundled: &Bundled| match Particulars::fits(bundled) {
        true => "The ones that fit in a stock KIM-1's 768 bytes",
        false if is_first(bundled) => "Earlier versions",
        false => "The best version of each game",
    };
    let group = |(heading, group): (&str, &[Bundled])| {
        format!("{heading}:\n{}", String::from_iter(group.iter().map(row)))
    };
    let groups = ALL.chunk_by(|a, b| heading(a) == heading(b));
    let examples = "Examples to read and change; `kim1 export NAME` writes the source";
    let groups = (groups.map(|games| (heading(&games[0]), games))).chain([(examples, EXAMPLES)]);
    groups.map(group).collect::<Vec<_>>().join("\n")
}

fn is_first(bundled: &Bundled) -> bool {
    FIRST_RELEASED.contains(&bundled.name)
}

fn longest_name() -> usize {
    load::every_bundled()
        .map(|it| it.name.len())
        .max()
        .unwrap_or(0)
}

/// The columns before the summary, with this much room for the name.
fn facts(bundled: &Bundled, width: usize) -> String {
    let Particulars { bytes, machine } = Particulars::of(bundled);
    format!("{:width$} {bytes:>5} bytes  {machine:<14} ", bundled.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_of_80_columns_wraps_no_row_and_loses_no_word() {
        let (narrow, wide) = (grouped(80), grouped(200));
        assert!(narrow.lines().all(|line| line.len() <= 80), "{narrow}");
        assert!(narrow.split_whitespace().eq(wide.split_whitespace()));
    }

    #[test]
    fn in_a_pipe_the_first_releases_rows_keep_their_columns_and_the_rest_share_theirs() {
        let list = plain();
        let mut places = Vec::from_iter(list.lines().map(|line| line.find(" bytes  ").unwrap()));
        assert_eq!(places[..6], [20; 6]);
        places.dedup();
        assert_eq!(places.len(), 2, "{list}");
    }
}
