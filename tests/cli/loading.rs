mod games;
mod guessing;

use crate::support::Folder;

#[test]
fn the_readmes_command_comes_up_ready_for_go() {
    let ran = Folder::new().kim1("--load kimdle.bin --at 0200 -e 'display; keys GO GO; display'");
    assert_eq!(ran.says(&["bundled"]).ok(), "0200 d8\n8888 80\n");
}

#[test]
fn a_file_comes_before_a_bundled_program_of_its_name() {
    assert_eq!(
        Folder::new()
            .write("kimdle.bin", [0xEA])
            .kim1("kimdle.bin -e display")
            .ok(),
        "0200 EA\n"
    );
}

#[test]
fn at_goes_with_the_file_before_it() {
    let folder = Folder::new();
    folder.write("a.bin", [0xA1, 0xA2]).write("b.bin", [0xB1]);
    let ran = folder.kim1("a.bin --at 300 --load b.bin --at 301 --start 301 --poke 302=C1C2 -e 'display; mem 300 303'");
    assert_eq!(
        ran.says(&["b.bin overlaps a.bin", "0301"]).ok(),
        "0301 b1\n0300: A1 B1 C1 C2\n"
    );
    assert_eq!(
        folder.kim1("--at 10 --load a.bin -e display").ok(),
        "0010 A1\n"
    );
    folder
        .kim1("--at 10 a.bin b.bin -e display")
        .refused(&["--at must follow"]);
    folder
        .kim1("a.bin --at 10 --at 20 -e display")
        .refused(&["twice"]);
}

#[test]
fn files_are_loaded_before_the_reset() {
    let ran = Folder::new()
        .write("all.bin", [0xEA; 0x400])
        .kim1("all.bin --at 0 --start 200 -e display");
    assert_eq!(ran.ok(), "0200 EA\n");
}

#[test]
fn ram_is_fitted_to_the_files_or_else_checked() {
    let folder = Folder::new();
    folder.write("a.bin", [0xEA; 4]);
    for (at, ram) in [("03FE", "5k"), ("2000", "64k"), ("1400", "0000-16FF")] {
        let ran = folder.kim1(&format!("a.bin --at {at} -e display"));
        assert_eq!(
            ran.says(&[&format!("--ram {ram}")]).ok(),
            format!("{at} EA\n")
        );
    }
    folder
        .kim1("a.bin --at 3FE --ram 1k -e display")
        .refused(&["a.bin", "0400-0401", "--ram 5k"]);
    folder
        .kim1("a.bin --at 4000 --ram 2000-3FFF -e display")
        .refused(&["--ram 64k"]);
    folder
        .kim1("a.bin --at 1800 -e display")
        .refused(&["--rom"]);
    let card =
        folder.kim1("a.bin --at A000 --k1008 A000 --ram 1k -e 'mem 9FFF A000; mem FFFC FFFD'");
    assert_eq!(card.ok(), "9FFF: 9F EA\nFFFC: 22 1C\n");
}

#[test]
fn mistakes_get_one_message_and_status_2() {
    let folder = Folder::new();
    folder
        .write("bad.ptp", ";0302004C4F1C00BD\r\n;0000010001\r\n")
        .write("a.bin", [1, 2]);
    folder
        .kim1("nothing.bin")
        .refused(&["nothing.bin", "no such file"]);
    folder.kim1(". -e display").refused(&["folder"]);
    folder
        .kim1("a.bin --at 2OO")
        .refused(&["\"2OO\" is not an address"]);
    folder
        .kim1("a.bin --at FFFF")
        .refused(&["a.bin", "past FFFF"]);
    folder
        .kim1("bad.ptp")
        .refused(&["bad.ptp", "line 1", "checksum"]);
    folder.kim1("play chess").refused(&["kimdle"]);
    // Only X11's display can be taken away.
    if cfg!(all(unix, not(target_os = "macos"))) {
        folder.kim1("--ui window").refused(&["window"]);
    }
}

#[test]
fn a_files_name_cannot_command_the_terminal() {
    let ran = Folder::new().kim1("'\x1B]0;x\x07.bin'");
    assert!(!ran.err.contains(['\x1B', '\x07']), "{ran:?}");
    ran.refused(&["]0;x"]);
}

#[test]
fn another_rom_comes_whole_or_in_halves_of_either_order() {
    let folder = Folder::new();
    folder.kim1("export monitor -o rom.bin").ok();
    let mut rom = folder.read("rom.bin");
    // Its 0 looks like an H.
    rom[0x1FE7 - 0x1800] = 0x76;
    folder
        .write("rom.bin", &rom)
        .write("003.bin", &rom[..1024])
        .write("002.bin", &rom[1024..]);
    for roms in [
        "--rom rom.bin",
        "--rom 003.bin --rom 002.bin",
        "--rom 002.bin --rom 003.bin",
    ] {
        assert_eq!(folder.kim1(&format!("{roms} -e display")).ok(), "HHHH HH\n");
    }
    folder
        .kim1("--rom rom.bin --traps -e display")
        .says(&["traps are off"])
        .ok();
    folder
        .kim1("--rom 002.bin -e display")
        .refused(&["002.bin", "1024", "2048"]);
}

#[test]
fn list_gives_sizes_that_export_agrees_with() {
    let folder = Folder::new();
    folder.kim1("export kimdle -o k.bin").ok();
    let list = folder.kim1("list").ok();
    let words: Vec<&str> = list
        .lines()
        .next()
        .unwrap()
        .split_whitespace()
        .take(5)
        .collect();
    assert_eq!(
        words.join(" "),
        format!("kimdle {} bytes 1K, keypad", folder.read("k.bin").len())
    );
}
