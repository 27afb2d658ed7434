//! Snapshots and recorded scripts as files, today's and those of earlier releases.

use std::fs;
use std::path::Path;

use crate::support::Folder;

const LOOK: &str = "regs; mem 0 3FF; riots; display; tty";

/// Writes 0200-0203 to the tape.
const DUMP: &str = "poke 0200 1 2 3 4; poke 17F5 00 02 04 02 01; keys AD 1 8 0 0 GO";

/// Checks that a run comes out the same when another process, with no options, finishes it.
#[track_caller]
fn assert_resumes(folder: &Folder, options: &str, before: &str, after: &str) -> String {
    let whole = folder
        .kim1(&format!(
            "{options} -e '{before}; snapshot s.snap; {after}; {LOOK}'"
        ))
        .ok();
    for resumed in [
        "--restore s.snap",
        "--cpu 65c02 --ram 64k -e 'wait 1s; restore s.snap'",
    ] {
        assert_eq!(
            folder.kim1(&format!("{resumed} -e '{after}; {LOOK}'")).ok(),
            whole
        );
    }
    whole
}

#[test]
fn a_snapshot_can_be_taken_anywhere_in_a_character() {
    let folder = Folder::new();
    // At 300 baud a bit takes 3.3 ms. The first few are typed, and the later ones printed.
    for millis in [1, 7, 20, 33, 36, 200, 215] {
        let before = format!("send \"1FFC \"; wait {millis}ms");
        assert_resumes(
            &folder,
            "--tty --baud 300",
            &before,
            "expect tty \"1FFC 22\"",
        );
    }
}

#[test]
fn a_snapshot_carries_the_tape_that_is_loading() {
    let folder = Folder::new();
    folder
        .kim1("-e 'poke 0200 1 2 3 4; save t.wav 0200 0203 id 01'")
        .ok();
    for (options, play) in [("", "tape play t.wav;"), ("--tape t.wav", "")] {
        let before =
            format!("poke 17F9 01; keys AD 1 8 7 3 GO; {play} expect mem 0201 02 within 9s");
        let after = "expect display \"0000 ..\"; mem 0200 0203";
        assert!(assert_resumes(&folder, options, &before, after).starts_with("0200: 01 02 03 04"));
    }
}

#[test]
fn a_snapshot_carries_the_first_half_of_a_recording() {
    let folder = Folder::new();
    folder
        .kim1(&format!(
            "-e 'tape record whole.wav; {DUMP}; wait 6300ms; snapshot s.snap; wait 3s'"
        ))
        .ok();
    folder
        .kim1("--restore s.snap --tape a.wav -e 'wait 3s'")
        .ok();
    let by_hand = folder.kim1("--restore s.snap -e 'tape record b.wav; wait 3s'");
    by_hand.says(&["in the middle of a recording"]).ok();
    assert!(folder.read("b.wav") == folder.read("whole.wav"));
    assert_eq!(
        folder.kim1("a.wav -e 'mem 0200 0203'").ok(),
        "0200: 01 02 03 04\n"
    );
}

#[test]
fn a_snapshot_carries_its_rom_and_options() {
    let folder = Folder::new();
    folder.kim1("export monitor -o rom.bin").ok();
    let mut rom = folder.read("rom.bin");
    // The shape of the digit 0.
    rom[0x07E7] = 0x88;
    folder.write("rom.bin", rom);
    let timer = "poke 17FA 00 03; poke 0300 E6 10 40; poke 170F 40";
    for (options, before, after, seen) in [
        ("--rom rom.bin", "keys 1", "segments", "08 08 08 06"),
        (
            "--ram 4000-40FF",
            "poke 4000 7",
            "poke 4100 8; mem 4000 4000; mem 4100 4100",
            "07\n4100: 41",
        ),
        (
            "--cpu 65c02",
            "poke 0200 1A 00",
            "keys 2 0 0 GO; mem F3 F3",
            "00F3: 01",
        ),
        (
            "--cpu 6502-no-ror",
            "poke 0200 A9 02 6A 00",
            "keys 2 0 0 GO; mem F3 F3",
            "00F3: 04",
        ),
        ("--timer-to nmi", timer, "wait 1s; mem 10 10", "0010: 01"),
        ("--traps", "hold 5", "wait 1s", "0005 00"),
        ("--cold --seed 3", "sst on", "keys 1", "PC="),
        (
            "--tty --lower-case",
            "wait 1ms",
            "type \"q\"; wait 9ms",
            "00 q",
        ),
    ] {
        let out = assert_resumes(&folder, options, before, after);
        assert!(out.contains(seen), "{options}: {out}");
    }
    folder
        .kim1("--k1008 C000 -e 'poke C000 FF; snapshot s.snap; screenshot a.png'")
        .ok();
    folder.kim1("--restore s.snap -e 'screenshot b.png'").ok();
    assert!(folder.read("a.png") == folder.read("b.png"));
    let ran = folder.kim1("--restore s.snap --ram 5k -e regs");
    ran.says(&["options don't change it"]).ok();
}

