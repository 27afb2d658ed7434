//! The first line of a recorded script, given to a real shell.

#![cfg(unix)]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use crate::support::{Folder, replay_arguments};

#[test]
fn the_replay_line_works_whatever_the_files_are_called() {
    let mut names: Vec<&[u8]> = vec![b"-x.s", b"it's $HOME.s", b"two\nlines.s", b"100%\t\\n.s"];
    // Other systems refuse a name that is not UTF-8.
    if cfg!(target_os = "linux") {
        names.extend([&b"caf\xE9.s"[..], b"-\xFF.s"]);
    }
    for name in names.into_iter().map(OsStr::from_bytes) {
        let folder = Folder::new();
        std::fs::write(
            folder.path("").join(name),
            ".org $0200\ninc $10\njmp $1C4F\n",
        )
        .unwrap();
        let mut record = folder.command("--record=-r.txt -e 'keys GO GO; regs' --");
        let recorded = record.arg(name).output().unwrap();
        assert!(recorded.status.success(), "{recorded:?}");

        let arguments = replay_arguments(&folder.read("-r.txt"));
        let replayed = Command::new("sh")
            .args(["-c", &format!("\"$0\" {arguments} -e 'regs; mem 10 10'")])
            .arg(env!("CARGO_BIN_EXE_kim1"))
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let wanted = [&recorded.stdout[..], b"0010: 02\n"].concat();
        assert_eq!(replayed.stdout, wanted, "{arguments}: {replayed:?}");
    }
}
