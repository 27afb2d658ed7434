//! Help, the list of programs, and choosing a file.

use kim1_desk::{Action, Arrow, Body, Chord, Errand, Focus, Front, pixels};
use kim1_panel::{Button, Control};

use crate::seat::{Seat, place_of};

#[test]
fn a_bare_window_suggests_programs_and_leaves_the_keys_to_the_machine() {
    let mut seat = Seat::new(Front::Window);
    assert_eq!(seat.names().len(), kim1_programs::ALL.len() + 1);
    seat.types("1");
    assert_eq!(seat.leds(), "0001 00");
    seat.desk
        .act(pixels::action(Control::Choice(place_of("kimdle"))).unwrap());
    seat.wait(300);
    assert_eq!(seat.leds(), "dEC0 dE");

    // The manual and the score sheet take turns.
    let is_manual = |seat: &Seat| {
        (seat.desk.view().dialog).is_some_and(|it| matches!(it.body, Body::Manual(_)))
    };
    let sides = [(); 3].map(|()| {
        seat.key(Chord::F(1));
        (is_manual(&seat), seat.desk.focus())
    });
    assert_eq!(
        sides,
        [false, true, false].map(|side| (side, Focus::Keypad))
    );
}

#[test]
fn an_example_from_the_list_gets_its_hardware_and_the_next_program_does_not() {
    let mut seat = Seat::new(Front::Window);
    let mut choose = |list: &[&str]| {
        seat.key(Chord::F(2));
        for name in list {
            let place = seat.names().iter().position(|it| it.contains(name));
            seat.desk.act(Action::Choose(Some(place.unwrap())));
        }
        seat.wait(1200);
        let view = seat.desk.view();
        assert!(view.manual.unwrap().contains(list[list.len() - 1]));
        (
            view.machine.timer_wire().is_some(),
            view.machine.has_switches(),
            view.sound,
        )
    };
    assert_eq!(choose(&["Examples", "clock"]), (true, false, false));
    assert_eq!(choose(&["Examples", "Switches"]), (false, true, false));
    assert_eq!(choose(&["Examples", "tune"]), (false, false, true));
}

#[test]
fn in_a_terminal_a_dialog_takes_the_keys_until_it_is_closed() {
    let mut seat = Seat::new(Front::Terminal);
    assert!(seat.desk.view().dialog.is_none());
    seat.types("?1q2");
    assert_eq!(seat.leds(), "0002 00");
    seat.key(Chord::F(2));
    seat.desk.fit_dialog(kim1_programs::ALL.len(), 2);
    (0..4).for_each(|_| seat.key(Chord::Arrow(Arrow::Down)));
    let dialog = seat.desk.view().dialog.unwrap();
    assert_eq!((dialog.selected, dialog.first_row), (Some(4), 3));
    seat.key(Chord::Enter);
    seat.says(&format!("Loaded {}.", kim1_programs::ALL[4].name));
    assert!(seat.desk.view().dialog.is_none());
}

#[test]
fn folders_come_first_and_typing_narrows_the_list() {
    let mut seat = Seat::new(Front::Window);
    for name in ["B.ptp", "ab", "b", ".hidden", "tapes/tape-1.wav"] {
        seat.files.write(name, [0xA9, 0x01]);
    }
    seat.key(Chord::F(3));
    assert_eq!(seat.names(), ["..", "tapes", "ab", "b", "B.ptp"]);
    seat.types("b");
    assert_eq!(seat.names(), ["b", "ab", "B.ptp"]);
    seat.key(Chord::Backspace);
    seat.desk.act(Action::Pasted(" .hidden\n".into()));
    seat.key(Chord::Enter);
    seat.says("Loaded .hidden");

    seat.desk.act(Action::Browse(Errand::Tape));
    seat.desk.act(Action::Choose(Some(2)));
    assert_eq!(seat.names(), ["tape-2.wav", "..", "tape-1.wav"]);
    seat.types("tape");
    assert_eq!(seat.names(), ["tape-1.wav", "tape.wav"]);
}

#[test]
fn a_hint_names_the_key_that_does_what_its_button_does() {
    let mut seat = Seat::new(Front::Window);
    for (button, key) in [(Button::Open, 3), (Button::Pause, 6), (Button::Map, 11)] {
        let button = Control::Button(button);
        assert!(
            pixels::hint(button, &seat.desk.view())
                .unwrap()
                .ends_with(&format!(" (F{key})."))
        );
        assert_eq!(seat.desk.meaning(Chord::F(key)), pixels::action(button));
    }
}
