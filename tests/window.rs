//! The real window under Xvfb: clicked and typed at with xdotool, and read from its pixels.

#![cfg(target_os = "linux")]

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use kim1_board::Key;
use kim1_panel::{Control, Panel, Scene, Size};
use support::Folder;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const HEX_SHAPES: [u8; 16] = [
    0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71,
];

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    kim1: Running,
    _xvfb: Running,
    _folder: Folder,
    display: String,
    window: String,
    /// The panes that the window has, for finding things in it.
    scene: Scene<'static>,
}

impl Desktop {
    fn open(arguments: &str, manual: Option<&'static str>) -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            "2400x1600x24",
        ]);
        let mut xvfb = Running(
            xvfb.stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let number = BufReader::new(xvfb.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let (display, folder) = (format!(":{number}"), Folder::new());
        let mut kim1 = folder.command(arguments);
        kim1.env("DISPLAY", &display)
            .env("XMODIFIERS", "@im=absent");
        let kim1 = Running(kim1.spawn().unwrap());
        let mut scene = Scene::default();
        scene.manual = manual;
        let mut desktop = Desktop {
            kim1,
            _xvfb: xvfb,
            _folder: folder,
            display,
            window: String::new(),
            scene,
        };
        desktop.window = eventually("a window", || {
            let found = desktop.try_xdotool("search --onlyvisible --name KIM-1")?;
            Some(found.trim().to_owned())
        });
        desktop.xdotool(&format!(
            "windowmove {0} 0 0 mousemove --window {0} 5 5",
            desktop.window
        ));
        desktop
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool");
        output
            .status
            .success()
            .then(|| String::from_utf8(output.stdout).unwrap())
    }

    fn xdotool(&self, arguments: &str) {
        self.try_xdotool(arguments)
            .unwrap_or_else(|| panic!("xdotool {arguments}"));
    }

    /// The window's size, and its pixels as `0x00RRGGBB`.
    fn picture(&self) -> (Size, Vec<u32>) {
        let (x11, _) = x11rb::connect(Some(&self.display)).unwrap();
        let window = self.window.parse().unwrap();
        let shape = x11.get_geometry(window).unwrap().reply().unwrap();
        let image = x11
            .get_image(
                ImageFormat::Z_PIXMAP,
                window,
                0,
                0,
                shape.width,
                shape.height,
                !0,
            )
            .unwrap();
        let bytes = image.reply().unwrap().data;
        let pixels = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF);
        (
            Size::new(shape.width.into(), shape.height.into()),
            pixels.collect(),
        )
    }

    /// Clicks keys as fast as xdotool can: each is down for well under a frame.
    fn click(&self, legends: &str) {
        let keys = legends
            .split(' ')
            .map(|legend| Control::Key(Key::from_legend(legend).unwrap()));
        self.click_controls(keys);
    }

    fn click_controls(&self, controls: impl IntoIterator<Item = Control>) {
        let (size, _) = self.picture();
        let click = |control| {
            let (x, y) = self.scene.area(size, control).unwrap().centre();
            format!("mousemove {x:.0} {y:.0} mousedown 1 mouseup 1")
        };
        self.xdotool(
            &controls
                .into_iter()
                .map(click)
                .collect::<Vec<_>>()
                .join(" "),
        );
    }

    /// The hex digits that the pixels show, with `?` for any other shape.
    fn leds(&self) -> String {
        let (size, pixels) = self.picture();
        let red = |pixel: u32| (pixel >> 16) as i32;
        let (mut panel, mut scene) = (Panel::new(), self.scene);
        let dark = panel.draw(size, &scene).to_vec();
        let mut is_lit = |digit: usize, segment: usize| {
            // The pixel that this segment alone changes most.
            scene.glow = Default::default();
            scene.glow[digit][segment] = 1.0;
            let lit = panel.draw(size, &scene);
            let at = (0..lit.len())
                .max_by_key(|&at| red(lit[at]) - red(dark[at]))
                .unwrap();
            red(pixels[at]) > red(dark[at]) + (red(lit[at]) - red(dark[at])) * 3 / 4
        };
        let digit = |digit| {
            let shape: u8 = (0..7)
                .filter(|&segment| is_lit(digit, segment))
                .map(|segment| 1 << segment)
                .sum();
            HEX_SHAPES
                .iter()
                .position(|&known| known == shape)
                .map_or("?".into(), |value| format!("{value:X}"))
        };
        (0..6).map(digit).collect()
    }

    /// Waits for six digits, of which `.` is any, and returns them.
    fn sees(&self, pattern: &str) -> String {
        let alike = |(want, got): (char, char)| want == got || want == '.' && got != '?';
        let look =
            || Some(self.leds()).filter(|shown| pattern.chars().zip(shown.chars()).all(alike));
        eventually(pattern, || {
            look().filter(|first| look().as_ref() == Some(first))
        })
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually("the end", || self.kim1.0.try_wait().unwrap()).code()
    }
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..300 {
        if let Some(found) = look() {
            return found;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("never saw {what}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn kimdle_is_played_to_the_end_by_clicking() {
    let desktop = Desktop::open(
        "--load kimdle.bin --at 0200",
        Some(kim1_programs::ALL[0].manual),
    );
    desktop.sees("0200D8");
    desktop.click("GO");
    desktop.sees("DEC0DE");
    desktop.click("GO A B");
    desktop.sees("AB8880");
    desktop.click("GO");
    desktop.sees("888880");
    desktop.click(&["F"; 30].join(" "));
    let word = desktop.sees(".....6");
    let words = include_str!("../programs/kimdle/words.txt");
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
    let desktop = Desktop::open("--poke 200=E8E8E8", None);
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
    let script = r#"keys 1 2; expect display "0123 .." within 30s; wait 200ms; keys 4; expect tty "KIM" within 30s; expect tty "01AB 00" within 30s"#;
    let mut desktop = Desktop::open(&format!("--ui window -e '{script}'"), None);
    desktop.sees("001200");
    desktop.click("3");
    desktop.sees("1234..");
    desktop.xdotool("key Tab 1 a b space");
    assert_eq!(desktop.exit_code(), Some(0));
}
