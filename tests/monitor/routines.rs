//! Subroutines over the whole range of their inputs, of which the recordings hold only samples.

use kim1_board::{Cycles, Kim1, Registers};

use super::harness::*;
use super::wires::Analyser;

const INL: u16 = 0x00F8;
const SAVX: u16 = 0x17E9;
const CNTL30: u16 = 0x17F2;
const PACKT: u16 = 0x1A00;
const HEXTA: u16 = 0x1E4C;
const OUTCH: u16 = 0x1EA0;
const DELAY: u16 = 0x1ED4;
const DEHALF: u16 = 0x1EEB;
const PACK: u16 = 0x1FAC;

const BINARY: u8 = 0x00;
const DECIMAL: u8 = 0x08;
const Y_BEFORE: u8 = 0x7F;

/// Calls a routine with this A and P. Returns its cycles, and what it did to PB0.
fn call(kim: &mut Kim1, pc: u16, a: u8, p: u8) -> (u64, Analyser) {
    kim.jump(pc);
    kim.set_word(0x01FE, 0x02FF);
    kim.set_registers(Registers {
        a,
        y: Y_BEFORE,
        s: 0xFD,
        p: p.into(),
        ..kim.registers()
    });
    let (start, mut analyser) = (kim.now(), Analyser::default());
    assert!(analyser.run_to(kim, 0x0300, Cycles::seconds(1)));
    ((kim.now() - start).0, analyser)
}

/// How long DELAY takes for a speed constant.
fn t(n: u16) -> u64 {
    u64::from(14 * n + 5 * (n >> 8) + 36)
}

#[test]
fn the_delays_follow_their_formulas() {
    let mut kim = keypad_kim();
    for n in 0..0x420 {
        kim.set_word(CNTL30, n);
        assert_eq!(call(&mut kim, DELAY, 0, BINARY).0, t(n), "N = {n}");
        let half = t(n / 2) + 11 + 2 * u64::from(n >> 8 & 1);
        assert!(
            call(&mut kim, DEHALF, 0, BINARY).0.abs_diff(half) <= 1,
            "N = {n}"
        );
    }
}

#[test]
fn outch_keeps_time_at_every_speed() {
    let mut kim = keypad_kim();
    for n in 0..0x2A0 {
        kim.set_word(CNTL30, n);
        // With this character, every bit begins with an edge.
        let (cycles, analyser) = call(&mut kim, OUTCH, 0x55, BINARY);
        assert!(cycles.abs_diff(11 * t(n) + 278) <= 6, "N = {n}");
        assert_eq!(analyser.edges.len(), 10);
        for bit in analyser.edges.windows(2) {
            assert!((bit[1] - bit[0]).abs_diff(t(n) + 28) <= 2, "N = {n}");
        }
    }
}

#[test]
fn hexta_prints_digits_and_in_decimal_mode_the_original_s_wrong_letters() {
    let mut kim = keypad_kim();
    kim.set_word(CNTL30, 3);
    for (mode, expected) in [
        (BINARY, b"0123456789ABCDEF"),
        (DECIMAL, b"0123456789GHIPQR"),
    ] {
        let print = |a| call(&mut kim, HEXTA, a, mode).1.characters(t(3) + 28)[0].1;
        assert_eq!(Vec::from_iter((0xA0..=0xAF).map(print)), expected);
    }
}

#[test]
fn pack_and_packt_treat_every_character_as_the_original_does() {
    let mut kim = keypad_kim();
    for (mode, a) in [BINARY, DECIMAL]
        .into_iter()
        .flat_map(|m| (0..=255).map(move |a| (m, a)))
    {
        let digit = match a {
            b'0'..=b'?' => Some(a - b'0'),
            b'@' => Some(9),
            b'A'..=b'F' => Some(a - b'A' + if mode == DECIMAL { 0 } else { 10 }),
            _ => None,
        };
        let cycles = match a {
            0x30..=0x3F => [98, 86],
            0x40..=0x46 => [101, 89],
            0x47..=0xAF => [15, 17],
            _ => [11, 13],
        };

        kim.set_word(INL, 0x1234);
        assert!(call(&mut kim, PACK, a, mode).0.abs_diff(cycles[0]) <= 4);
        let r = kim.registers();
        let expected = match digit {
            Some(digit) => (0x2340 + u16::from(digit), 0, 0, false, true, true),
            None => (
                0x1234,
                a,
                Y_BEFORE,
                !(0x30..0xB0).contains(&a),
                a == b'G',
                a >= 0x30,
            ),
        };
        assert_eq!(
            (kim.word(INL), r.a, r.y, r.p.n, r.p.z, r.p.c),
            expected,
            "PACK {a:02X}"
        );

        kim.poke(SAVX, 0x2C);
        assert!(call(&mut kim, PACKT, a, mode).0.abs_diff(cycles[1]) <= 2);
        let r = kim.registers();
        let expected = match digit {
            Some(digit) => (0xC0 + digit, 0xC0 + digit, 0, false, true, false),
            None => (0x2C, a, Y_BEFORE + 1, true, false, a >= 0x30),
        };
        assert_eq!(
            (kim.peek(SAVX), r.a, r.y, r.p.n, r.p.z, r.p.c),
            expected,
            "PACKT {a:02X}"
        );
    }
}
