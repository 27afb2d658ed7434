//! A lesson in the window.

use kim1_board::Key;
use kim1_panel::{Button, Control};

use super::desktop::{Desktop, eventually};

/// Waits until this key, and no other, has the amber of the lesson's mark.
fn sees_marked(desktop: &Desktop, wanted: Key) {
    eventually(&format!("a mark on {wanted}"), || {
        let (size, pixels) = desktop.picture();
        let is_marked = |&key: &Key| {
            let cell = desktop.scene.area(size, Control::Key(key)).unwrap();
            let [_, red, _, blue] = pixels[(cell.y + 2) * size.width() + cell.x + 20].to_be_bytes();
            red > 200 && blue < 150
        };
        Key::ALL
            .into_iter()
            .filter(is_marked)
            .eq([wanted])
            .then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lesson_marks_the_next_key_and_leads_back_from_a_slip() {
    let desktop = Desktop::open("");
    desktop.sees("000000");
    desktop.press(Button::Lessons);
    desktop.xdotool("key 1");
    sees_marked(&desktop, Key::Ad);
    desktop.click("AD 0");
    sees_marked(&desktop, Key::N2);
    desktop.click("3");
    sees_marked(&desktop, Key::N0);
    desktop.click("0 2 0 0");
    desktop.sees("0200C0");
    sees_marked(&desktop, Key::Plus);
}
