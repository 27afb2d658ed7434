use kim1_board::{Cycles, Device, Expansion, Kim1};

use crate::{results, running};

#[test]
fn the_8k_map_repeats_on_a_stock_board() {
    let kim = Kim1::new(kim1_roms::MONITOR);
    for address in 0..=0xFFFF_u16 {
        let device = match address % 0x2000 {
            0x0000..0x0400 | 0x1780..0x1800 => Device::Ram,
            0x0400..0x1700 => Device::Nothing,
            0x1700..0x1740 => Device::UserRiot,
            0x1740..0x1780 => Device::SystemRiot,
            _ => Device::Rom,
        };
        assert_eq!(kim.decode(address), (device, address % 0x2000));
    }
    let source = "lda #$5A\nsta $E000\nsta $3780\nlda $1780\nsta 1\nsta $1FFC\nlda $FFFC\nsta 2";
    assert_eq!(results(&Expansion::none(), source), [0x5A, 0x5A, 0x22]);
}

#[test]
fn an_empty_address_reads_as_the_last_byte_on_the_bus() {
    let source = "
        lda #$77
        sta $0400
        lda $0400       ; the address's high byte
        sta 0
        lda #$99
        sta $0300
        ldx #1
        lda $03FF,x     ; the dummy read of 0300
        sta 1";
    assert_eq!(results(&Expansion::none(), source), [0x04, 0x99]);
}

#[test]
fn an_expansion_above_8k_ends_the_mirrors_but_keeps_the_vectors() {
    let source = "
        lda #$5A
        sta $13FF
        sta $2003
        sta $FFFC
        lda $13FF
        sta 0
        lda $A000
        sta 1
        lda $FFFC
        sta 2";
    assert_eq!(
        results(&Expansion::to_5k(), source),
        [0x5A, 0x5A, 0x22, 0x5A]
    );
    assert_eq!(
        results(&Expansion::to_64k(), source),
        [0x5A, 0x00, 0x22, 0x00]
    );
    assert_eq!(
        results(&Expansion::none().with(0x2000..=0x3FFF), source),
        [0x13, 0xA0, 0x22, 0x00]
    );
}

#[test]
fn a_run_can_end_at_a_store() {
    let mut kim = running("loop: inc $2010\njmp loop");
    kim.await_store(Some((0x0010, 3)));
    kim.run_for(Cycles::seconds(1));
    assert_eq!((kim.peek(0x0010), kim.now()), (3, Cycles(6 + 9 + 9)));
}

#[test]
fn noise_follows_from_the_seed() {
    let noise = |seed| {
        let mut kim = Kim1::new(kim1_roms::MONITOR);
        kim.scramble(seed);
        (0..0x400)
            .map(|address| kim.peek(address))
            .collect::<Vec<u8>>()
    };
    assert_eq!(noise(1), noise(1));
    assert_ne!(noise(1), noise(2));
    assert!(
        noise(0)
            .into_iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            > 230
    );
}
