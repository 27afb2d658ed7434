//! The examples, and the sources that come with `kim1`.

use kim1_programs::{ALL, EXAMPLES};

use crate::support::Folder;

#[test]
fn each_example_passes_its_play_through_and_fits() {
    for example in EXAMPLES {
        let ran = Folder::new().kim1(&format!("check {}", example.name));
        assert!(!ran.err.contains("error"), "{ran:#?}");
        let verdict = match example.name {
            "example-k1008" => "Does not fit: 8192 bytes outside",
            _ => "Fits: ",
        };
        assert!(ran.out.contains(verdict), "{ran:#?}");
    }
}

#[test]
fn an_exported_source_gets_its_machine_and_no_diagnosis_even_when_changed() {
    for example in EXAMPLES {
        let (folder, name) = (Folder::new(), example.name);
        folder.kim1(&format!("export {name}")).ok();
        let source = String::from_utf8(folder.read(&format!("{name}.s"))).unwrap();
        folder.write("mine.s", source.replace("start:  cld", "start:  cld\nnop"));
        folder.write("script", example.play_through);
        folder.kim1("mine.s --go --script script").ok();
        let check = |more| folder.kim1(&format!("check mine.s --script script {more}"));
        assert_eq!(check("").err, check("--no-diagnoses").err);
    }
    let folder = Folder::new();
    folder.kim1("export example-clock -o c.bin").ok();
    let ticks = r#"c.bin --go -e 'expect display "1200 02"'"#;
    folder.kim1(ticks).says(&["--timer-to irq"]).ok();
    assert_eq!(folder.kim1(&format!("{ticks} --no-guess")).code, Some(1));
}

/// A link carries only an example's name, so that must go on meaning the same bytes.
#[test]
fn the_examples_keep_their_bytes() {
    let sums = EXAMPLES.iter().map(|it| crc32fast::hash(it.segments[0].1));
    assert_eq!(
        Vec::from_iter(sums),
        [
            0xA1AD_C97A,
            0xF8A2_38AB,
            0x888F_7796,
            0x6377_93D5,
            0xD28B_58A3,
            0x771D_E8F5,
            0x16DE_D3B1,
            0xA403_61FA,
            0xC721_59BE,
        ]
    );
}

