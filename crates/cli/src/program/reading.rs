//! Feeding a file, pipe or device to one of the format readers.

use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use kim1_formats::{ReadError, ReadOptions};

use crate::args::mistakes;
use crate::{console, files};

/// A pipe can't be read twice, so it is kept in memory.
const PIPE_MEGABYTES: u64 = 256;

pub(crate) trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// Gives a file to one of the format readers, with a progress bar if that takes a while.
pub(crate) fn read_file<T>(
    path: &Path,
    mut options: ReadOptions,
    read: impl FnOnce(Box<dyn Source>, &ReadOptions, &mut dyn FnMut(f32)) -> Result<T, ReadError>,
) -> Result<T> {
    const STEPS: u64 = 1000;
    let attempt = || -> Result<T> {
        let source: Box<dyn Source> = match path.metadata() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => bail!(not_found(path)),
            Ok(found) if !found.is_file() => {
                Box::new(Cursor::new(files::read(path, PIPE_MEGABYTES)?))
            }
            _ => Box::new(BufReader::new(files::open(path)?)),
        };
        options.name = Some(path.into());
        let style = ProgressStyle::with_template("reading the tape {wide_bar} {percent}%")?;
        let (began, mut bar) = (Instant::now(), None);
        let result = read(source, &options, &mut |done| {
            if began.elapsed() > Duration::from_secs(1) && !console::is_held() {
                let bar =
                    bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style.clone()));
                bar.set_position((done * STEPS as f32) as u64);
            }
        });
        bar.inspect(ProgressBar::finish_and_clear);
        Ok(result?)
    };
    attempt().with_context(|| path.display().to_string())
}

fn not_found(path: &Path) -> String {
    let name = path.to_string_lossy();
    let bundled = kim1_programs::ALL.iter().map(|bundled| bundled.name);
    match mistakes::nearest(name.strip_suffix(".bin").unwrap_or(&name), bundled) {
        Some(name) => format!("there is no such file; did you mean the bundled {name}?"),
        None => {
            "there is no such file, nor a bundled program of that name; `kim1 list` shows those"
                .into()
        }
    }
}
