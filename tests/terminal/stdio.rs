//! `--ui stdio`, with a person at it.

use crate::tmux::Tmux;

#[test]
#[ignore = "needs tmux"]
fn rs_and_st_have_keys_and_notices_have_lines_of_their_own() {
    let tmux = Tmux::new();
    let source =
        "lda #'!'\njsr OUTCH\n.byte 2\n.res 10\nspin: jmp spin\njsr GETCH\njsr PRTBYT\njmp *";
    tmux.folder.source("jam.s", source);
    tmux.run("kim1 jam.s --start 0200 --ui stdio");
    tmux.sees("0200 A9");
    tmux.keys("g");
    tmux.sees("0200 A9 G!\nkim1: opcode 02");
    tmux.keys("C-r");
    tmux.until("a second sign-on", |screen| {
        screen.matches("\nKIM\n0200 A9").count() == 2
    });

    tmux.send("210 g");
    tmux.sees("0210 4C G");
    tmux.keys("C-t");
    tmux.sees("KIM\n0210 4C");
    tmux.send("213 g");
    tmux.sees("0213 20 G");
    tmux.keys("C-v C-r");
    tmux.sees("0213 20 G12");
}
