//! Random bytes as programs, under random keys and typing, on every kind of machine.
//!
//! `KIM1_NOISE_ROUNDS=200` makes a long run of it.

use std::iter::repeat_n;

use kim1_board::{Cycles, Expansion, Interrupt, Key, Processor};
use kim1_formats::Image;
use kim1_workbench::{Goal, NoHost, Script, Setup, Snapshot, Workbench};

/// Where a program can upset more than itself: the 6530s, the monitor's cells and its routines.
const TENDER: [u16; 12] = [
    0x00F0, 0x1700, 0x1708, 0x1740, 0x1748, 0x17F0, 0x1800, 0x1873, 0x1E5A, 0x1EA0, 0x1F1F, 0x1F6A,
];

/// LDA, STA, STX, STY, INC, ROR, BIT and JSR, all absolute.
const REACHING: [u8; 8] = [0xAD, 0x8D, 0x8E, 0x8C, 0xEE, 0x6E, 0x2C, 0x20];

#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }
}

/// Pure noise soon halts and seldom finds the hardware, so some of it is aimed there.
fn program(dice: &mut Dice) -> Image {
    let aimed_in_four = dice.below(5);
    let mut bytes = Vec::new();
    while bytes.len() < 0x1F0 {
        if dice.below(4) < aimed_in_four {
            let opcode = dice.pick(&REACHING);
            let spread = if opcode == 0x20 { 1 } else { 16 };
            let [low, high] = (dice.pick(&TENDER) + dice.below(spread) as u16).to_le_bytes();
            bytes.extend([0xA9, dice.byte(), opcode, low, high]);
        } else {
            bytes.push(dice.byte());
        }
    }
    Image::from_bytes(0x0200, &bytes).unwrap()
}

/// What came of meddling with a machine.
struct Outcome {
    /// The time, registers and display after each step.
    seen: Vec<String>,
    ram: Vec<u8>,
    /// How many of the steps used the fast loop.
    fast_steps: usize,
}

fn meddle(setup: &Setup, sst: bool, mut dice: Dice) -> Outcome {
    let mut bench = Workbench::new(setup, NoHost);
    let obey = |bench: &mut Workbench, text: &str| Script::parse(text).unwrap().run(bench).unwrap();
    bench.set_sst(sst);
    bench.set_listening(true);
    let mut deadline = bench.machine().now();
    let (mut seen, mut fast_steps) = (Vec::new(), 0);
    // Typing that nothing reads would keep traps off for good.
    let types = setup.tty || dice.below(4) == 0;
    for _ in 0..24 {
        match dice.below(8) {
            0 | 1 => bench.press(dice.pick(&Key::ALL)),
            2 => bench.release(dice.pick(&Key::ALL)),
            3 if types => bench.type_key(dice.byte()),
            4 if types => bench.paste(&[dice.byte(), dice.pick(b"GLQ \r\n.")]),
            _ => {
                let start = 0x0200 + dice.below(0x200);
                obey(&mut bench, &format!("reset; wait 8c; set pc {start:04X}"));
            }
        }
        deadline = deadline.max(bench.machine().now()) + Cycles(dice.below(12_000) as u64);
        let fast_time = bench.machine().fast_time();
        bench.run_until(deadline).unwrap();
        fast_steps += usize::from(bench.machine().fast_time() > fast_time);
        let (kim, now) = (bench.machine(), bench.machine().now());
        seen.push(format!("{now:?} {:?} {}", kim.registers(), kim.display()));
        assert!((deadline..deadline + Cycles(16)).contains(&now));
    }

    let snapshot = bench.snapshot();
    assert!(Snapshot::from_bytes(&snapshot.to_bytes()) == Ok(snapshot));
    let kim = bench.machine();
    assert!((0x1800..0x2000).map(|at| kim.peek(at)).eq(setup.rom));
    let ram = (0..0x1400).map(|at| kim.peek(at)).collect();
    Outcome {
        seen,
        ram,
        fast_steps,
    }
}

