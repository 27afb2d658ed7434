//! The teletype: its switch, its scrollback, and text from elsewhere.

use kim1_panel::{Button, Control};
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::{Desktop, eventually};
use crate::support::Folder;

/// Holds the clipboard until one program has asked for it. Like xclip, it gives what it has, of
/// this kind, whatever kind was asked for.
fn copy(display: &str, kind: &str, text: &'static str) {
    let (x11, screen) = x11rb::connect(Some(display)).unwrap();
    let (window, root) = (x11.generate_id().unwrap(), x11.setup().roots[screen].root);
    let plain = CreateWindowAux::new();
    x11.create_window(
        0,
        window,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &plain,
    )
    .unwrap();
    let atom = |name: &str| {
        x11.intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    };
    let (clipboard, kind) = (atom("CLIPBOARD"), atom(kind));
    x11.set_selection_owner(window, clipboard, CURRENT_TIME)
        .unwrap()
        .check()
        .unwrap();
    std::thread::spawn(move || {
        while let Ok(event) = x11.wait_for_event() {
            let Event::SelectionRequest(asked) = event else {
                continue;
            };
            let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
            x11.change_property8(
                PropMode::REPLACE,
                requestor,
                property,
                kind,
                text.as_bytes(),
            )
            .unwrap();
            let answer = SelectionNotifyEvent {
                response_type: SELECTION_NOTIFY_EVENT,
                sequence: 0,
                time: asked.time,
                requestor,
                selection: clipboard,
                target,
                property,
            };
            x11.send_event(false, requestor, EventMask::NO_EVENT, answer)
                .unwrap()
                .check()
                .unwrap();
            break;
        }
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn text_is_sent_and_pasted_in_order() {
    let folder = Folder::new();
    folder.write("keys.txt", format!("\u{FEFF}300 {}\r\n", "11.".repeat(40)));
    let script = "expect mem 0327 11 00 22 33 44 within 300s";
    let mut desktop = Desktop::open_in(folder, &format!("--ui window -e '{script}'"));
    desktop.sees("000000");
    desktop.press(Button::Jumper);
    desktop.sees_teletype(true);
    desktop.press(Button::Paste);
    desktop.hears("the clipboard holds no text");
    copy(&desktop.display, "image/png", "99.");
    desktop.press(Button::Paste);
    desktop.hears("can't read the clipboard as text");
    copy(&desktop.display, "UTF8_STRING", "22.\u{200B}33.");
    desktop.press(Button::Send);
    desktop.xdotool("key k e y Return ctrl+v 4 4 period");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_arrows_are_a_vt100_s() {
    let folder = Folder::new();
    folder.source("a.s", "ldx #0\nnext: jsr GETCH\nsta 0,x\ninx\nbne next");
    let script = "expect mem 0 1B 5B 41 1B 5B 44 58 within 300s";
    let mut desktop = Desktop::open_in(
        folder,
        &format!("a.s --tty --go --ui window -e 'save ready.bin 0 0; {script}'"),
    );
    desktop.sees_teletype(true);
    eventually("the program", || {
        desktop.folder.path("ready.bin").exists().then_some(())
    });
    desktop.xdotool("key Up Left x");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_wheel_scrolls_back_to_the_sign_on() {
    // With --pty, which must not take the output from the window.
    let mut desktop = Desktop::open("--pty --baud 9600 --speed 10");
    desktop.sees_teletype(true);
    // The screen's second line, which has KIM on it at first.
    let line = || {
        let (size, pixels) = desktop.picture();
        let rows = pixels.chunks(size.width()).skip(72).take(18);
        rows.flat_map(|row| row[580..800].to_vec())
            .collect::<Vec<_>>()
    };
    let is_written = |line: &Vec<u32>| line.iter().any(|&pixel| pixel != line[0]);
    let sign_on = eventually("the sign-on", || Some(line()).filter(is_written));
    let shows_sign_on = |wanted: bool| {
        eventually("the scrolling", || {
            ((line() == sign_on) == wanted).then_some(())
        });
    };
    desktop.xdotool("key --repeat 40 Return");
    shows_sign_on(false);
    desktop.click_controls([Control::Teletype]);
    desktop.xdotool("click --repeat 40 --delay 5 4");
    shows_sign_on(true);
    desktop.xdotool("key Return");
    shows_sign_on(false);
    desktop.xdotool("key Prior Prior Prior Prior");
    shows_sign_on(true);
}
