//! An X server of our own, and `kim1` on it.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use kim1_panel::Area;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, ImageFormat, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// A process that ends when this is dropped.
pub(crate) struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Result<Running> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        Ok(Running(child.with_context(|| format!("{command:?}"))?))
    }

    /// Its standard output.
    pub(crate) fn lines(&mut self) -> Result<Lines<BufReader<ChildStdout>>> {
        Ok(BufReader::new(self.0.stdout.take().context("read twice")?).lines())
    }

    /// How long all its threads have been on a core.
    pub(crate) fn core_time(&self) -> Result<Duration> {
        let mut nanoseconds = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            let times = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += times.split(' ').next().unwrap_or("").parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    /// Its resident memory.
    pub(crate) fn megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let mut words = status.split_whitespace();
        words.find(|&word| word == "VmRSS:");
        Ok(words.next().context("it has ended")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    x11: RustConnection,
    root: Window,
    display: String,
    _xvfb: Running,
}

impl Desktop {
    pub(crate) fn new() -> Result<Desktop> {
        let arguments = "-displayfd 1 -noreset -screen 0 1920x1080x24".split(' ');
        let mut xvfb = Running::start(Command::new("Xvfb").args(arguments))?;
        let display = format!(":{}", xvfb.lines()?.next().context("Xvfb has ended")??);
        let (x11, screen) = x11rb::connect(Some(&display))?;
        Ok(Desktop {
            root: x11.setup().roots[screen].root,
            x11,
            display,
            _xvfb: xvfb,
        })
    }

    /// Starts `kim1` on an empty screen. Returns it, with the time until its first frame was there.
    pub(crate) fn launch(&self, arguments: &[&str]) -> Result<(Running, Duration)> {
        until("an empty screen", || Ok(self.window()?.is_none()))?;
        let began = Instant::now();
        let mut kim1 = Command::new(env!("CARGO_BIN_EXE_kim1"));
        kim1.args(arguments).args(["--ui", "window"]);
        kim1.env(
            "KIM1_STATE_DIR",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/window-state"),
        );
        let kim1 = Running::start(kim1.env("DISPLAY", &self.display))?;
        until("the first frame", || {
            // A window can't be read until it is mapped, and is black until it is drawn.
            let corner = self
                .window()?
                .and_then(|window| self.read(window, 2, 2, 1, 1).ok());
            Ok(corner.is_some_and(|pixel| pixel[..3] != [0; 3]))
        })?;
        let time = began.elapsed();

        // With no window manager, keys go to the window under the pointer.
        let window = self.window()?.context("the window has gone")?;
        self.x11
            .configure_window(window, &ConfigureWindowAux::new().x(0).y(0))?;
        self.x11
            .warp_pointer(x11rb::NONE, self.root, 0, 0, 0, 0, 5, 5)?
            .check()?;
        Ok((kim1, time))
    }

    fn window(&self) -> Result<Option<Window>> {
        Ok(self
            .x11
            .query_tree(self.root)?
            .reply()?
            .children
            .first()
            .copied())
    }

    /// Blue, green, red and a spare byte for each pixel.
    pub(crate) fn pixels(&self, area: Area) -> Result<Vec<u8>> {
        self.read(
            self.root,
            area.x as i16,
            area.y as i16,
            area.width as u16,
            area.height as u16,
        )
    }

    fn read(&self, window: Window, x: i16, y: i16, width: u16, height: u16) -> Result<Vec<u8>> {
        let image = self
            .x11
            .get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, !0)?;
        Ok(image.reply()?.data)
    }

    /// Moves the host's key for a digit.
    pub(crate) fn key(&self, digit: char, down: bool) -> Result<()> {
        // X numbers the top row from 10, and 0 is at its end.
        let code = 10 + (digit.to_digit(10).context("not a digit")? as u8 + 9) % 10;
        self.move_key(code, down)
    }

    pub(crate) fn pause(&self) -> Result<()> {
        const F6: u8 = 72;
        self.move_key(F6, true)?;
        self.move_key(F6, false)
    }

    /// Presses Ctrl-E.
    pub(crate) fn open_debugger(&self) -> Result<()> {
        const CTRL: u8 = 37;
        const E: u8 = 26;
        let moves = [(CTRL, true), (E, true), (E, false), (CTRL, false)];
        (moves.into_iter()).try_for_each(|(code, down)| self.move_key(code, down))
    }

    /// Moves S, the debugger's key for a step.
    pub(crate) fn step_key(&self, down: bool) -> Result<()> {
        self.move_key(39, down)
    }

    /// As minimising does.
    pub(crate) fn hide(&self) -> Result<()> {
        let window = self.window()?.context("the window has gone")?;
        Ok(self.x11.unmap_window(window)?.check()?)
    }

    fn move_key(&self, code: u8, down: bool) -> Result<()> {
        let event = if down {
            KEY_PRESS_EVENT
        } else {
            KEY_RELEASE_EVENT
        };
        Ok(self
            .x11
            .xtest_fake_input(event, code, 0, self.root, 0, 0, 0)?
            .check()?)
    }
}

pub(crate) fn until(what: &str, mut look: impl FnMut() -> Result<bool>) -> Result<()> {
    let began = Instant::now();
    while !look()? {
        if began.elapsed() > Duration::from_secs(10) {
            bail!("never saw {what}");
        }
        sleep(Duration::from_millis(1));
    }
    Ok(())
}
