//! A person's keys, and scripts run in slices.

use std::path::Path;

use kim1_board::{Cycles, Key};
use kim1_workbench::{Host, HostError, NoHost, Progress, Runner, Script, Setup, Workbench};

fn bench() -> Workbench {
    Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost)
}

fn display_after(bench: &mut Workbench, millis: u64) -> String {
    bench
        .run_until(bench.machine().now() + Cycles::millis(millis))
        .unwrap();
    bench.machine().display().to_string()
}

#[test]
fn taps_of_no_length_all_arrive_in_order() {
    let mut bench = bench();
    for key in [Key::N2, Key::N2, Key::N0, Key::Da, Key::A, Key::A] {
        bench.press(key);
        bench.release(key);
    }
    assert_eq!(display_after(&mut bench, 600), "0220 AA");
}

#[test]
fn overlapping_keys_each_count() {
    let mut bench = bench();
    bench.press(Key::N1);
    display_after(&mut bench, 30);
    bench.press(Key::N2);
    display_after(&mut bench, 30);
    bench.release(Key::N1);
    bench.release(Key::N2);
    assert_eq!(display_after(&mut bench, 200), "0012 00");
}

#[test]
fn a_held_key_stays_down_through_the_hosts_repeats() {
    let mut bench = bench();
    for _ in 0..50 {
        bench.press(Key::N7);
        display_after(&mut bench, 33);
        assert!(bench.machine().keys().contains(Key::N7));
    }
    bench.release(Key::N7);
    assert_eq!(display_after(&mut bench, 1), "0007 00");
    assert!(!bench.machine().keys().contains(Key::N7));
}

#[test]
fn the_teletype_signs_on_after_a_switch_and_after_rs() {
    let mut bench = bench();
    bench.switch_to_teletype(true);
    display_after(&mut bench, 500);
    assert_eq!(bench.take_printed(), b"\r\nKIM\r\n0000 00 ");
    bench.press(Key::Rs);
    bench.release(Key::Rs);
    display_after(&mut bench, 500);
    assert_eq!(bench.take_printed(), b"\r\nKIM\r\n0000 00 ");
    bench.switch_to_teletype(false);
    assert_eq!(display_after(&mut bench, 100), "0000 00");
}

#[test]
fn a_script_does_the_same_however_time_is_sliced() {
    let script = "keys AD 2 0 0; expect display \"0200 ..\"; poke 200 E6 10 4C 00 02; hold GO; expect mem 10 80; wait 1234c";
    let end_state = |slice: Cycles| {
        let (mut bench, mut runner) = (bench(), Runner::new(Script::parse(script).unwrap()));
        loop {
            let until = bench.machine().now() + slice;
            if runner.advance(&mut bench, until).unwrap() == Progress::Finished {
                return (
                    bench.machine().now(),
                    bench.machine().registers(),
                    bench.machine().peek(0x10),
                );
            }
        }
    };
    for slice in [1, 777, 16_667] {
        assert_eq!(end_state(Cycles(slice)), end_state(Cycles::FOREVER));
    }
}

/// A host with one cassette.
#[derive(Default)]
struct Shelf(Vec<u32>);

impl Host for Shelf {
    fn read_tape(&mut self, _: &Path) -> Result<Vec<u32>, HostError> {
        Ok(self.0.clone())
    }

    fn check_tape(&mut self, _: &Path) -> Result<(), HostError> {
        Ok(())
    }

    fn append_tape(&mut self, _: &Path, signal: &[u32]) -> Result<(), HostError> {
        self.0.extend(signal);
        Ok(())
    }
}

#[test]
fn a_mounted_tape_asks_for_speed_only_while_it_moves() {
    let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), Shelf::default());
    bench.mount_tape(Path::new("t.wav")).unwrap();
    for (script, busy) in [
        ("poke 17F5 00 02 01 02 01; wait 1s", false),
        ("keys 1 8 0 0 GO; wait 1s", true),
        ("wait 7s", false),
        ("keys 1 8 7 3 GO", true),
        ("wait 8s; expect display \"0000 00\"", false),
    ] {
        Script::parse(script).unwrap().run(&mut bench).unwrap();
        assert_eq!(bench.is_tape_busy(), busy, "{script}");
    }
}
