//! The debugger's pane and its prompt, the settings, and recording from the window.

use std::io::Write;

use kim1_panel::debugger::{Debugger, Spot, Tool};
use kim1_panel::{Button, Control};

use super::desktop::{Desktop, eventually};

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

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_pane_steps_and_edits_by_clicks_and_keys() {
    // LDA #11; STA 0210; JMP START
    let mut desktop = Desktop::open("--poke 200=A9118D10024C4F1C --start 0200");
    desktop.sees("0200A9");
    let has_pane = |desktop: &Desktop| {
        let step = Control::Debugger(Spot::Tool(Tool::Step));
        let key = desktop.scene.area(desktop.picture().0, step).unwrap();
        desktop.is_as_drawn(key.x..key.x + key.width, key.y..key.y + key.height)
    };
    desktop.press(Button::Debugger);
    desktop.scene.sheet = None;
    desktop.scene.debugger = Some(Box::leak(Box::<Debugger>::default()));
    eventually("the pane", || has_pane(&desktop).then_some(()));
    desktop.click_controls([Control::Debugger(Spot::Tool(Tool::Step))]);
    desktop.xdotool("sleep 0.5 key s p Right 4 2 r sleep 0.5 key ctrl+a 0 2 1 0");
    desktop.sees("021042");

    // In a tall window the pane is under the board, and both take clicks.
    let tall = desktop.scene.stacked_size();
    let (window, width, height) = (&desktop.window, tall.width(), tall.height());
    desktop.xdotool(&format!(
        "windowsize {window} {width} {height} mousemove --window {window} 5 5"
    ));
    eventually("a tall window", || {
        (desktop.picture().0 == tall && has_pane(&desktop)).then_some(())
    });
    desktop.click("0 2 0 0");
    desktop.sees("0200A9");
    desktop.click_controls([Control::Debugger(Spot::Tool(Tool::Insert))]);
    desktop.sees("0200EA");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_settings_fit_more_ram() {
    let desktop = Desktop::open("--start 0800");
    desktop.sees("080008");
    desktop.press(Button::Settings);
    desktop.xdotool("key Right Return Escape");
    desktop.sees("080000");
}
