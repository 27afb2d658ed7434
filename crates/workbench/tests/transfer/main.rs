//! Transfers to and from our own machine, which loses characters as a real board does.

mod failing;
mod hardship;
mod rig;

use std::time::Duration;

use kim1_board::{Cycles, Expansion};
use kim1_formats::Image;
use kim1_workbench::transfer::{Done, Phase, Transfer, USUAL_SPEEDS, Upload};
use rig::{Dice, Rig};

const NONE: [u16; 0] = [];

fn memory(rig: &Rig) -> Vec<u8> {
    (0..=0xFFFF).map(|address| rig.kim.peek(address)).collect()
}

#[test]
fn a_program_arrives_at_every_usual_speed_and_nothing_else_changes() {
    for baud in USUAL_SPEEDS {
        let mut rig = Rig::new(baud, Expansion::none(), baud.into());
        let image = rig.dice.image(0x0211, (baud as usize / 8).min(400));
        let before = memory(&rig);
        let done = rig.send(&image, false).unwrap();
        let summary = format!("sent and verified {} bytes; G starts at 0211", image.len());
        assert_eq!(
            (done.to_string(), &rig.notices[..]),
            (summary, &[][..]),
            "{baud}"
        );
        assert_eq!(rig.wrong_in(&image), NONE, "{baud}");
        assert_eq!([rig.kim.peek(0xFB), rig.kim.peek(0xFA)], [0x02, 0x11]);
        let users = (0x0000..0x00EF)
            .chain(0x0100..0x01F8)
            .chain(0x0200..0x0400)
            .chain(0x1780..0x17E7);
        for address in users.filter(|&address| image.get(address).is_none()) {
            assert_eq!(
                rig.kim.peek(address),
                before[usize::from(address)],
                "{address:04X}"
            );
        }
    }
}

#[test]
fn four_k_is_sent_and_verified_within_30_s_at_9600_baud() {
    for latency in [1_000, 16_000] {
        let mut rig = Rig::new(9600, Expansion::to_64k(), 1);
        rig.latency = latency..latency + 1;
        let image = rig.dice.image(0x2000, 4096);
        rig.send(&image, false).unwrap();
        println!("4K with {latency} us of latency: {:.1?}", rig.took);
        assert_eq!(rig.wrong_in(&image), NONE);
        assert!(rig.took < Duration::from_secs(30), "{:?}", rig.took);

        // From the third second on, the time left is right to within a tenth of the whole.
        for (second, progress) in rig.seconds.iter().enumerate().skip(3) {
            let foreseen = Duration::from_secs(second as u64) + progress.left;
            assert!(
                foreseen.abs_diff(rig.took) < rig.took / 10,
                "{second}: {progress:?}"
            );
        }
        let mut phases: Vec<Phase> = rig.seconds.iter().map(|it| it.phase).collect();
        phases.dedup();
        assert_eq!(phases, [Phase::Waking, Phase::Sending, Phase::Verifying]);
    }
}

#[test]
fn without_verifying_it_is_quicker_and_says_so() {
    let time = |verify| {
        let mut rig = Rig::new(2400, Expansion::none(), 2);
        let image = rig.dice.image(0x0200, 256);
        let (go, sent) = (false, image.clone());
        let done = rig.run(Transfer::send(Upload { image, go, verify }, rig.port));
        assert_eq!(done.unwrap().to_string().contains("verified"), verify);
        assert_eq!(rig.wrong_in(&sent), NONE);
        rig.took
    };
    assert!(time(false) < time(true) * 2 / 3);
}

