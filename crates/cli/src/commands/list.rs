//! `kim1 list`.

use anyhow::Result;
use kim1_programs::Bundled;

use crate::console;
use crate::program::Program;
use crate::ram::Ram;

pub(super) fn run() -> Result<()> {
    let line = |bundled: &'static Bundled| {
        let Bundled { name, summary, .. } = bundled;
        let size = Program::bundled(bundled).image.len();
        let ram = Ram::from(bundled.memory).to_string().to_uppercase();
        let machine = format!(
            "{ram}, {}",
            if bundled.baud.is_some() {
                "teletype"
            } else {
                "keypad"
            }
        );
        format!("{name:<14} {size:>5} bytes  {machine:<14} {summary}\n")
    };
    console::print(&kim1_programs::ALL.iter().map(line).collect::<String>())
}
