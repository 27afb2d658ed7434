//! Our own machine at the end of a cable, with an adapter that delays and a line that does harm.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::ops::Range;
use std::time::Duration;

use kim1_board::{Cycles, Expansion, Key, Kim1, Pace};
use kim1_formats::Image;
use kim1_workbench::Setup;
use kim1_workbench::transfer::{Done, Failure, Port, Progress, Transfer, Upload};

/// Knuth's MMIX generator.
pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: u64) -> u64 {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }

    pub(crate) fn image(&mut self, address: u16, length: usize) -> Image {
        let bytes: Vec<u8> = (0..length).map(|_| self.below(256) as u8).collect();
        let mut image = Image::from_bytes(address, &bytes).unwrap();
        image.start = Some(address);
        image
    }
}

pub(crate) struct Rig {
    pub kim: Kim1,
    pub port: Port,
    pub dice: Dice,
    pub has_two_stop_bits: bool,
    /// How long the adapter holds input back, in microseconds.
    pub latency: Range<u64>,
    /// One character in this many, each way, is dropped or damaged.
    pub noise: Option<u64>,
    /// When the cable is out, counted from the start of a transfer.
    pub unplugged: Range<Cycles>,
    /// When the user gives up.
    pub interrupted: Cycles,
    /// Whether the user presses RS when asked to.
    pub is_attended: bool,
    pub notices: Vec<String>,
    /// The progress at each second of the latest transfer, and how long that took.
    pub seconds: Vec<Progress>,
    pub took: Duration,
}

impl Rig {
    /// A board with noise in its RAM, which has been reset and has heard nothing since.
    pub(crate) fn new(baud: u32, expansion: Expansion, seed: u64) -> Rig {
        let mut setup = Setup::new(kim1_roms::MONITOR);
        (setup.expansion, setup.cold, setup.diagnoses) = (expansion, Some(seed), false);
        let mut kim = setup.switch_on();
        kim.set_jumper(true);
        kim.reset();
        Rig {
            kim,
            port: Port {
                baud: NonZeroU32::new(baud).unwrap(),
                timeout: Duration::from_secs(4),
            },
            dice: Dice(seed),
            has_two_stop_bits: true,
            latency: 1_000..16_001,
            noise: None,
            unplugged: Cycles(0)..Cycles(0),
            interrupted: Cycles::FOREVER,
            is_attended: false,
            notices: Vec::new(),
            seconds: Vec::new(),
            took: Duration::ZERO,
        }
    }

    pub(crate) fn send(&mut self, image: &Image, go: bool) -> Result<Done, Failure> {
        let (image, verify) = (image.clone(), true);
        self.run(Transfer::send(Upload { image, go, verify }, self.port))
    }

    pub(crate) fn run(&mut self, transfer: Transfer) -> Result<Done, Failure> {
        self.try_run(transfer).expect("it was not interrupted")
    }

    /// The ending, or else how far it had got when it was interrupted.
    pub(crate) fn try_run(
        &mut self,
        mut transfer: Transfer,
    ) -> Result<Result<Done, Failure>, Progress> {
        let (began, mut alarm, mut baud) = (self.kim.now(), Duration::ZERO, self.port.baud);
        let mut on_the_way: VecDeque<(Cycles, u8)> = VecDeque::new();
        let mut reset = None;
        self.seconds.clear();
        loop {
            let now = self.kim.now() - began;
            self.took = Duration::from_micros(now.0);
            assert!(
                self.took.as_secs() < 3600,
                "it never ends: {:?}",
                self.notices
            );
            if now > self.interrupted {
                return Err(transfer.progress());
            }
            if self.seconds.len() as u64 <= self.took.as_secs() {
                self.seconds.push(transfer.progress());
            }
            match reset {
                Some(time) if now > time + Cycles::millis(150) => {
                    self.kim.release(Key::Rs);
                    reset = None;
                }
                Some(time) if now > time => self.kim.press(Key::Rs),
                _ => {}
            }
            for byte in self.kim.teletype_mut().take_printed() {
                let delay =
                    self.latency.start + self.dice.below(self.latency.end - self.latency.start);
                on_the_way.extend(
                    self.carry(byte, now)
                        .map(|byte| (now + Cycles(delay), byte)),
                );
            }
            let mut heard = Vec::new();
            while let Some((_, byte)) = on_the_way.pop_front_if(|(due, _)| *due <= now) {
                heard.push(byte);
            }
            if !heard.is_empty() || self.took >= alarm {
                let step = transfer.poll(self.took, &heard);
                for notice in step.notices.iter().map(ToString::to_string) {
                    if self.is_attended && notice.contains("press RS") {
                        reset = Some(now + Cycles::millis(300 + self.dice.below(700)));
                    }
                    self.notices.push(notice);
                }
                if let Some(ending) = step.ending {
                    self.seconds.push(transfer.progress());
                    return Ok(ending);
                }
                (alarm, baud) = (step.alarm, step.baud);
                self.kim.teletype_mut().set_baud(baud);
                for byte in step.bytes {
                    // This is how --unpaced sends.
                    if let Some(byte) = self.carry(byte, now) {
                        let teletype = self.kim.teletype_mut();
                        teletype.stream(byte, began + now, self.has_two_stop_bits);
                    }
                }
            }
            self.kim.run_for(Cycles(1_000_000 / u64::from(baud.get())));
        }
    }

    fn carry(&mut self, byte: u8, now: Cycles) -> Option<u8> {
        if self.unplugged.contains(&now) {
            return None;
        }
        if self.noise.is_none_or(|one_in| self.dice.below(one_in) > 0) {
            return Some(byte);
        }
        match self.dice.below(3) {
            0 => None,
            1 => Some(byte ^ 1 << self.dice.below(8)),
            _ => Some(self.dice.below(256) as u8),
        }
    }

    /// Types at the monitor, with all the patience that it needs.
    pub(crate) fn type_in(&mut self, baud: u32, text: &str) {
        let teletype = self.kim.teletype_mut();
        teletype.set_baud(NonZeroU32::new(baud).unwrap());
        text.bytes()
            .for_each(|byte| teletype.send(byte, Pace::WhenAwaited));
        while self.kim.teletype().unsent() > 0 {
            self.kim.run_for(Cycles::millis(10));
        }
        self.kim.run_for(Cycles(500_000_000 / u64::from(baud)));
        self.kim.teletype_mut().take_printed();
    }

    /// The addresses at which memory differs from an image.
    pub(crate) fn wrong_in(&self, image: &Image) -> Vec<u16> {
        let wrong = image
            .iter()
            .filter(|&(address, byte)| self.kim.peek(address) != byte);
        wrong.map(|(address, _)| address).collect()
    }

    #[track_caller]
    pub(crate) fn assert_said(&self, words: &str) {
        assert!(
            self.notices.iter().any(|it| it.contains(words)),
            "{:#?}",
            self.notices
        );
    }
}