#[test]
fn a_bad_snapshot_is_refused_and_leaves_the_machine_alone() {
    let folder = Folder::new();
    folder.kim1("-e 'keys 9; snapshot good.snap'").ok();
    let good = folder.read("good.snap");
    let changed = |at: usize, byte: u8, reseal: bool| {
        let mut file = good.clone();
        file[at] = byte;
        let (body, sum) = file.split_last_chunk_mut().unwrap();
        if reseal {
            *sum = crc32fast::hash(body).to_le_bytes();
        }
        file
    };
    let carry_on = format!("back 2000; wait 1s; {LOOK}");
    let undisturbed = folder
        .piped(carry_on.as_bytes(), "--debug -e 'keys 1 2'")
        .ok();
    for (file, cause) in [
        (changed(3000, 0x55, false), "damaged"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (good[..9].to_vec(), "cut short"),
        (changed(8, 3, true), "format 3"),
        (changed(8, 2, true), "no KIM-1 can be"),
        (changed(13, 0x40, true), "no KIM-1 can be"),
        (b"keys GO\n".to_vec(), "not a snapshot"),
        (Vec::new(), "not a snapshot"),
    ] {
        folder.write("bad.snap", file);
        folder
            .kim1("--restore bad.snap -e regs")
            .refused(&["bad.snap", cause]);
        let input = format!("restore bad.snap\n{carry_on}");
        let ran = folder.piped(input.as_bytes(), "--debug -e 'keys 1 2'");
        assert_eq!(ran.code, Some(2));
        assert_eq!(ran.says(&[cause]).out, undisturbed);
    }
    folder.kim1("good.snap -e regs").refused(&["use --restore"]);
    folder
        .kim1("-e 'snapshot nowhere/s.snap'")
        .refused(&["can't write nowhere"]);
    folder.source("p.s", "jmp *");
    folder
        .kim1("check p.s -e 'restore good.snap'")
        .refused(&["restored a snapshot"]);
}

#[test]
fn a_recording_says_how_to_replay_it() {
    let folder = Folder::new();
    folder
        .kim1("-e 'poke 0200 1 2; save \"my tape.wav\" 0200 0201 id 01; keys 7; snapshot s.snap'")
        .ok();
    for (options, commands) in [
        ("kimdle.bin --go", "keys GO A B; back 200ms; keys C"),
        (
            "--tape 'my tape.wav' --cold",
            "poke F1 0; poke 17F9 01; keys AD 1 8 7 3 GO; wait 9s",
        ),
        (
            "--tty --baud=300",
            "type \"200 #;\\\"\"; set x 5; asm 0200 nop; sst on; type \"G\"; wait 1s",
        ),
        ("", "keys 1; restore s.snap; keys 2"),
    ] {
        let first = folder.kim1(&format!(
            "{options} --record r.txt -e {}",
            shlex::try_quote(&format!("{commands}; {LOOK}")).unwrap()
        ));
        let replay = crate::support::replay_arguments(&folder.read("r.txt"));
        assert_eq!(
            folder.kim1(&format!("{replay} -e '{LOOK}'")).ok(),
            first.ok(),
            "{replay}"
        );
    }
    folder
        .kim1("--record nowhere/r.txt -e regs")
        .refused(&["can't write nowhere"]);
}

/// A folder with the files of `tests/stored`, which must never be changed or made again.
pub(crate) fn stored() -> Folder {
    let folder = Folder::new();
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for place in [top.join("replays-1"), top] {
        for path in fs::read_dir(place).unwrap().map(|it| it.unwrap().path()) {
            if path.is_file() {
                let name = path.file_name().unwrap().to_str().unwrap();
                folder.write(name, fs::read(&path).unwrap());
            }
        }
    }
    folder
}

#[test]
fn snapshots_of_format_1_still_open() {
    let folder = stored();
    let resume = |name, commands| {
        folder
            .kim1(&format!("--restore {name}-1.snap -e '{commands}'"))
            .ok()
    };
    assert_eq!(
        resume(
            "teletype",
            "regs; wait 2s; regs; tty; mem 10 10; mem 13FF 13FF; mem C000 C000; disasm 0300 0300"
        ),
        "PC=1EE0 A=7C X=06 Y=00 S=FB P=25 nv--dIzC cycles=1076124\nPC=1E63 A=01 X=08 Y=FF S=FD P=E6 NV--dIZc cycles=3076124\n\
\nKIM\n0000 00 q13FF \n13FF 55 \n\
0010: 01\n13FF: 55\nC000: AA\n0300  DA                  phx\n"
    );
    assert_eq!(
        resume(
            "loading",
            "mem 0200 0203; expect display \"0000 ..\"; mem 0200 0203; regs"
        ),
        "0200: 01 02 00 00\n0200: 01 02 03 04\nPC=1F5D A=BF X=0B Y=33 S=FB P=64 nV--dIzc cycles=8370942\n"
    );
    resume("recording", "tape record t.wav; wait 9s");
    assert_eq!(
        folder.kim1("t.wav -e 'mem 0200 0203'").ok(),
        "0200: 01 02 03 04\n"
    );
}

#[test]
fn the_tools_take_the_memory_in_a_snapshot() {
    let folder = Folder::new();
    let keyed = "keys AD 0 2 0 0 DA 2 0 + 1 F + 1 F + 4 C + 0 0 + 0 2 AD 0 2 0 0 GO";
    folder
        .kim1(&format!(
            "-e 'snapshot empty.snap; {keyed}; snapshot a.snap'"
        ))
        .ok();
    let info = folder.kim1("info a.snap").ok();
    assert!(
        info.contains("snapshot") && info.contains("0200-02FF  256 bytes"),
        "{info}"
    );
    assert!(folder.kim1("disasm a.snap").ok().contains("jsr SCANDS"));
    folder.kim1("convert a.snap a.bin").ok();
    let program = [0x20, 0x1F, 0x1F, 0x4C, 0x00, 0x02];
    assert_eq!(folder.read("a.bin"), [&program[..], &[0; 250]].concat());
    folder
        .kim1("info empty.snap")
        .refused(&["empty.snap", "nothing in its memory"]);
    folder.write("cut.snap", &folder.read("a.snap")[..99]);
    for tool in ["info", "disasm", "check"] {
        folder
            .kim1(&format!("{tool} cut.snap"))
            .refused(&["cut.snap", "damaged"]);
    }
}
