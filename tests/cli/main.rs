//! The `kim1` command, from outside.

mod about;
mod assembling;
mod cassette;
mod check;
mod converting;
mod debugger;
mod diagnoses;
mod hardship;
mod loading;
mod manual;
mod mistakes;
mod processors;
mod scripts;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod teletype;
