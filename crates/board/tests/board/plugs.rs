//! ROM cards, and what hangs on the user port.

use kim1_board::{
    Charset, Cycles, Device, Expansion, Interrupt, Kim1, Pin, Pull, Registers, Unreadable,
};

use crate::{running, running_with};

fn pin(name: &str) -> Pin {
    Pin::named(name).unwrap()
}

fn fit(kim: &mut Kim1, first: u16, bytes: &[u8]) {
    kim.fit_rom_card((first..=0xFFFF).zip(bytes.iter().copied()));
}

#[test]
fn a_card_is_read_and_run_but_never_written() {
    for first in [0x0400_u16, 0x1400, 0x1AA0, 0xA000] {
        for expansion in [Expansion::none(), Expansion::to_64k()] {
            let source = format!("again: jsr {first}\ninc {first}+6\njmp again");
            let mut kim = running_with(&expansion, &source);
            let [low, high] = (first + 6).to_le_bytes();
            fit(&mut kim, first, &[0xAD, low, high, 0x85, 0, 0x60, 0x5A, 0]);
            kim.run_for(Cycles::millis(5));
            assert_eq!((kim.peek(0), kim.peek(first + 6)), (0x5A, 0x5A));
            assert_eq!(kim.decode(first), (Device::RomCard, first));
            assert!(kim.fast_time() > Cycles::millis(4), "{first:04X}");
        }
    }
}

#[test]
fn a_card_above_8k_ends_the_mirroring_but_for_the_vectors() {
    let mut kim = running("nop");
    fit(&mut kim, 0x0400, &[1]);
    assert_eq!(kim.decode(0x2400), (Device::RomCard, 0x0400));
    fit(&mut kim, 0xA000, &[2]);
    assert_eq!(kim.decode(0x2400).0, Device::Nothing);
    assert_eq!(kim.decode(0xFFF9).0, Device::Nothing);
    assert_eq!(kim.decode(0xFFFC), (Device::Rom, 0x1FFC));
}

#[test]
fn a_card_may_supply_the_vectors() {
    let mut kim = running("inc 0\njmp *");
    fit(&mut kim, 0xFFFC, &[0x00, 0x02]);
    kim.reset();
    kim.run_for(Cycles(100));
    assert_eq!((kim.peek(0), kim.registers().pc), (1, 0x0202));
    assert_eq!(kim.decode(0xFFFE), (Device::Rom, 0x1FFE));
}

#[test]
fn an_instruction_at_the_very_top_takes_its_operand_from_0000() {
    // LDA #$77; STA $10; DEC $11; JMP $FFFF. The second time round, the fast loop could have it.
    let mut kim = running("nop");
    fit(&mut kim, 0xFFFF, &[0xA9]);
    for (at, byte) in (0..).zip([0x77, 0x85, 0x10, 0xC6, 0x11, 0x4C, 0xFF, 0xFF]) {
        kim.poke(at, byte);
    }
    let pc = 0xFFFF;
    kim.set_registers(Registers {
        pc,
        ..kim.registers()
    });
    kim.run_for(Cycles(13 * 5));
    assert_eq!((kim.peek(0x10), kim.peek(0x11)), (0x77, 0xFB));
}

#[test]
fn the_boards_own_chips_keep_their_addresses() {
    let mut kim = running("nop");
    kim.fit_rom_card((0..=0xFFFF).map(|address| (address, 0xEA)));
    let cards = kim.rom_cards().into_iter();
    let cards = Vec::from_iter(cards.map(|(first, bytes)| (first, bytes.len())));
    assert_eq!(cards, [(0x0400, 0x1300), (0x1A96, 356), (0x2000, 0xE000)]);
    let mut monitor = *kim1_roms::MONITOR;
    monitor[0x296..0x3FA].fill(0xFF);
    assert_eq!(kim.monitor(), monitor);
}

