//! The program for Windows, under Wine. `.ci/wine` builds it, and runs these one at a time.

use std::process::Command;

use kim1_panel::{Button, Size};

use super::desktop::{Desktop, Display};
use crate::support::{Folder, STATE};

fn open_on(display: Display, dpi: u32, arguments: &str) -> Desktop {
    open_in(Folder::new(), display, dpi, arguments)
}

fn open_in(folder: Folder, display: Display, dpi: u32, arguments: &str) -> Desktop {
    let program = std::env::var("KIM1_EXE").expect("KIM1_EXE, as .ci/wine sets it");
    // Wine keeps to the display and density that it started with.
    let key = r"HKCU\Control Panel\Desktop";
    let restart = "wineserver -k; wineserver -w";
    display.run(&format!(
        "{restart}; wine reg add '{key}' /v LogPixels /t REG_DWORD /d {dpi} /f && ({restart})"
    ));
    let mut wine = Command::new("wine");
    wine.arg(program)
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder.path(""))
        .env("KIM1_STATE_DIR", STATE);
    let desktop = Desktop::start(folder, display, wine);
    desktop.settles_within(i32::MAX, i32::MAX, None);
    desktop
}

fn open(arguments: &str) -> Desktop {
    open_on(Display::new("1920x1080"), 96, arguments)
}

#[test]
#[ignore = "needs Wine"]
fn kimdle_gets_100_instant_clicks_of_100_and_alt_f4_saves_them() {
    let mut desktop = open("kimdle.bin --record played.txt");
    let mut clicked = Vec::new();
    let mut click = |legends: &str, display: &str| {
        desktop.click(legends);
        clicked.extend(legends.split(' ').map(String::from));
        desktop.sees(display);
    };
    desktop.sees("0200D8");
    click("GO", "DEC0DE");
    // Three games of six wrong guesses, each after a key that starts it.
    for guess in ["A B C D E", "F 0 1 5 A", "E 5 C 1 0"] {
        click("GO", "888880");
        click(&[guess; 6].join(" "), ".....6");
    }
    click("GO B C GO D 0", "D08880");
    desktop.xdotool("key alt+F4");
    assert_eq!(desktop.exit_code(), Some(0));

    let script = String::from_utf8(desktop.folder.read("played.txt")).unwrap();
    let commands = script.split([';', '\n']).map(str::trim);
    let arrived: Vec<_> = commands
        .filter_map(|command| command.strip_prefix("hold "))
        .collect();
    println!(
        "{} instant clicks of {} arrived",
        arrived.len(),
        clicked.len()
    );
    assert_eq!(clicked.len(), 100);
    assert_eq!(arrived, clicked);
}

#[test]
#[ignore = "needs Wine"]
fn it_is_whole_on_a_small_screen_and_sharp_on_a_dense_one() {
    let desktop = open_on(Display::managed("1024x600"), 96, "");
    desktop.sees("000000");
    let first = desktop.settles_within(1024, 600, None);
    desktop.click("1");
    desktop.sees("000100");
    desktop.xdotool("key Tab");
    assert!(desktop.settles_within(1024, 600, Some(first)).width() > 1000);
    drop(desktop);

    let desktop = open_on(Display::managed("3840x2160"), 192, "");
    desktop.sees("000000");
    let natural = desktop.scene.natural_size();
    assert_eq!(
        desktop.picture().0,
        Size::new(2 * natural.width(), 2 * natural.height())
    );
    assert!(desktop.is_as_drawn(0..1000, 0..400));
}

#[test]
#[ignore = "needs Wine"]
fn azerty_has_its_own_ctrl_a_and_its_altgr() {
    let display = Display::new("1920x1080");
    display.run("xdotool key Shift_L && setxkbmap fr");
    let program = "--poke 200=205A1E8D0003 --poke 206=4C0002";
    let script = "-e 'expect mem 0300 40 within 300s'";
    let mut desktop = open_on(display, 96, &format!("--ui window {program} {script}"));
    desktop.sees("000000");
    desktop.click("DA 4 2");
    // These are key codes: Ctrl with what QWERTY calls Q, and then AltGr with 0, which is @.
    desktop.xdotool("key 37+24 sleep 0.3");
    desktop.click("2 0 0");
    desktop.sees("020020");
    desktop.xdotool("key Tab");
    desktop.sees_teletype(true);
    // AltGr stays down, since Wine goes by its state when a key is read, not when it was pressed.
    desktop.xdotool("sleep 1 key g sleep 1 keydown 108 key 19");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Wine"]
fn no_sound_device_and_no_text_to_paste_cost_a_line_each() {
    let desktop = open("");
    desktop.sees("000000");
    desktop.press(Button::Sound);
    desktop.hears("there is no sound");
    desktop.xdotool("key ctrl+v");
    let said = desktop.hears("the clipboard holds no text");
    // The other lines are Wine's.
    assert_eq!(said.matches("kim1: ").count(), 2, "{said}");
    desktop.click("1");
    desktop.sees("000100");
}

#[test]
#[ignore = "needs Wine"]
fn live_sound_reaches_the_device_in_tune() {
    let folder = Folder::new();
    // PA0 changes every 1,134 cycles.
    folder.source(
        "tone.s",
        "inc $1701\nhalf: inc $1700\nldx #224\nwait: dex\nbne wait\nnop\nnop\njmp half",
    );
    let device =
        r#"pcm.!default { type file; file "heard.raw"; format raw; slave.pcm { type null } }"#;
    folder.write("alsa.conf", device);
    let mut desktop = open_in(
        folder,
        Display::new("1920x1080"),
        96,
        "tone.s --go --sound --ui window -e 'wait 6s'",
    );
    assert_eq!(desktop.exit_code(), Some(0));
    // Wine's mixer takes two channels of floats, 48,000 times a second.
    let heard = desktop.folder.read("heard.raw");
    let left = heard
        .as_chunks::<8>()
        .0
        .iter()
        .map(|frame| f32::from_le_bytes(*frame.first_chunk().unwrap()));
    let is_high: Vec<_> = left.map(|sample| sample > 0.0).collect();
    let rises: Vec<_> = (1..is_high.len())
        .filter(|&at| is_high[at] && !is_high[at - 1])
        .collect();
    // A busy machine leaves gaps, so this is the median time for ten periods.
    let mut times: Vec<_> = rises
        .windows(11)
        .map(|rises| rises[10] - rises[0])
        .collect();
    assert!(times.len() > 440, "less than a second was heard");
    times.sort_unstable();
    let hertz = 480_000.0 / times[times.len() / 2] as f64;
    assert!((hertz - 1e6 / 2268.0).abs() < 1.0, "{hertz}");
}
