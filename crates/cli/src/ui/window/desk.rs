//! The things around the board, and what working each of them does.

use anyhow::{Result, bail};
use kim1_board::Key;
use kim1_panel::{Button, Control};

use super::browser::Purpose;
use super::keyboard::{ESCAPE, Focus, Input};
use super::papers::{Chosen, Papers};
use super::teletype::Teletype;
use super::view::View;
use super::{Opening, loader, recorder, system};
use crate::args::Machine;
use crate::pacer::Speed;
use crate::session::{FRAME, Session};
use crate::sound::Sound;
use crate::typing::Arrow;
use crate::{console, launch};

/// What the speed button goes through. From any other speed it goes to the first.
const SPEEDS: [Speed; 5] = [
    Speed::TRUE,
    Speed::Megahertz(2.0),
    Speed::Megahertz(10.0),
    Speed::Max,
    Speed::Megahertz(0.5),
];

/// A page of the teletype, less a line to keep one's place by.
const PAGE: isize = 23;

pub(super) struct Desk<'a> {
    pub session: &'a mut Session,
    pub sound: &'a mut Sound,
    /// The command line's options, which hold for every program that is loaded.
    machine: Machine,
    pub papers: Papers,
    pub teletype: Teletype,
    /// The button of the instrument that is out.
    pub instrument: Option<Button>,
    pub paused: bool,
    pub winding: bool,
}

impl<'a> Desk<'a> {
    pub(super) fn new(session: &'a mut Session, sound: &'a mut Sound, opening: Opening) -> Self {
        let mut desk = Desk {
            instrument: session.bench.tape_status().and(Some(Button::Recorder)),
            session,
            sound,
            machine: opening.machine,
            papers: Papers::new(),
            teletype: Teletype::default(),
            paused: false,
            winding: false,
        };
        desk.papers.begin(opening.manual, desk.is_crowded());
        if opening.empty && !desk.is_crowded() {
            desk.papers.suggest_programs();
        }
        desk
    }

    fn has_teletype(&self) -> bool {
        self.session.bench.machine().jumper()
    }

    fn is_crowded(&self) -> bool {
        self.has_teletype() || self.session.bench.k1008().is_some()
    }

    pub(super) fn focus(&self) -> Focus {
        match (self.papers.is_choosing(), self.has_teletype()) {
            (true, _) => Focus::List,
            (false, true) => Focus::Teletype,
            (false, false) => Focus::Keypad,
        }
    }

    pub(super) fn run_frame(&mut self) -> Result<()> {
        if self.winding {
            self.session.wind_back();
        } else if self.paused {
            self.paused = !self.session.stand_by()?;
        } else {
            self.session.run_frame(|_| false)?;
        }
        self.teletype.tend(self.session);
        self.sound.follow(self.session);
        self.papers.set_crowded(self.is_crowded());
        Ok(())
    }

    pub(super) fn rest(&mut self) {
        if self.paused || self.winding {
            std::thread::sleep(FRAME);
        } else {
            self.session.rest();
        }
    }

    /// Whatever goes wrong here costs only a notice.
    pub(super) fn obey(&mut self, input: Input) {
        if let Err(error) = self.try_to_obey(input) {
            console::error(&error);
            self.session.status = format!("Error: {}", launch::headline(&error));
        }
    }

    fn try_to_obey(&mut self, input: Input) -> Result<()> {
        let bench = &mut self.session.bench;
        match input {
            Input::Press(Control::Key(key)) => {
                if key == Key::Rs {
                    self.teletype.stop_sending();
                }
                bench.press(key);
                self.mention_pause();
            }
            Input::Release(Control::Key(key)) => bench.release(key),
            Input::Press(Control::Sst) => bench.set_sst(!bench.machine().sst()),
            Input::Press(Control::Button(button)) => self.press(button)?,
            Input::Release(Control::Button(Button::WindBack)) => self.winding = false,
            Input::Press(Control::Choice(index)) => {
                let chosen = self.papers.choose(index);
                self.take(chosen)?;
            }
            Input::Press(_) | Input::Release(_) => {}
            Input::Type(key) => self.type_key(key)?,
            Input::Arrow(arrow) => self.arrow(arrow)?,
            Input::Page(pages) => {
                let page = if self.focus() == Focus::Teletype {
                    PAGE
                } else {
                    self.room() as isize - 1
                };
                self.scroll(None, |first, _| first.saturating_add_signed(pages * page));
            }
        }
        Ok(())
    }

    fn type_key(&mut self, key: char) -> Result<()> {
        match self.focus() {
            Focus::List => {
                let chosen = self.papers.type_key(key);
                self.take(chosen)?;
            }
            Focus::Teletype => {
                self.teletype.type_key(&mut self.session.bench, key);
                self.mention_pause();
            }
            Focus::Keypad if key == ESCAPE => self.papers.close(),
            Focus::Keypad => {}
        }
        Ok(())
    }

    fn arrow(&mut self, arrow: Arrow) -> Result<()> {
        let rows = isize::from(arrow == Arrow::Down) - isize::from(arrow == Arrow::Up);
        match self.focus() {
            Focus::List => self.papers.select(rows, self.room()),
            Focus::Teletype => self.teletype.send(arrow.keys().to_vec())?,
            Focus::Keypad => self.scroll(None, |first, _| first.saturating_add_signed(rows)),
        }
        Ok(())
    }

