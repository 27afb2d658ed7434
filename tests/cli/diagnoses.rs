use crate::support::Folder;

const BAD_TAPE: &[u8] = include_bytes!("../../crates/formats/tests/samples/bad-wav-checksum.wav");

/// Runs a source, and returns what is said beyond the usual. The machine must end up just as it
/// does with diagnoses off, and they must not depend on the ROM being the bundled one.
pub(crate) fn said(source: &str, options: &str, script: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.source("a.s", source).write("bad.wav", BAD_TAPE);
    folder
        .kim1("convert a.s good.wav --id 42 --tape-speed 6x")
        .ok();
    folder.kim1("export monitor -o rom.bin").ok();
    let run = |more: &str| {
        folder.kim1(&format!(
            "a.s {options} {more} -e '{script}; wait 8s; regs; mem 0 3FF; mem 1700 17FF'"
        ))
    };
    let (quiet, ran) = (run("--no-diagnoses"), run("--rom rom.bin"));
    let lines = ran
        .err
        .strip_prefix(&quiet.err)
        .unwrap()
        .lines()
        .map(String::from)
        .collect();
    assert_eq!(ran.ok(), quiet.ok());
    lines
}

#[track_caller]
pub(crate) fn assert_diagnosis(source: &str, options: &str, script: &str, phrases: &[&str]) {
    let said = said(source, options, script);
    assert!(
        said.len() == 1 && phrases.iter().all(|phrase| said[0].contains(phrase)),
        "{said:#?}"
    );
}

#[track_caller]
pub(crate) fn assert_healthy(source: &str, options: &str, script: &str) {
    assert_eq!(said(source, options, script), [""; 0]);
}

#[test]
fn an_unset_vector() {
    for seed in 1..5 {
        let cold = format!("--cold --seed {seed} --poke F1=00");
        assert_diagnosis(
            "jmp *",
            &cold,
            "keys GO ST",
            &["NMI", "0200", "00 1C at 17FA"],
        );
        assert_diagnosis(
            "nop\nbrk",
            &cold,
            "keys GO",
            &["BRK at 0201", "00 1C at 17FE"],
        );
    }
    assert_healthy(
        "jmp *",
        "--cold",
        "keys 1 7 F A DA 0 0 + 1 C AD 0 2 0 0 GO ST; expect display \"0200 4C\"",
    );
    assert_healthy(
        "jmp *\ninc $10\nrti",
        "--cold --poke 17FA=0302 --poke 10=00",
        "keys GO ST; expect mem 10 01",
    );
}

#[test]
fn decimal_mode_left_in_00f1() {
    let sum = "clc\nlda #9\nadc #1\nsta $10\njmp *";
    assert_diagnosis(
        sum,
        "--poke F1=08",
        "keys GO; expect mem 10 10",
        &["decimal", "00F1", "0203"],
    );
    assert_diagnosis(
        "loop: jsr GETKEY\njmp loop",
        "--poke F1=08 --traps",
        "keys GO B",
        &["decimal", "00F1"],
    );
    assert_diagnosis(
        sum,
        "--poke F1=08 --start 1873",
        "keys GO; tape play good.wav",
        &["1873", "decimal", "00F1"],
    );
    assert_healthy(&format!("cld\n{sum}"), "--poke F1=08", "keys GO");
    assert_healthy(
        "sed\nloop: jsr GETKEY\njmp loop",
        "--poke F1=08",
        "keys GO B",
    );
    assert_healthy(
        &format!("sed\n{sum}"),
        "",
        "sst on; keys GO GO GO GO GO; expect mem 10 10",
    );
}

#[test]
fn a_tape_with_another_id_or_a_wrong_byte() {
    let load = |id| format!("--start 1873 --poke 17F9={id}");
    assert_diagnosis(
        "nop",
        &load("07"),
        "keys GO; tape play good.wav",
        &["ID 07", "only 42", "17F9"],
    );
    assert_diagnosis(
        "nop",
        &load("07"),
        "tape play good.wav; keys GO",
        &["ID 07", "only 42"],
    );
    assert_diagnosis(
        "nop",
        &load("01"),
        "keys GO; tape play bad.wav",
        &["FFFF", "has the checksum", "add up to"],
    );
    for id in ["42", "00"] {
        assert_healthy(
            "nop",
            &load(id),
            "keys GO; tape play good.wav; expect display \"0000 ..\"",
        );
    }
}

#[test]
fn a_store_to_nowhere() {
    assert_diagnosis(
        "loop: sta $0400,x\ninx\njmp loop",
        "",
        "keys GO",
        &["at 0200", "0400", "--ram 5k"],
    );
    assert_diagnosis(
        "nop",
        "",
        "keys 0 4 0 0 DA 1 2",
        &["monitor", "0400", "--ram 5k"],
    );
    assert_healthy("sta $0400\njmp *", "--ram 5k", "keys GO");
    assert_healthy("loop: sta $1C00\ninc $1F00\njmp loop", "", "keys GO");
    assert_healthy("nop", "", "keys 0 3 F F + + 1 4 0 0 5 0 0 0");
    let sizing =
        "ldy #0\nlda #3\nsta 1\nnext: inc 1\nlda #$55\nsta (0),y\ncmp (0),y\nbeq next\njmp *";
    assert_healthy(sizing, "", "keys GO; expect mem 1 04");
}

