//! `--ui terminal` and `--ui stdio` under tmux, and `--pty`.

#![cfg(unix)]

mod board;
mod keeping;
mod keys;
mod lessons;
mod prompt;
mod pty;
mod replacing;
mod restoring;
mod screens;
mod stdio;
#[path = "../support/mod.rs"]
mod support;
mod tmux;

use std::time::{Duration, Instant};

/// Looks again and again until there is something to see. What fails says what it saw.
#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let began = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(began.elapsed() < Duration::from_secs(30), "{seen}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn without_a_terminal_there_is_one_clear_error() {
    let folder = support::Folder::new();
    folder
        .kim1("--ui terminal")
        .refused(&["needs a terminal", "--ui stdio"]);
    if cfg!(not(target_os = "macos")) {
        folder
            .kim1("")
            .refused(&["can't open a window", "no terminal", "--ui stdio"]);
    }
}
