//! An open port, and running a transfer over it.

use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use kim1_workbench::transfer::{Done, Phase, Port, Progress, Transfer};

use crate::console;
use crate::options::baud;
use crate::outcome::Outcome;
use crate::system::serial::SerialPort;
use crate::system::signals::Signals;

const FAILED: Outcome = Outcome::Failed(1);

#[derive(Args)]
#[command(next_help_heading = "The serial port")]
pub(crate) struct PortOptions {
    /// The port that the board is on, such as /dev/ttyUSB0 or COM3; `kim1 ports` lists them
    #[arg(long, value_name = "DEVICE")]
    port: PathBuf,

    /// Its speed, from 110 to 9600
    #[arg(long, value_name = "N", default_value = "2400", value_parser = baud)]
    baud: NonZeroU32,

    /// How long to wait for the board to answer, which is the time you have to press RS
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    (seconds.map(Duration::from_secs_f64)).ok_or("use a number of seconds, up to 86400")
}

pub(super) struct Link {
    pub serial: SerialPort,
    pub port: Port,
    pub signals: Signals,
    /// Whether the port has gone, so that nothing more can be tried.
    pub is_lost: bool,
    name: PathBuf,
}

impl Link {
    pub(super) fn open(options: PortOptions) -> Result<Link> {
        let PortOptions {
            port,
            baud,
            timeout,
        } = options;
        Ok(Link {
            serial: SerialPort::open(&port, baud)?,
            port: Port { baud, timeout },
            signals: Signals::catch(false).context("can't catch signals")?,
            is_lost: false,
            name: port,
        })
    }

    /// Runs a transfer to its end, and reports any failure or interruption.
    pub(super) fn transfer(&mut self, transfer: &mut Transfer) -> Result<Done, Outcome> {
        let ended = self
            .drive(transfer)
            .unwrap_or_else(|error| Err(self.lose(&error)));
        ended.inspect_err(|outcome| {
            let how = if *outcome == FAILED {
                "stopped"
            } else {
                "interrupted"
            };
            console::notice(format_args!("{how}: {}", transfer.progress().how_far()));
        })
    }

    pub(super) fn lose(&mut self, error: &io::Error) -> Outcome {
        let name = self.name.display();
        console::notice(format_args!(
            "error: lost {name}: {error}; check the adapter's plug"
        ));
        self.is_lost = true;
        FAILED
    }

    fn drive(&mut self, transfer: &mut Transfer) -> io::Result<Result<Done, Outcome>> {
        let (began, mut meter, mut heard) = (Instant::now(), Meter::new(), Vec::new());
        loop {
            let step = transfer.poll(began.elapsed(), &heard);
            for notice in step.notices {
                meter.bar.suspend(|| console::remark(&notice.into()));
            }
            self.serial.set_baud(step.baud)?;
            self.serial.write(&step.bytes)?;
            if let Some(ending) = step.ending {
                drop(meter);
                return Ok(ending.map_err(|failure| {
                    console::error(&failure.notice().into());
                    FAILED
                }));
            } else if let Some(signal) = self.signals.take() {
                return Ok(Err(Outcome::Interrupted(signal)));
            }
            meter.show(transfer.progress());
            heard = self
                .serial
                .read(step.alarm.saturating_sub(began.elapsed()))?;
        }
    }
}

/// A bar on a terminal, and otherwise a line now and then.
struct Meter {
    bar: ProgressBar,
    /// When the monitor first answered.
    began: Instant,
    shown: Instant,
}

impl Meter {
    const STEPS: u64 = 1000;

    fn new() -> Meter {
        let style = ProgressStyle::with_template("{msg:42} {wide_bar}");
        let bar = ProgressBar::new(Meter::STEPS).with_finish(ProgressFinish::AndClear);
        Meter {
            bar: bar.with_style(style.expect("the template is sound")),
            began: Instant::now(),
            shown: Instant::now(),
        }
    }

    fn show(&mut self, progress: Progress) {
        if progress.phase == Phase::Waking {
            self.began = Instant::now();
        }
        let interval = Duration::from_millis(if self.bar.is_hidden() { 3000 } else { 100 });
        if self.shown.elapsed() < interval {
            return;
        }
        self.shown = Instant::now();
        if !self.bar.is_hidden() {
            let fraction = progress.fraction(self.began.elapsed());
            self.bar
                .set_position((fraction * Meter::STEPS as f64) as u64);
            self.bar.set_message(progress.to_string());
        } else if progress.phase != Phase::Waking {
            console::notice(progress);
        }
    }
}
