//! The machine in a terminal: the board, the teletype, and a few pages to go with them.

mod board;
mod digits;
mod grid;
mod holding;
mod input;
mod keys;
mod pages;
mod palette;
mod teletype;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kim1_board::Key;
use kim1_programs::Bundled;

use super::takeover::{Modes, Takeover};
use crate::args::Machine;
use crate::session::Session;
use crate::sound::Sound;
use crate::{Outcome, console};
use grid::{Area, Grid};
use input::Input;
use pages::Page;
use palette::Palette;
use teletype::Teletype;
use view::View;

/// The other screen without line wrap, clicks and the wheel, focus, and bracketed paste.
const MODES: Modes = Modes {
    enter: "\x1B[?1049h\x1B[?7l\x1B[?1000h\x1B[?1006h\x1B[?1004h\x1B[?2004h",
    leave: "\x1B[?2004l\x1B[?1004l\x1B[?1006l\x1B[?1000l\x1B[?7h\x1B[m\x1B[2J\x1B[H\x1B[?25h\x1B[?1049l",
};

/// How long news may cover part of a teletype that fills the terminal.
const NEWS_TIME: Duration = Duration::from_secs(6);

const SIGHUP: u8 = 1;

/// Whatever a key or a click can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Press(Key),
    Sst,
    Jumper,
    Flip,
    Help,
    Programs,
    /// Runs the bundled program with this index.
    Play(usize),
    /// Moves through the page or the teletype's past by this many lines.
    Scroll(isize),
    Save,
    WindBack,
    Restore,
    Sound,
    Close,
    Redraw,
    Suspend,
    Quit,
}

/// Whether there is a terminal to draw on and to hear from.
pub(crate) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub(crate) fn run(
    session: &mut Session,
    sound: &mut Sound,
    manual: Option<&'static str>,
    machine: &Machine,
) -> Result<Outcome> {
    let palette = Palette::detect(|name| std::env::var(name).ok());
    console::hold();
    let takeover = Takeover::begin(MODES).context("can't set up the terminal")?;
    let mut input = Input::listen();
    let mut desk = Desk {
        view: View {
            manual,
            ..View::default()
        },
        teletype: Teletype::default(),
        targets: Vec::new(),
        status: String::new(),
        news_until: None,
        quitting: false,
        session,
        sound,
        machine,
        takeover,
    };
    let mut shown: Option<(View, Grid)> = None;
    loop {
        let result = desk.frame(&mut input, &mut shown, palette);
        // A terminal can close without a signal, and its errors are then beside the point.
        if !is_available() {
            return Ok(Outcome::Interrupted(SIGHUP));
        }
        result?;
        if let Some(outcome) = desk
            .session
            .outcome()
            .or(desk.quitting.then_some(Outcome::Success))
        {
            return Ok(outcome);
        }
        desk.session.rest();
    }
}

struct Desk<'a> {
    session: &'a mut Session,
    sound: &'a mut Sound,
    /// The options that a program from the menu runs with.
    machine: &'a Machine,
    takeover: Takeover,
    view: View,
    teletype: Teletype,
    /// What can be clicked. Later ones lie on top.
    targets: Vec<(Area, Action)>,
    /// The session's status as last seen.
    status: String,
    news_until: Option<Instant>,
    quitting: bool,
}

