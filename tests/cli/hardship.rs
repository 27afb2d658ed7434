//! Full disks, kills, closed pipes and little memory.

#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use signal_hook::consts::SIGXFSZ;

use crate::support::{Folder, Ran};

const DUMPT: &str = "poke 17F5 00 02 04 02 01; set pc 1800; wait 9s";

/// Each way to save, with the file that it replaces. All write more than 512 bytes.
fn saves() -> [(&'static str, String); 8] {
    [
        ("old.hex", "convert kimdle old.hex".into()),
        ("old.hex", "export monitor -o old.hex".into()),
        ("old.hex", "asm long.s -o old.hex".into()),
        ("old.hex", "-e 'save old.hex 0000 03FF'".into()),
        ("old", "-e 'snapshot old'".into()),
        ("old", format!("--record old -e 'keys {}'", "1 ".repeat(20))),
        ("old.wav", "--record-sound old.wav -e 'wait 50ms'".into()),
        ("old.wav", format!("--tape old.wav -e '{DUMPT}'")),
    ]
}

fn furnished() -> Folder {
    let folder = Folder::new();
    folder.source("long.s", "jmp START\n.res 500, 1");
    folder.write("old", "mine").write("old.hex", "mine");
    folder.write("one.txt", "0200: EA");
    folder.kim1("convert one.txt old.wav --tape-speed 6x").ok();
    folder
}

/// `kim1`, after the shell has set some limits.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Command {
    let kim1 = env!("CARGO_BIN_EXE_kim1");
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), kim1])
        .current_dir(folder.path(""))
        .env("TMPDIR", folder.path(""));
    command
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Tries every save, and checks that each leaves the folder as it was.
fn each_save_changes_nothing(folder: &Folder, attempt: impl Fn(&str, &str)) {
    let names = folder.names();
    for (name, arguments) in saves() {
        let before = folder.read(name);
        attempt(name, &arguments);
        assert!(folder.read(name) == before, "{arguments}");
        assert_eq!(folder.names(), names, "{arguments}");
    }
}

#[test]
fn a_disk_that_fills_is_an_error_and_the_old_file_stays() {
    let folder = furnished();
    each_save_changes_nothing(&folder, |name, arguments| {
        let mut command = limited(&folder, "trap '' XFSZ; ulimit -f 1", arguments);
        run(&mut command).refused(&[&format!("can't write {name}"), "too large"]);
    });
}

/// The signal for a file that grows too long is a kill that comes, every time, in mid-write.
#[test]
fn a_kill_during_a_save_leaves_the_old_file_and_no_litter() {
    let folder = furnished();
    each_save_changes_nothing(&folder, |_, arguments| {
        let mut command = limited(&folder, "ulimit -c 0; ulimit -f 1", arguments);
        let status = command.output().unwrap().status;
        assert_eq!(status.signal(), Some(SIGXFSZ), "{arguments}");
    });
}

#[test]
fn a_read_only_folder_is_an_error_and_the_old_file_stays() {
    const NOBODY: u32 = 65534;
    let (folder, elsewhere) = (furnished(), Folder::new());
    let set_mode = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Root may write anywhere, so another user runs a copy that it can reach.
    let is_root = fs::metadata(folder.path("old")).unwrap().uid() == 0;
    let mut kim1 = PathBuf::from(env!("CARGO_BIN_EXE_kim1"));
    if is_root {
        let copy = elsewhere.path("kim1");
        let copied = Command::new("cp").arg(&kim1).arg(&copy).status();
        assert!(copied.unwrap().success());
        kim1 = copy;
    }
    set_mode(elsewhere.path(""), 0o777);
    for name in folder.names() {
        set_mode(folder.path(&name), 0o666);
    }
    set_mode(folder.path(""), 0o555);
    let attempt = |arguments: &str| {
        let mut command = Command::new(&kim1);
        command.args(shlex::split(arguments).unwrap());
        command.current_dir(folder.path(""));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        run(command.env("TMPDIR", elsewhere.path("")))
    };
    each_save_changes_nothing(&folder, |name, arguments| {
        attempt(arguments).refused(&[&format!("can't write {name}"), "Permission denied"]);
    });

    // A device is written to, so its folder need not be writable.
    set_mode(folder.path(""), 0o777);
    attempt("asm long.s -o new.hex --listing /dev/null").ok();

    // Its group may write to it, but this user may not.
    set_mode(folder.path("old.hex"), 0o464);
    attempt("export monitor -o old.hex").refused(&["can't write old.hex"]);
}

#[test]
fn links_are_followed_even_to_nothing_and_a_folder_is_refused_at_the_start() {
    let folder = Folder::new();
    symlink("new.bin", folder.path("link.bin")).unwrap();
    folder.kim1("export monitor -o link.bin").ok();
    assert_eq!(folder.read("new.bin"), kim1_roms::MONITOR);

    symlink("loop.bin", folder.path("loop.bin")).unwrap();
    let ran = folder.kim1("export monitor -o loop.bin");
    ran.refused(&["can't write loop.bin", "circle"]);

    for name in [".", "new/"] {
        let ran = folder.kim1(&format!("--record {name} -e regs"));
        ran.refused(&["this is a folder"]);
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_output_is_one() {
    let folder = furnished();
    for (arguments, when_full) in [
        ("list", 2),
        ("check long.s", 2),
        ("disasm kimdle", 2),
        ("info old.wav", 2),
        ("completions bash", 2),
        ("man", 2),
        ("licences", 2),
        ("-e 'mem 0000 FFFF'", 2),
        ("--ui stdio", 2),
        // These have only remarks to make.
        ("asm long.s -o new.hex", 0),
        ("convert kimdle new.hex", 0),
        ("export kimdle -o new.hex", 0),
        ("play kimdle --ui none", 0),
    ] {
        let status = |sink: fn() -> Stdio| {
            let mut command = folder.command(arguments);
            command.stdin(Stdio::null()).stdout(sink()).stderr(sink());
            command.status().unwrap().code()
        };
        let closed = || std::io::pipe().unwrap().1.into();
        let full = || File::create("/dev/full").unwrap().into();
        assert_eq!(status(closed), Some(0), "{arguments}");
        assert_eq!(status(full), Some(when_full), "{arguments}");
    }
}

#[test]
fn a_huge_file_is_refused_in_little_memory() {
    let folder = Folder::new();
    for (name, arguments) in [
        ("huge.bin", "info huge.bin"),
        ("huge.s", "asm huge.s -o new.bin"),
        ("huge", "--script huge"),
        ("huge", "--symbols huge -e regs"),
        ("huge", "--restore huge -e regs"),
        ("huge", "--rom huge -e regs"),
        ("huge", "-e 'tape play huge'"),
    ] {
        let sparse = File::create(folder.path(name)).unwrap();
        sparse.set_len(10 << 30).unwrap();
        run(&mut limited(&folder, "ulimit -v 200000", arguments)).refused(&[name]);
    }
}

#[test]
fn a_tape_too_long_for_memory_is_an_error() {
    let folder = Folder::new();
    folder.write("long.bin", [0; 0x6000]);
    let mut command = limited(&folder, "ulimit -v 200000", "convert long.bin long.wav");
    run(&mut command).refused(&["long.wav", "out of memory"]);
}