fn machines() -> Vec<(Setup, bool)> {
    let sizes = [
        Expansion::none(),
        Expansion::to_5k(),
        Expansion::none().with(0x2000..=0x9FFF),
        Expansion::to_64k(),
    ];
    let mut machines = Vec::new();
    for processor in [Processor::Nmos, Processor::NmosWithoutRor, Processor::Cmos] {
        for expansion in &sizes {
            for timer_to in [None, Some(Interrupt::Irq), Some(Interrupt::Nmi)] {
                let mut setup = Setup::new(kim1_roms::MONITOR);
                (setup.processor, setup.timer_to) = (processor, timer_to);
                setup.expansion = expansion.clone();
                // Few kinds get far with traps, so those have more turns.
                let suits_traps = processor != Processor::Cmos && timer_to.is_none();
                let turns = if suits_traps { 8 } else { 1 };
                machines.extend(repeat_n((setup.clone(), false), turns));
                machines.push((setup, true));
            }
        }
    }
    machines
}

/// Each machine with a program of its own, whether SST is on, and the dice to meddle by.
fn cases() -> impl Iterator<Item = (u64, Setup, bool, Dice)> {
    let rounds = std::env::var("KIM1_NOISE_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let runs = repeat_n(machines(), rounds).flatten();
    (0..).zip(runs).map(|(seed, (mut setup, sst))| {
        let mut dice = Dice(seed);
        setup.image = program(&mut dice);
        setup.cold = dice.pick(&[None, Some(seed)]);
        setup.tty = dice.below(4) == 0;
        setup.diagnoses = false;
        (seed, setup, sst, dice)
    })
}

#[test]
fn noise_runs_alike_with_and_without_traps_and_diagnoses() {
    let (mut steps, mut fast_steps) = (0, 0);
    for (seed, mut setup, sst, dice) in cases() {
        let plain = meddle(&setup, sst, dice.clone());
        steps += plain.seen.len();
        fast_steps += plain.fast_steps;
        for (traps, strict) in [(true, false), (false, true), (true, true)] {
            setup.diagnoses = true;
            (setup.traps, setup.strict, setup.note_usage) = (traps, strict, strict);
            let other = meddle(&setup, sst, dice.clone());
            let case = format!("seed {seed}, traps {traps}, strict {strict}");
            assert_eq!(plain.seen, other.seen, "{case}");
            assert!(plain.ram == other.ram, "{case}: RAM differs");
        }
    }
    assert!(fast_steps > steps / 4, "{fast_steps} of {steps} were fast");
}

/// A served call leaves no trace, so this fits a SCANDS that is right only in the trial calls by
/// which a ROM earns its traps. A run then differs with traps only if one was served.
#[test]
fn noise_does_reach_the_traps() {
    const SCANDS: usize = 0x1F1F - 0x1800;
    let (mut runs, mut trapped) = (0, 0);
    for (_, mut setup, sst, dice) in cases() {
        // LDA #$7F becomes EOR #$25, which is the same for the trials' A of 5A.
        assert_eq!(setup.rom[SCANDS..][..2], [0xA9, 0x7F]);
        setup.rom[SCANDS..][..2].copy_from_slice(&[0x49, 0x25]);
        let by_rom = meddle(&setup, sst, dice.clone());
        setup.traps = true;
        runs += 1;
        trapped += usize::from(meddle(&setup, sst, dice).seen != by_rom.seen);
    }
    assert!(trapped > runs / 8, "{trapped} of {runs} met a trap");
}

/// A loop that mostly keeps running, and uses memory in ever new places, not all of them its own.
fn wanderer(dice: &mut Dice) -> Image {
    const PLACES: [u16; 8] = [
        0x0010, 0x0010, 0x0100, 0x01F0, 0x0300, 0x0400, 0x1780, 0x2300,
    ];
    const INDEXED: [u8; 4] = [0xBD, 0x9D, 0xFE, 0x2C];
    let mut bytes = Vec::new();
    for _ in 0..dice.below(16) {
        let [low, high] = dice.pick(&PLACES).to_le_bytes();
        let rarely = |code: &[u8]| [&[0xE0, low ^ high, 0xD0, code.len() as u8], code].concat();
        bytes.extend(match dice.below(16) {
            0..5 => vec![dice.pick(&REACHING[..7]), low, high],
            5..8 => vec![dice.pick(&INDEXED), low, high],
            8 => dice.pick(&[[0x48, 0x68], [0x48, 0xEA]]).to_vec(),
            9 => rarely(&[0x9A]),
            // GETKEY or SCANDS.
            10 => vec![0x86, 0, 0x20, dice.pick(&[0x6A, 0x1F]), 0x1F, 0xA6, 0],
            // Stores an RTS, or an LDA of the RTS that follows, and calls it.
            11 | 12 => {
                let opcode = dice.pick(&[0x60, 0xA5]);
                let store = [
                    0xA9,
                    0x60,
                    0x8D,
                    low + 2,
                    high,
                    0xA9,
                    opcode,
                    0x8D,
                    low,
                    high,
                ];
                [&store[..], &[0x20, low, high]].concat()
            }
            13 => rarely(&[0x4C, 0x4F, 0x1C]),
            14 => rarely(&[0x4C, low, high]),
            _ => rarely(&[0xCE, dice.below(0x20) as u8, 0x02]),
        });
    }
    bytes.extend([0xE8, 0x4C, 0x00, 0x02]);
    Image::from_bytes(0x0200, &bytes).unwrap()
}

/// All that the observers make of a machine after each step, and how long it ran fast.
fn observe(setup: &Setup, goal: Goal, mut dice: Dice) -> (Vec<String>, Cycles) {
    let mut bench = Workbench::new(setup, NoHost);
    let mut seen = Vec::new();
    let mut run = |bench: &mut Workbench, time| {
        let until = bench.machine().now() + time;
        bench
            .debugger()
            .advance_to(&mut goal.clone(), until)
            .unwrap();
        let usage = bench.usage().unwrap();
        let marks = (0..0x2000).map(|at| (at, usage.marks(at)));
        let marks: Vec<_> = marks
            .filter(|(_, marks)| marks.is_used() || marks.pushed)
            .collect();
        let strays: Vec<_> = usage
            .strays()
            .map(|it| (it.address, it.touch, it.by))
            .collect();
        seen.push(format!("{marks:X?} {strays:X?} {}", usage.has_started()));
        seen.push(format!("{:?} {:?}", bench.verdict(), bench.take_notices()));
    };
    for _ in 0..8 {
        let (command, key) = match dice.below(8) {
            0 => ("fits afresh", None),
            1 => ("reset", None),
            // The monitor stores where the program may have.
            2 => ("reset; poke FA 10 03", Some(Key::Da)),
            3 => ("", Some(Key::N5)),
            4 | 5 => ("reset; poke FA 00 02; poke F1 00 FF", Some(Key::Go)),
            _ => ("set pc 0200", None),
        };
        Script::parse(command).unwrap().run(&mut bench).unwrap();
        run(&mut bench, Cycles(15_000));
        if let Some(key) = key {
            bench.press(key);
            run(&mut bench, Cycles(60_000));
            bench.release(key);
        }
    }
    (seen, bench.machine().fast_time())
}

#[test]
fn observers_learn_as_much_from_their_selection_as_from_every_cycle() {
    let mut fast_time = [Cycles(0); 2];
    for (seed, mut setup, _, mut dice) in cases().step_by(2) {
        (setup.image, setup.start) = (wanderer(&mut dice), Some(0x0200));
        (setup.note_usage, setup.diagnoses, setup.tty) = (true, true, false);
        (setup.strict, setup.traps) = dice.pick(&[(true, false), (false, true), (false, false)]);
        // A count of steps has to see every cycle.
        let (all, slow) = observe(&setup, Goal::Steps(u64::MAX), dice.clone());
        let (some, fast) = observe(&setup, Goal::AnyStop, dice);
        for (step, (all, some)) in all.iter().zip(&some).enumerate() {
            assert_eq!(all, some, "seed {seed}, step {step}");
        }
        fast_time = [fast_time[0] + slow, fast_time[1] + fast];
    }
    // Both began with the same start-up.
    assert!(
        fast_time[1] > fast_time[0] + Cycles::seconds(10),
        "{fast_time:?}"
    );
}
