//! ROM cards, the user port's pins and code page 437. The DAC is in `tests/sound.rs`.

use std::process::Command;

use crate::support::{Folder, replay_arguments};

const ALL: &str = "--rom-card rom-card.s --rom-card rom-gap.txt --switches --dac --charset cp437";

fn cases() -> Folder {
    let folder = Folder::new();
    folder
        .write("rom-card.s", include_bytes!("cases/rom-card.s"))
        .write("rom-gap.txt", include_bytes!("cases/rom-gap.txt"))
        .write("switches.s", include_bytes!("cases/switches.s"))
        .write("block-chars.s", include_bytes!("cases/block-chars.s"))
        .write("256.bin", [0xEA; 256]);
    folder
}

#[test]
fn a_card_runs_and_keeps_its_bytes_whatever_ram_there_is() {
    for ram in ["", "--ram 64k", "--ram 2000-9FFF", "--cold --poke 00F1=00"] {
        let shown = cases().kim1(&format!(
            "--rom-card rom-card.s {ram} --go -e 'wait 1s; display; m mark mark'"
        ));
        assert_eq!(shown.ok(), "A000 5A\nA010: 5A\n", "{ram}");
    }
    let poked = cases().kim1("--rom-card rom-card.s --poke A000=00 -e 'poke A001 00; m A000 A001'");
    assert_eq!(
        poked.says(&["no RAM at A000", "no RAM at A001"]).ok(),
        "A000: A9 24\n"
    );
}

#[test]
fn a_card_in_the_gap_leaves_a_monitor_that_saves_and_loads() {
    let folder = cases();
    let run = "--rom-card rom-gap.txt --start 1AA0 --tty --go";
    let save =
        r#"poke 0200 1 2; poke 17F5 00 02 02 02 01; type "1800 G"; expect tty "0000 00" within 9s"#;
    folder
        .kim1(&format!(
            r#"{run} --tape t.wav -e 'expect tty "G*"; expect tty "1AA0 A9 "; {save}'"#
        ))
        .ok();
    assert_eq!(folder.kim1("t.wav -e 'm 0200 0201'").ok(), "0200: 01 02\n");
    let load = "poke 17F9 01; keys AD 1 8 7 3 GO; expect mem 0200 01 02 within 9s";
    folder
        .kim1(&format!("--rom-card rom-gap.txt --tape t.wav -e '{load}'"))
        .ok();
    // The usual build stays until one of its bytes is covered.
    for (at, first) in [("1AA8", "1800: 20 96 1A\n"), ("1AA7", "1800: 20 65 18\n")] {
        assert_eq!(
            folder
                .kim1(&format!("--rom-card 256.bin --at {at} -e 'm 1800 1802'"))
                .ok(),
            first
        );
    }
    let mut other = *kim1_roms::MONITOR;
    other[0x3F0] = 1;
    folder.write("other.rom", other);
    let ran = folder.kim1("--rom other.rom --rom-card rom-gap.txt -e regs");
    ran.says(&["something of its own in 1AA0-1AA7"]).ok();
}

#[test]
fn a_card_can_take_the_reset_vector_and_be_called_by_a_program() {
    let folder = cases();
    folder.write(
        "boot.txt",
        "E000: E6 10 4C 22 1C E6 11 60\nFFFA: 1C 1C 00 E0 1F 1C\n",
    );
    folder.source("caller.s", "jsr $E005\nlda #1\nsta $0400\njmp $1C4F");
    let ran = folder.kim1("caller.s --rom-card boot.txt --go -e 'keys RS; m 10 11; m 0400 0400'");
    assert_eq!(ran.ok(), "0010: 02 01\n0400: 01\n");
}

