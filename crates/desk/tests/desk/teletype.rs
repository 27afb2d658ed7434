//! Typing, pasting and sending.

use kim1_desk::{Action, Chord, Errand, Focus, Front, Request, Sender};

use crate::seat::{Memory, Seat, order};

/// Stores each character that it is sent, from 0000 up.
fn listener(front: Front) -> Seat {
    listener_after("", front)
}

fn listener_after(beginning: &str, front: Front) -> Seat {
    let (files, mut order) = (Memory::default(), order(&["a.s"]));
    files.source(
        "a.s",
        &format!("{beginning}ldx #0\nnext: jsr GETCH\nsta 0,x\ninx\ncpx #$E0\nbne next\njmp *"),
    );
    order.wishes.setup.tty = true;
    let mut seat = Seat::with(front, &files, &order);
    seat.desk.go();
    seat
}

fn heard(seat: &mut Seat) -> Vec<u8> {
    seat.wait(1000);
    (0..0xE0)
        .map(|at| seat.peek(at))
        .take_while(|&byte| byte != 0)
        .collect()
}

#[test]
fn typing_waits_for_the_g_and_behind_what_is_being_sent() {
    for front in [Front::Window, Front::Terminal] {
        let mut seat = listener(front);
        seat.files
            .write("keys.txt", format!("\u{FEFF}{}\r\n", "b".repeat(40)));
        seat.desk.act(Action::Type(b'a'));
        seat.desk.act(Action::Take(Errand::Send, "keys.txt".into()));
        seat.desk.act(Action::Pasted("“c”".into()));
        seat.desk.act(Action::Type(b'd'));
        assert_eq!(
            heard(&mut seat),
            format!("A{}\r\"C\"D", "B".repeat(40)).as_bytes()
        );
    }
}

#[test]
fn a_click_is_reported_once_the_program_asks_and_keeps_its_small_letter() {
    let click = |seat: &mut Seat| {
        seat.wait(1000);
        seat.desk.act(Action::Click(2, 11));
        seat.desk.act(Action::Type(b'a'));
        heard(seat)
    };
    assert_eq!(click(&mut listener(Front::Window)), b"A");
    let asking = b"\x1B[?1000;1006h".map(|byte| format!("lda #{byte}\njsr OUTCH\n"));
    let mut seat = listener_after(&asking.concat(), Front::Window);
    assert_eq!(click(&mut seat), b"\x1B[<0;12;3M\x1B[<0;12;3mA");
}

#[test]
fn sending_can_be_called_off_and_has_a_limit() {
    for stop in [Action::SendFile, Action::Type(0x03)] {
        let mut seat = listener(Front::Window);
        seat.desk.act(Action::Pasted("x".repeat(4 << 20)));
        seat.desk.act(Action::Pasted("y".into()));
        seat.says("the limit is 4 MB");
        seat.wait(200);
        seat.desk.act(stop);
        assert!((20..80).contains(&heard(&mut seat).len()));
    }
}

#[test]
fn a_lone_line_feed_is_a_key_on_a_terminal_and_a_line_end_in_a_pipe() {
    for (sender, wanted) in [(Sender::Terminal, b"\nA\rB\r"), (Sender::Pipe, b"\rA\rB\r")] {
        let mut seat = listener(Front::Line);
        for chunk in ["\n", "a\r\nb\n"] {
            seat.wait(200);
            seat.desk.act(Action::Receive(chunk.into(), sender));
        }
        assert_eq!(heard(&mut seat), wanted);
    }
}

#[test]
fn a_terminal_keeps_some_keys_unless_they_are_quoted() {
    let mut seat = listener(Front::Terminal);
    for chord in [
        Chord::Ctrl('v'),
        Chord::Tab,
        Chord::Ctrl('v'),
        Chord::Ctrl('c'),
        Chord::Ctrl('o'),
    ] {
        seat.key(chord);
    }
    assert_eq!(heard(&mut seat), [0x09, 0x03, 0x0F]);
    assert!(seat.requests().is_empty());
    seat.key(Chord::Ctrl('c'));
    assert!(matches!(seat.requests()[..], [Request::Quit]));
}

#[test]
fn the_screen_and_a_line_beside_it_go_back_with_time() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.attach_line();
    seat.key(Chord::Tab);
    seat.wait(1500);
    assert_eq!(seat.desk.focus(), Focus::Teletype);
    seat.types("234 ");
    assert!(seat.paper().ends_with("0234 00"));
    seat.requests();
    seat.key(Chord::F(7));
    assert!(seat.paper().ends_with("KIM\n0000 00"));
    assert!(matches!(
        seat.requests()[..],
        [Request::ClearLine, Request::Print(_)]
    ));
}

#[test]
fn the_keypad_takes_pasted_text_whole_or_not_at_all() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Pasted("12 oops".into()));
    seat.says("the keypad has no 'o'");
    seat.desk.act(Action::Pasted("02 00\n+".into()));
    seat.wait(600);
    assert_eq!(seat.leds(), "0201 00");
}
