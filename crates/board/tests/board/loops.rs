//! Random programs, under random meddling, must fare alike in the fast loop and the slow one.
//!
//! `KIM1_LOOP_SEEDS=100000` makes a long run of it.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

use kim1_board::{
    Access, Cycles, Expansion, Interest, Interrupt, Key, Kim1, Pace, Pin, Probe, Processor, Pull,
    Purpose, Registers, Tape, Use, Whereabouts,
};

use crate::running;

const START: u16 = 0x0200;
const HANDLER: u16 = 0x0380;

#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (self.0 >> 33) % limit
    }

    fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len() as u64) as usize]
    }
}

/// Loads, stores and changes, both absolute and indexed.
const REACHING: [u8; 12] = [
    0xAD, 0x8D, 0x8D, 0x8E, 0x2C, 0xEE, 0x4E, 0xBD, 0x9D, 0xDE, 0x1E, 0x6D,
];

/// A few instructions that mostly leave a program running.
fn fragment(dice: &mut Dice) -> Vec<u8> {
    let reach = |dice: &mut Dice, first: u16, count| {
        let [low, high] = (first + dice.below(count) as u16).to_le_bytes();
        let (a, x) = (dice.byte() >> dice.below(8), dice.pick(&[0, 0, 1, 0xF8]));
        vec![0xA9, a, 0xA2, x, dice.pick(&REACHING), low, high]
    };
    match dice.below(40) {
        0..5 => reach(dice, 0x170C, 2),
        5..8 => reach(dice, 0x1700, 16),
        8..11 => reach(dice, 0x1740, 8),
        11 => reach(dice, 0x3700, 16),
        12 => reach(dice, START, 0x80),
        13 => reach(dice, 0x03F8, 16),
        14..17 => reach(dice, 0x00FC, 8),
        // CLI, SEI, SED, CLD, BRK, and what a 65C02 takes for WAI.
        17..23 => vec![
            dice.pick(&[0x58, 0x58, 0x58, 0x78, 0xF8, 0xD8, 0x00, 0xCB]),
            0xEA,
        ],
        // PHA and PLP; TSX and TXS.
        23 => vec![0x48, 0x28],
        24 => vec![0xBA, 0x9A],
        // A delay, and a branch over INY.
        25..32 => vec![0xA0, dice.byte() >> 2 | 1, 0x88, 0xD0, 0xFD],
        32..35 => vec![dice.byte() & 0xE0 | 0x10, 1, 0xC8],
        // GETKEY or OUTCH.
        35 => dice.pick(&[[0x20, 0x6A, 0x1F], [0x20, 0xA0, 0x1E]]).into(),
        36 => vec![dice.byte(), dice.byte(), dice.byte()],
        _ => vec![dice.byte() & 0xE0 | 0x05, dice.byte() & 0x0F],
    }
}

fn machine(dice: &mut Dice) -> Kim1 {
    let expansion = dice.pick(&[Expansion::none, Expansion::none, Expansion::to_64k])();
    let mut kim = Kim1::expanded(kim1_roms::MONITOR, &expansion);
    kim.fit_processor(dice.pick(&[Processor::Nmos, Processor::Nmos, Processor::Cmos]));
    kim.scramble(dice.0);
    let wires = [
        None,
        Some(Interrupt::Nmi),
        Some(Interrupt::Irq),
        Some(Interrupt::Irq),
    ];
    kim.wire_timer(dice.pick(&wires));
    let mut code = |most, end: &[u8]| -> Vec<u8> {
        let fragments = (0..dice.below(most)).flat_map(|_| fragment(dice));
        fragments.chain(end.iter().copied()).collect()
    };
    let [low, high] = HANDLER.to_le_bytes();
    for (first, bytes) in [
        (START, code(24, &[0x4C, 0x00, 0x02])),
        // Each interrupt mixes the system's timer into cell 20, so one that comes late leaves a mark.
        (
            HANDLER,
            vec![0x48, 0xAD, 0x46, 0x17, 0x65, 0x20, 0x85, 0x20, 0x68],
        ),
        (HANDLER + 9, code(3, &[0x8D, 0x0D, 0x17, 0x40])),
        (0x1742, vec![0x07, 0x3F, 0x00]),
        (0x17F2, vec![6, 0]),
        (0x17FA, vec![low, high, 0, 0, low, high]),
    ] {
        (first..)
            .zip(bytes)
            .for_each(|(at, byte)| kim.poke(at, byte));
    }
    kim.teletype_mut().set_baud(NonZeroU32::new(9600).unwrap());
    kim.cassette_mut().set_recording(true);
    kim.set_listening(true);
    kim.call_doctor(true);
    restart(&mut kim);
    kim
}

