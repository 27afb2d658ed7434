//! `kim1 list`.

use std::io::IsTerminal;

use anyhow::Result;
use kim1_desk::load::{self, Particulars};
use kim1_programs::{ALL, Bundled};

use crate::console;

/// Scripts may count on these lines' places and columns, so in a pipe later programs follow them.
const FIRST_RELEASED: [&str; 6] = [
    "kimdle",
    "kimdle-hints",
    "cryptogram",
    "cryptogram-1k",
    "scrabble",
    "scrabble-1k",
];
const FIRST_WIDTH: usize = 14;

pub(super) fn run() -> Result<()> {
    let is_first = |bundled: &Bundled| FIRST_RELEASED.contains(&bundled.name);
    if !std::io::stdout().is_terminal() {
        let first = FIRST_RELEASED.into_iter().filter_map(load::bundled);
        let all = first.chain(ALL.iter().filter(|bundled| !is_first(bundled)));
        return console::print(&all.map(|it| line(it, FIRST_WIDTH)).collect::<String>());
    }
    let heading = |bundled: &Bundled| match Particulars::fits(bundled) {
        true => "The ones that fit in a stock KIM-1's 768 bytes",
        false if is_first(bundled) => "Earlier versions",
        false => "The best version of each game",
    };
    let width = ALL.iter().map(|it| it.name.len()).max().unwrap_or(0);
    let group = |group: &[Bundled]| {
        let lines: String = group.iter().map(|it| line(it, width)).collect();
        format!("{}:\n{lines}", heading(&group[0]))
    };
    let groups = ALL.chunk_by(|a, b| heading(a) == heading(b));
    console::print(&groups.map(group).collect::<Vec<_>>().join("\n"))
}

fn line(bundled: &Bundled, width: usize) -> String {
    let Bundled { name, summary, .. } = bundled;
    let Particulars { bytes, machine } = Particulars::of(bundled);
    format!("{name:<width$} {bytes:>5} bytes  {machine:<14} {summary}\n")
}
