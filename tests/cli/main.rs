//! The `kim1` command, from outside.

mod assembling;
mod cassette;
mod check;
mod converting;
mod loading;
mod manual;
mod scripts;
#[path = "../support/mod.rs"]
mod support;
mod teletype;
