//! The debugger's prompt beside the window, and recording from the window.

use std::io::Write;

use kim1_panel::Button;

use super::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_reaches_a_breakpoint_and_the_session_replays() {
    let mut desktop = Desktop::open("kimdle.bin --debug --ui window --record r.txt");
    let mut prompt = desktop.input();
    desktop.sees("0200D8");
    writeln!(prompt, "break 0200; continue; delete; wait 200ms").unwrap();
    desktop.click("GO");
    desktop.sees("DEC0DE");
    writeln!(prompt, "keys GO A B; snapshot s.snap; wait 100ms; keys C").unwrap();
    desktop.sees("ABC880");
    writeln!(prompt, "back 170ms").unwrap();
    desktop.sees("AB8880");
    drop(prompt);
    assert_eq!(desktop.exit_code(), Some(0));
    desktop.folder.assert_replays_through("r.txt", "s.snap");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_prompt_is_obeyed_during_a_pause() {
    let mut desktop = Desktop::open("--debug --ui window");
    let mut prompt = desktop.input();
    desktop.sees("000000");
    desktop.press(Button::Pause);
    desktop.xdotool("sleep 0.3");
    writeln!(prompt, "keys 1").unwrap();
    desktop.sees("000100");
}
