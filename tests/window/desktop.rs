//! `kim1` on a display of its own.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use kim1_board::Key;
use kim1_panel::{Button, Choice, Control, Panel, Scene, Screen, Sheet, Size};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::support::Folder;

const HEX_SHAPES: [u8; 16] = [
    0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71,
];

/// A process that ends with the test.
pub(crate) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Stand-ins for what the window has, for finding things in it.
static SCREEN: LazyLock<Screen> = LazyLock::new(Screen::new);
static MENU: LazyLock<Sheet> = LazyLock::new(|| {
    let mut choice = Choice::default();
    choice.summary = "Two lines".into();
    Sheet::choices("", vec![choice; kim1_programs::ALL.len()])
});

pub(crate) struct Desktop {
    kim1: Running,
    _xvfb: Running,
    pub folder: Folder,
    pub display: String,
    pub window: String,
    /// The panes that the window has.
    pub scene: Scene<'static>,
}

/// An X server, and the name of its display.
pub(crate) fn xvfb() -> (Running, String) {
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
    (xvfb, format!(":{number}"))
}

impl Desktop {
    pub(crate) fn open(arguments: &str) -> Desktop {
        Desktop::open_in(Folder::new(), arguments)
    }

    /// ALSA is set up by the folder's `alsa.conf` alone, and notices go to its `errors`.
    pub(crate) fn open_in(folder: Folder, arguments: &str) -> Desktop {
        let (xvfb, display) = xvfb();
        let mut kim1 = folder.command(arguments);
        kim1.env("DISPLAY", &display)
            .env("XMODIFIERS", "@im=absent")
            .env("ALSA_CONFIG_PATH", folder.path("alsa.conf"))
            .stdin(Stdio::piped())
            .stderr(std::fs::File::create(folder.path("errors")).unwrap());
        let kim1 = Running(kim1.spawn().unwrap());
        let mut scene = Scene::default();
        (scene.toolbar, scene.sheet) = (true, Some(&*MENU));
        let mut desktop = Desktop {
            kim1,
            _xvfb: xvfb,
            folder,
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

    pub(crate) fn xdotool(&self, arguments: &str) {
        self.try_xdotool(arguments)
            .unwrap_or_else(|| panic!("xdotool {arguments}"));
    }

    /// The window's size, and its pixels as `0x00RRGGBB`.
    pub(crate) fn picture(&self) -> (Size, Vec<u32>) {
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

    /// Whether this part of the window is just as the stand-in scene would have it.
    pub(crate) fn is_as_drawn(&self, columns: Range<usize>, mut rows: Range<usize>) -> bool {
        let ((size, pixels), mut panel) = (self.picture(), Panel::new());
        let drawn = panel.draw(size, &self.scene);
        rows.all(|y| {
            let start = y * size.width();
            pixels[start..][columns.clone()] == drawn[start..][columns.clone()]
        })
    }

    /// Clicks keys as fast as xdotool can: each is down for well under a frame.
    pub(crate) fn click(&self, legends: &str) {
        let keys = legends
            .split(' ')
            .map(|legend| Control::Key(Key::from_legend(legend).unwrap()));
        self.click_controls(keys);
    }

    pub(crate) fn click_controls(&self, controls: impl IntoIterator<Item = Control>) {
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

    pub(crate) fn press(&self, button: Button) {
        self.click_controls([Control::Button(button)]);
    }

    /// Waits for the window to make room for the teletype, or to give it up.
    pub(crate) fn sees_teletype(&mut self, shown: bool) {
        self.scene.teletype = shown.then_some(&SCREEN);
        self.scene.sheet = (!shown).then_some(&MENU);
        let size = self.scene.natural_size();
        let (x, y) = (size.width() - 100, 16);
        let wanted = Panel::new().draw(size, &self.scene)[y * size.width() + x];
        eventually("a new layout", || {
            let (now, pixels) = self.picture();
            (now == size && pixels[y * size.width() + x] == wanted).then_some(())
        });
    }

    /// Waits for a notice, and returns all of them.
    pub(crate) fn hears(&self, phrase: &str) -> String {
        let errors = || String::from_utf8(self.folder.read("errors")).unwrap();
        eventually(phrase, || {
            Some(errors()).filter(|errors| errors.contains(phrase))
        })
    }

    /// The hex digits that the pixels show, with `?` for any other shape.
    pub(crate) fn leds(&self) -> String {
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
    pub(crate) fn sees(&self, pattern: &str) -> String {
        let alike = |(want, got): (char, char)| want == got || want == '.' && got != '?';
        let look =
            || Some(self.leds()).filter(|shown| pattern.chars().zip(shown.chars()).all(alike));
        eventually(pattern, || {
            look().filter(|first| look().as_ref() == Some(first))
        })
    }

    /// Its standard input.
    pub(crate) fn input(&mut self) -> std::process::ChildStdin {
        self.kim1.0.stdin.take().unwrap()
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        eventually("the end", || self.kim1.0.try_wait().unwrap()).code()
    }
}

#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(60) {
        if let Some(found) = look() {
            return found;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("never saw {what}");
}
