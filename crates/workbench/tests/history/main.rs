//! Rewinding, snapshots and recording: whatever brings a moment back must bring it back exactly.

mod life;
mod observers;
mod rewind;
mod search;
mod snapshots;
mod tapes;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use kim1_board::Cycles;
use kim1_formats::Image;
use kim1_workbench::{Host, HostError, Script, Setup, Workbench};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6502),
        max_shrink_iters: 50,
        failure_persistence: None,
        ..Config::default()
    }
}

/// What has come out of a bench, and its one cassette.
#[derive(Default)]
struct Shelf {
    results: String,
    tape: Vec<u32>,
    writes: usize,
}

struct Shared(Rc<RefCell<Shelf>>);

impl Host for Shared {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        self.0.borrow_mut().results += text;
        Ok(())
    }

    fn exists(&self, _: &Path) -> bool {
        !self.0.borrow().tape.is_empty()
    }

    fn read_file(&mut self, _: &Path, _: u64) -> Result<Vec<u8>, HostError> {
        Ok(b"A9 00".into())
    }

    fn write_file(&mut self, _: &Path, _: &[u8]) -> Result<(), HostError> {
        self.0.borrow_mut().writes += 1;
        Ok(())
    }

    fn read_tape(&mut self, path: &Path) -> Result<Vec<u32>, HostError> {
        Ok(match path.to_str() {
            Some("warble") => (0..9000).map(|n| [136, 206][n / 13 % 2]).collect(),
            _ => self.0.borrow().tape.clone(),
        })
    }

    fn check_tape(&mut self, _: &Path) -> Result<(), HostError> {
        Ok(())
    }

    fn append_tape(&mut self, _: &Path, signal: &[u32]) -> Result<(), HostError> {
        let mut shelf = self.0.borrow_mut();
        shelf.tape.extend(signal);
        shelf.writes += 1;
        Ok(())
    }
}

struct Rig {
    bench: Workbench,
    shelf: Rc<RefCell<Shelf>>,
}

impl Rig {
    fn new(setup: &Setup) -> Rig {
        let shelf = Rc::default();
        let bench = Workbench::new(setup, Shared(Rc::clone(&shelf)));
        Rig { bench, shelf }
    }

    fn stock() -> Rig {
        Rig::new(&Setup::new(kim1_roms::MONITOR))
    }

    /// What a script prints.
    #[track_caller]
    fn run(&mut self, script: &str) -> String {
        if let Err(failure) = Script::parse(script).unwrap().run(&mut self.bench) {
            panic!("{script}: {failure}");
        }
        std::mem::take(&mut self.shelf.borrow_mut().results)
    }

    fn now(&self) -> Cycles {
        self.bench.machine().now()
    }

    /// The time, a digest of the machine, and the paper.
    fn state(&mut self) -> (Cycles, u32, String) {
        let machine = crc32fast::hash(&self.bench.machine().to_bytes());
        (self.now(), machine, self.run("tty"))
    }

    fn go_to(&mut self, time: Cycles) {
        let now = self.now();
        self.run(&format!("back {}; wait {}", now - time, time - now));
    }
}

/// A stock board with this source at 0200.
fn loaded(source: &str) -> Setup {
    let program = format!(".include \"kim1.inc\"\n.org $0200\n{source}");
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.image =
        Image::from_bytes(0x0200, &kim1_asm::assemble(&program).unwrap().image()).unwrap();
    setup.start = Some(0x0200);
    setup
}