    fn mention_pause(&mut self) {
        if self.paused {
            self.session.status = "The KIM-1 gets your keys when Pause (F6) is off.".into();
        }
    }

    fn room(&self) -> usize {
        View::of(self, None).scene(self).sheet_room()
    }

    /// Scrolls the sheet or teletype that a control is part of, or else the one with the keyboard.
    /// `first` is given the row that is now at the top, and the last that can be.
    pub(super) fn scroll(
        &mut self,
        over: Option<Control>,
        first: impl FnOnce(usize, usize) -> usize,
    ) {
        let teletype = match over {
            Some(Control::Sheet | Control::SheetScrollbar | Control::Choice(_)) => false,
            Some(Control::Teletype | Control::TeletypeScrollbar) => true,
            _ => self.focus() == Focus::Teletype,
        };
        if teletype {
            self.teletype.scroll(first);
        } else {
            self.papers.scroll(self.room(), first);
        }
    }

    fn press(&mut self, button: Button) -> Result<()> {
        let has_tape = self.session.bench.tape_status().is_some();
        let (teletype, bench) = (self.has_teletype(), &mut self.session.bench);
        match button {
            Button::Programs | Button::Open | Button::Help | Button::Turn | Button::Close => {
                self.papers.press(button);
            }
            Button::Jumper => self.switch_to_teletype(!teletype),
            Button::Recorder | Button::Map => {
                self.instrument = Some(button).filter(|_| self.instrument != Some(button));
            }
            Button::Sound => self.sound.set_live(self.session, !self.sound.is_live()),
            Button::Pause => self.paused = !self.paused,
            Button::Speed => {
                let now = SPEEDS.iter().position(|&speed| speed == self.session.speed);
                self.session.speed = SPEEDS[now.map_or(0, |now| (now + 1) % SPEEDS.len())];
            }
            Button::WindBack => {
                self.teletype.stop_sending();
                self.session.wind_back();
                self.winding = true;
            }
            Button::Save => self.session.save_snapshot(),
            Button::Restore => {
                self.teletype.stop_sending();
                self.session.restore_snapshot();
            }
            Button::Reset => self.switch_to_teletype(true),
            Button::Paste => self.paste()?,
            Button::Send if self.teletype.is_sending() => self.teletype.stop_sending(),
            Button::Send => self.browse(Purpose::Send),
            Button::Eject => self.browse(Purpose::Tape),
            Button::Play if !has_tape => self.browse(Purpose::Tape),
            Button::Play => {
                recorder::stop(bench)?;
                bench.play_mounted_tape();
            }
            Button::Record => {
                let path = recorder::record(bench, || self.papers.blank_tape())?;
                self.session.status = format!("Recording onto the end of {}.", path.display());
            }
            Button::Rewind => {
                recorder::stop(bench)?;
                bench.rewind_tape();
            }
            Button::Stop => recorder::stop(bench)?,
            _ => {}
        }
        Ok(())
    }

    fn switch_to_teletype(&mut self, on: bool) {
        self.teletype.stop_sending();
        self.session.bench.switch_to_teletype(on);
        self.papers.set_crowded(self.is_crowded());
        self.session.status = if on {
            "The KIM-1 is reset, and listens to the teletype. Type an address and a space to see a byte, or G to run from there."
        } else {
            "The KIM-1 is reset, and listens to the keypad."
        }
        .into();
    }

    fn browse(&mut self, purpose: Purpose) {
        self.papers.browse(purpose);
        self.session.status = "Click a file, or type part of its name, or a path.".into();
    }

    fn paste(&mut self) -> Result<()> {
        match self.focus() {
            Focus::Teletype => self.teletype.paste(&system::clipboard()?),
            Focus::List => {
                let text = system::clipboard()?;
                let path = text
                    .trim()
                    .chars()
                    .take_while(|c| !c.is_control())
                    .take(1024);
                path.for_each(|key| _ = self.papers.type_key(key));
                Ok(())
            }
            Focus::Keypad => bail!("only the teletype takes pasted text; Tab changes to it"),
        }
    }

    /// If it fails, the list stays open for another try.
    fn take(&mut self, chosen: Option<Chosen>) -> Result<()> {
        match chosen {
            None => {}
            Some(Chosen::Program(bundled)) => {
                launch::play(self.session, bundled, &self.machine)?;
                self.begin(Some(bundled.manual));
            }
            Some(Chosen::File(Purpose::Load, path)) => {
                loader::open(self.session, &self.machine, &path)?;
                self.begin(None);
            }
            Some(Chosen::File(Purpose::Send, path)) => {
                self.teletype.send_file(&path)?;
                self.session.status = format!("The teletype types {}.", path.display());
                self.papers.close();
            }
            Some(Chosen::File(Purpose::Tape, path)) => {
                recorder::insert(&mut self.session.bench, &path)?;
                self.session.status = format!(
                    "{} is in. It plays and records by itself when the KIM-1 loads or saves.",
                    path.display()
                );
                self.papers.close();
            }
        }
        Ok(())
    }

    fn begin(&mut self, manual: Option<&'static str>) {
        self.papers.begin(manual, self.is_crowded());
        self.teletype = Teletype::default();
        self.paused = false;
    }
}
