//! What saving to a mounted cassette costs, in the real program and on the real disk.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const KIM1: &str = env!("CARGO_BIN_EXE_kim1");
const CAP_KILOBYTES: u32 = 500_000;

/// Has DUMPT save 2000 up to this end.
fn save(end: u16) -> String {
    let [low, high] = end.to_le_bytes();
    format!(
        "poke 17F5 00 20 {low:02X} {high:02X} 01; keys AD 1 8 0 0 GO; \
         expect display \"0000 ..\" within 9000s; wait 1s\n"
    )
}

/// The seconds that a script takes with a new tape, and the tape's megabytes.
fn run(mut kim1: Command, script: &str) -> (f64, u64) {
    let folder = tempfile::tempdir_in(Path::new(env!("CARGO_TARGET_TMPDIR"))).unwrap();
    kim1.args(["--ram", "64k", "--tape", "t.wav", "-e", script]);
    let began = Instant::now();
    let status = kim1.current_dir(&folder).stderr(Stdio::null()).status();
    assert!(status.unwrap().success());
    let seconds = began.elapsed().as_secs_f64();
    let tape = folder.path().join("t.wav").metadata().unwrap();
    (seconds, tape.len() >> 20)
}

fn main() {
    let [five, fifty] = [5, 50].map(|saves| {
        let times = [(); 3].map(|()| run(Command::new(KIM1), &save(0x2010).repeat(saves)).0);
        times.into_iter().fold(f64::INFINITY, f64::min)
    });
    let ratio = fifty / five;
    println!("5 saves take {five:.2} s and 50 take {fifty:.2} s: {ratio:.1} times as long");

    if !cfg!(target_os = "linux") {
        return println!("only Linux can cap memory for the long save");
    }
    let mut capped = Command::new("sh");
    let limit = format!("ulimit -v {CAP_KILOBYTES}; exec \"$0\" \"$@\"");
    capped.args(["-c", &limit, KIM1]);
    let (seconds, megabytes) = run(capped, &save(0xFE00));
    println!(
        "2000-FDFF saves within {CAP_KILOBYTES} KB: {seconds:.1} s, for {megabytes} MB of sound"
    );
}
