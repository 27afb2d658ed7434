//! ld65's debug files. `linked/build` makes those in `linked/out` with the real tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::Folder;

const SUM: &str = "out/sum.bin --symbols out/sum.dbg";

/// A copy of these folders of the project.
fn project(folders: &[&str]) -> Folder {
    let (copy, original) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    for folder in folders {
        fs::create_dir_all(copy.path(folder)).unwrap();
        for entry in fs::read_dir(original.join("tests/cli/linked").join(folder)).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                fs::copy(entry.path(), copy.path(folder).join(entry.file_name())).unwrap();
            }
        }
    }
    copy
}

fn built() -> Folder {
    project(&["src", "out"])
}

fn edit(folder: &Folder, name: &str, change: impl Fn(&str) -> String) {
    folder.write(name, change(str::from_utf8(&folder.read(name)).unwrap()));
}

fn shell(folder: &Folder, commands: &str) {
    let mut shell = Command::new("sh");
    shell.args(["-c", commands]).current_dir(folder.path(""));
    assert!(shell.status().unwrap().success(), "{commands}");
}

#[track_caller]
fn assert_stops_in_c(folder: &Folder, program: &str) {
    let commands = "break sum.c:9; keys GO; c; assert [total] == 5 and [_next] == 4; where; bt";
    let ran = folder.kim1(&format!("{program} -e '{commands}'"));
    assert!(!ran.err.contains("warning"), "{ran:#?}");
    let out = ran.ok();
    let lines = Vec::from_iter(out.lines().map(|it| Vec::from_iter(it.split_whitespace())));
    assert_eq!(lines[0].join(" "), "sum.c:9: total += next;");
    let callers = lines[2..].iter().map(|words| words[3]);
    assert_eq!(
        Vec::from_iter(callers),
        ["sum.c:9", "sum.c:18", "start.s:11"]
    );
}

#[test]
fn c_is_shown_by_its_own_lines_and_names() {
    assert_stops_in_c(&built(), SUM);
}

#[test]
fn sources_named_beside_their_binary_are_not_assembled() {
    assert_stops_in_c(&built(), "src/start.s out/sum.dbg src/sum.c out/sum.bin");
}

#[test]
fn a_build_from_windows_is_read_after_it_has_moved() {
    let folder = built();
    edit(&folder, "out/sum.dbg", |text| {
        let text = text.replace("\"src/", "\"C:\\Users\\Ada, Jo\\sum\\src\\");
        format!("\u{FEFF}{}", text.replace("out/", "out\\")).replace('\n', "\r\n")
    });
    edit(&folder, "src/sum.c", |text| text.replace('\n', "\r\n"));
    assert_stops_in_c(&folder, SUM);
    for name in ["sum.c", "start.s"] {
        fs::rename(folder.path("src").join(name), folder.path("out").join(name)).unwrap();
    }
    assert_stops_in_c(&folder, SUM);
}

#[test]
fn macros_scopes_and_data_are_told_apart() {
    let out = built()
        .kim1(&format!(
            "{SUM} -e 'break copy.inc:3; break start.s:18; break _show::loop; break @again; break; \
             disasm shown word'"
        ))
        .ok();
    assert_eq!(
        out,
        "breakpoint 1 at 028A _show+3, 028F _show+8\n\
         breakpoint 2 at 028C _show+5\n\
         breakpoint 3 at 0291 _show::loop\n\
         breakpoint 4 at 0294 _show::loop@again\n\
         0297  00        shown:    brk\n\
         0298  68        word:     pla\n"
    );
    let ambiguous = built().kim1(&format!("{SUM} -e 'break loop'"));
    ambiguous.refused(&["0281 start::loop, 0291 _show::loop"]);
}

#[test]
fn code_that_org_has_placed_is_found_there() {
    let ran = built().kim1("out/placed.bin out/placed.dbg -e 'disasm placed.s:5 wait'");
    assert_eq!(
        ran.ok(),
        "0300  A2 02     main:     ldx #$02           ; placed.s:5\n\
         0302  CA        wait:     dex                ; placed.s:6\n"
    );
}

#[test]
fn what_does_not_match_the_build_is_pointed_out() {
    let folder = built();
    let moved = folder.kim1(&format!("{SUM} --at 0200 -e regs"));
    (moved.says(&["sum.dbg: its code is at 0280, where nothing is loaded"])).ok();
    edit(&folder, "src/start.s", |text| format!("; New\n{text}"));
    fs::remove_file(folder.path("src/sum.c")).unwrap();
    let ran = folder.kim1(&format!("{SUM} -e 'break sum.c:9; keys GO; bt'"));
    let ran = ran.says(&["can't find src/sum.c, so", "src/start.s changed after"]);
    assert!(ran.ok().contains("sum.c:18"));
    (folder.kim1(&format!("{SUM} -e 'list main'"))).refused(&["sum.c has not been found"]);
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    let good = String::from_utf8(built().read("out/placed.dbg")).unwrap();
    for (from, to, cause) in [
        ("major=2", "major=3", "this is version 3"),
        ("placed.s\",", "placed.s,", "this string has no closing"),
        ("line=5", "line=five", "its line, \"five\", is not a number"),
        (
            "file=0,line=6",
            "file=7,line=6",
            "there is no file with id=7",
        ),
        (
            "id=1,seg=0,start=2",
            "id=1,seg=0",
            "this record has no start",
        ),
    ] {
        let line = good[..good.find(from).unwrap()].split('\n').count();
        let folder = built();
        folder.write("out/placed.dbg", good.replacen(from, to, 1));
        let ran = folder.kim1("out/placed.bin out/placed.dbg -e regs");
        ran.refused(&[&format!("placed.dbg: line {line}: {cause}")]);
    }
    let folder = Folder::new();
    folder.write("cut.dbg", &good[..good.rfind("\nsym").unwrap()]);
    (folder.kim1("--symbols cut.dbg -e regs")).refused(&["cut.dbg: line", "ends early"]);
    let huge = fs::File::create(folder.path("huge.dbg")).unwrap();
    huge.set_len(17 << 20).unwrap();
    (folder.kim1("--symbols huge.dbg -e regs")).refused(&["huge.dbg", "the limit is 16 MB"]);
}

#[test]
#[ignore = "needs cc65, ca65 and ld65"]
fn what_the_real_tools_make_today_is_read() {
    let folder = project(&["", "src"]);
    shell(&folder, "sh build");
    assert_stops_in_c(&folder, SUM);

    // This one has cc65's library, and its own stack.
    folder.write(
        "twice.c",
        "int result;\nint twice (int n)\n{\n    return n + n;\n}\n\
         void main (void)\n{\n    result = twice (21);\n    for (;;);\n}\n",
    );
    let link = "cl65 -t none -Wl -D,__STACKSTART__=0x400,-D,__STACKSIZE__=0x40 \
                --start-addr 0x200 -Wl --dbgfile,twice.dbg -o twice.bin twice.c";
    shell(&folder, &link.replace("cl65", "cl65 -g"));
    let commands = "break twice.c:4; keys GO; where; until twice.c:9; assert [result] == 2A";
    let ran = folder.kim1(&format!("twice.bin --symbols twice.dbg -e '{commands}'"));
    assert!(!ran.err.contains("warning"), "{ran:#?}");
    assert!(ran.ok().starts_with("twice.c:4: return n + n;\n"));

    shell(
        &folder,
        "ca65 src/placed.s && ld65 -t none --dbgfile a.dbg src/placed.o",
    );
    (folder.kim1("a.dbg -e regs").says(&["the option -g"])).ok();
}
