//! Loading a board: what to store or read back next.
//!
//! The sender keeps a belief about each byte of the board's memory, and always does the first thing
//! that the beliefs leave undone. A fault only weakens beliefs. L stores before it checks, so a
//! damaged record can land anywhere; nothing that was read back before it counts any longer.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use kim1_board::monitor::{PREG, START};
use kim1_formats::Image;

use super::monitor::{EAL, Fault, Flow, Monitor};
use super::payload::{Payload, REGISTERS, part};
use super::receiving::Reading;
use super::waking::Memory;
use super::{Done, Failure, Phase, Upload};
use crate::notice::Notice;

/// The highest speed at which L keeps up with characters that have two stop bits.
const FASTEST_FOR_L: NonZeroU32 = NonZeroU32::new(2400).unwrap();

/// Up to this many bytes are quicker deposited than loaded.
const FEW: usize = 4;
/// The loader has to be sent, and so have the bytes that it displaces.
const WORTH_THE_LOADER: usize = 120;
/// Blocks shrink on a noisy line. L takes up to half of the largest.
const SMALLEST_BLOCK: usize = 16;
const LARGEST_BLOCK: usize = 256;

/// How many blocks in a row a method may lose to noise, until it has once worked.
const CHANCES: u8 = 6;

/// One wrong reading may be the line's fault.
const STRIKES: u8 = 3;

/// How the bulk of a program is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// As binary, to `loader.s`.
    Loader,
    /// As paper tape, to L.
    Tape(Flow),
}

#[derive(Clone, Copy)]
struct Belief {
    byte: u8,
    is_verified: bool,
}

enum Job {
    /// Finds out early whether there is RAM at an address.
    Probe(u16),
    /// Moves the monitor's stack to the top of page 1. After ST or BRK it may be anywhere.
    ResetStack,
    Store(u16, Vec<u8>, Method),
    Verify(Reading),
    Finish,
}

struct Sender {
    monitor: Monitor,
    go: bool,
    verify: bool,
    payload: Payload,
    /// What the loader can store.
    bulk: Image,
    beliefs: Vec<Option<Belief>>,
    /// The addresses still to probe, the first last.
    probes: Vec<u16>,
    is_stack_reset: bool,
    method: Method,
    chances: u8,
    block: usize,
    /// How often each address has been found wrong, with no fault to blame.
    strikes: BTreeMap<u16, u8>,
    faults: usize,
    /// How many of those spoilt a record for L.
    bad_records: usize,
}

pub(super) async fn send(mut monitor: Monitor, upload: Upload) -> Result<Done, Failure> {
    let mut payload = Payload::new(&upload);
    let line = monitor.line.clone();
    payload
        .notices
        .drain(..)
        .for_each(|notice| line.tell(notice));
    monitor.wake().await?;
    let mut sender = Sender::new(monitor, payload, &upload);
    let result = sender.run().await;
    if sender.bad_records > 0 {
        line.tell(Notice::warning(format!(
            "records sent again: {}. The monitor stores a record before it checks it, so memory \
             outside the program may have changed",
            sender.bad_records
        )));
    }
    result.map(|()| Done::Sent {
        count: sender.payload.program.len() + sender.payload.launched,
        is_verified: sender.verify,
        start: upload.image.start,
        is_running: sender.go,
    })
}

impl Sender {
    fn new(monitor: Monitor, payload: Payload, upload: &Upload) -> Sender {
        let method = match &payload.loader {
            // What filters the line also paces it.
            _ if monitor.line.baud() <= FASTEST_FOR_L || !monitor.is_transparent => {
                Method::Tape(Flow::Continuous)
            }
            Some(_) => Method::Loader,
            None => Method::Tape(Flow::KeyByKey),
        };
        let is_spared = |at| {
            let is_loaders = payload
                .loader
                .as_ref()
                .is_some_and(|it| it.get(at).is_some());
            is_loaders || (PREG..PREG + 2).contains(&at)
        };
        // RAM comes in whole K, and every board has the first and the 6530's.
        let mut probes = Vec::from_iter(payload.main.iter().map(|(address, _)| address));
        probes.retain(|address| matches!(address, 0x0400..0x1700 | 0x2000..));
        probes.dedup_by_key(|address| *address >> 10);
        probes.reverse();
        Sender {
            go: upload.go && payload.entry.is_some(),
            verify: upload.verify,
            bulk: part(&payload.main, |at| !is_spared(at)),
            beliefs: vec![None; 0x1_0000],
            probes,
            is_stack_reset: false,
            method,
            chances: CHANCES,
            block: LARGEST_BLOCK,
            strikes: BTreeMap::new(),
            faults: 0,
            bad_records: 0,
            monitor,
            payload,
        }
    }

