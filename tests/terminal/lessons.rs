//! `kim1 learn`.

use crate::support::Folder;
use crate::tmux::Tmux;

#[test]
#[ignore = "needs tmux"]
fn a_lesson_is_taken_in_80_by_24() {
    let tmux = Tmux::new();
    tmux.run("kim1 learn memory --ui terminal");
    tmux.sees("Press AD (Ctrl-A) to key in an address.");
    tmux.click("> AD <");
    tmux.sees("> 0  <");
    tmux.keys("0 3");
    tmux.sees("That was 3, not 2.");
    tmux.keys("0 2 0 0");
    tmux.sees("Move along");
    tmux.keys("C-x");
    tmux.sees("You have left the lesson");
}

#[test]
fn the_lessons_are_listed_and_a_wrong_one_is_refused() {
    let folder = Folder::new();
    let listed = folder.kim1("learn").ok();
    assert!(listed.contains("7  tape     Save to tape\n"), "{listed}");
    folder
        .kim1("learn 9")
        .refused(&["no lesson \"9\"", "1 to 8", "memory"]);
    folder
        .kim1("learn 1 --ui none")
        .refused(&["window, terminal"]);
}
