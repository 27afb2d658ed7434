//! The `kim1` command, from outside.

mod about;
mod assembling;
mod cassette;
mod check;
mod converting;
mod diagnoses;
mod hardship;
mod loading;
mod manual;
mod processors;
mod scripts;
#[path = "../support/mod.rs"]
mod support;
mod teletype;
