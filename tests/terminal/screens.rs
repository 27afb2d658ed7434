use std::time::Duration;

use crate::eventually;
use crate::tmux::Tmux;

/// Marks the four corners, tries for the title and the mouse, and then echoes.
const CORNERS: &str = r#"
        ldx #0
print:  lda text,x
        beq echo
        jsr OUTCH
        inx
        bne print
echo:   jsr GETCH
        jmp echo
text:   .byte 27, "[2J", 27, "[HNW", 27, "[1;79fNE", 27, "[24;1HSW", 27, "[24;79H", 27, "[31mSE"
        .byte 27, "]2;mine", 7, 27, "[?1000l", 27, "[?1049l", 27, "[12;1H", 0"#;

#[test]
#[ignore = "needs tmux"]
fn a_program_has_all_of_80_by_24_and_nothing_else() {
    let tmux = Tmux::new();
    let title = tmux.show("#{pane_title}");
    tmux.folder.source("corners.s", CORNERS);
    tmux.run("kim1 corners.s --tty --go --ui terminal");
    tmux.sees("NE");
    tmux.send("hello");
    let screen = tmux.until("the end", |screen| {
        screen.contains("HELLO") && screen.ends_with("SE\n")
    });
    let rows: Vec<&str> = screen.lines().collect();
    assert_eq!(
        [rows[0], rows[11], rows[23]],
        [
            &format!("NW{:>78}", "NE"),
            "HELLO",
            &format!("SW{:>78}", "SE")
        ]
    );
    assert!(tmux.ask(&["capture-pane", "-pe"]).contains("\x1B[31mSE"));
    assert_eq!(
        tmux.show("#{cursor_x} #{cursor_y} #{alternate_on} #{mouse_any_flag}"),
        "5 11 1 1"
    );
    assert_eq!(tmux.show("#{pane_title}"), title);

    tmux.keys("F3");
    tmux.sees("SST off");
    tmux.keys("F3");
    tmux.sees(&screen);
}

#[test]
#[ignore = "needs tmux"]
fn huge_counts_do_not_hang_the_terminal() {
    let tmux = Tmux::new();
    let source = r#"
again:  ldx #0
print:  lda text,x
        jsr OUTCH
        inx
        cpx #16
        bne print
        dec 0
        bne again
        lda #'$'
        jsr OUTCH
        jmp *
text:   .byte 27, "[65535@", 27, "[65535L""#;
    tmux.folder.source("huge.s", source);
    tmux.run("kim1 huge.s --baud 9600 --speed max --go --ui terminal");
    tmux.sees("$");
}

#[test]
#[ignore = "needs tmux"]
fn sound_is_played_from_the_terminal() {
    let tmux = Tmux::new();
    let device =
        r#"pcm.!default { type file; file "heard.raw"; format raw; slave.pcm { type null } }"#;
    tmux.folder
        .write("alsa.conf", device)
        .write("heard.raw", "");
    tmux.folder.source(
        "buzz.s",
        "inc PADD_USER\nloop: inc PAD\njsr SCANDS\njmp loop",
    );
    tmux.run("ALSA_CONFIG_PATH=$PWD/alsa.conf kim1 buzz.s --go --ui terminal");
    tmux.sees("Quit");
    tmux.keys("F12");
    eventually(|| {
        let is_heard = tmux.folder.read("heard.raw").iter().any(|&byte| byte != 0);
        is_heard.then_some(()).ok_or_else(|| tmux.screen())
    });
}

#[test]
#[ignore = "needs tmux"]
fn the_picture_follows_the_size() {
    let tmux = Tmux::new();
    tmux.run("kim1 play kimdle --ui terminal");
    tmux.displays("DEC0 DE");
    for (width, height, text) in [
        ("24", "6", "[dEC0 dE]"),
        ("40", "14", "[New ]"),
        ("150", "30", "Good openers"),
    ] {
        tmux.ask(&["resize-window", "-x", width, "-y", height]);
        tmux.sees(text);
    }
    tmux.ask(&["resize-window", "-x", "80", "-y", "24"]);
    tmux.displays("DEC0 DE");
}

#[test]
#[ignore = "needs tmux"]
fn only_what_the_terminal_has_is_used() {
    for (environment, expected) in [
        (
            "LANG=C.UTF-8 COLORTERM=truecolor",
            [true, true, false, false],
        ),
        (
            "LANG=C.UTF-8 TERM=screen-256color",
            [true, false, true, false],
        ),
        ("LANG=C", [false, false, false, true]),
        ("LANG=C.UTF-8 NO_COLOR=1", [true, false, false, false]),
    ] {
        let tmux = Tmux::new();
        tmux.run(&format!("{environment} kim1 --ui terminal"));
        tmux.sees("Quit");
        let screen = tmux.ask(&["capture-pane", "-pe"]);
        let has = |code| screen.contains(code);
        assert_eq!(
            [!screen.is_ascii(), has("38;2;"), has("38;5;"), has("[91m")],
            expected,
            "{environment}"
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn nothing_is_written_while_nothing_changes() {
    let tmux = Tmux::new();
    tmux.run("LANG=C.UTF-8 COLORTERM=truecolor kim1 --ui terminal");
    tmux.sees("Quit");
    std::thread::sleep(Duration::from_millis(500));
    tmux.ask(&[
        "pipe-pane",
        &format!("cat > '{}'", tmux.folder.path("sent").display()),
    ]);
    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(tmux.folder.read("sent"), b"");
    tmux.keys("1");
    eventually(|| {
        tmux.folder
            .read("sent")
            .pop()
            .ok_or("the key drew nothing".into())
    });
}

#[test]
#[ignore = "needs tmux"]
fn what_a_script_says_is_shown_and_then_printed() {
    let tmux = Tmux::new();
    tmux.run(
        "kim1 --ui terminal -e 'keys 1 2; display; expect mem 0 1 within 99s'; echo status $?",
    );
    tmux.displays("0012 00");
    assert_eq!(tmux.sees(" 0012 00").lines().nth(22), Some(" 0012 00"));
    tmux.keys("0 0 0 0 C-d 1");
    tmux.sees("\n0012 00\nstatus 0");
}

#[test]
#[ignore = "needs tmux"]
fn the_debugger_and_the_settings_work_in_80_by_24() {
    let tmux = Tmux::new();
    tmux.folder
        .source("a.s", "start: ldx #7\nsta $0800\nloop: dex\njmp loop");
    tmux.run("kim1 a.s --no-guess --go --ui terminal");
    tmux.sees("! 0202  8D 00 08");
    tmux.click("0205");
    tmux.sees("Breakpoint 1: reached 0205 loop");
    tmux.keys("p Right Right 4 2 s");
    tmux.sees("X 41");
    tmux.keys("C-u");
    tmux.click("65C02");
    tmux.sees("kim1 a.s --cpu 65c02 --no-guess");
}
