//! Any bytes as an autosave. One that is offered goes on, takes a key, and is saved so that the next
//! desk can go on from it too.

#![no_main]

mod at_desk;

use at_desk::{Memory, Seat, look_at};
use kim1_desk::{Action, Front};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The fuzzer would never find a checksum by itself.
    let body = &file[..file.len().saturating_sub(4)];
    let file = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let files = Memory::default();
    files.write("/state/autosaves/found.autosave", file);

    let mut seat = Seat::keeping(Front::Terminal, &files, &[], 0);
    look_at(&mut seat);
    if !seat.desk.resume("found") {
        return;
    }
    seat.click("A");
    for action in [Action::Programs, Action::Programs, Action::Debugger] {
        seat.desk.act(action);
        look_at(&mut seat);
    }
    seat.desk.save_state();
    let name = seat.desk.autosave_name().to_owned();
    seat.quit();
    assert!(
        Seat::keeping(Front::Terminal, &files, &[], 1)
            .desk
            .resume(&name)
    );
});

// The snapshot has a checksum and a target of its own. So changes are made in place before it, where
// the label is, and after it, where the notes of a game are.
libfuzzer_sys::fuzz_mutator!(|file: &mut [u8], size: usize, most: usize, seed: u32| {
    const STRETCH: usize = 128;
    let offset = seed as usize / 8 % STRETCH;
    let at = match seed % 8 {
        _ if size < 2 * STRETCH => return libfuzzer_sys::fuzzer_mutate(file, size, most),
        0 => return libfuzzer_sys::fuzzer_mutate(file, size, most),
        1..4 => offset / 2,
        _ => size - 1 - offset,
    };
    let field = &mut file[at..size.min(at + 8)];
    libfuzzer_sys::fuzzer_mutate(field, field.len(), field.len());
    size
});
