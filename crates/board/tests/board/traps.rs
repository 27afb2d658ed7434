use kim1_board::{Cycles, Interrupt, Key, Kim1, Pace, Use};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::running;

/// Calls both routines for ever, with registers, flags, digits and now and then ports that depend
/// on every earlier result.
const CALLER: &str = "
loop:   jsr stir
        jsr SCANDS
        jsr note
        jsr stir
        jsr GETKEY
        jsr note
        jmp loop
stir:   cld
        ldx 1
        lda $0300,x
        sta INH
        lda $0301,x
        sta POINTL
        lda $0302,x
        sta POINTH
        lda $0303,x
        cmp 2           ; how often the ports are odd
        bcs @usual
        lda $0304,x
        and #3
        tay
        lda $0305,x
        sta SAD,y
        jmp @flags
@usual: lda #$3F
        sta PBDD
@flags: ldy $0306,x
        lda $0307,x
        pha
        plp
        rts
note:   php
        sta 3
        stx 4
        sty 5
        pla
        sta 6
        cld
        ldx #3
@mix:   adc 3,x
        adc 1
        adc $1744
        sta 1
        dex
        bpl @mix
        rts";

#[derive(Clone, Debug)]
enum Event {
    Press(usize),
    Release(usize),
    Jumper(bool),
    Type(u8),
    Sst(bool),
    Timer(bool),
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        8 => (0..22_usize).prop_map(Event::Press),
        16 => (0..22_usize).prop_map(Event::Release),
        2 => any::<bool>().prop_map(Event::Jumper),
        1 => any::<u8>().prop_map(Event::Type),
        1 => prop::bool::weighted(0.2).prop_map(Event::Sst),
        1 => prop::bool::weighted(0.2).prop_map(Event::Timer),
    ]
}

fn apply(kim: &mut Kim1, event: &Event) {
    match *event {
        Event::Press(key) => kim.press(Key::ALL[key]),
        Event::Release(key) => kim.release(Key::ALL[key]),
        Event::Jumper(closed) => kim.set_jumper(closed),
        Event::Type(byte) => {
            let soon = kim.now() + Cycles(3000);
            kim.teletype_mut().send(byte, Pace::At(soon));
        }
        Event::Sst(on) => kim.set_sst(on),
        Event::Timer(on) => {
            kim.wire_timer(on.then_some(Interrupt::Nmi));
            kim.poke(0x170E, 100);
        }
    }
}

/// All that a program or a person could notice.
fn observable(kim: &mut Kim1) -> impl PartialEq + std::fmt::Debug + use<> {
    let addresses = (0x0000..0x0400).chain(0x1700..0x1800);
    let memory: Vec<u8> = addresses.map(|address| kim.peek(address)).collect();
    // Turning port A to output shows its latch.
    let mut probed = kim.clone();
    probed.poke(0x1741, 0xFF);
    let flashes: Vec<_> = kim.flashes().collect();
    (
        kim.now(),
        kim.registers(),
        probed.peek(0x1740),
        flashes,
        kim.teletype_mut().take_printed(),
        memory,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1976), ..ProptestConfig::default() })]

    #[test]
    fn a_caller_cannot_tell(
        table in prop::collection::vec(any::<u8>(), 256),
        oddness in prop_oneof![Just(0_u8), 0..100_u8],
        events in prop::collection::vec((1..40_000_u64, event()), 1..30),
    ) {
        let mut plain = running(CALLER);
        (0x0300..).zip(table).for_each(|(address, byte)| plain.poke(address, byte));
        plain.poke(0x0002, oddness);
        // The NMI handler is an RTI at 0010.
        plain.poke(0x0010, 0x40);
        plain.poke(0x17FA, 0x10);
        let mut trapped = plain.clone();
        prop_assert!(trapped.set_traps(true));
        for (time, event) in events {
            for kim in [&mut plain, &mut trapped] {
                kim.run_for(Cycles(time));
                apply(kim, &event);
            }
            prop_assert_eq!(observable(&mut plain), observable(&mut trapped));
        }
    }
}

#[test]
fn the_calls_really_are_served_by_the_host() {
    for (routine, second_instruction) in [("SCANDS", 0x1F21), ("GETKEY", 0x1F6C)] {
        let rom_has_run = |traps| {
            let mut kim = running(&format!("jsr {routine}\njmp *"));
            kim.set_traps(traps);
            kim.note_footprints();
            kim.run_for(Cycles::millis(5));
            // With traps on, the answer for ROM is always that it may have.
            kim.set_traps(false);
            kim.may_have_used(second_instruction, Use::Run)
        };
        assert!(rom_has_run(false) && !rom_has_run(true));
    }
}

#[test]
fn a_rom_that_answers_differently_gets_no_traps() {
    // Another shape for the digit 8, and a GETKEY that returns at once.
    for (address, byte) in [(0x1FE7 + 8, 0x80), (0x1F6A, 0x60)] {
        let mut rom = *kim1_roms::MONITOR;
        rom[address - 0x1800] = byte;
        assert!(!Kim1::new(&rom).set_traps(true));
    }
    assert!(!Kim1::new(&[0x02; 0x800]).set_traps(true));
}
