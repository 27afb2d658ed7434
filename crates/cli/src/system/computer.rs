//! The workbench's files and output, on this computer.

mod cassette;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kim1_desk::load::Loader;
use kim1_formats::{Format, tape};
use kim1_workbench::{Host, HostError, Sight};

use super::disk::DISK;
use super::output;
use crate::console;

pub(crate) struct Computer {
    /// Whether a script's results go to standard error, out of the way of other output.
    pub results_aside: bool,
}

/// The workbench shows only an error's outermost message, so the causes are joined to it.
fn flat<T>(result: Result<T>) -> Result<T, HostError> {
    result.map_err(|error| format!("{error:#}").into())
}

impl Host for Computer {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        console::note_latest(text);
        if self.results_aside {
            console::aside(text.trim_end_matches('\n'));
            return Ok(());
        }
        flat(console::print(text))
    }

    fn remark(&mut self, sentence: &str) {
        console::note_latest(sentence);
        console::notice(sentence);
    }

    fn exists(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.len() > 0)
    }

    fn read_file(&mut self, path: &Path, megabytes: u64) -> Result<Vec<u8>, HostError> {
        flat(
            DISK.read(path, megabytes)
                .with_context(|| path.display().to_string()),
        )
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), HostError> {
        flat(output::write(path, bytes))
    }

    fn screenshot(&mut self, path: &Path, sight: Sight<'_>) -> Result<(), HostError> {
        self.write_file(path, &kim1_desk::pixels::screenshot(sight)?)
    }

    fn read_tape(&mut self, path: &Path) -> Result<Vec<u32>, HostError> {
        Ok(Loader::new(DISK).tape(path)?)
    }

    fn check_tape(&mut self, path: &Path) -> Result<(), HostError> {
        let check = || {
            if self.exists(path) {
                tape::check_appendable(DISK.open(path)?)?;
            } else {
                ensure!(
                    Format::from_extension(path) == Ok(Format::Wav),
                    "a new tape's name must end in .wav"
                );
            }
            Ok(())
        };
        flat(
            check()
                .with_context(|| path.display().to_string())
                .and_then(|()| output::check_writable(path)),
        )
    }

    fn append_tape(&mut self, path: &Path, signal: &[u32]) -> Result<(), HostError> {
        flat(cassette::append(path, signal))
    }

    fn list_files(&mut self, folder: &Path) -> Vec<(PathBuf, u64)> {
        let sized = |path: PathBuf| DISK.stat(&path).map(|stat| (path, stat.length));
        let paths = DISK.list(folder).into_iter().flatten();
        paths.filter_map(sized).collect()
    }

    fn make_folder(&mut self, folder: &Path) -> Result<(), HostError> {
        Ok(fs::create_dir_all(folder)?)
    }

    fn remove_file(&mut self, path: &Path) -> Result<(), HostError> {
        Ok(fs::remove_file(path)?)
    }
}
