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
    let all = kim1_programs::ALL;
    let todays = all.iter().filter(|game| game.card.contains("puzzles"));
    Sheet::choices("", vec![choice; all.len() + todays.count() + 1])
});

pub(crate) struct Desktop {
    kim1: Running,
    pub server: Display,
    pub folder: Folder,
    pub display: String,
    pub window: String,
    /// The panes that the window has.
    pub scene: Scene<'static>,
}

/// An X server of its own.
pub(crate) struct Display {
    pub name: String,
    manager: Option<Running>,
    xvfb: Running,
}

impl Display {
    /// `size` is as in `1024x600`.
    pub(crate) fn new(size: &str) -> Display {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            &format!("{size}x24"),
        ]);
        let mut xvfb = Running(
            xvfb.stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let mut lines = BufReader::new(xvfb.0.stdout.take().unwrap()).lines();
        Display {
            name: format!(":{}", lines.next().unwrap().unwrap()),
            manager: None,
            xvfb,
        }
    }

    /// With a window manager, which gives windows frames. Click one thing at a time there: Openbox
    /// keeps some of a burst of instant clicks from any program, even `xev`.
    pub(crate) fn managed(size: &str) -> Display {
        let mut display = Display::new(size);
        let mut openbox = Command::new("openbox");
        openbox
            .args(["--startup", "echo ready"])
            .env("DISPLAY", &display.name);
        let mut openbox = Running(
            openbox
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("openbox"),
        );
        let mut lines = BufReader::new(openbox.0.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "ready"));
        display.manager = Some(openbox);
        display
    }

    /// Returns what a line of the shell prints, if it succeeds.
    pub(crate) fn try_run(&self, line: &str) -> Option<String> {
        let output = Command::new("sh")
            .args(["-c", line])
            .env("DISPLAY", &self.name)
            .output()
            .unwrap();
        output
            .status
            .success()
            .then(|| String::from_utf8(output.stdout).unwrap())
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> String {
        self.try_run(line).expect(line)
    }
}

impl Desktop {
    pub(crate) fn open(arguments: &str) -> Desktop {
        Desktop::open_in(Folder::new(), arguments)
    }

    /// ALSA is set up by the folder's `alsa.conf` alone, and notices go to its `errors`.
    pub(crate) fn open_in(folder: Folder, arguments: &str) -> Desktop {
        let kim1 = folder.command(arguments);
        let desktop = Desktop::start(folder, Display::new("2400x1600"), kim1);
        desktop.xdotool(&format!(
            "windowmove {0} 0 0 mousemove --window {0} 5 5",
            desktop.window
        ));
        desktop
    }

    /// Leaves the window wherever it opens.
    pub(crate) fn start(folder: Folder, server: Display, mut kim1: Command) -> Desktop {
        kim1.env("DISPLAY", &server.name)
            .env("XMODIFIERS", "@im=absent")
            .env("ALSA_CONFIG_PATH", folder.path("alsa.conf"))
            .stdin(Stdio::piped())
            .stderr(std::fs::File::create(folder.path("errors")).unwrap());
        let kim1 = Running(kim1.spawn().unwrap());
        let mut scene = Scene::default();
        (scene.toolbar, scene.sheet) = (true, Some(&*MENU));
        let find = || server.try_run("xdotool search --onlyvisible --name KIM-1");
        Desktop {
            kim1,
            window: eventually("a window", find).trim().into(),
            display: server.name.clone(),
            server,
            folder,
            scene,
        }
    }

    pub(crate) fn xdotool(&self, arguments: &str) {
        self.server.run(&format!("xdotool {arguments}"));
    }

    /// The left, top, right and bottom of the window on the screen, with any frame.
    pub(crate) fn edges(&self) -> [i32; 4] {
        let (x11, _) = x11rb::connect(Some(&self.display)).unwrap();
        let mut window = self.window.parse().unwrap();
        while let tree = x11.query_tree(window).unwrap().reply().unwrap()
            && tree.parent != tree.root
        {
            window = tree.parent;
        }
        let shape = x11.get_geometry(window).unwrap().reply().unwrap();
        let (left, top) = (shape.x.into(), shape.y.into());
        [
            left,
            top,
            left + i32::from(shape.width),
            top + i32::from(shape.height),
        ]
    }

    /// Waits for a window of a new size that lies wholly on a screen of this one, and returns it.
    pub(crate) fn settles_within(&self, width: i32, height: i32, old: Option<Size>) -> Size {
        eventually("a window within the screen", || {
            let [left, top, right, bottom] = self.edges();
            let is_within = left >= 0 && top >= 0 && right <= width && bottom <= height;
            is_within
                .then(|| self.picture().0)
                .filter(|&size| Some(size) != old)
        })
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
        let ((size, _), window) = (self.picture(), &self.window);
        let click = |control| {
            let (x, y) = self.scene.area(size, control).unwrap().centre();
            format!("mousemove --window {window} {x:.0} {y:.0} mousedown 1 mouseup 1")
        };
        self.xdotool(&Vec::from_iter(controls.into_iter().map(click)).join(" "));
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

    pub(crate) fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.kim1.0.id());
        assert!(
            Command::new("sh")
                .args(["-c", &line])
                .status()
                .unwrap()
                .success()
        );
    }

    pub(crate) fn lose_x_server(&mut self) {
        self.server.xvfb.0.kill().unwrap();
    }

    pub(crate) fn into_folder(self) -> Folder {
        self.folder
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