#[test]
fn running_off_the_rails() {
    assert_diagnosis(
        "nop\njmp $0800",
        "",
        "keys GO",
        &["0800", "no memory", "from 0201"],
    );
    assert_diagnosis("nop", "--start 0500", "keys GO", &["0500", "GO"]);
    assert_diagnosis(
        "jmp bad\nnop\nbad: .byte $02",
        "",
        "keys GO RS GO",
        &["02 at 0204", "from 0200"],
    );
}

#[test]
fn the_teletype_with_its_jumper_open() {
    assert_diagnosis(
        "nop\nloop: jsr GETCH\njmp loop",
        "",
        "keys GO",
        &["0201", "--tty"],
    );
    assert_healthy("loop: jsr GETCH\njmp loop", "--tty --go", "type \"ABC\"");
    assert_healthy("jmp CLEAR", "", "keys GO 1");
}

#[test]
fn no_bundled_program_gets_one() {
    for program in kim1_programs::ALL {
        let run = |more| {
            let play = format!(
                "play {} --debug --tape saved.kim --script script {more}",
                program.name
            );
            Folder::new()
                .write("script", program.play_through)
                .kim1(&play)
                .err
        };
        assert_eq!(run(""), run("--no-diagnoses"));
    }
}

#[test]
fn the_tape_routines_without_a_tape() {
    let dump = "--start 1800 --poke 17F5=0002010201";
    assert_diagnosis("nop", dump, "keys GO", &["DUMPT", "--tape"]);
    assert_healthy("nop", dump, "tape record out.wav; keys GO");
    assert_diagnosis(
        "nop",
        "--start 1873",
        "keys GO; wait 8s",
        &["LOADT", "play a tape"],
    );
    assert_healthy(
        "nop",
        "--start 1873",
        "keys GO; wait 8s; tape play good.wav",
    );
}

/// What `--debug` adds to the diagnoses of a plain run. `check` must say the same.
fn strictly(source: &str, script: &str) -> Vec<String> {
    assert_healthy(source, "--go", script);
    let folder = Folder::new();
    folder.source("a.s", source);
    let said = |command: &str| -> Vec<String> {
        let run = |more| {
            folder
                .kim1(&format!("{command} {more} -e '{script}; wait 1s'"))
                .err
        };
        let quiet = run("--no-diagnoses");
        let is_new = |line: &&str| !quiet.contains(line);
        run("").lines().filter(is_new).map(String::from).collect()
    };
    let debugged = said("a.s --go --debug");
    assert_eq!(debugged, said("check a.s"));
    debugged
}

#[track_caller]
fn assert_strict(source: &str, script: &str, phrase: Option<&str>) {
    let said = strictly(source, script);
    let expected = match phrase {
        Some(phrase) => said.len() == 1 && said[0].contains(phrase),
        None => said.is_empty(),
    };
    assert!(expected, "{said:#?}");
}

#[test]
fn ram_that_was_never_written() {
    let sum = "loop: adc $10,x\ninx\njmp loop";
    assert_strict(
        sum,
        "wait 1ms",
        Some("at 0200 read 0010, which was never written"),
    );
    assert_strict(
        "nop\nnop",
        "wait 1ms",
        Some("ran into 0202, where nothing was loaded"),
    );
    assert_strict(
        "sta $10\nlda $10\nlda $FA\n.byte $2C\nlda #3\njmp *",
        "wait 1ms",
        None,
    );

    let on_second_go = "brk\nnop\nlda $10\njmp *";
    assert_strict(on_second_go, "keys GO", Some("at 0202 read 0010"));
    assert_strict(on_second_go, "poke 10 00; keys GO", None);
    assert_strict(on_second_go, "keys AD 0 0 1 0 DA 7 PC GO", None);
}

#[test]
fn the_stack_growing_into_the_program() {
    let nest = "ldx #10\njsr down\njmp after\ndown: dex\nbeq up\njsr down\nup: rts\nafter:";
    let table_at = |address| format!("{nest} jmp *\n.org {address}\n.byte 1, 2");
    assert_strict(
        &table_at("$01EF"),
        "wait 1ms",
        Some("at 020B pushed onto 01F0"),
    );
    assert_strict(&table_at("$01E0"), "wait 1ms", None);

    // A variable there matters only if it is wanted again.
    let variable = |then| format!("sta $01F0\n{nest} {then}\njmp *");
    assert_strict(&variable("lda $01F0"), "wait 1ms", Some("pushed onto 01F0"));
    assert_strict(&variable("nop"), "wait 1ms", None);
    assert_strict(
        "pha\ntsx\ninc $0101,x\npla\npha\nlda $0101,x\njmp *",
        "wait 1ms",
        None,
    );

    let dump = format!("{nest} jmp *\n.org $0100\n.res 256");
    assert_strict(&dump, "wait 1ms", None);
}
