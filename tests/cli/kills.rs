//! Kills in the middle of saves.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use crate::support::Folder;

const KILLS: usize = 120;

/// Each file, and what writes it.
const SAVES: [(&str, &str); 6] = [
    ("a.snap", "snapshot a.snap"),
    ("a.hex", "save a.hex 0000 0FFF"),
    ("a.bin", "save a.bin 0000 0FFF"),
    ("a.ptp", "save a.ptp 0000 0FFF"),
    ("a.wav", "save a.wav 0000 0003 speed 6x"),
    ("a.txt", "save a.txt 0000 0FFF"),
];

#[test]
fn every_file_is_then_the_old_one_or_the_new() {
    let folder = Folder::new();
    let mut random = 1976_u64;
    for (name, save) in SAVES {
        let [old, new] = ["11", "22"].map(|byte| {
            let script = format!("--ram 64k -e 'poke 0 {byte}; {save}'");
            folder.kim1(&script).ok();
            let option = if name == "a.snap" {
                "--restore"
            } else {
                "--ram 64k --load"
            };
            folder.kim1(&format!("{option} {name} -e regs")).ok();
            folder.read(name)
        });
        // The first save is timed, and each kill comes within that time again. The saves go on, so
        // that a late kill meets one too.
        let saves = format!(
            "poke 0 22; regs; {save}; regs; {}",
            format!("{save};").repeat(999)
        );
        let mut span = None;
        for round in 0..=KILLS / SAVES.len() {
            // Every other time, what is in the way is something to keep.
            let before = if round % 2 == 0 {
                &old[..]
            } else {
                b"Buy solder."
            };
            let mut command = folder.write(name, before).command("--ram 64k -e");
            command.arg(&saves).stdout(Stdio::piped());
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
            lines.next().unwrap().unwrap();
            let began = Instant::now();
            let span = *span.get_or_insert_with(|| lines.next().map(|_| began.elapsed()).unwrap());
            random = random
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            std::thread::sleep(span.mul_f64((random >> 54) as f64 / 1024.0));
            child.kill().unwrap();
            child.wait().unwrap();

            let (found, kept) = (folder.read(name), format!("{name}.bak"));
            assert!(found == before || found == new, "{name}, round {round}");
            if found == new && before != old {
                assert_eq!(folder.read(&kept), before);
            }
            _ = std::fs::remove_file(folder.path(&kept));
        }
    }
}
