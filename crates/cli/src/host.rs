//! The workbench's files and output, on this computer.

use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use kim1_formats::{Format, ReadOptions, tape};
use kim1_panel::Screen;
use kim1_workbench::{Host, HostError, Sight};

use crate::{console, files, program, ui};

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
        if self.results_aside {
            console::aside(text.trim_end_matches('\n'));
            return Ok(());
        }
        flat(console::print(text))
    }

    fn remark(&mut self, sentence: &str) {
        console::notice(sentence);
    }

    fn exists(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.len() > 0)
    }

    fn read_file(&mut self, path: &Path, megabytes: u64) -> Result<Vec<u8>, HostError> {
        flat(files::read(path, megabytes).with_context(|| path.display().to_string()))
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), HostError> {
        flat(files::write(path, bytes))
    }

    fn screenshot(&mut self, path: &Path, sight: Sight<'_>) -> Result<(), HostError> {
        let machine = sight.machine;
        let mut screen = Screen::new();
        screen.feed(sight.paper);
        let picture = sight.k1008.map(|base| ui::window::picture(machine, base));
        let scene = ui::window::scene(machine, &screen, picture.as_ref());
        self.write_file(path, &scene.png(scene.natural_size())?)
    }

    fn read_tape(&mut self, path: &Path) -> Result<Vec<u32>, HostError> {
        flat(program::read_file(
            path,
            ReadOptions::default(),
            |source, options, progress| tape::signal_of_file(source, options, progress),
        ))
    }

    fn check_tape(&mut self, path: &Path) -> Result<(), HostError> {
        let check = || {
            if self.exists(path) {
                tape::check_appendable(files::open(path)?)?;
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
                .and_then(|()| files::check_writable(path)),
        )
    }

    fn append_tape(&mut self, path: &Path, signal: &[u32]) -> Result<(), HostError> {
        let appended = files::write_with(path, |new| match files::open(path) {
            Ok(old) => Ok(tape::append(old, signal, new)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(tape::append(Cursor::new([]), signal, new)?)
            }
            Err(error) => Err(error.into()),
        });
        flat(appended.map_err(|error| match rescue(signal) {
            Ok(kept) => anyhow!("{error:#}. The recording is in {} instead", kept.display()),
            Err(_) => error,
        }))
    }
}

/// Saves a recording that its own tape could not take.
fn rescue(signal: &[u32]) -> Result<std::path::PathBuf> {
    let file = tempfile::Builder::new()
        .prefix("kim1-recording-")
        .suffix(".wav")
        .tempfile()?;
    std::fs::write(&file, tape::to_wav(signal)?)?;
    Ok(file.keep()?.1)
}