    async fn run(&mut self) -> Result<(), Failure> {
        loop {
            let job = self.next_job();
            self.report(&job);
            let (is_last, is_store) = (matches!(job, Job::Finish), matches!(job, Job::Store(..)));
            let fault = match self.work(job).await {
                Ok(Some(failure)) => return Err(failure),
                Ok(None) if is_last => return Ok(()),
                Ok(None) => {
                    self.monitor.failures_in_a_row = 0;
                    continue;
                }
                Err(fault) => fault,
            };
            (self.faults, self.verify) = (self.faults + 1, true);
            if self.monitor.recover(fault).await? == Memory::InDoubt || is_store || is_last {
                self.doubt_everything();
            }
            if self.faults > 50 + self.payload.main.len() / 16 {
                return Err(Failure::Noise);
            }
        }
    }

    fn doubt_everything(&mut self) {
        (self.beliefs.iter_mut().flatten()).for_each(|belief| belief.is_verified = false);
        self.strikes.clear();
        self.is_stack_reset = false;
    }

    fn next_job(&self) -> Job {
        let Payload { main, last, .. } = &self.payload;
        let loader = self.loader_to_use();
        let has_page_1 = (0x0100..0x0200).any(|address| main.get(address).is_some());
        let has_registers = (PREG..)
            .zip(REGISTERS)
            .all(|cell| self.belief(cell).is_some());
        if let Some(&address) = self.probes.last() {
            return Job::Probe(address);
        } else if !self.is_stack_reset && (self.go || has_page_1 || loader.is_some())
            || !has_registers && loader.is_some()
        {
            return Job::ResetStack;
        }
        let tape = match self.method {
            Method::Loader => Method::Tape(Flow::KeyByKey),
            tape => tape,
        };
        let load = |image| self.next_store(image, tape);
        let verify = |image| self.next_check(image).filter(|_| self.verify);
        // G at a loader that isn't there would crash the board, so that is always verified.
        let feed_loader = |loader| {
            (load(loader).or_else(|| self.next_check(loader)))
                .or_else(|| self.next_store(&self.bulk, Method::Loader))
        };
        (loader.and_then(feed_loader))
            .or_else(|| load(main))
            .or_else(|| verify(main))
            .or_else(|| load(last))
            .or_else(|| verify(last))
            .unwrap_or(Job::Finish)
    }

    fn loader_to_use(&self) -> Option<&Image> {
        let loader = self
            .payload
            .loader
            .as_ref()
            .filter(|_| self.method == Method::Loader)?;
        let least = if self.unsent(loader).next().is_none() {
            1
        } else {
            WORTH_THE_LOADER
        };
        (self.unsent(&self.bulk).count() >= least).then_some(loader)
    }

    fn belief(&self, (address, byte): (u16, u8)) -> Option<Belief> {
        self.beliefs[usize::from(address)].filter(|belief| belief.byte == byte)
    }

    fn unsent<'a>(&'a self, image: &'a Image) -> impl Iterator<Item = u16> + 'a {
        let unsent = image.iter().filter(|&cell| self.belief(cell).is_none());
        unsent.map(|(address, _)| address)
    }

    fn unverified<'a>(&'a self, image: &'a Image) -> impl Iterator<Item = u16> + 'a {
        let is_verified = |cell| self.belief(cell).is_some_and(|belief| belief.is_verified);
        let unverified = image.iter().filter(move |&cell| !is_verified(cell));
        unverified.map(|(address, _)| address)
    }

    fn next_store(&self, image: &Image, method: Method) -> Option<Job> {
        let first = self.unsent(image).next()?;
        let most = match method {
            Method::Loader => self.block.min((first..=first | 0xFF).len()),
            Method::Tape(_) => self.block / 2,
        };
        let run = (first..=u16::MAX).map_while(|at| Some((at, image.get(at)?)));
        let mut cells: Vec<(u16, u8)> = run.take(most).collect();
        while cells.pop_if(|cell| self.belief(*cell).is_some()).is_some() {}
        let bytes = cells.into_iter().map(|(_, byte)| byte).collect();
        Some(Job::Store(first, bytes, method))
    }

    fn next_check(&self, image: &Image) -> Option<Job> {
        self.monitor
            .next_reading(self.unverified(image))
            .map(Job::Verify)
    }

    /// Does a job, which may find that the transfer can't succeed.
    async fn work(&mut self, job: Job) -> Result<Option<Failure>, Fault> {
        match job {
            Job::Probe(address) => return self.probe(address).await,
            Job::Verify(reading) => return self.check(reading).await,
            Job::Store(first, bytes, method) => self.store(first, &bytes, method).await?,
            Job::ResetStack => {
                self.store(PREG, &REGISTERS, Method::Tape(Flow::KeyByKey))
                    .await?;
                self.monitor.go(START).await?;
                self.monitor.sign_on().await?;
                self.is_stack_reset = true;
            }
            Job::Finish => match self.payload.entry {
                Some(entry) if self.go => self.monitor.go(entry).await?,
                Some(entry) => self.monitor.point_at(entry).await?,
                None => {}
            },
        }
        Ok(None)
    }

