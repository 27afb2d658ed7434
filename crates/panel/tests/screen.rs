//! What the teletype's screen makes of the bytes that a KIM-1 sends.

use kim1_panel::Screen;

fn shown(bytes: &[u8]) -> String {
    let mut screen = Screen::new();
    screen.feed(bytes);
    screen.text()
}

#[test]
fn parity_and_padding_are_ignored_even_inside_a_sequence() {
    assert_eq!(shown(b"\xcb\0I\x7f\xff\x80M\x9b\0[\x7f2C1"), "KIM  1");
}

#[test]
fn return_and_line_feed_each_do_one_thing() {
    assert_eq!(shown(b"abc\rX"), "Xbc");
    assert_eq!(shown(b"abc\nX"), "abc\n   X");
}

#[test]
fn text_wraps_at_80_columns_and_scrolls_after_24_rows() {
    assert_eq!(shown(&[b'x'; 81]), "x".repeat(80) + "\nx");
    let numbers: Vec<String> = (1..=30).map(|number| number.to_string()).collect();
    assert_eq!(
        shown(numbers.join("\r\n").as_bytes()),
        numbers[6..].join("\n")
    );
}

#[test]
fn the_cursor_obeys_both_spellings_of_each_move() {
    for (sequence, expected) in [
        ("\x1b[2;3H", "ab\n  X"),
        ("\x1b[2;3f", "ab\n  X"),
        ("\x1b[f", "Xb"),
        ("\x1bD", "ab\n  X"),
        ("\x1bE", "ab\nX"),
        ("\x1b7\r\n\x1b8", "abX"),
        ("\x1b[s\r\n\x1b[u", "abX"),
    ] {
        assert_eq!(
            shown(format!("ab{sequence}X").as_bytes()),
            expected,
            "{sequence:?}"
        );
    }
}

#[test]
fn a_program_cannot_resize_the_screen() {
    assert_eq!(
        shown(b"\x1b[8;2;2t\x1b[99;99HX"),
        "\n".repeat(23) + &" ".repeat(79) + "X"
    );
}

#[test]
fn a_huge_count_acts_like_a_large_one() {
    for command in "@ABCDLMPSTX".chars() {
        let after = |count: u32| shown(format!("one\r\ntwo\x08\x1b[{count}{command}!").as_bytes());
        assert_eq!(after(65535), after(99), "{command}");
    }
}

#[test]
fn the_view_goes_back_and_stays_with_its_text() {
    let lines = |from: u32, to: u32| (from..=to).map(|n| n.to_string()).collect::<Vec<_>>();
    let mut screen = Screen::new();
    screen.feed(lines(1, 100).join("\r\n").as_bytes());
    assert_eq!((screen.history(), screen.scrolled()), (76, 0));
    screen.scroll_to(50);
    screen.feed(b"\r\n101");
    assert_eq!(screen.text(), lines(27, 50).join("\n"));

    screen.feed(format!("\r\n{}", lines(102, 3000).join("\r\n")).as_bytes());
    screen.scroll_to(usize::MAX);
    assert_eq!(screen.history(), 2000);
    assert_eq!(screen.text(), lines(977, 1000).join("\n"));
}

/// The reports are those of "Mouse Tracking" in xterm's ctlseqs.
#[test]
fn a_click_is_reported_as_the_program_has_asked() {
    for (modes, report) in [
        ("", None),
        ("\x1b[?1006h", None),
        ("\x1b[?9h", Some("\x1b[M p#")),
        ("\x1b[?1000h", Some("\x1b[M p#\x1b[M#p#")),
        ("\x1b[?1003;1005h", Some("\x1b[M p#\x1b[M#p#")),
        ("\x1b[?1002;1006h", Some("\x1b[<0;80;3M\x1b[<0;80;3m")),
        ("\x1b[?9h\x1b[?1006h", Some("\x1b[<0;80;3M")),
        ("\x1b[?1000h\x1b[?1000l", None),
        ("\x1b[?1000h\x1bc", None),
    ] {
        let mut screen = Screen::new();
        screen.feed(modes.as_bytes());
        assert_eq!(screen.click_report(2, 79).as_deref(), report, "{modes:?}");
        assert_eq!(screen.click_report(2, 80), None);
        assert_eq!(screen.click_report(24, 0), None);
        screen.feed(&[b'\n'; 30]);
        screen.scroll_to(1);
        assert_eq!(screen.click_report(2, 79), None);
    }
}