impl Desk<'_> {
    fn frame(
        &mut self,
        input: &mut Input,
        shown: &mut Option<(View, Grid)>,
        palette: Palette,
    ) -> Result<()> {
        if self.takeover.resume()? {
            self.act(Action::Redraw);
        }
        self.look_at_machine();
        input.pass_on(self)?;
        self.session.run_frame(|_| false)?;
        self.sound.follow(self.session);
        self.look_at_machine();
        self.look_for_news();
        self.view.size = size();

        if shown.as_ref().is_none_or(|(view, _)| *view != self.view) {
            let old = shown
                .take()
                .filter(|(view, _)| view.redraws == self.view.redraws);
            let mut grid = Grid::new(self.view.size, palette);
            self.targets = self.view.draw(&mut grid, &self.teletype);
            let changes = grid.changes(old.as_ref().map(|(_, grid)| grid));
            self.takeover
                .write(&changes)
                .context("can't write to the terminal")?;
            *shown = Some((self.view.clone(), grid));
        }
        Ok(())
    }

    fn look_at_machine(&mut self) {
        if self.session.take_paper_change() {
            self.clear_teletype();
        }
        let printed = self.session.take_printed();
        if !printed.is_empty() {
            self.teletype.screen.feed(&printed);
            self.view.prints += 1;
        }
        let (machine, face) = (self.session.bench.machine(), &mut self.view.face);
        if machine.jumper() != face.jumper {
            self.view.at_teletype = machine.jumper();
        }
        face.levels.follow(&machine.glow());
        (face.keys, face.sst, face.jumper) = (machine.keys(), machine.sst(), machine.jumper());
    }

    fn clear_teletype(&mut self) {
        self.teletype = Teletype::default();
        self.view.scrolled = 0;
        self.view.prints += 1;
    }

    fn look_for_news(&mut self) {
        if let Some(line) = console::take_latest() {
            self.announce(line);
        }
        if self.session.status != self.status {
            self.status = self.session.status.clone();
            self.announce(self.status.clone());
        }
        self.view.is_news &= self.news_until.is_some_and(|until| Instant::now() < until);
    }

    fn announce(&mut self, news: impl Into<String>) {
        (self.view.status, self.view.is_news) = (news.into(), true);
        self.news_until = Some(Instant::now() + NEWS_TIME);
    }

    fn act(&mut self, action: Action) {
        let bench = &mut self.session.bench;
        match action {
            Action::Press(key) => {
                bench.release(key);
                bench.press(key);
            }
            Action::Sst => bench.set_sst(!bench.machine().sst()),
            Action::Jumper => {
                let closed = !bench.machine().jumper();
                bench.switch_to_teletype(closed);
                self.announce(match closed {
                    true => "The monitor is on the teletype. Tab returns it to the keypad.",
                    false => "The monitor is on the keypad.",
                });
            }
            Action::Flip => {
                self.view.page = None;
                self.view.at_teletype ^= true;
            }
            Action::Help => self.toggle(Page::Help { top: 0 }),
            Action::Programs => self.toggle(Page::Programs { chosen: 0 }),
            Action::Play(index) => kim1_programs::ALL
                .get(index)
                .into_iter()
                .for_each(|game| self.play(game)),
            Action::Scroll(lines) => match self.view.page {
                Some(page) => self.view.page = Some(page.scrolled(lines, &self.view)),
                None => {
                    self.teletype.scroll(lines);
                    self.view.scrolled = self.teletype.screen.scrolled();
                }
            },
            Action::Save => self.travel(Session::save_snapshot),
            Action::WindBack => self.travel(Session::wind_back),
            Action::Restore => self.travel(Session::restore_snapshot),
            Action::Sound => {
                let on = !self.sound.is_live();
                self.sound.set_live(self.session, on);
                self.announce(if on { "Sound is on." } else { "Sound is off." });
            }
            Action::Close => self.view.page = None,
            Action::Redraw => self.view.redraws += 1,
            Action::Suspend => self.takeover.suspend(),
            Action::Quit => self.quitting = true,
        }
        self.look_at_machine();
    }

    /// The outcome is news even if it reads the same as the last.
    fn travel(&mut self, step: fn(&mut Session)) {
        step(self.session);
        self.status.clear();
    }

    fn toggle(&mut self, page: Page) {
        let is_same = |open: Page| std::mem::discriminant(&open) == std::mem::discriminant(&page);
        self.view.page = (!self.view.page.is_some_and(is_same)).then_some(page);
    }

    fn play(&mut self, game: &'static Bundled) {
        self.view.page = None;
        match crate::launch::play(self.session, game, self.machine) {
            Ok(()) => {
                self.clear_teletype();
                self.view.manual = Some(game.manual);
                self.view.at_teletype = self.session.bench.machine().jumper();
                self.status.clear();
            }
            Err(error) => console::error(&error),
        }
    }

    /// A person is about to type on the teletype, and wants to see the end of it.
    fn before_typing(&mut self) {
        self.view.is_news = false;
        self.teletype.scroll(isize::MAX);
        self.view.scrolled = 0;
    }
}

/// A serial line has no size, and nothing is drawn larger than the limit.
fn size() -> (usize, usize) {
    const LIMIT: u16 = 1000;
    match crossterm::terminal::size() {
        Ok((width @ 1.., height @ 1..)) => (width.min(LIMIT).into(), height.min(LIMIT).into()),
        _ => (teletype::COLUMNS, teletype::ROWS),
    }
}