    async fn probe(&mut self, address: u16) -> Result<Option<Failure>, Fault> {
        if address >= 0x2000 && self.monitor.is_mirror(address).await? {
            return Ok(self.strike(address, Failure::Mirror(address)));
        } else if !self.monitor.is_ram(address).await? {
            return Ok(self.strike(address, Failure::NoRam(address)));
        }
        self.probes.pop();
        Ok(None)
    }

    fn strike(&mut self, address: u16, failure: Failure) -> Option<Failure> {
        let strikes = self.strikes.entry(address).or_default();
        *strikes += 1;
        (*strikes >= STRIKES).then_some(failure)
    }

    async fn store(&mut self, first: u16, bytes: &[u8], method: Method) -> Result<(), Fault> {
        let cells = usize::from(first)..usize::from(first) + bytes.len();
        self.beliefs[cells.clone()].fill(None);
        let home = self.payload.loader.as_ref().and_then(Image::span);
        let stored = match (method, home) {
            (Method::Loader, Some(home)) => {
                self.monitor.feed_loader(*home.start(), first, bytes).await
            }
            (Method::Tape(flow), _) if bytes.len() > FEW => {
                let loaded = self.monitor.load(first, bytes, flow).await;
                loaded.inspect_err(|_| self.bad_records += 1)
            }
            _ => self.monitor.deposit(first, bytes).await,
        };
        if method == self.method && bytes.len() > FEW {
            self.adapt(stored);
        }
        stored?;
        for (belief, &byte) in self.beliefs[cells].iter_mut().zip(bytes) {
            let is_verified = false;
            *belief = Some(Belief { byte, is_verified });
        }
        Ok(())
    }

    /// A wrong echo is noise, which smaller blocks meet less often. A true echo and a wrong answer
    /// mean that the board can't keep up: the adapter may send only one stop bit, or SST may be on.
    fn adapt(&mut self, stored: Result<(), Fault>) {
        const SLOWEST: Method = Method::Tape(Flow::KeyByKey);
        (self.chances, self.block) = match stored {
            Ok(()) => (2 * CHANCES, self.block * 2),
            Err(Fault::Echo) => (self.chances.saturating_sub(1), self.block / 2),
            Err(_) => (self.chances.saturating_sub(CHANCES / 2), self.block),
        };
        self.block = self.block.clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
        if self.chances == 0 && self.method != SLOWEST {
            self.method = SLOWEST;
            self.monitor.line.tell(Notice::note(
                "the board fails at full pace, so each character now waits for its echo",
            ));
        }
    }

    async fn check(&mut self, reading: Reading) -> Result<Option<Failure>, Fault> {
        if matches!(reading, Reading::Dump(_)) {
            self.beliefs[usize::from(EAL)..][..2].fill(None);
        }
        let mut failure = None;
        for (address, found) in self.monitor.read(reading).await?.iter() {
            match &mut self.beliefs[usize::from(address)] {
                Some(belief) if belief.byte == found => belief.is_verified = true,
                belief => {
                    let bad = belief.take().map(|Belief { byte, .. }| Failure::BadRam {
                        address,
                        stored: byte,
                        found,
                    });
                    failure = failure.or(bad.and_then(|bad| self.strike(address, bad)));
                }
            }
        }
        Ok(failure)
    }

    fn report(&self, job: &Job) {
        let (program, monitor) = (&self.payload.program, &self.monitor);
        let (unsent, unverified) = (
            self.unsent(program).count(),
            self.unverified(program).count(),
        );
        let (character, key) = (monitor.line.character_time(), monitor.round_trip);
        // What a block costs, with its commands and their answers.
        let (bytes, characters, keys) = match self.method {
            Method::Loader => (256, 260, 5),
            Method::Tape(Flow::Continuous) => (128, 311, 9),
            Method::Tape(Flow::KeyByKey) => (128, 40, 279),
        };
        let mut left = (character * characters + key * keys) * unsent as u32 / bytes;
        if let Some(loader) = self.loader_to_use() {
            left += key * 3 * (loader.len() + self.unsent(loader).count()) as u32;
        }
        left += (character * 48 + key * 9) * self.probes.len() as u32;
        left += if self.verify {
            monitor.time_to_read(unverified)
        } else {
            Duration::ZERO
        };
        monitor.line.report(|progress| {
            let is_verifying = unsent == 0 && self.verify && !matches!(job, Job::ResetStack);
            progress.phase = if is_verifying {
                Phase::Verifying
            } else {
                Phase::Sending
            };
            progress.total = program.len();
            (progress.sent, progress.read) = (program.len() - unsent, program.len() - unverified);
            (progress.next, progress.left) = (self.next_unsent(job), left);
        });
    }

    fn next_unsent(&self, job: &Job) -> Option<u16> {
        match *job {
            Job::Store(first, ..) => Some(first),
            _ => self.unsent(&self.payload.program).next(),
        }
    }
}
