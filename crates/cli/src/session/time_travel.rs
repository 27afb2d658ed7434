//! The keys that wind time back, and that save and restore the machine.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kim1_board::Cycles;

use super::Session;
use crate::files;
use crate::pacer::Pacer;

/// How far one tap winds back.
const TAP: Cycles = Cycles::seconds(1);

/// Calls this close together come from a key that is held, which winds at this many times the
/// true speed.
const HELD: Duration = Duration::from_millis(100);
const WINDING_SPEED: u64 = 4;

#[derive(Default)]
pub(super) struct TimeTravel {
    /// The snapshot that the keys last saved or that `--restore` named.
    file: Option<PathBuf>,
    winding: Option<Winding>,
}

struct Winding {
    last_call: Instant,
    from: Cycles,
    reached: Cycles,
}

impl Session {
    /// Winds time back: a second for a tap, and smoothly for a key that is held, whether this is
    /// called in every frame or at each of the key's repeats. The machine goes on from there.
    ///
    /// The paper goes back too. See [`take_paper_change`](Self::take_paper_change).
    pub(crate) fn wind_back(&mut self) {
        let now = self.bench.machine().now();
        let held = self.time_travel.winding.take();
        let (from, target) = match held.filter(|winding| winding.last_call.elapsed() < HELD) {
            Some(winding) => {
                let step = Cycles(winding.last_call.elapsed().as_micros() as u64) * WINDING_SPEED;
                (winding.from, winding.reached - step)
            }
            None => (now, now - TAP),
        };
        self.bench.wind_back(now - target);
        let reached = self.bench.machine().now();
        self.time_travel.winding = Some(Winding {
            last_call: Instant::now(),
            from,
            reached,
        });
        self.pacer = Pacer::default();
        let seconds = (from - reached).0 as f64 / 1e6;
        self.status = if reached > target + Cycles::millis(1) || target == Cycles(0) {
            format!("Wound back {seconds:.1} s, which is as far as history goes.")
        } else {
            format!("Wound back {seconds:.1} s.")
        };
    }

    /// Saves the machine under the next free name of `kim1-1.snap`, `kim1-2.snap` and so on, in
    /// the current folder, so that nothing is ever replaced. The paper is not affected.
    pub(crate) fn save_snapshot(&mut self) {
        let path = numbered(last_number().saturating_add(1));
        let saved = match path.symlink_metadata() {
            Ok(_) => Err(format!("{} is in the way", path.display()).into()),
            Err(_) => self.bench.save_snapshot(&path),
        };
        match saved {
            Ok(()) => {
                self.tell(format!("Saved the machine as {}.", path.display()));
                self.time_travel.file = Some(path);
            }
            Err(error) => self.tell(format!("error: {error}")),
        }
    }

    /// Goes back to the snapshot that was last saved or restored in this way, or else to the
    /// highest numbered in the current folder.
    ///
    /// The paper is replaced, and the jumper may have moved as well.
    pub(crate) fn restore_snapshot(&mut self) {
        let newest = || {
            numbers()
                .into_iter()
                .rev()
                .map(numbered)
                .find(|path| files::is_snapshot(path))
        };
        match self.time_travel.file.clone().or_else(newest) {
            Some(path) => match self.restore(&path) {
                Ok(()) => self.tell(self.status.clone()),
                Err(error) => self.tell(format!("error: {error}")),
            },
            None => self.tell("There is no snapshot to restore yet.".into()),
        }
    }

    pub(crate) fn restore(&mut self, path: &Path) -> anyhow::Result<()> {
        self.bench
            .restore_snapshot(path)
            .map_err(|error| anyhow::anyhow!(error))?;
        self.pacer = Pacer::default();
        self.time_travel.file = Some(path.into());
        self.status = format!("Restored {}.", path.display());
        Ok(())
    }
}

fn numbered(number: u32) -> PathBuf {
    format!("kim1-{number}.snap").into()
}

/// The numbers of the files in the current folder that have such names, in order.
fn numbers() -> Vec<u32> {
    let number = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_prefix("kim1-")?
            .strip_suffix(".snap")?
            .parse()
            .ok()
    };
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut numbers: Vec<u32> = entries.filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

fn last_number() -> u32 {
    numbers().pop().unwrap_or(0)
}
