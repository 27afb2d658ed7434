//! The menu, the toolbar and the instruments.

use std::thread::sleep;
use std::time::Duration;

use kim1_panel::{Button, Control, Instrument, Map, Panel, Recorder};

use super::desktop::{Desktop, eventually};
use crate::support::Folder;

/// Counts on the last two digits for ever: JSR SCANDS; INC F9; JMP 0200.
const COUNTER: &str = "--poke 200=201F1FE6F94C0002 --start 0200";

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_bare_kim1_leads_to_a_game_and_a_file() {
    let folder = Folder::new();
    folder
        .source("two.s", "lda #2")
        .source("wrong.s", "lda nowhere");
    let desktop = Desktop::open_in(folder, "");
    desktop.sees("000000");
    desktop.click_controls([Control::Choice(crate::support::place_of("kimdle"))]);
    desktop.sees("DEC0DE");

    // A bad file costs a message, and the game goes on.
    desktop.press(Button::Open);
    desktop.xdotool("key w r o Return");
    desktop.hears("nowhere");
    desktop.sees("DEC0DE");
    desktop.xdotool("key BackSpace BackSpace BackSpace t w Return");
    desktop.sees("0200A9");
    desktop.xdotool("key plus");
    desktop.sees("020102");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn time_is_paused_saved_and_wound_back() {
    let desktop = Desktop::open("");
    desktop.click("1");
    desktop.sees("000100");
    desktop.press(Button::Pause);
    desktop.click("2");
    sleep(Duration::from_millis(500));
    assert_eq!(desktop.leds(), "000100");
    desktop.xdotool("key F6");
    desktop.sees("001200");

    desktop.press(Button::Save);
    desktop.hears("kim1-1.snap");
    desktop.click("3");
    desktop.sees("012300");
    desktop.xdotool("key F9");
    desktop.sees("001200");
    desktop.xdotool("sleep 0.3 key 4");
    desktop.sees("012400");
    desktop.xdotool("keydown F7");
    desktop.sees("001200");
    desktop.xdotool("keyup F7 key 5");
    desktop.sees("012500");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_speed_goes_up_to_flat_out() {
    // At 1 MHz the wait would outlast the test's patience.
    let script = r#"expect display "0001 00" within 1000000s; wait 90s"#;
    let mut desktop = Desktop::open(&format!("--ui window -e '{script}'"));
    desktop.sees("000000");
    let (size, button) = (desktop.scene.natural_size(), Control::Button(Button::Speed));
    (desktop.scene.lit, desktop.scene.pointed) = (&[Button::Speed], Some(button));
    for label in ["2 MHz", "10 MHz", "Max"] {
        desktop.press(Button::Speed);
        desktop.scene.speed = label;
        let area = desktop.scene.area(size, button).unwrap();
        let (columns, rows) = (area.x..area.x + area.width, area.y..area.y + area.height);
        eventually(label, || {
            desktop
                .is_as_drawn(columns.clone(), rows.clone())
                .then_some(())
        });
    }
    desktop.click("1");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_map_fills_as_the_program_runs() {
    let mut desktop = Desktop::open(COUNTER);
    desktop.sees("020020");
    desktop.scene.instrument = Some(Instrument::Map(Box::leak(Box::<Map>::default())));
    let (size, mut panel) = (desktop.scene.natural_size(), Panel::new());
    panel.draw(size, &desktop.scene);
    // Down the map's first column, a little way in.
    let x = (550..size.width())
        .find(|&x| panel.hit(x as f32, 476.0).is_some())
        .unwrap()
        + 2;
    let is_0200 = |y: &usize| panel.hit(x as f32, *y as f32) == Some(Control::Byte(0x0200));
    let y = (0..size.height()).find(is_0200).unwrap() + 2;
    let is_green = || {
        let [_, red, green, _] = desktop.picture().1[y * size.width() + x].to_be_bytes();
        green / 2 > red
    };
    desktop.press(Button::Map);
    desktop.click("DA AD");
    sleep(Duration::from_millis(300));
    assert!(!is_green());
    desktop.click("GO");
    eventually("0200 marked as run", || is_green().then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_record_is_saved_on_a_new_tape_and_played_back() {
    let mut desktop =
        Desktop::open("--speed 10 --poke 200=C0DE --poke 17F5=0002020207 --start 1800");
    desktop.sees("1800..");
    desktop.press(Button::Recorder);
    desktop.scene.instrument = Some(Instrument::Recorder(Box::leak(Box::<Recorder>::default())));
    let counter_is_zero = |wanted: bool| {
        eventually("the counter", || {
            (desktop.is_as_drawn(795..895, 470..515) == wanted).then_some(())
        });
    };
    counter_is_zero(true);
    desktop.press(Button::Record);
    desktop.click("GO");
    desktop.hears("tape-1.wav");
    desktop.press(Button::Stop);
    let loaded = desktop.folder.kim1("tape-1.wav -e 'mem 200 201'").ok();
    assert_eq!(loaded, "0200: C0 DE\n");

    desktop.press(Button::Play);
    counter_is_zero(false);
    desktop.press(Button::Rewind);
    counter_is_zero(true);
    desktop.xdotool("key ctrl+a 2 0 0 ctrl+d 0 0 ctrl+a 1 8 7 3 Return");
    desktop.sees("000000");
    desktop.xdotool("key ctrl+a 2 0 0");
    desktop.sees("0200C0");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_sound_device_costs_one_line() {
    let desktop = Desktop::open("");
    desktop.sees("000000");
    desktop.press(Button::Sound);
    assert_eq!(desktop.hears("there is no sound").lines().count(), 1);
    desktop.click("1");
    desktop.sees("000100");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_source_runs_again_when_it_is_saved() {
    let shows = |byte| format!("lda #${byte}\nsta INH\nloop: jsr SCANDS\njmp loop");
    let folder = Folder::new();
    folder.source("show.s", &shows("11"));
    let desktop = Desktop::open_in(folder, "show.s --watch");
    desktop.sees("020011");
    desktop.folder.source("show.s", "lda nowhere");
    desktop.hears("nowhere");
    desktop.sees("020011");
    desktop.folder.source("show.s", &shows("22"));
    desktop.sees("020022");
    desktop.press(Button::Pause);
    desktop.folder.source("show.s", &shows("33"));
    desktop.sees("020033");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_hidden_window_runs_on_and_is_drawn_when_it_comes_back() {
    let desktop = Desktop::open("--load kimdle.bin --at 0200");
    desktop.sees("0200D8");
    desktop.click("GO");
    desktop.xdotool(&format!("windowunmap --sync {}", desktop.window));
    desktop.xdotool(&format!("windowmap --sync {}", desktop.window));
    desktop.sees("DEC0DE");
    desktop.click("GO A B");
    desktop.sees("AB8880");
}
