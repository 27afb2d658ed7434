use kim1_board::{Cycles, Expansion, Key, Tape};

use crate::{results, running};

#[test]
fn outputs_read_their_latch_and_inputs_are_pulled_up() {
    let source = "
        lda #$0F
        sta $1701
        lda #$A5
        sta $1738       ; port A again
        lda $1700
        sta 0
        lda $1719
        sta 1
        lda $1702
        sta 2";
    assert_eq!(results(&Expansion::none(), source), [0xF5, 0x0F, 0xFF]);
}

#[test]
fn the_timer_counts_from_the_cycle_of_the_write() {
    let source = "
        lda #9
        sta $1704
        ldx $1704       ; 4 cycles on
        ldy $1705       ; 8
        lda $1705       ; 12: the flag was set at 10
        stx 0
        sty 1
        sta 2
        lda $1704       ; 25
        sta 3
        lda $1705
        sta 4";
    assert_eq!(
        results(&Expansion::none(), source),
        [5, 0x00, 0x80, 0xF0, 0x00]
    );
}

#[test]
fn looking_leaves_the_timer_alone() {
    let mut kim = running("lda #1\nsta $1704\njmp *");
    kim.run_for(Cycles(20));
    kim.peek(0x1704);
    assert_eq!(kim.peek(0x1705), 0x80);
}

#[test]
fn each_key_pulls_down_its_column_in_its_row_only() {
    let rows = ["0 1 2 3 4 5 6", "7 8 9 A B C D", "E F AD DA + GO PC"];
    for (row, legends) in (0..).zip(rows) {
        for (column, legend) in legends.split(' ').enumerate() {
            let mut kim = running("jmp *");
            kim.press(Key::from_legend(legend).unwrap());
            for line in 0..16 {
                kim.poke(0x1742, line << 1 | 1);
                assert_eq!(
                    !kim.peek(0x1740),
                    if line == row { 0x40 >> column } else { 0 },
                    "{legend}"
                );
            }
        }
    }
}

#[test]
fn pb7_follows_the_tape_unless_pb5_is_high() {
    let mut kim = running("jmp *");
    let tones = [[136; 10], [206; 10]].concat();
    kim.cassette_mut()
        .play(Tape::from_half_periods(tones), Cycles(0));
    kim.run_until(Cycles(1350));
    assert_eq!(kim.peek(0x1742), 0x47);
    kim.poke(0x1742, 0x27);
    assert_eq!(kim.peek(0x1742), 0xE7);
    kim.poke(0x1742, 0x07);
    kim.run_until(Cycles(1360));
    assert_eq!(kim.peek(0x1742), 0xC7);
}

#[test]
fn rs_clears_the_ports_and_holds_the_processor() {
    let mut kim = running("lda #$FF\nsta $1701\nloop: inc 0\njmp loop");
    kim.run_for(Cycles(100));
    kim.press(Key::Rs);
    let count = kim.peek(0);
    kim.run_for(Cycles::millis(100));
    assert_eq!(
        (kim.peek(0), kim.peek(0x1701), kim.display().0),
        (count, 0, [0; 6])
    );
    kim.release(Key::Rs);
    kim.step();
    assert_eq!(kim.registers().pc, 0x1C22);
}
