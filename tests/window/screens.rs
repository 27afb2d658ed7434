//! Small and dense screens, window managers and keyboard layouts.

use kim1_panel::Size;

use super::desktop::{Desktop, Display};
use crate::support::Folder;

fn open_on(display: Display) -> Desktop {
    let folder = Folder::new();
    let kim1 = folder.command("");
    Desktop::start(folder, display, kim1)
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and xprop"]
fn it_stays_wholly_on_a_small_screen_and_has_a_class_and_an_icon() {
    let desktop = open_on(Display::managed("1024x600"));
    let first = desktop.settles_within(1024, 600, None);
    assert!(first.height() > 540, "{first:?}");
    desktop.sees("000000");
    desktop.click("1");
    desktop.sees("000100");
    desktop.xdotool("key Tab");
    let wide = desktop.settles_within(1024, 600, Some(first));
    assert!(wide.width() > 1000, "{wide:?}");

    let xprop = |what: &str| {
        desktop
            .server
            .run(&format!("xprop -id {} {what}", desktop.window))
    };
    assert!(xprop("WM_CLASS").contains(r#""kim1", "Kim1""#));
    assert!(xprop("_NET_WM_ICON").contains("Icon (64 x 64)"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xprop"]
fn it_follows_the_density_that_the_desktop_gives_or_else_the_screens_size() {
    for (screen, dpi, halves) in [
        ("3840x2160", None, 4),
        ("3840x2160", Some(144), 3),
        ("1920x1080", None, 2),
    ] {
        let display = Display::new(screen);
        if let Some(dpi) = dpi {
            display.run(&format!(
                "xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: {dpi}'"
            ));
        }
        let desktop = open_on(display);
        let natural = desktop.scene.natural_size();
        let scaled = |length: usize| (length * halves).div_ceil(2);
        let wanted = Size::new(scaled(natural.width()), scaled(natural.height()));
        assert_eq!(desktop.picture().0, wanted, "{screen}, {dpi:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn ctrl_a_is_ad_in_any_layout() {
    // These are key codes: Ctrl, and the keys that QWERTY calls A and Q.
    for (layout, ctrl_a) in [("ru", "37+38"), ("ru,us", "37+38"), ("fr", "37+24")] {
        let display = Display::new("1920x1080");
        // The first key from xdotool would bring back the server's own layout.
        display.run(&format!("xdotool key Shift_L && setxkbmap {layout}"));
        let desktop = open_on(display);
        desktop.sees("000000");
        desktop.click("DA 4 2");
        desktop.sees("000042");
        desktop.xdotool(&format!("key {ctrl_a} sleep 0.3"));
        desktop.click("1");
        desktop.sees("0001..");
    }
}

#[test]
fn with_wayland_alone_the_message_names_xwayland() {
    let folder = Folder::new();
    let ran = folder
        .command("")
        .env("WAYLAND_DISPLAY", "wayland-0")
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&ran.stderr).contains("needs XWayland"),
        "{ran:?}"
    );
}
