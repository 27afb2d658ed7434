//! However the window ends, the work in it is kept.

use kim1_panel::{Button, Control};

use super::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_or_a_lost_window_or_x_server_costs_nothing() {
    type Ending = fn(&mut Desktop);
    let endings: [(Ending, i32); 4] = [
        (|desktop| desktop.signal("TERM"), 143),
        (
            |desktop| desktop.xdotool(&format!("windowkill {}", desktop.window)),
            2,
        ),
        (
            |desktop| desktop.xdotool(&format!("windowclose {}", desktop.window)),
            2,
        ),
        (Desktop::lose_x_server, 2),
    ];
    for (end, status) in endings {
        let mut desktop = Desktop::open("--record r.txt --record-sound s.wav");
        desktop.sees("000000");
        desktop.click("2 0 0 DA 4 2");
        desktop.sees("020042");
        end(&mut desktop);
        assert_eq!(desktop.exit_code(), Some(status));
        let folder = desktop.into_folder();
        assert_eq!(
            folder.kim1("--script r.txt -e 'mem 200 200'").ok(),
            "0200: 42\n"
        );
        assert!(folder.read("s.wav").len() > 48_000);

        let next = Desktop::open_in(folder, "");
        next.sees("000000");
        next.xdotool("key F10");
        next.sees("020042");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_on_a_game_is_undone_by_another_and_the_program_is_saved() {
    let mut desktop = Desktop::open("");
    desktop.sees("000000");
    desktop.click("2 0 0 DA 4 2");
    desktop.sees("020042");
    desktop.click_controls([Control::Choice(crate::support::place_of("kimdle"))]);
    desktop.sees("DEC0DE");
    desktop.scene.offer = Some("Put it back");
    desktop.press(Button::Offer);
    desktop.sees("020042");
    desktop.press(Button::SaveAs);
    desktop.xdotool("key 2 0 0 space 2 0 0 Return Return");
    desktop.hears("program.ptp");
    assert_eq!(
        desktop.folder.read("program.ptp"),
        b";010200420045\r\n;0000010001\r\n"
    );
}
