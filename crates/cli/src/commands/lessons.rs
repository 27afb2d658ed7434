//! `kim1 learn`, with no lesson named.

use anyhow::Result;
use kim1_desk::{Lesson, lessons};

use crate::console;

pub(crate) fn list() -> Result<()> {
    let line = |it: &Lesson| {
        let heading = format!("{}  {:8} {}", it.number, it.name, it.title);
        format!("{heading}\n{:12}{}.\n", "", it.summary)
    };
    let lines: String = lessons().iter().map(line).collect();
    console::print(&format!(
        "{lines}\nEach takes about five minutes. Begin with `kim1 learn 1`.\n"
    ))
}
