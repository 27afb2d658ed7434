//! Any bytes as a snapshot. One that is accepted runs, and can be saved and restored again.

#![no_main]

use kim1_board::{Cycles, Key};
use kim1_workbench::{Host, HostError, Runner, Script, Setup, Snapshot, Workbench};
use libfuzzer_sys::fuzzer_mutate;

/// A host that has no files, and ignores what is printed.
struct Deaf;

impl Host for Deaf {
    fn print(&mut self, _: &str) -> Result<(), HostError> {
        Ok(())
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The fuzzer would never find a checksum by itself.
    let body = &file[..file.len().saturating_sub(4)];
    let file = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let Ok(snapshot) = Snapshot::from_bytes(&file) else {
        return;
    };
    assert_survives_saving(&snapshot);

    let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), Deaf);
    bench.restore(&snapshot).unwrap();
    bench.set_listening(true);
    bench.press(Key::Go);
    bench.type_key(b'Q');
    let commands = "display; tty; riots; where; wait 30ms; step 3; back 2; backtrace; wait 30ms";
    let until = bench.machine().now() + Cycles::millis(100);
    // It may fail for want of a tape to record on.
    let _ = Runner::new(Script::parse(commands).unwrap()).advance(&mut bench, until);
    bench.take_printed();
    assert_survives_saving(&bench.snapshot());
});

// Most of a snapshot is memory, and a change of length spoils it. So most changes are made in place
// among the devices, which follow a stock machine's ROM and RAM and come again near the end.
libfuzzer_sys::fuzz_mutator!(|file: &mut [u8], size: usize, most: usize, seed: u32| {
    const MEMORY: usize = 0x800 + 0x480;
    const STRETCH: usize = 176;
    let offset = seed as usize / 4 % STRETCH;
    let at = match seed % 4 {
        _ if size < MEMORY + STRETCH => return fuzzer_mutate(file, size, most),
        0 => return fuzzer_mutate(file, size, most),
        1 => MEMORY + offset,
        _ => size - 1 - offset,
    };
    let field = &mut file[at..size.min(at + 8)];
    fuzzer_mutate(field, field.len(), field.len());
    size
});

fn assert_survives_saving(snapshot: &Snapshot) {
    let again = Snapshot::from_bytes(&snapshot.to_bytes()).unwrap();
    assert!(again == *snapshot);
}
