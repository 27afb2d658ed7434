//! `kim1 list`.

use std::io::IsTerminal;

use anyhow::Result;
use kim1_desk::load::{self, FIRST_RELEASED, Particulars};
use kim1_programs::{ALL, Bundled, EXAMPLES};

use crate::console;

/// Scripts may count on the first release's lines, so in a pipe they keep their places and this width.
const FIRST_WIDTH: usize = 14;

pub(super) fn run() -> Result<()> {
    let is_first = |bundled: &Bundled| FIRST_RELEASED.contains(&bundled.name);
    if !std::io::stdout().is_terminal() {
        let first = FIRST_RELEASED.into_iter().filter_map(load::bundled);
        let all = first.chain(load::every_bundled().filter(|bundled| !is_first(bundled)));
        return console::print(&all.map(|it| line(it, FIRST_WIDTH)).collect::<String>());
    }
    let heading = |bundled: &Bundled| match Particulars::fits(bundled) {
        true => "The ones that fit in a stock KIM-1's 768 bytes",
        false if is_first(bundled) => "Earlier versions",
        false => "The best version of each game",
    };
    let width = ALL.iter().map(|it| it.name.len()).max().unwrap_or(0);
    let group = |(heading, group): (&str, &[Bundled])| {
        let lines: String = group.iter().map(|it| line(it, width)).collect();
        format!("{heading}:\n{lines}")
    };
    let groups = ALL.chunk_by(|a, b| heading(a) == heading(b));
    let examples = "Examples to read and change; `kim1 export NAME` writes the source";
    let groups = (groups.map(|games| (heading(&games[0]), games))).chain([(examples, EXAMPLES)]);
    console::print(&groups.map(group).collect::<Vec<_>>().join("\n"))
}

fn line(bundled: &Bundled, width: usize) -> String {
    let Bundled { name, summary, .. } = bundled;
    let Particulars { bytes, machine } = Particulars::of(bundled);
    format!("{name:<width$} {bytes:>5} bytes  {machine:<14} {summary}\n")
}
