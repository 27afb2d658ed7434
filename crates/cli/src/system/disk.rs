//! The files that the desk reads, on this computer.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use kim1_desk::{Files, Kind, Stat, Stream};

use super::output::not_a_file;
use crate::console;

pub(crate) const DISK: &dyn Files = &Disk;

pub(crate) struct Disk;

impl Files for Disk {
    fn stat(&self, path: &Path) -> Option<Stat> {
        let found = path.metadata().ok()?;
        let modified = found.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Some(Stat {
            kind: match found.is_dir() {
                true => Kind::Folder,
                false if found.is_file() => Kind::File,
                false => Kind::Pipe,
            },
            length: found.len(),
            modified: modified
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default(),
        })
    }

    /// A folder would open on Unix, and get a misleading error on Windows.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        match path.is_dir() {
            true => Err(not_a_file()),
            false => Ok(Box::new(BufReader::new(File::open(path)?))),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        Ok(Box::new(
            fs::read_dir(folder)?.flatten().map(|found| found.path()),
        ))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let from_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = from_home.map_or(path.into(), |(rest, home)| home.join(rest));
        // On Windows, `fs::canonicalize` would begin every path with `\\?\`.
        dunce::canonicalize(&path).unwrap_or(path)
    }

    /// A bar, once the reading has taken a second.
    fn progress(&self) -> Box<dyn FnMut(f32)> {
        const STEPS: u64 = 1000;
        let new_bar = || {
            let style = ProgressStyle::with_template("reading the tape {wide_bar} {percent}%");
            let bar = ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear);
            bar.with_style(style.expect("the template is sound"))
        };
        let (began, mut bar) = (Instant::now(), None);
        Box::new(move |done| {
            if began.elapsed() > Duration::from_secs(1) && !console::is_held() {
                bar.get_or_insert_with(new_bar)
                    .set_position((done * STEPS as f32) as u64);
            }
        })
    }
}
