//! What becomes of a file that is in an output's way.

use crate::support::Folder;

const NOTES: &str = "Buy solder, and a 6530.\n";

/// Each way to write a file, with an ending that suits it. `@` is the file, and `%` a byte that
/// changes what is written.
const WRITERS: [(&str, &str); 21] = [
    ("txt", "--record @ -e 'poke 0 %'"),
    ("wav", "--record-sound @ -e 'wait %ms'"),
    ("snap", "-e 'poke 0 %; snapshot @'"),
    ("png", "-e 'poke 0 %; wait 50ms; screenshot @'"),
    ("bin", "-e 'poke 0 %; save @ 0000 0007'"),
    ("prg", "-e 'poke 0 %; save @ 0000 0007'"),
    ("ptp", "-e 'poke 0 %; save @ 0000 0007'"),
    ("hex", "-e 'poke 0 %; save @ 0000 0007'"),
    ("s19", "-e 'poke 0 %; save @ 0000 0007'"),
    ("txt", "-e 'poke 0 %; save @ 0000 0007'"),
    ("kim", "-e 'poke 0 %; save @ 0000 0007'"),
    ("tap", "-e 'poke 0 %; save @ 0000 0007'"),
    ("wav", "-e 'save @ 0000 0007 id % speed 6x'"),
    ("txt", "asm sum.s -D N=% -o @"),
    ("lst", "asm sum.s -D N=% -o x.hex --listing @"),
    ("lbl", "asm sum.s -D N=% -o x.hex --symbols @"),
    ("txt", "convert sum.s @ --fill %"),
    ("txt", "convert sum.s @ --fill % --checksums"),
    ("txt", "asm sum.s -D N=% -o @ --checksums"),
    ("wav", "asm sum.s -D N=% -o @ --tape-speed 6x"),
    ("kim", "export kimdle -o @ --id %"),
];

fn furnished() -> Folder {
    let folder = Folder::new();
    let source = ".ifndef N\nN = 1\n.endif\nstart: jmp last\n.res N, 1\nmiddle: nop\n.org $300\nlast: jmp start";
    folder.source("sum.s", source);
    folder
}

fn arguments(writer: &str, name: &str, byte: &str) -> String {
    writer.replace('@', name).replace('%', byte)
}

fn kept(folder: &Folder) -> Vec<String> {
    let names = folder.names().into_iter();
    names.filter(|name| name.ends_with(".bak")).collect()
}

#[test]
fn an_empty_file_or_an_earlier_output_is_replaced() {
    for (ending, writer) in WRITERS {
        let (folder, name) = (furnished(), format!("out.{ending}"));
        folder.write(&name, "");
        let [first, second] = ["11", "22"].map(|byte| {
            folder.kim1(&arguments(writer, &name, byte)).ok();
            folder.read(&name)
        });
        assert!(!first.is_empty() && first != second, "{writer}");
        assert_eq!(kept(&folder), [""; 0], "{writer}");
    }
}

#[test]
fn a_file_of_another_kind_is_kept_and_so_is_one_that_was_kept_before() {
    for (ending, writer) in WRITERS {
        let (folder, name) = (furnished(), format!("out.{ending}"));
        for ending in ["bak", "2.bak", "3.bak"] {
            folder.write(&name, format!("{NOTES}{ending}"));
            let ran = folder.kim1(&arguments(writer, &name, "11"));
            ran.says(&[&format!("kept as {name}.{ending}")]).ok();
            assert!(!folder.read(&name).starts_with(NOTES.as_bytes()));
        }
        for ending in ["bak", "2.bak", "3.bak"] {
            let old = folder.read(&format!("{name}.{ending}"));
            assert_eq!(old, format!("{NOTES}{ending}").as_bytes(), "{writer}");
        }
    }
}

#[test]
fn no_output_replaces_one_of_another_kind() {
    #[rustfmt::skip]
    let pairs = [
        ("x.hex", "-e 'save @ 0 7'", "-e 'snapshot @'"),
        ("x.bin", "-e 'snapshot @'", "-e 'save @ 0 7'"),
        ("x.bin", "-e 'save @ 0 7'", "--record @ -e regs"),
        ("x.txt", "--record @ -e regs", "-e 'save @ 0 7'"),
        ("x.txt", "asm sum.s -o y.hex --listing @", "asm sum.s -o @"),
        ("x", "asm sum.s -o y.hex --symbols @", "asm sum.s -o y.hex --listing @"),
        ("x.wav", "-e 'save @ 0 7 speed 6x'", "--record-sound @ -e 'wait 9ms'"),
        ("x.wav", "--record-sound @ -e 'wait 9ms'", "-e 'save @ 0 7 speed 6x'"),
    ];
    for (name, first, second) in pairs {
        let folder = furnished();
        folder.kim1(&arguments(first, name, "")).ok();
        let old = folder.read(name);
        folder.kim1(&arguments(second, name, "")).ok();
        assert!(folder.read(&format!("{name}.bak")) == old, "{second}");
    }
}

#[test]
fn a_dump_with_notes_and_a_script_that_was_typed_are_kept() {
    for (text, arguments) in [
        (
            "0200: A9 42 ; the answer\n",
            "x.txt -e 'save x.txt 200 201'",
        ),
        ("regs\n", "--script x.txt --record x.txt"),
    ] {
        let folder = Folder::new();
        folder.write("x.txt", text).kim1(arguments).ok();
        assert_eq!(folder.read("x.txt.bak"), text.as_bytes());
    }
}

