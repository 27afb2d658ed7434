use kim1_board::{Cycles, Interrupt, Key, Kim1};

use crate::running;

/// Counts NMIs in cell 0 and IRQs in cell 1. Each handler starts the timer again.
fn counting() -> Kim1 {
    running(
        "
        lda #<nmi
        sta NMIV
        lda #<irq
        sta IRQV
        lda #>nmi
        sta NMIV+1
        sta IRQV+1
        lda #15
        sta $170E       ; 15 x 64 cycles, with the interrupt on
        cli
        jmp *
nmi:    inc 0
        sta $170E
        rti
irq:    inc 1
        sta $170E
        rti",
    )
}

#[test]
fn the_timer_interrupts_only_through_a_wire() {
    for (wire, counts) in [
        (None, [0, 0]),
        (Some(Interrupt::Nmi), [10, 0]),
        (Some(Interrupt::Irq), [0, 10]),
    ] {
        let mut kim = counting();
        kim.wire_timer(wire);
        kim.run_for(Cycles(10_500));
        assert_eq!([kim.peek(0), kim.peek(1)], counts, "{wire:?}");
    }
}

#[test]
fn st_interrupts_once_a_press() {
    let mut kim = counting();
    for presses in 1..=3 {
        kim.run_for(Cycles(100));
        kim.press(Key::St);
        kim.run_for(Cycles::millis(60));
        kim.release(Key::St);
        assert_eq!(kim.peek(0), presses);
    }
}

#[test]
fn only_reset_ends_a_jam() {
    let mut kim = running(".byte $02");
    kim.run_for(Cycles(100));
    kim.press(Key::St);
    kim.run_for(Cycles(100));
    kim.release(Key::St);
    assert_eq!((kim.is_jammed(), kim.now()), (true, Cycles(200)));
    kim.reset();
    kim.run_for(Cycles::millis(60));
    assert_eq!(kim.display().to_string(), "0000 00");
}