#[test]
fn an_overlap_is_refused_with_both_ranges() {
    for (arguments, own, other) in [
        ("", "0200-02FF", "the board's RAM at 0000-03FF"),
        ("--at 1680", "1680-177F", "6530 at 1700-173F"),
        ("--at 17FF", "17FF-18FE", "RAM at 1780-17FF"),
        ("--at 1A95", "1A95-1B94", "the monitor at 1800-1A95"),
        ("--at 1AFB", "1AFB-1BFA", "the monitor at 1BFA-1FFF"),
        (
            "--at DF80 --k1008 C000",
            "DF80-E07F",
            "the K-1008 at C000-DFFF",
        ),
        (
            "--at 9FFF --ram 2000-9FFF",
            "9FFF-A0FE",
            "the RAM at 2000-9FFF",
        ),
        (
            "--at 9F01 rom-card.s",
            "9F01-A000",
            "rom-card.s at A000-A010",
        ),
        (
            "--at A010 --rom-card rom-card.s",
            "A000-A010",
            "the ROM card 256.bin at A010-A10F",
        ),
    ] {
        cases()
            .kim1(&format!("--rom-card 256.bin {arguments} -e regs"))
            .refused(&[own, other]);
    }
    for at in ["0400", "1600", "1A96", "1AFA", "2000", "A011", "FF00"] {
        let ran = cases().kim1(&format!(
            "--rom-card 256.bin --at {at} --rom-card rom-card.s -e 'm {at} {at}'"
        ));
        assert_eq!(ran.ok(), format!("{at}: EA\n"));
    }
}

#[test]
fn a_program_that_uses_a_card_does_not_fit() {
    let folder = cases();
    for (arguments, verdict) in [("", "Does not fit"), ("switches.s", "Fits")] {
        let ran = folder
            .kim1(&format!(
                "{arguments} --rom-card rom-card.s --go -e 'wait 1s; fits'"
            ))
            .ok();
        assert!(
            ran.starts_with(verdict) && !ran.contains("not run yet"),
            "{ran}"
        );
    }
}

#[test]
fn pins_are_driven_with_or_without_switches() {
    for (arguments, shown) in [
        ("-e 'pin PA0 low; wait 1s; display'", "0200 FE\n"),
        (
            "-e 'pin pa7 LOW; pin PA7 open; wait 1s; display'",
            "0200 FF\n",
        ),
        ("--switches -e 'wait 1s; display'", "0200 00\n"),
        (
            "--switches -e 'pin PA1 high; pin PA6 open; wait 1s; display'",
            "0200 42\n",
        ),
    ] {
        assert_eq!(
            cases().kim1(&format!("switches.s --go {arguments}")).ok(),
            shown
        );
    }
    cases()
        .kim1("-e 'pin PB6 low'")
        .refused(&["PB6", "PB0-PB5 and PB7"]);
    cases()
        .kim1("-e 'expect pin PB0 open'")
        .refused(&["low high"]);
}

#[test]
fn expect_pin_catches_the_shortest_pulse_and_says_what_it_saw() {
    let folder = Folder::new();
    folder.source(
        "p.s",
        "inc $1703\nw: bit $1700\nbmi w\nlda #1\nsta $1702\nstx $1702\nend: jmp end",
    );
    let start = "p.s --go -e 'expect pin PB0 low; wait 7777us;";
    let ran = folder.kim1(&format!(
        "{start} pin PA7 low; expect pin PB0 high; regs; wait 1s; back 2s; wait 3s'"
    ));
    assert!(ran.ok().starts_with("PC=020D"));
    let ran = folder.kim1(&format!("{start} expect pin PB0 high within 1s'"));
    assert_eq!(
        ran.says(&["expected pin PB0 high within 1s, but saw low (output)"])
            .code,
        Some(1)
    );
}

