//! What a newcomer gets wrong, and the advice that comes back.

use crate::support::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.source("p.s", "start: jsr SCANDS\nagain: jmp start");
    folder
}

#[test]
fn a_misplaced_or_mistyped_word_is_answered_with_the_right_one() {
    let folder = folder();
    for (arguments, advice) in [
        ("chek p.s", "did you mean `kim1 check`?"),
        ("ams p.s -o p.bin", "did you mean `kim1 asm`?"),
        ("assemble p.s -o p.bin", "did you mean `kim1 asm`?"),
        ("run p.s", "`kim1 FILE --go`"),
        ("p.s check", "a subcommand goes first"),
        ("--go play kimdle", "`kim1 play ...`"),
        ("p.s 0200", "`--at 0200`"),
        ("kimdel.bin", "did you mean the bundled kimdle?"),
        ("wumpus", "`kim1 list`"),
        ("play p.s", "`kim1 p.s --go`"),
        ("export kimdle", "--output"),
        ("p.s -o p.bin", "'-o' goes with `kim1 export` or `kim1 asm`"),
        ("check p.s --go", "goes with `kim1 FILE` or `kim1 play`"),
        ("p.s --ui window", "--ui terminal"),
        ("-e 'save p.bin 0200'", "write save FILE FROM TO"),
        ("-e 'expect mem 0200'", "see `help expect`"),
        ("-e oops", "`help` lists them"),
        ("--script p.s", "`kim1 p.s`"),
        ("--restore p.s", "`kim1 FILE`"),
        ("-e 'load p.s'", "`kim1 FILE`"),
    ] {
        folder.kim1(arguments).refused(&[advice]);
    }
}

#[test]
fn a_file_may_be_named_like_a_mistake() {
    let folder = Folder::new();
    folder.write("chek", [0xEA]).write("0200", [0xD8]);
    assert_eq!(folder.kim1("chek -e display").ok(), "0200 EA\n");
    assert_eq!(folder.kim1("0200 -e display").ok(), "0200 d8\n");
}

#[test]
fn an_address_that_looks_decimal_is_hex_with_a_warning() {
    let folder = Folder::new();
    folder.write("p.bin", [0xEA]);
    let at = |address| folder.kim1(&format!("p.bin --at {address} -e display"));
    assert_eq!(at("512").says(&["write 0200"]).ok(), "0512 EA\n");
    for address in ["0512", "$512", "200", "6400"] {
        assert!(!at(address).err.contains("decimal"), "{address}");
    }
}

#[test]
fn one_rom_given_twice_is_refused() {
    Folder::new()
        .write("half.bin", [0; 1024])
        .kim1("--rom half.bin --rom half.bin -e regs")
        .refused(&["same image twice"]);
}

#[test]
fn the_script_of_a_check_knows_the_names_in_the_source() {
    let out = folder().kim1("check p.s -e 'until again; where'").ok();
    assert!(out.contains("again:"), "{out}");
}

#[test]
fn play_presses_no_key_in_a_restored_game() {
    let folder = Folder::new();
    folder
        .kim1("play kimdle -e 'keys 0 A B; snapshot s.snap'")
        .ok();
    let ran = folder.kim1("play kimdle --restore s.snap -e display");
    assert!(!ran.err.contains("warning"));
    assert_eq!(ran.ok(), "Ab88 80\n");
}

#[test]
fn advice_names_only_what_the_command_takes() {
    let folder = Folder::new();
    folder.kim1("play kimdle -e 'snapshot a.snap'").ok();
    folder.write("two.txt", "0200: EA EA\n0300: 60 60\n");
    for (arguments, advice) in [
        ("link a.snap", "`kim1 convert a.snap program.hex`"),
        ("web a.snap -o a.html", "`kim1 convert a.snap program.hex`"),
        ("send two.txt a.snap --port none", "`kim1 --restore FILE`"),
        ("convert two.txt two.bin", "--fill 00"),
        ("export two.txt -o two.kim", "--fill 00"),
        ("learn 1 --ui terminal", "`kim1 web`"),
        ("lessons", "`kim1 learn`"),
        ("examples", "`kim1 list`"),
    ] {
        folder.kim1(arguments).refused(&[advice]);
    }
    folder.kim1("convert a.snap program.hex").ok();
    folder.kim1("link program.hex").ok();
}
