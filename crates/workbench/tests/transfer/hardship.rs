//! Whatever the line does, a success means that every byte is right.

use kim1_board::{Cycles, Expansion};
use kim1_formats::Image;
use kim1_workbench::transfer::{Done, Failure, Transfer, USUAL_SPEEDS, Upload};

use crate::NONE;
use crate::rig::Rig;

/// `KIM1_TRANSFER_ROUNDS` makes a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let rounds = std::env::var("KIM1_TRANSFER_ROUNDS").map_or(1, |it| it.parse().unwrap());
    0..usual * rounds
}

fn noisy(baud: u32, seed: u64) -> Rig {
    let mut rig = Rig::new(baud, Expansion::to_5k(), seed);
    (rig.noise, rig.is_attended) = (Some([300, 600, 1500][seed as usize % 3]), true);
    rig.port.timeout *= 8;
    rig
}

#[test]
fn dropped_and_damaged_characters_never_leave_a_wrong_byte() {
    let (mut runs, mut successes, mut troubled) = (0, 0, 0);
    for baud in USUAL_SPEEDS {
        for seed in seeds(u64::from(baud / 800).max(1)) {
            let mut rig = noisy(baud, seed);
            let address = [0x0000, 0x0100, 0x0200, 0x03C0][rig.dice.below(4) as usize];
            let image = rig.dice.image(address, (baud as usize / 8).min(230));
            let (go, verify) = (false, seed % 4 != 3);
            let upload = Upload {
                image: image.clone(),
                go,
                verify,
            };
            match rig.run(Transfer::send(upload, rig.port)) {
                Ok(_) => {
                    assert_eq!(rig.wrong_in(&image), NONE, "{baud} baud, seed {seed}");
                    successes += 1;
                }
                Err(failure) => println!("{baud} baud, seed {seed}: {failure:?}"),
            }
            runs += 1;
            troubled += u32::from(rig.notices.iter().any(|it| it.contains("sent again")));
        }
    }
    println!("{successes} of {runs} succeeded, and {troubled} sent a record again");
    assert!(successes * 10 >= runs * 9 && troubled * 4 >= runs);
}

#[test]
fn nor_a_wrong_byte_in_what_is_received() {
    for seed in seeds(6) {
        let mut rig = noisy([9600, 4800][seed as usize % 2], seed);
        let done = rig.run(Transfer::receive(0x0200..=0x03FF, rig.port));
        let bytes: Vec<u8> = (0x0200..=0x03FF)
            .map(|address| rig.kim.peek(address))
            .collect();
        assert_eq!(
            done,
            Ok(Done::Received(Image::from_bytes(0x0200, &bytes).unwrap())),
            "{seed}"
        );
    }
}

#[test]
fn a_cable_that_is_pulled_out_fails_unless_it_is_put_back() {
    for seed in seeds(8) {
        for is_put_back in [false, true] {
            let mut rig = Rig::new([9600, 2400][seed as usize % 2], Expansion::none(), seed);
            let image = rig.dice.image(0x0200, 200);
            let pulled = Cycles::millis(200 + rig.dice.below(3500));
            let absence = if is_put_back {
                Cycles::seconds(2)
            } else {
                Cycles::FOREVER
            };
            (rig.unplugged, rig.port.timeout) = (pulled..pulled + absence, rig.port.timeout * 3);
            let ending = rig.send(&image, false);
            if is_put_back {
                assert!(ending.is_ok(), "{seed}: {ending:?}");
                assert_eq!(rig.wrong_in(&image), NONE, "{seed}");
            } else {
                assert_eq!(ending, Err(Failure::NoEcho), "{seed}");
            }
        }
    }
}

#[test]
fn an_adapter_with_one_stop_bit_is_only_slower() {
    for baud in [1200, 2400, 4800, 9600] {
        let mut rig = Rig::new(baud, Expansion::none(), 1);
        rig.has_two_stop_bits = false;
        let image = rig.dice.image(0x0200, 200);
        rig.send(&image, false).unwrap();
        assert_eq!(rig.wrong_in(&image), NONE);
        rig.assert_said("each character now waits for its echo");
    }
}

#[test]
fn so_is_a_board_with_sst_on() {
    let mut rig = Rig::new(9600, Expansion::none(), 1);
    rig.kim.set_sst(true);
    rig.is_attended = true;
    let image = rig.dice.image(0x0200, 200);
    rig.send(&image, false).unwrap();
    assert_eq!(rig.wrong_in(&image), NONE);
}
