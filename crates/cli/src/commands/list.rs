//! `kim1 list`.

use anyhow::Result;
use kim1_programs::Bundled;

use crate::{console, program};

pub(super) fn run() -> Result<()> {
    let line = |bundled: &'static Bundled| {
        let Bundled { name, summary, .. } = bundled;
        let (size, ram, keys) = program::particulars(bundled);
        let machine = format!("{ram}, {keys}");
        format!("{name:<14} {size:>5} bytes  {machine:<14} {summary}\n")
    };
    console::print(&kim1_programs::ALL.iter().map(line).collect::<String>())
}