fn restart(kim: &mut Kim1) {
    kim.set_registers(Registers {
        pc: START,
        ..kim.registers()
    });
}

fn meddle(kim: &mut Kim1, mut dice: Dice) {
    kim.release(Key::St);
    match dice.below(12) {
        _ if kim.is_jammed() => kim.reset(),
        0 => kim.press(Key::St),
        1 => kim.press(dice.pick(&[Key::N0, Key::Go, Key::Plus])),
        2 | 3 => kim.set_sst(!kim.sst() && dice.below(2) == 0),
        4 => {
            let soon = Pace::At(kim.now() + Cycles(dice.below(500)));
            let pace = dice.pick(&[soon, Pace::WhenAwaited]);
            kim.teletype_mut().send(dice.byte(), pace);
        }
        5 => {
            let tape = Tape::from_half_periods((0..99).map(|_| 100 + dice.below(150) as u32));
            kim.cassette_mut().play(tape, Cycles(0));
        }
        6 => kim.note_footprints(),
        7 => kim.poke(START + dice.below(0x40) as u16, dice.byte()),
        _ => restart(kim),
    }
    if dice.below(4) == 0 {
        kim.pull_pin(Pin::PB7, dice.pick(&[Pull::Low, Pull::High, Pull::Open]));
    }
}

/// Notes what a probe with a selection is promised: each interrupt and move of the stack, each use
/// of a watched address, and the first of any other. It stops the machine at some.
#[derive(Default)]
struct Witness {
    is_selective: bool,
    /// The low four bits of the addresses that are watched.
    watched: u16,
    used: BTreeSet<(u16, u8)>,
    /// With the instruction's address and opcode.
    seen: Vec<(Access, (u16, u8))>,
    stack_moves: Vec<(u8, u16)>,
    whereabouts: (u16, u8),
    stops: bool,
}

impl Witness {
    fn interrupts(&self) -> usize {
        let purposes = self.seen.iter().map(|(access, _)| access.purpose);
        purposes.filter(|&it| it == Purpose::Preempted).count()
    }
}

impl Probe for Witness {
    fn access(&mut self, access: Access) {
        let how = match access.purpose {
            Purpose::Operand | Purpose::Dummy => return,
            Purpose::Preempted => return self.seen.push((access, (0, 0))),
            Purpose::Opcode => Use::Run,
            _ if access.is_write => Use::Write,
            _ => Use::Read,
        };
        if how == Use::Run {
            self.whereabouts = (access.address, access.data);
        }
        let interest = self.interest(access.address, how);
        self.stops |= interest == Interest::Stop && how != Use::Run;
        if self.used.insert((access.address, how as u8)) || interest != Interest::None {
            self.seen.push((access, self.whereabouts));
        }
    }

