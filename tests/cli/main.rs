//! The `kim1` command, from outside.

mod about;
mod assembling;
mod cassette;
mod check;
mod closing;
mod converting;
mod dap;
mod dark_displays;
mod debugger;
mod diagnoses;
mod examples;
mod hardship;
mod kills;
mod linked;
mod loading;
mod lsp;
mod manual;
mod mistakes;
mod paper_tapes;
mod pinned;
mod plugs;
mod processors;
mod replacing;
mod replaying;
mod scripts;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod teletype;
mod testing;
mod web;
