//! `kim1 learn`, with no lesson named.

use anyhow::Result;
use kim1_desk::{Lesson, lessons};

use crate::console;

pub(crate) fn list() -> Result<()> {
    let line =
        |Lesson {
             number,
             name,
             title,
             summary,
             ..
         }: &Lesson| { format!("{number}  {name:<8} {title}\n{:12}{summary}.\n", "") };
    let lines: String = lessons().iter().map(line).collect();
    console::print(&format!(
        "{lines}\nEach takes about five minutes. Begin with `kim1 learn 1`.\n"
    ))
}
