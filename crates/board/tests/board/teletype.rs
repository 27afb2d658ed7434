use std::num::NonZeroU32;

use kim1_board::{Cycles, Kim1, Pace};

use crate::running;

/// With the jumper closed, and both ends at this speed.
fn connected(baud: u32, source: &str) -> Kim1 {
    let mut kim = running(source);
    kim.set_jumper(true);
    kim.teletype_mut().set_baud(NonZeroU32::new(baud).unwrap());
    let [low, high] = (((1_000_000 / baud - 55) / 14) as u16).to_le_bytes();
    kim.poke(0x17F2, low);
    kim.poke(0x17F3, high);
    kim
}

#[test]
fn pasted_text_waits_for_a_slow_reader_at_any_speed() {
    let source = "
next:   jsr GETCH
        ldx $80
        sta $00,x
        inc $80
        lda #5
        sta $81
busy:   bit SAD         ; a glance, as for a break
        jsr SCANDS
        dec $81
        bne busy
        jmp next";
    let text = b"THE QUICK @ FOX, 0123456789\r";
    for baud in [110, 300, 1200, 2400, 4800, 9600] {
        let mut kim = connected(baud, source);
        text.iter()
            .for_each(|&byte| kim.teletype_mut().send(byte, Pace::WhenAwaited));
        kim.run_for(Cycles::seconds(5));
        let received: Vec<u8> = (0..text.len() as u16)
            .map(|address| kim.peek(address))
            .collect();
        assert_eq!(received, text, "{baud}");
        assert_eq!(
            kim.teletype_mut().take_printed(),
            text,
            "the echo at {baud}"
        );
        assert!(kim.teletype().is_awaited());
    }
}

#[test]
fn only_an_impatient_key_reaches_a_program_that_glances() {
    // Its glances are further apart than a whole character lasts.
    let source = "loop: dex\nbne loop\nbit SAD\nbmi loop\ninc 0\njmp *";
    for (pace, broken) in [
        (Pace::WhenAwaited, 0),
        (Pace::Impatient(Cycles::millis(100)), 1),
    ] {
        let mut kim = connected(9600, source);
        kim.teletype_mut().send(0x7F, pace);
        kim.run_for(Cycles::seconds(1));
        assert_eq!(kim.peek(0), broken);
    }
}

#[test]
fn pb0_low_hides_the_echo() {
    let mut kim = connected(
        2400,
        "lda #$06\nsta SBD\njsr GETCH\nsta 0\nlda #$07\nsta SBD\nlda #'!'\njsr OUTCH\njmp *",
    );
    kim.teletype_mut().send(b'A', Pace::WhenAwaited);
    kim.run_for(Cycles::millis(50));
    assert_eq!(
        (kim.peek(0), kim.teletype_mut().take_printed()),
        (b'A', b"!".to_vec())
    );
}

#[test]
fn pb5_high_shuts_off_input_and_echo() {
    let mut kim = connected(
        2400,
        "lda #$27\nsta SBD\nloop: bit SAD\nbmi loop\ninc 0\njmp *",
    );
    kim.teletype_mut().send(b'A', Pace::At(Cycles(100)));
    kim.run_for(Cycles::millis(50));
    assert_eq!(
        (
            kim.peek(0),
            kim.teletype().unsent(),
            kim.teletype_mut().take_printed()
        ),
        (0, 0, vec![])
    );
}

#[test]
fn typing_during_output_garbles_it() {
    let mut kim = connected(300, "lda #$F3\njsr OUTCH\njmp *");
    // OUTCH idles for one bit first.
    kim.teletype_mut().send(0x5E, Pace::At(Cycles(3333)));
    kim.run_for(Cycles::millis(100));
    assert_eq!(kim.teletype_mut().take_printed(), [0xF3 & 0x5E]);
}