#[test]
fn each_try_this_does_what_it_says() {
    type Change = (&'static str, &'static str);
    #[rustfmt::skip]
    let tries: &[(&str, &[Change], &str)] = &[
        ("digits", &[("SCANS = 24", "SCANS = 2")], r#"wait 1s; expect mem FA 01 within 1ms"#),
        ("digits", &[("= $01", "= $25")], r#"expect display "0001 25""#),
        ("digits", &[("count:  sed", "count:")], r#"expect display "0000 0A""#),
        ("snake", &[("LENGTH = 3", "LENGTH = 12")], "expect segments 01 09 09 09 09 0F"),
        ("snake", &[("SCANS  = 30", "SCANS = 10")], "expect mem 6 0F within 600ms"),
        ("snake", &[("$08, ", "$40, ")], "expect segments 00 00 40 40 40 00"),
        ("scroll", &[("HELLO THERE 6502", "A 1")], "expect segments 77 00 06 00 00 00"),
        ("scroll", &[("SCANS = 60", "SCANS = 30")], "expect segments 76 79 38 38 3F 00 within 900ms"),
        ("scroll", &[("$76, ", "$74, ")], "expect segments 74 79 38 38 3F 00"),
        ("keys", &[("#KEY_GO", "#KEY_PLUS")], r#"keys 1 +; expect display "0000 12""#),
        ("keys", &[("bne next_key", "")], r#"keys 7; expect display "7777 07""#),
        ("clock", &[("= 1000000", "= 20000")], r#"expect display "1202 .." within 3s"#),
        ("clock", &[("= $12", "= $07")], r#"expect display "0700 01""#),
        ("clock", &[("$60, $60", "$10, $60")], r#"expect display "1201 00" within 11s"#),
        ("tune", &[("= 200", "= 100")], r#"expect display "0200 d8" within 8s"#),
        ("tune", &[("= 30 ", "= 150 ")], r#"expect display "0200 d8" within 18s"#),
        ("tty", &[("HELLO, ", "GOOD DAY TO YOU, ")], r#"type "AL\r"; expect tty "TO YOU, AL!""#),
        ("tty", &[("name-1,x\n        jsr OUTCH", "name-1,x\n jsr PRTBYT")], r#"type "AL\r"; expect tty "ARE 4C41""#),
        ("tty", &[("= 32", "= 1")], r#"type "A"; expect tty "HELLO, A!""#),
        ("lamps", &[("adc right", "eor right")], r#"pin PA4 high; pin PA0 high; expect display "0101 00""#),
        ("lamps", &[("clc", "sec"), ("adc", "sbc")], r#"pin PA6 high; pin PA0 high; expect display "0401 03""#),
        ("k1008", &[("and row", "eor row")], "wait 4s; expect mem 2028 40 00; expect mem 2048 40 00"),
        ("k1008", &[("bne dark", "beq dark")], "expect mem 2027 00 55 55"),
        ("k1008", &[("  and row", "  and row\n and #$0F")], "expect mem 2280 FF FF FF FF"),
    ];
    let folder = Folder::new();
    for (name, changes, script) in tries {
        let example = EXAMPLES.iter().find(|it| it.name.ends_with(name)).unwrap();
        let source = String::from_utf8(example.files()[0].1.into()).unwrap();
        let changed = changes.iter().fold(source, |source, (old, new)| {
            assert!(source.contains(old), "{name} has no {old}");
            source.replace(old, new)
        });
        folder.write("a.s", changed).write("script", script);
        let ran = folder.kim1("a.s --go --script script");
        assert_eq!(ran.code, Some(0), "{changes:?}: {ran:#?}");
    }
}

#[test]
fn the_source_of_a_game_or_the_monitor_is_one_file_that_gives_the_same_bytes() {
    let folder = Folder::new();
    for name in ALL.iter().map(|game| game.name).chain(["monitor"]) {
        folder.kim1(&format!("export {name} -o {name}.s")).ok();
        folder
            .kim1(&format!("export {name} -o {name}.bin --fill 0"))
            .ok();
        folder
            .kim1(&format!("asm {name}.s -o {name}-2.bin --fill 0"))
            .ok();
        let [theirs, ours] = ["", "-2"].map(|end| folder.read(&format!("{name}{end}.bin")));
        assert!(theirs == ours, "{name}");
    }
    folder
        .kim1("export kimdle -o kimdle.s")
        .refused(&["is source code"]);
}

#[test]
fn bundled_programs_and_the_monitor_have_names_and_lines() {
    let folder = Folder::new();
    let shows = |arguments: &str, phrases: &[&str]| {
        let out = folder.kim1(arguments).ok();
        assert!(
            phrases.iter().all(|it| out.contains(it)),
            "{phrases:?} in {out}"
        );
    };
    shows(
        "example-digits -e 'disasm 0200'",
        &["start:", "; example-digits.s:"],
    );
    shows(
        "play kimdle -e 'break pick_word; keys 1; bt; list'",
        &[
            "pick_word",
            "new_game",
            "kimdle.s:",
            "<kim1>/kimdle/kimdle.s",
        ],
    );
    shows(
        "play example-keys -e 'break CONVD; continue; list; bt'",
        &["display_keypad.s", "sty TEMP", "example-keys.s:"],
    );
    shows(
        "-e 'break display_keypad.s:1; continue; where'",
        &["1EFE", "display_keypad.s:"],
    );
    let verdict = folder.kim1("check example-k1008").out;
    assert!(verdict.contains("example-k1008.s, line "), "{verdict}");
    let lost = folder.kim1("play example-digits -e 'poke count 8D 00 04; wait 200ms'");
    lost.says(&["example-digits.s:", "(count)"]);
    for game in ALL {
        shows(&format!("{} -e 'list 0200'", game.name), &["<kim1>/"]);
    }
}

#[test]
fn a_released_script_sees_no_new_names_and_the_users_own_win() {
    let folder = Folder::new();
    let out = folder.kim1("kimdle -e 'where; disasm 0200; disasm 1F1F; bt; break start; break'");
    let out = out.ok();
    assert!(
        !out.contains(".s:") && !out.contains("banner") && !out.contains("show_byte"),
        "{out}"
    );
    assert!(out.contains("1C4F START"), "{out}");

    folder.source("helpers.s", "nop\nglow: jmp glow");
    let out = folder
        .kim1("helpers.s -e 'break glow; break helpers.s:1; break'")
        .ok();
    assert!(out.contains("0201 glow") && out.contains("0200"), "{out}");

    // Another ROM has other code there.
    let mut rom = *kim1_roms::MONITOR;
    rom[0x3F0] ^= 1;
    let other = folder
        .write("other.bin", rom)
        .kim1("--rom other.bin -e 'break glow'");
    other.refused(&["glow"]);
}
