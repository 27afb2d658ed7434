use crate::tmux::Tmux;

/// Shows how many presses there have been, 00, and the code of the key that is down (15 for none).
const COUNTER: &str = "
        lda #0
        sta POINTH
        sta POINTL
loop:   jsr SCANDS
        jsr GETKEY
        cmp INH
        beq loop
        sta INH
        cmp #$10
        bcs loop
        inc POINTH
        bne loop";

#[test]
#[ignore = "needs tmux"]
fn keys_clicks_and_pastes_work_the_keypad() {
    let tmux = Tmux::new();
    tmux.run("kim1 --ui terminal");
    tmux.displays("0000 00");
    tmux.keys("0 2 0 0 C-d a a + F f");
    tmux.displays("0201 FF");
    for label in ["  AD  ", "  0   ", "  2   ", "  1   ", "  0   "] {
        tmux.click(label);
    }
    tmux.displays("0210 00");
    tmux.paste("02 00\n", true);
    tmux.displays("0200 AA");
    tmux.paste("1234 oops", true);
    tmux.sees("Nothing was pasted");
    tmux.click("SST off");
    tmux.sees("SST on");
    tmux.displays("0200 AA");
    tmux.click("Quit");
    tmux.sees("ready:");
}

#[test]
#[ignore = "needs tmux"]
fn a_key_is_down_until_the_terminal_says_that_it_is_up() {
    let tmux = Tmux::new();
    tmux.folder.source("count.s", COUNTER);
    // What follows the line answers the question of whether this terminal reports releases.
    tmux.send("kim1 count.s --go --ui terminal\r\x1B[?0u");
    tmux.displays("0000 15");
    tmux.send("\x1B[97u");
    tmux.displays("0100 0A");
    tmux.send("\x1B[97;1:2u");
    std::thread::sleep(std::time::Duration::from_millis(400));
    tmux.displays("0100 0A");
    // The next key goes down before the last comes up.
    tmux.send("\x1B[98u\x1B[97;1:3u");
    std::thread::sleep(std::time::Duration::from_millis(400));
    tmux.displays("0200 0B");
    tmux.send("\x1B[98;1:3u");
    tmux.displays("0200 15");

    tmux.mouse("  6   ", true);
    tmux.displays("0300 06");
    tmux.mouse("  6   ", false);
    tmux.displays("0300 15");
}

#[test]
#[ignore = "needs tmux"]
fn a_long_paste_loses_nothing() {
    for bracketed in [true, false] {
        let tmux = Tmux::new();
        // Shows the sum of the characters at each full stop.
        let source = "next: jsr GETCH\ncmp #'.'\nbeq show\nclc\nadc 0\nsta 0\nbcc next\ninc 1\njmp next\n\
                      show: lda 1\njsr PRTBYT\nlda 0\njsr PRTBYT\njmp next";
        tmux.folder.source("sum.s", source);
        tmux.run("kim1 sum.s --go --baud 9600 --speed max --ui terminal");
        tmux.sees("20 G");
        let text: String = (0..2000).map(|n| format!("LINE {n}\r")).collect();
        tmux.paste(&format!("{text}."), bracketed);
        let sum = text
            .bytes()
            .fold(0u16, |sum, byte| sum.wrapping_add(byte.into()));
        tmux.sees(&format!(".{sum:04X}"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_menu_leads_to_a_game_and_its_manual() {
    let tmux = Tmux::new();
    tmux.run("kim1");
    tmux.sees("No window opens");
    tmux.click("Programs");
    tmux.click("  kimdle,");
    tmux.displays("DEC0 DE");
    tmux.keys("F1");
    tmux.sees("Guess a five-letter word");
    tmux.keys("PageDown PageDown PageDown PageDown PageDown");
    tmux.sees("stand in for F1 to F10");
    tmux.keys("q 0");
    tmux.displays("8888 80");
    tmux.keys("F5");
    tmux.sees("Saved");
    tmux.keys("a b");
    tmux.displays("AB88 80");
    tmux.keys("F9");
    tmux.displays("8888 80");
    tmux.keys("F7");
    tmux.sees("Wound back");
    tmux.keys("C-c");
    tmux.sees("so this terminal is used");
    tmux.run("clear; kim1 --ui window; echo status $?");
    assert!(tmux.sees("status 2").contains("can't open a window"));
}

#[test]
#[ignore = "needs tmux"]
fn control_keys_reach_the_teletype() {
    let tmux = Tmux::new();
    tmux.folder.source("codes.s", "next: jsr GETCH\npha\nlda #24\njsr OUTCH\njsr CRLF\njsr OUTSP\npla\njsr PRTBYT\njsr CRLF\njmp next");
    tmux.run("kim1 codes.s --tty --go --ui terminal");
    tmux.sees("20 G");
    tmux.keys("BSpace DC C-l C-v C-c C-v Tab M-s Left");
    tmux.until("the codes", |screen| {
        let codes = screen
            .lines()
            .filter(|row| row.len() == 3 && row.starts_with(' '));
        codes.collect::<String>() == " 08 7F 0C 03 09 1B 53 1B 5B 44"
    });
}

#[test]
#[ignore = "needs tmux"]
fn the_paper_goes_back_with_time() {
    let tmux = Tmux::new();
    tmux.run("kim1 --tty --ui terminal");
    tmux.sees("0000 00");
    tmux.keys("F5");
    tmux.sees("Saved");
    for back in ["F9", "F7"] {
        tmux.send("234 ");
        tmux.sees("0234 00");
        tmux.until("the paper as it was", |screen| {
            tmux.keys(back);
            screen.contains("0000 00") && !screen.contains("234")
        });
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_file_is_opened_and_paused_and_a_remedy_is_applied() {
    let tmux = Tmux::new();
    let source = "lda #$42\nsta $0800\nlda $0800\nsta INH\nloop: jsr SCANDS\njmp loop";
    tmux.folder.source("high.s", source);
    tmux.run("kim1 --ui terminal --no-guess");
    tmux.displays("0000 00");
    tmux.keys("F2 o h i g Enter");
    tmux.displays("0200 A9");
    tmux.keys("F6 g");
    tmux.sees("when Pause (F6) is off");
    tmux.click("Paused");
    tmux.click("Fit 5K of RAM");
    tmux.displays("0200 42");
    tmux.keys("C-c");
    tmux.sees("add --ram 5k");
}

#[test]
#[ignore = "needs tmux"]
fn a_watched_source_may_be_broken_from_the_start() {
    let tmux = Tmux::new();
    tmux.folder.source("a.s", "lda nowhere");
    tmux.run("kim1 a.s --watch --ui terminal");
    tmux.sees("a.s, line 3");
    tmux.folder
        .source("a.s", "lda #$42\nsta INH\nloop: jsr SCANDS\njmp loop");
    tmux.displays("0200 42");
}