#[test]
fn a_tape_of_several_records_is_kept() {
    let folder = furnished();
    folder.kim1("convert sum.s t.wav --tape-speed 6x").ok();
    let old = folder.read("t.wav");
    let ran = folder.kim1("-e 'save t.wav 0200 0210'");
    ran.says(&["t.wav has 2 records", "kept as t.wav.bak"]).ok();
    assert!(folder.read("t.wav.bak") == old);
}

#[test]
fn what_may_not_be_replaced_is_refused_before_anything_is_run_or_written() {
    let folder = furnished();
    folder.source("main.s", ".include \"part.txt\"");
    folder.write("part.txt", "nop").write("names.inc", "A = 1");
    folder.kim1("convert sum.s t.wav --tape-speed 6x").ok();
    let files = || {
        let names = folder.names().into_iter();
        Vec::from_iter(names.map(|name| (folder.read(&name), name)))
    };
    let before = files();
    #[rustfmt::skip]
    let cases = [
        ("--record sum.s -e display", "sum.s is source code"),
        ("--record r.txt -e 'regs; snapshot new; snapshot ./sum.s'", "is source code"),
        ("-e 'regs; snapshot names.inc'", "is source code"),
        ("asm main.s -o x.hex --listing sum.s", "is source code"),
        ("asm main.s --listing new -o part.txt", "is part of the source"),
        ("main.s --record part.txt -e regs", "is part of the source"),
        ("convert main.s part.txt", "is part of the source"),
        ("--tape t.wav -e 'regs; save t.wav 0 1'", "is the mounted tape"),
        ("--tape t.wav --record t.wav -e regs", "is the mounted tape"),
        ("--tape new.wav --record-sound ./new.wav -e regs", "is the mounted tape"),
        ("asm sum.s -o x.bin --listing x.bin", "also written by --listing"),
        ("asm sum.s -o x.bin --listing x --symbols ./x", "also written by --listing"),
        ("--record x.wav --record-sound x.wav -e regs", "also written by --record-sound"),
        ("check sum.s --tape t.wav -e 'regs; save t.wav 0 1'", "is the mounted tape"),
        ("--record x -e 'regs; snapshot x'", "also written by --record"),
        ("-e 'regs; save x.bin 0 1; snapshot x.bin'", "also written by `save`"),
    ];
    for (arguments, reason) in cases {
        folder.kim1(arguments).refused(&[reason]);
        assert!(files() == before, "{arguments}");
    }

    let ran = folder.piped(b"snapshot sum.s\nsave t.wav 0 1\n", "--tape t.wav --debug");
    assert_eq!(ran.says(&["source code", "mounted tape"]).code, Some(2));
    assert!(files() == before);
}

#[test]
fn a_script_may_write_one_file_again_and_again_under_any_name() {
    let folder = Folder::new();
    for name in ["state.s".to_owned(), "x".repeat(255)] {
        for _ in 0..2 {
            let script = format!("-e 'snapshot {name}; wait 1ms; snapshot {name}'");
            folder.kim1(&script).ok();
        }
    }
    assert_eq!(folder.names().len(), 2);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_link_stands_for_its_file() {
        let folder = furnished();
        folder.write("notes", NOTES);
        for (target, link) in [("sum.s", "a.hex"), ("new", "b.hex"), ("notes", "c.hex")] {
            symlink(target, folder.path(link)).unwrap();
        }
        let ran = folder.kim1("export kimdle -o a.hex");
        ran.refused(&["is source code"]);
        let ran = folder.kim1("asm sum.s -o b.hex --listing new");
        ran.refused(&["also written"]);
        folder.kim1("export kimdle -o c.hex").ok();
        assert_eq!(folder.read("notes.bak"), NOTES.as_bytes());
        assert!(folder.read("notes").starts_with(b":"));
    }

    #[test]
    fn a_descriptor_is_written_where_the_shell_has_got_to() {
        let folder = furnished();
        folder.kim1("asm sum.s -o x.hex --symbols labels").ok();
        symlink("/dev/stdout", folder.path("link")).unwrap();
        let wanted = [b"first\n", &folder.read("labels")[..], b"last\n"].concat();
        for (name, number, opening) in [
            ("/dev/stdout", 1, ">"),
            ("/dev/stdout", 1, ">>"),
            ("link", 1, ">"),
            ("/dev/fd/3", 3, ">>"),
        ] {
            let line = format!(
                "(echo first >&{number}; \"$0\" asm sum.s -o x.hex --symbols {name}; \
                 echo last >&{number}) {number}{opening} log"
            );
            let mut shell = Command::new("sh");
            shell.args(["-c", &line, env!("CARGO_BIN_EXE_kim1")]);
            shell.current_dir(folder.write("log", "").path(""));
            shell.output().unwrap();
            assert_eq!(folder.read("log"), wanted, "{line}");
        }
        let both = "asm sum.s -o x.hex --listing /dev/stdout --symbols /dev/stdout";
        assert!(folder.kim1(both).ok().ends_with(".last\n"));
    }

    #[test]
    fn the_owner_and_mode_stay() {
        let folder = Folder::new();
        let path = folder.write("x.hex", "").path("x.hex");
        // Only root can give a file away, so for others the owner is their own.
        if fs::metadata(&path).unwrap().uid() == 0 {
            chown(&path, Some(1976), Some(6502)).unwrap();
        }
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        let marks = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode()));
        let before = marks().unwrap();
        folder.kim1("export kimdle -o x.hex").ok();
        assert_eq!(marks().unwrap(), before);
    }
}