    fn stack_moved(&mut self, s: u8) {
        self.stack_moves.push((s, self.whereabouts.0));
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        match std::mem::take(&mut self.stops) || self.interest(pc, Use::Run) == Interest::Stop {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn selection(&self) -> Option<u64> {
        self.is_selective.then_some(1 + u64::from(self.watched))
    }

    fn interest(&self, address: u16, _: Use) -> Interest {
        match address & 0x1F ^ self.watched {
            0x00 => Interest::Stop,
            0x10 => Interest::See,
            _ => Interest::None,
        }
    }

    fn skip_to(&mut self, to: Whereabouts) {
        self.whereabouts = (to.instruction, to.bytes[0]);
    }
}

/// When the witness stopped the machine on its way.
fn stops(kim: &mut Kim1, deadline: Cycles, witness: &mut Witness) -> Vec<Cycles> {
    std::iter::from_fn(|| {
        kim.run_probed(deadline, witness)
            .is_break()
            .then(|| kim.now())
    })
    .collect()
}

fn whole_state(kim: &mut Kim1) -> impl PartialEq + use<> {
    let addresses = (0x0000..0x0410).chain(0x1700..0x2000);
    let uses = [Use::Run, Use::Read, Use::Write];
    let footprints: Vec<_> = addresses
        .map(|at| uses.map(|how| kim.may_have_used(at, how)))
        .collect();
    (
        kim.to_bytes(),
        footprints,
        kim.teletype_mut().take_printed(),
        kim.cassette_mut().take_recorded(),
        kim.take_speaker_edges(),
        kim.take_symptoms(),
    )
}

#[test]
fn the_fast_loop_does_just_what_the_slow_one_does() {
    let seeds = std::env::var("KIM1_LOOP_SEEDS").map_or(300, |text| text.parse().unwrap());
    let (mut time, mut unprobed_fast, mut selective_fast, mut interrupts) = (0, 0, 0, 0);
    for seed in 0..seeds {
        let mut dice = Dice(seed);
        let mut slow = machine(&mut dice);
        let (mut fast, mut selective) = (slow.clone(), slow.clone());
        let (mut all, mut some) = (Witness::default(), Witness::default());
        some.is_selective = true;
        for turn in 0..12 {
            let case = format!("seed {seed}, turn {turn}");
            let deadline = slow.now() + Cycles(dice.below(8000));
            if dice.below(4) == 0 {
                all.watched = dice.below(16) as u16;
                some.watched = all.watched;
            }
            fast.run_until(deadline);
            let expected = stops(&mut slow, deadline, &mut all);
            assert_eq!(
                stops(&mut selective, deadline, &mut some),
                expected,
                "{case}"
            );
            let difference = all.seen.iter().zip(&some.seen).find(|(a, b)| a != b);
            assert_eq!(
                (difference, some.seen.len()),
                (None, all.seen.len()),
                "{case}"
            );
            assert_eq!(some.stack_moves, all.stack_moves, "{case}");

            let expected = whole_state(&mut slow);
            for kim in [&mut fast, &mut selective] {
                assert_eq!(
                    (kim.now(), kim.registers()),
                    (slow.now(), slow.registers()),
                    "{case}"
                );
                assert!(whole_state(kim) == expected, "{case}");
            }
            if !slow.sst() && fast.fast_time() > Cycles(0) {
                interrupts += all.interrupts();
            }
            all.seen.clear();
            some.seen.clear();
            dice.byte();
            for kim in [&mut slow, &mut fast, &mut selective] {
                meddle(kim, dice.clone());
            }
            dice = Dice(dice.below(u64::MAX));
        }
        assert_eq!(slow.fast_time(), Cycles(0));
        time += slow.now().0;
        unprobed_fast += fast.fast_time().0;
        selective_fast += selective.fast_time().0;
    }
    println!(
        "{unprobed_fast} and {selective_fast} of {time} cycles were fast; {interrupts} interrupts"
    );
    assert!(unprobed_fast > time / 3 && selective_fast > time / 3);
    assert!(interrupts as u64 > 20 * seeds);
}

/// The percentage of a second that is spent in the fast loop.
fn fast_share(kim: &mut Kim1) -> u64 {
    let before = kim.fast_time();
    kim.run_for(Cycles::seconds(1));
    (kim.fast_time() - before).0 / 10_000
}

#[test]
fn only_an_interrupt_itself_is_slow() {
    for processor in [Processor::Nmos, Processor::Cmos] {
        let mut kim = running(
            "
            lda #<irq
            sta IRQV
            lda #>irq
            sta IRQV+1
            lda #122
            sta $170D
            jmp *
    irq:    sta $170D
            inc 0
            rti",
        );
        kim.fit_processor(processor);
        kim.wire_timer(Some(Interrupt::Irq));
        assert!(fast_share(&mut kim) >= 96);
        assert_ne!(kim.peek(0), 0);
    }
}

#[test]
fn the_monitor_runs_fast_under_single_step() {
    let mut kim = running("");
    kim.set_sst(true);
    kim.reset();
    assert_eq!(fast_share(&mut kim), 99);
}

#[test]
fn decimal_mode_from_00f1_slows_nothing_and_is_noticed_in_patched_code() {
    let mut kim = running("again: inx\nldy #1\njmp again");
    kim.call_doctor(false);
    for (cell, byte) in [(0xF1, 0x08), (0xF2, 0xFF), (0xFA, 0x00), (0xFB, 0x02)] {
        kim.poke(cell, byte);
    }
    kim.set_registers(Registers {
        pc: kim1_board::monitor::GOEXEC,
        ..kim.registers()
    });
    assert_eq!(fast_share(&mut kim), 99);
    assert_eq!(kim.take_symptoms(), []);

    // LDY becomes ADC.
    kim.poke(0x0201, 0x69);
    kim.run_for(Cycles(20));
    let symptoms = kim.take_symptoms();
    assert!(matches!(
        symptoms[..],
        [kim1_board::Symptom::InheritedDecimal {
            start: 0x0200,
            at: 0x0201,
            ..
        }]
    ));
}