#[test]
fn each_pin_is_its_own_bit_and_an_output_wins() {
    assert_eq!(Pin::all().count(), 15);
    assert_eq!(Pin::named("PB6"), None);
    for one in Pin::all() {
        let mut kim = running("lda $1700\nsta 0\nlda $1702\nsta 1\njmp *");
        kim.pull_pin(one, Pull::Low);
        kim.run_for(Cycles(50));
        let (port, mut read) = (u16::from(one.port() == 'B'), [0xFF; 2]);
        read[usize::from(port)] ^= 1 << one.bit();
        assert_eq!([kim.peek(0), kim.peek(1)], read, "{one}");
        assert!(!kim.pin(one).is_high);
        kim.poke(0x1700 + 2 * port, 0xFF);
        kim.poke(0x1701 + 2 * port, 0xFF);
        assert!(kim.pin(one).is_high && kim.peek(0x1700 + 2 * port) == 0xFF);
        kim.reset();
        assert!(!kim.pin(one).is_high);
        kim.pull_pin(one, Pull::Open);
        assert!(kim.pin(one).is_high);
    }
}

#[test]
fn pb7s_switch_interrupts_through_the_timers_wire_but_not_at_first() {
    let mut kim = running("cli\njmp *\ninc 0\njmp *");
    kim.poke(0x17FE, 0x04);
    kim.poke(0x17FF, 0x02);
    kim.wire_timer(Some(Interrupt::Irq));
    kim.fit_switches();
    kim.run_for(Cycles(500));
    assert_eq!([0, 0x1700, 0x1702].map(|at| kim.peek(at)), [0, 0, 0xC0]);
    kim.pull_pin(Pin::PB7, Pull::Low);
    kim.run_for(Cycles(500));
    assert_eq!(kim.peek(0), 1);
}

#[test]
fn a_pulsed_lamp_is_steady_and_dim() {
    // PA0 is high for 6 cycles of 15, PA1 all the time, and PA2 never.
    let mut kim = running("lda #7\nsta $1701\nlda #2\nsta $1700\nl: inc $1700\ndec $1700\njmp l");
    assert_eq!(kim.lamp(pin("PA0")), None);
    kim.fit_switches();
    kim.run_for(Cycles::millis(50));
    for _ in 0..20 {
        kim.run_for(Cycles(1003));
        let [pulsed, on, off] = ["PA0", "PA1", "PA2"].map(|name| kim.lamp(pin(name)).unwrap());
        assert!((pulsed - 0.4_f32.powf(0.4)).abs() < 0.01, "{pulsed}");
        assert_eq!((on, off), (1.0, 0.0));
    }
    kim.pull_pin(pin("PB3"), Pull::High);
    assert_eq!(kim.lamp(pin("PB3")), Some(1.0), "with no time to run");
}

#[test]
fn a_run_ends_at_an_awaited_pulse_or_timer() {
    let mut kim = running("inc $1703\nldx #9\nw: dex\nbne w\ninc $1702\ndec $1702\njmp *");
    kim.step();
    kim.await_pin(Some((pin("PB0"), true)));
    kim.run_for(Cycles::seconds(1));
    assert_eq!(kim.registers().pc, 0x020B);

    let mut kim = running("lda #10\nsta $170E\njmp *");
    kim.await_pin(Some((Pin::PB7, false)));
    for _ in 0..2 {
        let mut early = kim.clone();
        early.run_for(Cycles::seconds(1));
        assert!((646..650).contains(&early.now().0), "{:?}", early.now());
        kim.run_for(Cycles(100));
    }
}

#[test]
fn the_dac_gives_the_steps_between_samples_and_no_others() {
    let stores = [
        (1, 0xFF),
        (3, 1),
        (0, 128),
        (0, 131),
        (0, 131),
        (0, 0),
        (1, 0),
    ];
    let source = stores.map(|(register, byte)| format!("lda #{byte}\nsta $1700+{register}\n"));
    let mut kim = running(&(source.concat() + "jmp *"));
    kim.fit_dac();
    kim.set_listening(true);
    kim.run_for(Cycles(100));
    let edges = kim.take_speaker_edges().into_iter();
    let heard = edges.map(|edge| (edge.cycle.0, edge.dac_step, edge.levels[0]));
    let wanted = [(11, 0, false), (23, 3, false), (35, -131, false)];
    assert_eq!(Vec::from_iter(heard), wanted);
}