#[test]
fn code_page_437_reaches_the_paper_the_pipe_and_expect() {
    let run = |arguments: &str| cases().kim1(&format!("block-chars.s --tty --go {arguments}"));
    assert!(run("-e 'wait 1s; tty'").ok().ends_with("G[0D\n"));
    assert!(
        run("--charset cp437 -e 'wait 1s; tty'")
            .ok()
            .ends_with("G█░─\n")
    );
    assert!(
        run("--charset cp437 --ui stdio -e 'wait 1s'")
            .ok()
            .contains("G█░─")
    );
    run(r#"--charset cp437 -e 'expect tty "█\xB0"; expect tty "─"'"#).ok();
    run(r#"-e 'expect tty "\xDB0D"'"#).ok();
    assert_eq!(run(r#"-e 'expect tty "█"'"#).code, Some(1));
    run(r#"--charset cp437 -e 'expect tty "["'"#).says(&["G█░─\""]);
    let wound = run("--charset cp437 -e 'wait 1s; poke 0 0; back 2s; tty'").ok();
    assert!(wound.ends_with("0200 A9 \n"), "{wound}");
}

#[test]
#[ignore = "needs iconv"]
fn every_byte_over_7f_is_shown_as_iconv_has_it() {
    let folder = Folder::new();
    folder.source("all.s", "ldx #$80\nl: txa\njsr $1EA0\ninx\nbne l\njmp *");
    folder.write("all.txt", Vec::from_iter(0x80..=0xFF));
    let mut iconv = Command::new("iconv");
    let iconv = iconv
        .args(["-f", "CP437", "-t", "UTF-8"])
        .arg(folder.path("all.txt"));
    let wanted = String::from_utf8(iconv.output().unwrap().stdout).unwrap();
    let paper = folder
        .kim1("all.s --tty --charset cp437 --go -e 'wait 2s; tty'")
        .ok();
    assert_eq!(paper.rsplit_once('G').unwrap().1, wanted + "\n");
}

#[test]
fn a_recording_has_the_pins_and_the_cards() {
    let folder = cases();
    let commands = "wait 30ms; pin PA2 high; wait 10ms; snapshot then.snap; pin PA3 high; wait 1s; pin PA4 high; back 500ms; pin PA5 open; wait 1s";
    folder
        .kim1(&format!(
            "switches.s {ALL} --go --record r.txt -e '{commands}'"
        ))
        .ok();
    let replay = replay_arguments(&folder.read("r.txt"));
    assert_eq!(
        folder.kim1(&format!("{replay} -e display")).ok(),
        "0200 2C\n"
    );
    let cut =
        "wait 30ms; pin PA2 high; wait 10ms; snapshot then.snap; wait 1s; pin PA3 high; wait 1s";
    folder
        .kim1(&format!("switches.s {ALL} --go --record s.txt -e '{cut}'"))
        .ok();
    folder.assert_replays_through("s.txt", "then.snap");
}

#[test]
fn a_snapshot_is_format_2_only_when_it_must_be() {
    let folder = cases();
    for (options, commands, version) in [
        (
            "--ram 64k --charset ascii",
            "pin PA0 low; pin PA0 open; expect pin PA0 high",
            1,
        ),
        ("", "pin PA0 high", 2),
        ("--rom-card rom-gap.txt", "wait 1ms", 2),
        ("--switches", "wait 1ms", 2),
        ("--dac", "wait 1ms", 2),
        ("--charset cp437", "wait 1ms", 2),
    ] {
        folder
            .kim1(&format!("{options} -e '{commands}; snapshot s.snap'"))
            .ok();
        assert_eq!(folder.read("s.snap")[8], version, "{options}");
        folder.kim1("--restore s.snap -e 'snapshot t.snap'").ok();
        assert!(folder.read("s.snap") == folder.read("t.snap"), "{options}");
    }
}

#[test]
fn the_stored_snapshots_of_format_2_open_whole() {
    let folder = Folder::new();
    folder.write("plugs.snap", include_bytes!("../stored/plugs-2.snap"));
    folder.write("paper.snap", include_bytes!("../stored/paper-2.snap"));
    let commands = "display; pin PA7 high; wait 1s; display; poke A000 0; m A000 A001; m 1A9F 1AA1; m FFFC FFFD; expect pin PB1 high; snapshot again.snap";
    assert_eq!(
        folder
            .kim1(&format!("--restore plugs.snap -e '{commands}'"))
            .ok(),
        "0200 05\n0200 85\nA000: A9 24\n1A9F: FF A9 2A\nFFFC: 22 1C\n"
    );
    let again = folder.read("again.snap");
    assert!(
        again
            .windows(16)
            .any(|it| it == b"LAMP\0\0\0\0DAC8\0\0\0\0")
    );
    let paper = folder
        .kim1("--restore paper.snap -e 'tty; wait 1s; tty'")
        .ok();
    assert!(
        paper.contains("G█\n") && paper.ends_with("G█░─\n"),
        "{paper}"
    );

    let mut later = folder.read("plugs.snap");
    let tag = later.windows(4).rposition(|it| it == b"DAC8").unwrap();
    later[tag..tag + 4].copy_from_slice(b"DISK");
    let (body, sum) = later.split_last_chunk_mut().unwrap();
    *sum = crc32fast::hash(body).to_le_bytes();
    folder.write("later.snap", later);
    folder
        .kim1("--restore later.snap -e regs")
        .refused(&["use a newer release"]);
}
