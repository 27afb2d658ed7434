//! Each failure is told from the others.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Expansion};
use kim1_workbench::transfer::{Failure, Transfer, Upload};

use crate::NONE;
use crate::rig::{Dice, Rig};

fn stock(baud: u32) -> Rig {
    Rig::new(baud, Expansion::none(), 1)
}

/// Checks the failure, and that pressing RS when asked would have avoided it.
#[track_caller]
fn fails_unless_reset(rig: impl Fn() -> Rig, failure: Failure) {
    let image = Dice(1).image(0x0200, 20);
    let (mut alone, mut attended) = (rig(), rig());
    assert_eq!(alone.send(&image, false), Err(failure));
    assert!(alone.took > alone.port.timeout);
    attended.is_attended = true;
    attended.send(&image, false).unwrap();
    assert_eq!(attended.wrong_in(&image), NONE);
}

#[test]
fn no_cable_is_no_echo() {
    let mut rig = stock(2400);
    rig.unplugged = Cycles(0)..Cycles::FOREVER;
    assert_eq!(
        rig.send(&Dice(1).image(0x0200, 20), false),
        Err(Failure::NoEcho)
    );
    rig.assert_said("no echo yet");
    assert!(rig.took < rig.port.timeout * 2);
}

#[test]
fn an_open_jumper_is_an_echo_but_no_monitor() {
    let mut rig = stock(2400);
    rig.kim.set_jumper(false);
    rig.is_attended = true;
    assert_eq!(
        rig.send(&Dice(1).image(0x0200, 20), false),
        Err(Failure::NoMonitor)
    );
}

#[test]
fn so_is_a_running_program_whether_or_not_it_prints() {
    for program in ["4C.00.03.", "A9.2A.20.A0.1E.4C.00.03."] {
        let running = || {
            let mut rig = stock(2400);
            rig.type_in(2400, &format!("\x7FF1 00.300 {program}300 G"));
            rig
        };
        fails_unless_reset(running, Failure::NoMonitor);
    }
}

#[test]
fn a_wrong_speed_is_named() {
    for (ours, theirs) in [
        (2400, 9600),
        (2400, 4800),
        (9600, 2400),
        (2400, 1200),
        (4800, 300),
        (600, 2400),
    ] {
        let mismatched = || {
            let mut rig = stock(ours);
            rig.type_in(theirs, "\x7F");
            rig
        };
        println!("{ours} to {theirs}");
        fails_unless_reset(mismatched, Failure::WrongSpeed(NonZeroU32::new(theirs)));
    }
}

#[test]
fn missing_ram_is_found_before_the_program_is_sent() {
    let cases = [
        (Expansion::none(), 0x0200, Failure::NoRam(0x0400)),
        (Expansion::none(), 0x2000, Failure::Mirror(0x2000)),
        (
            Expansion::none().with(0x2000..=0x23FF),
            0x2200,
            Failure::NoRam(0x2400),
        ),
    ];
    for (expansion, address, failure) in cases {
        let mut rig = Rig::new(2400, expansion, 1);
        assert_eq!(
            rig.send(&Dice(1).image(address, 0x0400), true),
            Err(failure)
        );
        assert_eq!(rig.seconds.last().unwrap().sent, 0);
    }
}

#[test]
fn ram_that_ends_within_a_k_is_found_by_reading_back() {
    for baud in [2400, 9600] {
        let mut rig = Rig::new(baud, Expansion::none().with(0x0400..=0x04FF), 1);
        let image = Dice(1).image(0x0440, 0x0100);
        let (address, stored, found) = (0x0500, image.get(0x0500).unwrap(), 0x05);
        assert_eq!(
            rig.send(&image, true),
            Err(Failure::BadRam {
                address,
                stored,
                found
            })
        );
    }
}

#[test]
fn a_hopeless_line_is_given_up() {
    let mut rig = stock(9600);
    (rig.noise, rig.is_attended) = (Some(40), true);
    rig.port.timeout *= 10;
    assert_eq!(
        rig.send(&Dice(1).image(0x0200, 400), false),
        Err(Failure::Noise)
    );
}

#[test]
fn an_interrupted_transfer_says_how_far_it_got_and_the_next_needs_no_reset() {
    for (baud, millis) in [
        (2400, 2300),
        (2400, 3100),
        (2400, 6000),
        (9600, 700),
        (9600, 2100),
        (9600, 2400),
    ] {
        let (mut rig, image) = (stock(baud), Dice(millis).image(0x0200, 400));
        (rig.interrupted, rig.port.timeout) = (Cycles::millis(millis), rig.port.timeout * 4);
        let (go, verify) = (false, true);
        let upload = Upload {
            image: image.clone(),
            go,
            verify,
        };
        let progress = rig.try_run(Transfer::send(upload, rig.port)).unwrap_err();
        assert!(image.len() - rig.wrong_in(&image).len() >= progress.sent);
        if millis == 2300 {
            assert_eq!(
                progress.how_far(),
                "128 of 400 bytes had been sent, 0 verified, and 0280 was next"
            );
        }
        rig.interrupted = Cycles::FOREVER;
        assert!(rig.send(&image, false).is_ok(), "{baud} {millis}");
        assert_eq!(rig.wrong_in(&image), NONE);
    }
}