#[test]
fn go_starts_in_binary_mode_with_an_empty_stack_and_both_vectors() {
    let mut rig = Rig::new(2400, Expansion::none(), 3);
    rig.type_in(2400, "\x7FF1 08.40.");
    let source = ".org $0200\ntsx\nstx $11\nclc\nlda #9\nadc #1\nsta $10\nbrk";
    let mut image =
        Image::from_bytes(0x0200, &kim1_asm::assemble(source).unwrap().image()).unwrap();
    image.start = Some(0x0200);
    let done = rig.send(&image, true).unwrap();
    assert_eq!(
        done.to_string(),
        "sent and verified 11 bytes, and started at 0200"
    );
    rig.kim.run_for(Cycles::seconds(1));
    assert_eq!(
        [0x10, 0x11, 0x17FA, 0x17FB].map(|at| rig.kim.peek(at)),
        [0x0A, 0xFF, 0x00, 0x1C]
    );
    assert!(
        rig.kim
            .teletype_mut()
            .take_printed()
            .ends_with(format!("020C {:02X} ", rig.kim.peek(0x020C)).as_bytes())
    );
}

/// All of the first K and the monitor's own RAM, beginning with a loop.
fn greedy_program() -> Image {
    let mut dice = Dice(4);
    let mut image = dice.image(0x0000, 0x0400);
    for (address, byte) in dice.image(0x17E7, 25).iter() {
        image.insert(address, &[byte]).unwrap();
    }
    image.insert(0x0200, &[0x4C, 0x00, 0x02]).unwrap();
    image.start = Some(0x0200);
    image
}

#[test]
fn a_program_that_covers_the_monitors_cells_and_stack_starts_whole() {
    for baud in [2400, 9600] {
        let (mut rig, image) = (Rig::new(baud, Expansion::none(), 4), greedy_program());
        // The stack is in the middle of the page, as after ST.
        rig.type_in(baud, "\x7FF1 00.80.1C4F G");
        rig.send(&image, true).unwrap();
        rig.kim.run_for(Cycles::millis(10));
        assert_eq!(rig.wrong_in(&image), [0x17F2, 0x17F3]);
        let registers = rig.kim.registers();
        assert_eq!((registers.pc, registers.s), (0x0200, 0xFF));
        assert_eq!(
            [registers.a, registers.y, registers.x].map(Some),
            [0xF3, 0xF4, 0xF5].map(|at| image.get(at))
        );
        rig.assert_said("17F2-17F3 is left out, since the monitor keeps the line's speed there");
        rig.assert_said("bytes of code at 1789 fill that in");
    }
}

#[test]
fn without_go_the_live_cells_are_left_out_with_a_warning() {
    let (mut rig, image) = (Rig::new(9600, Expansion::none(), 5), greedy_program());
    let done = rig.send(&image, false).unwrap();
    assert!(matches!(done, Done::Sent { count, .. } if count == image.len() - 21));
    let is_named = |at: &u16| matches!(at, 0x00F6..=0x00FF | 0x01F8..=0x01FF | 0x17F2..=0x17F4);
    assert!(rig.wrong_in(&image).iter().all(is_named));
    rig.assert_said("00F6-00FF, 01F8-01FF, 17F4-17F4 is left out");
}

#[test]
fn the_top_of_memory_is_reached_though_q_would_never_stop_there() {
    let mut rig = Rig::new(9600, Expansion::to_64k(), 6);
    let image = rig.dice.image(0xFF80, 0x80);
    rig.send(&image, false).unwrap();
    assert!(
        rig.wrong_in(&image)
            .iter()
            .all(|&address| address >= 0xFFFA)
    );
    rig.assert_said("FFFA-FFFF is left out");
    let held = Image::from_bytes(0xFF80, &memory(&rig)[0xFF80..]).unwrap();
    assert_eq!(
        rig.run(Transfer::receive(0xFF80..=0xFFFF, rig.port)),
        Ok(Done::Received(held))
    );
}

#[test]
fn memory_is_received_as_it_was() {
    for (baud, range) in [
        (300, 0x0201..=0x0220),
        (2400, 0x17F5..=0x1830),
        (9600, 0x0200..=0x0BFF),
        (9600, 7..=7),
    ] {
        let mut rig = Rig::new(baud, Expansion::to_5k(), 7);
        let bytes: Vec<u8> = range.clone().map(|address| rig.kim.peek(address)).collect();
        let held = Image::from_bytes(*range.start(), &bytes).unwrap();
        assert_eq!(
            rig.run(Transfer::receive(range, rig.port)),
            Ok(Done::Received(held))
        );
    }
}
