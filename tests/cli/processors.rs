use crate::support::Folder;

#[test]
fn the_early_chip_has_no_ror() {
    let folder = Folder::new();
    folder.source("a.s", "sec\nlda #$42\nror a\nsta 0\nrol 1\njmp *");
    assert_eq!(folder.kim1("a.s --go -e 'mem 0 1'").ok(), "0000: A1 00\n");
    assert_eq!(
        folder.kim1("a.s --go --cpu 6502-no-ror -e 'mem 0 1'").ok(),
        "0000: 84 01\n"
    );
}

#[test]
fn the_65c02_has_its_own_instructions_and_can_be_stepped() {
    let folder = Folder::new();
    folder.source(
        "a.s",
        ".setcpu \"65C02\"\ninc a\nsmb7 $10\nphx\nloop: bra loop",
    );
    let script = "sst on; keys GO GO; display; mem 10 10; mem F3 F3";
    assert_eq!(
        folder.kim1(&format!("a.s --cpu 65C02 -e '{script}'")).ok(),
        "0203 dA\n0010: 80\n00F3: 01\n"
    );
    folder
        .kim1("a.s --cpu 65c02 --traps")
        .refused(&["--traps", "65c02"]);
}

#[test]
fn the_65c02_waits_for_an_interrupt_and_stops_for_good() {
    let folder = Folder::new();
    folder.source(
        "a.s",
        ".setcpu \"65C02\"\nsei\nlda #200\nsta $170F\nwai\ninc $10\nstp",
    );
    let ran = folder.kim1("a.s --cpu 65c02 --timer-to irq --go -e 'mem 10 10; wait 100ms; mem 10 10; keys RS; display'");
    assert_eq!(
        ran.says(&["DB at 0209"]).ok(),
        "0010: 00\n0010: 01\n0200 78\n"
    );
}

#[test]
fn the_monitor_and_games_work_on_every_processor() {
    let folder = Folder::new();
    for cpu in ["6502-no-ror", "65c02"] {
        for baud in [110, 9600] {
            folder.kim1(&format!(r#"--cpu {cpu} --baud {baud} -e 'type "200 A9."; expect mem 200 A9; expect tty "0201 00"'"#)).ok();
        }
        let tape = "tape record t.wav; keys 1 8 0 0 GO; expect display \"0000 ..\" within 9s; tape stop; \
                    poke 200 0; tape play t.wav; keys 1 8 7 3 GO; expect mem 200 5A within 9s";
        folder
            .kim1(&format!(
                "--cpu {cpu} --poke 200=5A --poke 17F5=0002010201 -e '{tape}'"
            ))
            .ok();
        for program in kim1_programs::ALL {
            folder
                .write("script", program.play_through)
                .kim1(&format!(
                    "play {} --cpu {cpu} --script script",
                    program.name
                ))
                .ok();
        }
    }
}
