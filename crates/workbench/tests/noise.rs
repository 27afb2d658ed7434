//! Random bytes as programs, under random keys and typing, on every kind of machine.
//!
//! `KIM1_NOISE_ROUNDS=200` makes a long run of it.

use kim1_board::{Cycles, Expansion, Interrupt, Key, Processor};
use kim1_formats::Image;
use kim1_workbench::{NoHost, Script, Setup, Snapshot, Workbench};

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

/// Meddles with a machine, and returns its registers and RAM.
fn meddle(setup: &Setup, sst: bool, mut dice: Dice) -> (String, Vec<u8>) {
    let mut bench = Workbench::new(setup, NoHost);
    let obey = |bench: &mut Workbench, text: &str| Script::parse(text).unwrap().run(bench).unwrap();
    bench.set_sst(sst);
    bench.set_listening(true);
    let mut deadline = bench.machine().now();
    for _ in 0..24 {
        match dice.below(8) {
            0 | 1 => bench.press(dice.pick(&Key::ALL)),
            2 => bench.release(dice.pick(&Key::ALL)),
            3 => bench.type_key(dice.byte()),
            4 => bench.paste(&[dice.byte(), dice.pick(b"GLQ \r\n.")]),
            _ => {
                let start = 0x0200 + dice.below(0x200);
                obey(&mut bench, &format!("reset; wait 8c; set pc {start:04X}"));
            }
        }
        deadline = deadline.max(bench.machine().now()) + Cycles(dice.below(12_000) as u64);
        bench.run_until(deadline).unwrap();
        let now = bench.machine().now();
        assert!((deadline..deadline + Cycles(16)).contains(&now));
    }

    let snapshot = bench.snapshot();
    assert!(Snapshot::from_bytes(&snapshot.to_bytes()) == Ok(snapshot));
    let kim = bench.machine();
    assert!((0x1800..0x2000).map(|at| kim.peek(at)).eq(setup.rom));
    let seen = format!("{:?} {:?} {}", kim.now(), kim.registers(), kim.display());
    (seen, (0..0x1400).map(|at| kim.peek(at)).collect())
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
                machines.extend([(setup.clone(), false), (setup, true)]);
            }
        }
    }
    machines
}

#[test]
fn noise_runs_alike_with_and_without_traps_and_diagnoses() {
    let rounds = std::env::var("KIM1_NOISE_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let machines = machines();
    let runs = machines.iter().cycle().take(rounds * machines.len());
    for (seed, (setup, sst)) in (0..).zip(runs) {
        let (mut setup, mut dice) = (setup.clone(), Dice(seed));
        setup.image = program(&mut dice);
        setup.cold = dice.pick(&[None, Some(seed)]);
        setup.tty = dice.below(4) == 0;

        setup.diagnoses = false;
        let plain = meddle(&setup, *sst, dice.clone());
        for (traps, strict) in [(true, false), (false, true), (true, true)] {
            setup.diagnoses = true;
            (setup.traps, setup.strict, setup.note_usage) = (traps, strict, strict);
            let other = meddle(&setup, *sst, dice.clone());
            let case = format!("seed {seed}, traps {traps}, strict {strict}");
            assert_eq!(plain.0, other.0, "{case}");
            assert!(plain.1 == other.1, "{case}: RAM differs");
        }
    }
}
