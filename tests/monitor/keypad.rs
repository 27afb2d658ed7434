//! The keypad monitor: its keys, its debounce, and stopping and stepping a program.

use kim1_board::{Cycles, Key, Kim1};

use super::harness::*;
use super::wires::Analyser;

/// Cycles from one refresh of the display to the next, idle and with a key held.
const REFRESH: u64 = 4257;
const REFRESH_HELD: u64 = 4293;

/// PCL, PCH, P, S, A, Y and X, as the monitor saved them.
fn saved(kim: &Kim1) -> Vec<u8> {
    kim.bytes(0x00EF, 7)
}

/// Copies of a machine at moments all through one refresh.
fn at_every_phase(kim: &Kim1) -> impl Iterator<Item = Kim1> {
    (0..REFRESH_HELD).step_by(13).map(|phase| {
        let mut kim = kim.clone();
        kim.run_for(Cycles(phase));
        kim
    })
}

#[test]
fn digits_enter_the_address_or_the_data_from_the_right() {
    let mut kim = keypad_kim();
    assert_eq!(kim.keys_in("1 F E 7"), "1FE7 bF");
    assert_eq!(kim.keys_in("9 8 0 2 3 4"), "0234 00");
    assert_eq!(kim.keys_in("DA 5"), "0234 05");
    assert_eq!(kim.keys_in("6 A"), "0234 6A");
    assert_eq!(kim.peek(MODE), 0);
    assert_eq!(kim.keys_in("+ B C + D"), "0236 0d");
    assert_eq!(kim.bytes(0x0234, 3), [0x6A, 0xBC, 0x0D]);
    assert_eq!(kim.keys_in("AD 0"), "2360 00");
    assert_eq!(kim.peek(MODE), 1);
}

#[test]
fn plus_carries_and_wraps() {
    let mut kim = keypad_kim();
    assert_eq!(kim.keys_in("0 2 F F +"), "0300 00");
    assert_eq!(kim.keys_in("F F F F +"), "0000 00");
}

#[test]
fn the_display_follows_the_open_cell() {
    let mut kim = keypad_kim();
    kim.poke(0x0000, 0x42);
    assert_eq!(kim.keys_in(""), "0000 42");
}

#[test]
fn reset_keeps_the_address_and_touches_no_other_ram() {
    let mut kim = Kim1::new(kim1_roms::MONITOR);
    kim.scramble(1976);
    kim.set_word(POINT, 0x1FE8);
    let before = kim.clone();
    assert_eq!(kim.keys_in("RS"), "1FE8 86");
    assert_eq!((kim.peek(SPUSER), kim.peek(MODE)), (0xFF, 1));
    kim.keys_in("1 + DA AD PC");

    let own = |at: &u16| matches!(at, 0x00F2 | 0x00F9..=0x00FC | 0x00FF | 0x01FC..=0x01FF | 0x17F3);
    for at in (0..0x0400).chain(0x1780..0x1800).filter(|at| !own(at)) {
        assert_eq!(kim.peek(at), before.peek(at), "{at:04X}");
    }
}

#[test]
fn refreshes_take_the_original_s_time() {
    let period = |kim: &mut Kim1| {
        kim.run_for(Cycles::millis(80));
        let starts = Vec::from_iter(kim.flashes().filter(|f| f.digit == 0).map(|f| f.start));
        (starts[2] - starts[1]).0
    };
    let mut kim = keypad_kim();
    assert!(period(&mut kim).abs_diff(REFRESH) <= 1);
    kim.press(Key::Ad);
    assert_eq!(period(&mut kim), REFRESH_HELD);
}

#[test]
fn a_press_of_4200_cycles_never_counts_and_one_of_9000_always_does() {
    for (key, point) in [(Key::N1, 0x0001), (Key::D, 0x000D), (Key::Plus, 0x0001)] {
        for (time, expected) in [(4200, 0), (9000, point)] {
            for mut kim in at_every_phase(&keypad_kim()) {
                kim.hold(key, Cycles(time));
                kim.run_for(Cycles::millis(15));
                assert_eq!(kim.word(POINT), expected, "{key} for {time} cycles");
            }
        }
    }
}

#[test]
fn a_gap_of_4500_cycles_always_separates_two_presses() {
    let mut pressed = keypad_kim();
    pressed.press(Key::D);
    // From just before the monitor reads the key, so that the gap may hide its work.
    pressed.reach(0x1F6A, Cycles(9000));
    pressed.run_for(Cycles(100));
    for mut kim in at_every_phase(&pressed) {
        kim.release(Key::D);
        kim.run_for(Cycles(4500));
        kim.keys_in("F");
        assert_eq!(kim.word(POINT), 0x00DF);
    }
}

#[test]
fn keys_neither_repeat_nor_roll_over() {
    let mut kim = keypad_kim();
    kim.press(Key::N1);
    kim.run_for(Cycles::seconds(1));
    kim.press(Key::N2);
    kim.run_for(Cycles::millis(50));
    kim.release(Key::N1);
    assert_eq!(kim.keys_in(""), "0001 00");
}

