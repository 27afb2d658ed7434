//! Save as, onto a file that is there.

use crate::tmux::Tmux;

#[test]
#[ignore = "needs tmux"]
fn the_status_line_says_what_became_of_the_old_file() {
    let tmux = Tmux::new();
    tmux.folder.write("notes.txt", "Buy solder.\n");
    tmux.folder.write("one.txt", "0200: EA");
    tmux.folder.kim1("convert one.txt t.wav").ok();
    let tape = tmux.folder.read("t.wav");
    tmux.run("kim1 one.txt --tape t.wav --ui terminal");
    tmux.displays("0200 EA");
    for (name, answer) in [
        ("notes.txt", "The old file is kept as notes.txt.bak."),
        ("t.wav", "mounted tape"),
    ] {
        tmux.keys("C-s Enter");
        tmux.sees("Choose a format");
        tmux.run(name);
        tmux.sees(answer);
    }
    assert_eq!(tmux.folder.read("notes.txt"), b"0200: EA\n\n0200 G\n");
    assert_eq!(tmux.folder.read("notes.txt.bak"), b"Buy solder.\n");
    assert!(tmux.folder.read("t.wav") == tape);
}
