//! Runs what the manual shows.
//!
//! In a page, a block marked `asm NAME` or `text NAME` is saved as that file. In a block marked
//! `console`, each `$ kim1` line is run, and must print the lines after it, where `...` stands for
//! any number.

use crate::support::Folder;

fn follow(page: &str) {
    let folder = Folder::new();
    let mut commands = 0;
    for block in page.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        let (mark, text) = block.split_once('\n').unwrap();
        if let Some(("asm" | "text", name)) = mark.split_once(' ') {
            folder.write(name, text);
        } else if mark == "console" {
            for exchange in text.split("$ kim1 ").skip(1) {
                let (arguments, shown) = exchange.split_once('\n').unwrap();
                let out = folder.kim1(arguments).ok();
                assert!(matches(shown, &out), "kim1 {arguments} printed:\n{out}");
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

fn matches(shown: &str, out: &str) -> bool {
    match shown.split_once("...\n") {
        None => shown == out,
        Some((head, tail)) => out
            .strip_prefix(head)
            .is_some_and(|rest| (0..=rest.len()).any(|at| matches(tail, &rest[at..]))),
    }
}

#[test]
fn the_tutorial() {
    follow(include_str!("../../docs/tutorial.md"));
}

#[test]
fn the_readme() {
    follow(include_str!("../../README.md"));
}

#[test]
fn the_page_on_scripts() {
    follow(include_str!("../../docs/scripts.md"));
}

#[test]
fn the_page_on_scrabble() {
    follow(include_str!("../../docs/scrabble.md"));
}

#[test]
fn the_page_on_the_debugger() {
    follow(include_str!("../../docs/debugger.md"));
}

#[test]
fn the_page_on_the_assembler() {
    follow(include_str!("../../docs/assembler.md"));
}

#[test]
fn the_page_on_768_bytes() {
    follow(include_str!("../../docs/check.md"));
}

#[test]
fn the_page_on_testing() {
    follow(include_str!("../../docs/testing.md"));
}

#[test]
fn the_page_on_snapshots() {
    follow(include_str!("../../docs/snapshots.md"));
}

#[test]
fn the_page_on_the_cryptogram() {
    follow(include_str!("../../docs/cryptogram.md"));
}

#[test]
fn the_page_on_plugging_in() {
    follow(include_str!("../../docs/plugging-in.md"));
}

#[test]
fn the_page_on_the_monitor() {
    follow(include_str!("../../docs/monitor.md"));
}

#[test]
fn the_page_on_formats() {
    follow(include_str!("../../docs/formats.md"));
}

#[test]
fn the_examples() {
    follow(include_str!("../../docs/examples.md"));
}