#[test]
fn each_part_adds_its_own_tag_to_the_plain_bytes() {
    type Plug = fn(&mut Kim1);
    let parts: [(Plug, &[u8]); 6] = [
        (|kim| kim.teletype_mut().set_unpaced(true), b"UNPC\0\0\0\0"),
        (
            |kim| fit(kim, 0x0400, &[7, 8]),
            b"CARD\x0C\0\0\0\x01\0\0\0\0\x04\x02\0\0\0\x07\x08",
        ),
        (
            |kim| kim.pull_pin(Pin::PB7, Pull::High),
            b"PINS\x04\0\0\0\0\0\0\x80",
        ),
        (
            Kim1::fit_switches,
            b"PINS\x04\0\0\0\xFF\xBF\0\0LAMP\0\0\0\0",
        ),
        (Kim1::fit_dac, b"DAC8\0\0\0\0"),
        (
            |kim| kim.teletype_mut().set_charset(Charset::Cp437),
            b"C437\0\0\0\0",
        ),
    ];
    let plain = running("nop").to_bytes();
    let with = |trailer: &[u8]| [&plain, trailer].concat();
    for (plug, trailer) in parts {
        let mut kim = running("nop");
        plug(&mut kim);
        assert!(kim.has_trailer() && kim.to_bytes() == with(trailer));
        assert_eq!(
            Kim1::from_bytes_with_reason(&with(trailer))
                .unwrap()
                .to_bytes(),
            with(trailer)
        );
    }
    let mut kim = running("nop");
    kim.pull_pin(Pin::PB7, Pull::Low);
    kim.pull_pin(Pin::PB7, Pull::Open);
    assert!(!kim.has_trailer());

    for trailer in [
        &b"DAC8\0\0\0\0DAC8\0\0\0\0"[..],
        b"C437\0\0\0\0DAC8\0\0\0\0",
        b"DAC8\x01\0\0\0\0",
        b"DAC8\0\0",
        b"PINS\x04\0\0\0\x01\0\x01\0",
        b"PINS\x04\0\0\0\0\x40\0\0",
        b"PINS\x04\0\0\0\0\0\0\0",
        // On the board's RAM, and in a mirror.
        b"CARD\x0B\0\0\0\x01\0\0\0\0\x02\x01\0\0\0\x07",
        b"CARD\x0B\0\0\0\x01\0\0\0\0\xA0\x01\0\0\0\x07",
    ] {
        assert_eq!(
            Kim1::from_bytes_with_reason(&with(trailer)).err(),
            Some(Unreadable::Impossible)
        );
    }
    let later = Kim1::from_bytes_with_reason(&with(b"DAC8\0\0\0\0DISK\0\0\0\0"));
    assert_eq!(later.err(), Some(Unreadable::UnknownPart));
}

#[test]
fn the_monitors_second_build_writes_the_same_tape_three_cycles_later() {
    assert!(
        kim1_roms::CLEAR_GAP[0x296..0x3FA]
            .iter()
            .all(|&byte| byte == 0xFF)
    );
    assert_eq!(kim1_roms::CLEAR_GAP[0x3FA..], kim1_roms::MONITOR[0x3FA..]);
    let [usual, second] = [kim1_roms::MONITOR, kim1_roms::CLEAR_GAP].map(|rom| {
        let mut kim = Kim1::new(rom);
        for (at, byte) in (0x17F5..).zip([0x00, 0x1C, 0x04, 0x1C, 0x01]) {
            kim.poke(at, byte);
        }
        kim.poke(0x1744, 0);
        kim.set_registers(Registers {
            pc: 0x1800,
            s: 0xFF,
            ..Registers::default()
        });
        kim.set_listening(true);
        kim.run_for(Cycles::seconds(8));
        assert!(kim.registers().pc >= 0x1C00);
        let edges = kim.take_speaker_edges();
        Vec::from_iter(edges.iter().map(|edge| edge.cycle.0))
    });
    // The first edge is PB7 becoming an output.
    assert!(usual.len() > 40_000 && usual[0] == second[0]);
    assert!(
        usual[1..]
            .iter()
            .map(|cycle| cycle + 3)
            .eq(second[1..].iter().copied())
    );
}
