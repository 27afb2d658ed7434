//! The board's own keys.

use kim1_panel::Control;

use super::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn kimdle_is_played_to_the_end_by_clicking() {
    let desktop = Desktop::open("--load kimdle.bin --at 0200");
    desktop.sees("0200D8");
    desktop.click("GO");
    desktop.sees("DEC0DE");
    desktop.click("GO A B");
    desktop.sees("AB8880");
    desktop.click("GO");
    desktop.sees("888880");
    desktop.click(&["F"; 30].join(" "));
    let word = desktop.sees(".....6");
    let words = include_str!("../../programs/kimdle/words.txt");
    let spelt = word[..5]
        .to_lowercase()
        .replace('0', "o")
        .replace('1', "i")
        .replace('5', "s");
    assert!(words.lines().any(|line| line == spelt), "{spelt}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn host_keys_work_at_any_speed_and_size() {
    let desktop = Desktop::open("--poke 200=E8E8E8");
    desktop.sees("000000");
    desktop.xdotool("key --delay 0 3 A f ctrl+d c c plus 4 2");
    desktop.sees("03B042");
    desktop.xdotool(&format!("windowsize --sync {} 1500 900", desktop.window));
    desktop.sees("03B042");
    // The host repeats a held key, and the KIM-1 must not.
    desktop.xdotool("key ctrl+a 0 0 keydown 2 sleep 1.5 keyup 2 key 0 0");
    desktop.sees("0200E8");
    desktop.click_controls([Control::Sst]);
    desktop.xdotool("key Return g");
    desktop.sees("0202E8");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_script_runs_beside_the_user() {
    let script = r#"keys 1 2; expect display "0123 .." within 300s; wait 200ms; keys 4; expect tty "KIM" within 300s; expect tty "01AB 00" within 300s"#;
    let mut desktop = Desktop::open(&format!("--ui window -e '{script}'"));
    desktop.sees("001200");
    desktop.click("3");
    desktop.sees("1234..");
    desktop.xdotool("key Tab 1 a b space");
    assert_eq!(desktop.exit_code(), Some(0));
}
