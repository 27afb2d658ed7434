//! Random machines, and random things for a person to do to them.

use kim1_board::{Cycles, Expansion, Interrupt, Key, Processor};
use kim1_workbench::Setup;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Rig, loaded};

/// Stirs the keypad, the teletype line, the tape and a timer into RAM, and prints from it, so that
/// an input that comes a cycle late leaves a different machine.
const BLENDER: &str = "
        lda #<tick
        sta IRQV
        lda #>tick
        sta IRQV+1
        lda #26
        sta CNTL30
        lda #0
        sta CNTH30
        lda #9
        sta $170F
        cli
loop:   jsr SCANDS
        jsr GETKEY
        jsr mix
        ldy #40
listen: lda SAD
        eor SBD
        jsr mix
        dey
        bne listen
        inc 1
        lda 1
        and #7
        bne loop
        lda 0
        ora #$40
        jsr OUTCH
        jmp loop
mix:    adc 0
        rol a
        sta 0
        ldx 1
        sta $0300,x
        rts
tick:   pha
        inc 2
        lda #9
        sta $170F
        pla
        rti";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Machine {
    Stock,
    Traps,
    Cold(u64),
    Timer,
    Cmos,
}

impl Machine {
    /// With the blender running.
    pub(crate) fn started(self) -> Rig {
        let mut setup: Setup = loaded(BLENDER);
        match self {
            Machine::Stock => {}
            Machine::Traps => setup.traps = true,
            Machine::Cold(seed) => {
                (setup.cold, setup.expansion) = (Some(seed), Expansion::to_64k())
            }
            Machine::Timer => setup.timer_to = Some(Interrupt::Irq),
            Machine::Cmos => {
                (setup.processor, setup.timer_to) = (Processor::Cmos, Some(Interrupt::Irq));
            }
        }
        let mut rig = Rig::new(&setup);
        rig.run("poke F1 04; keys GO");
        rig
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Press(Key),
    Release(Key),
    Type(u8),
    Paste(Vec<u8>),
    Command(&'static str),
}

impl Deed {
    pub(crate) fn do_to(&self, rig: &mut Rig) {
        match self {
            Deed::Press(key) => rig.bench.press(*key),
            Deed::Release(key) => rig.bench.release(*key),
            Deed::Type(byte) => rig.bench.type_key(*byte),
            Deed::Paste(text) => rig.bench.paste(text),
            Deed::Command(command) => _ = rig.run(command),
        }
        rig.bench.move_fingers();
    }
}

/// A machine, and deeds that are each followed by a pause.
pub(crate) fn life() -> impl Strategy<Value = (Machine, Vec<(Deed, Cycles)>)> {
    let machine = prop_oneof![
        select(&[
            Machine::Stock,
            Machine::Traps,
            Machine::Timer,
            Machine::Cmos
        ]),
        select(&[Machine::Stock, Machine::Traps]),
        any::<u64>().prop_map(Machine::Cold),
    ];
    let tame = [
        "tape play warble",
        "tape play warble from 700ms",
        "tape stop",
        "poke 0 55",
        "poke 1707 20",
        "set y 1",
        "unsend",
    ];
    let wild = [
        "keys ST GO",
        "keys RS AD 0 2 0 0 GO",
        "sst on; wait 5ms; sst off; keys GO",
        "jumper on; reset; send \"\\x7F0200 \"",
        "jumper off; reset",
    ];
    let deed = prop_oneof![
        3 => select(&Key::ALL[..21]).prop_map(Deed::Press),
        2 => select(&Key::ALL[..21]).prop_map(Deed::Release),
        2 => any::<u8>().prop_map(Deed::Type),
        2 => prop::collection::vec(any::<u8>(), 1..60).prop_map(Deed::Paste),
        5 => select(tame.to_vec()).prop_map(Deed::Command),
        1 => select(wild.to_vec()).prop_map(Deed::Command),
    ];
    let pause = prop_oneof![1..20_u64, 1..9000_u64, 1..1_500_000_u64].prop_map(Cycles);
    (machine, prop::collection::vec((deed, pause), 4..20))
}

/// Lives it in frames, as a front end would, and calls `look` after each deed.
pub(crate) fn live(rig: &mut Rig, deeds: &[(Deed, Cycles)], mut look: impl FnMut(&mut Rig)) {
    for (deed, pause) in deeds {
        deed.do_to(rig);
        look(rig);
        let end = rig.now() + *pause;
        while rig.now() < end {
            let frame = rig.now() + Cycles(16_667);
            rig.bench.run_until(end.min(frame)).unwrap();
        }
    }
}
