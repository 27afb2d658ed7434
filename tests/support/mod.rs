//! Runs the `kim1` binary in a folder of its own.

#![allow(dead_code, reason = "each test crate uses its own part")]

pub(crate) mod editor;
pub(crate) mod lsp_client;
pub(crate) mod pipes;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The folder within each test's own that takes the place of the user's state.
pub(crate) const STATE: &str = ".state";

pub(crate) struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub(crate) fn new() -> Folder {
        #[cfg(unix)]
        heed_signals();
        Folder(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// Writes a ca65 source for 0200 that knows the KIM-1's names.
    pub(crate) fn source(&self, name: &str, lines: &str) -> &Folder {
        self.write(
            name,
            format!(".include \"kim1.inc\"\n.org $0200\n{lines}\n"),
        )
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `kim1` with these arguments, quoted as for a shell.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kim1"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env("KIM1_STATE_DIR", self.path(STATE))
            .env_remove("DISPLAY");
        command
    }

    pub(crate) fn kim1(&self, arguments: &str) -> Ran {
        self.piped(b"", arguments)
    }

    /// Checks that a recorded script, wound back to a snapshot's cycle, gives that very machine.
    #[track_caller]
    pub(crate) fn assert_replays_through(&self, script: &str, snapshot: &str) {
        let cycles = |arguments: &str| -> u64 {
            let registers = self.kim1(&format!("{arguments} -e regs")).ok();
            registers
                .trim()
                .rsplit('=')
                .next()
                .unwrap()
                .parse()
                .unwrap()
        };
        let replay = replay_arguments(&self.read(script));
        let since = cycles(&replay) - cycles(&format!("--restore {snapshot}"));
        self.kim1(&format!(
            "{replay} -e 'back {since}c; snapshot replayed.snap'"
        ))
        .ok();
        // The header has the person's finger, and the checksum covers it.
        let machine = |name| {
            let file = self.read(name);
            file[18..file.len() - 4].to_vec()
        };
        assert!(machine("replayed.snap") == machine(snapshot));
    }

    pub(crate) fn piped(&self, input: &[u8], arguments: &str) -> Ran {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A run that is refused ends without reading.
            scope.spawn(move || _ = stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    /// The standard output of a success.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.out
    }

    /// Checks that standard error has each of these.
    #[track_caller]
    pub(crate) fn says(self, phrases: &[&str]) -> Ran {
        for phrase in phrases {
            assert!(self.err.contains(phrase), "no {phrase:?} in {self:#?}");
        }
        self
    }

    /// Checks for status 2, no results, and one error that has each of these.
    #[track_caller]
    pub(crate) fn refused(self, phrases: &[&str]) {
        let errors = self.err.matches("error:").count();
        assert_eq!(
            (self.code, self.out.as_str(), errors),
            (Some(2), "", 1),
            "{self:#?}"
        );
        self.says(phrases);
    }
}

/// `kim1` would inherit the signals that are ignored here, as under `nohup` or in the background.
/// One that has a handler here reaches it as usual.
#[cfg(unix)]
fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// The arguments with which a recorded script says that it is replayed.
pub(crate) fn replay_arguments(script: &[u8]) -> String {
    let heading = str::from_utf8(script).unwrap().lines().next().unwrap();
    heading.strip_prefix("# Replay with: kim1 ").unwrap().into()
}

/// Where a game comes in the list of programs.
pub(crate) fn place_of(name: &str) -> usize {
    let mut all = kim1_programs::ALL.iter();
    all.position(|game| game.name == name).unwrap()
}