#[test]
fn every_way_in_ignores_a_held_key_and_then_takes_keys() {
    for entry in [START, CLEAR, 0x1C6A, TTYKB] {
        let mut kim = keypad_kim();
        // As a stopwatch program might leave it.
        kim.load(&format!("sed\n jmp {entry}"));
        kim.jump(0x0200);
        kim.hold(Key::N7, Cycles::millis(50));
        kim.run_for(Cycles::millis(10));
        assert_eq!(kim.keys_in("A +"), "000b 00", "from {entry:04X}");
    }
}

#[test]
fn go_starts_with_the_saved_registers_while_the_key_is_down() {
    let mut kim = keypad_kim();
    kim.set_bytes(0x00F1, &[0xC9, 0x80, 0x11, 0x33, 0x22]);
    kim.keys_in("0 2 0 0");
    kim.press(Key::Go);
    kim.reach(0x0200, Cycles(9000));
    let r = kim.registers();
    assert_eq!([r.a, r.x, r.y, r.s], [0x11, 0x22, 0x33, 0x80]);
    assert_eq!(u8::from(r.p) & 0xCF, 0xC9);
    let ports = [kim.peek(0x1741), kim.peek(0x1742) & 0x3F, kim.peek(0x1743)];
    assert_eq!(ports, [0x00, 0x07, 0x3F]);
}

#[test]
fn st_stops_a_program_and_pc_and_go_resume_it() {
    let mut kim = keypad_kim();
    kim.load("lda #$11\n ldx #$22\n ldy #$33\n pha\n sed\n sec\n wait: bcs wait\n brk");
    assert_eq!(kim.keys_in("0 2 0 0 DA GO"), "       ");
    assert_eq!(kim.keys_in("ST"), "0209 b0");
    assert_eq!(saved(&kim), [0x09, 0x02, 0x29, 0xFE, 0x11, 0x33, 0x22]);

    // ST chose address mode. Clearing the saved carry ends the loop.
    assert_eq!(kim.keys_in("0 0 F 1 DA 0 0 PC"), "0209 b0");
    assert_eq!(kim.keys_in("GO"), "020d 00", "two past the BRK");
    assert_eq!(saved(&kim), [0x0D, 0x02, 0x30, 0xFE, 0x11, 0x33, 0x22]);
}

#[test]
fn st_goes_through_the_user_s_vector() {
    let mut kim = keypad_kim();
    kim.load("inc $10\n rti");
    kim.set_word(NMIV, 0x0200);
    assert_eq!(kim.keys_in("1 0 ST ST"), "0010 02");
}

#[test]
fn save1_stops_at_a_jsr_and_leaves_a_and_p_unsaved() {
    let mut kim = keypad_kim();
    kim.load("lda #$11\n ldx #$22\n ldy #$33\n jsr SAVE1");
    assert_eq!(kim.keys_in("0 2 0 0 GO"), "0208 1C");
    assert_eq!(saved(&kim), [0x08, 0x02, 0x00, 0xFF, 0x00, 0x33, 0x22]);
}

#[test]
fn single_step_runs_one_instruction_for_each_go_and_a_rom_routine_whole() {
    let mut kim = keypad_kim();
    kim.load("ldx #5\n inx\n stx $10\n jsr SCANDS\n inx\n inx");
    kim.set_sst(true);
    assert_eq!(kim.keys_in("0 2 0 0 GO"), "0202 E8");
    assert_eq!(kim.keys_in("GO"), "0203 86");
    assert_eq!((kim.peek(0x00F5), kim.peek(0x0010)), (6, 0));
    assert_eq!(kim.keys_in("GO"), "0205 20");
    assert_eq!(kim.peek(0x0010), 6);
    assert!(kim.keys_in("GO").starts_with("1F1F"));
    assert_eq!(kim.keys_in("GO"), "0209 E8");
    assert_eq!(kim.peek(0x00F5), 8, "SCANDS's 7, and one INX");
}

#[test]
fn it_needs_four_bytes_of_stack() {
    let mut kim = keypad_kim();
    let mut analyser = Analyser::default();
    for key in [Key::N1, Key::Da, Key::N2, Key::Plus, Key::Pc, Key::Ad] {
        kim.press(key);
        _ = kim.run_probed(kim.now() + Cycles::millis(20), &mut analyser);
        kim.release(key);
        _ = kim.run_probed(kim.now() + Cycles::millis(20), &mut analyser);
    }
    assert_eq!(analyser.stack_used(0xFF), 4);
}

#[test]
fn the_manual_s_first_program_runs() {
    let keys = "AD 0 2 0 0   DA E 6 + F A + 4 C + 4 F + 1 C   AD 0 2 0 0   GO";
    assert_eq!(keypad_kim().keys_in(keys), "0201 FA");
}
