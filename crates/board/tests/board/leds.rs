use kim1_board::{Cycles, Display};

use crate::running;

const SHOW: &str =
    "lda #$12\nsta POINTH\nlda #$34\nsta POINTL\nlda #$AB\nsta INH\nloop: jsr SCANDS\njmp loop";

#[test]
fn the_scan_gives_steady_even_light_and_no_ghosts() {
    let mut kim = running(SHOW);
    kim.run_for(Cycles::millis(50));
    for _ in 0..500 {
        kim.run_for(Cycles(311));
        assert_eq!(kim.display().to_string(), "1234 Ab");
        for (glow, shape) in kim.glow().into_iter().zip(kim.display().0) {
            for (segment, glow) in glow.into_iter().enumerate() {
                let range = if shape >> segment & 1 != 0 {
                    0.98..=1.01
                } else {
                    0.0..=0.0
                };
                assert!(range.contains(&glow), "{glow}");
            }
        }
    }
}

#[test]
fn a_change_is_seen_as_before_or_after() {
    let mut kim = running(SHOW);
    kim.run_for(Cycles::millis(50));
    kim.poke(0x00FB, 0x72);
    let mut seen = Vec::new();
    for _ in 0..200 {
        kim.run_for(Cycles(311));
        seen.push(kim.display().to_string());
    }
    seen.dedup();
    assert_eq!(seen, ["1234 Ab", "7234 Ab"]);
}

#[test]
fn a_program_that_drives_the_ports_gets_light_by_its_duty() {
    // It selects each digit before it changes the segments, as careless programs do.
    let mut kim = running(
        "
        lda #$7F
        sta PADD
loop:   ldx #$09
        lda #$76
        ldy #200
        jsr light
        ldx #$0B
        lda #$38
        ldy #50
        jsr light
        jmp loop
light:  stx SBD
        sta SAD
@wait:  dey
        bne @wait
        rts",
    );
    kim.run_for(Cycles::millis(100));
    assert_eq!(kim.display().to_string(), "HL     ");
    let [h, l, dark, ..] = kim.glow();
    assert!(h[4] > 1.5 * l[4] && l[4] > 1.0, "{h:?} {l:?}");
    assert_eq!((h[3], l[1], dark), (0.0, 0.0, [0.0; 7]));
}

#[test]
fn light_fades_when_the_scan_stops() {
    let mut kim = running("lda #$88\nsta INH\njsr SCANDS\njmp *");
    kim.run_for(Cycles::millis(60));
    assert_eq!((kim.display(), kim.glow()), Default::default());
}

#[test]
fn shapes_read_as_their_nearest_characters() {
    assert_eq!(
        Display([0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71]).to_string(),
        "AbCd EF"
    );
    assert_eq!(
        Display([0x73, 0x00, 0x40, 0x3E, 0x6B, 0x7E]).to_string(),
        "P -U 98"
    );
}
