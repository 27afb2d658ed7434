//! The debugger's commands, in scripts and at a prompt that reads a pipe.

use std::process::Command;

use crate::support::{Folder, Ran};

/// Adds up a table, from its end: 5, 9, 0B, 0C.
const SUM: &str = "\
total = $10
start:  cld
        ldx #3
loop:   jsr plus
        dex
        bpl loop
show:   jsr SCANDS
        jmp show
plus:   lda total
add:    adc table,x
        sta total
        rts
table:  .byte 1, 2, 4, 5";

const START: &str = "break start; keys GO; delete";

fn sum() -> Folder {
    let folder = Folder::new();
    folder.source("sum.s", SUM);
    folder
}

/// Runs commands from the program's first instruction.
fn from_start(commands: &str) -> Ran {
    sum().kim1(&format!("sum.s -e '{START}; {commands}'"))
}

/// The start of each line that is printed.
#[track_caller]
fn assert_begins(out: &str, beginnings: &[&str]) {
    let begins = |(line, beginning): (&str, &&str)| line.trim_start().starts_with(beginning);
    let same = out.lines().count() == beginnings.len() && out.lines().zip(beginnings).all(begins);
    assert!(same, "wanted {beginnings:#?} in:\n{out}");
}

#[test]
fn steps_go_into_over_and_out_of_calls_on_every_machine() {
    let folder = sum();
    folder.kim1("export monitor -o rom.bin").ok();
    for options in [
        "",
        "--cpu 65c02",
        "--cpu 6502-no-ror",
        "--traps",
        "--rom rom.bin",
        "--cold",
        "--tty",
    ] {
        let go = if options == "--tty" {
            "type \"G\""
        } else {
            "keys GO"
        };
        let commands = format!(
            "poke total 0; poke PREG 0; break start; {go}; regs; step; regs; step 2; regs; out; regs; \
             over; regs; next; n; regs; until show; regs; over; regs; back 3; step 3; regs"
        );
        let ran = folder.kim1(&format!("sum.s {options} -e '{commands}'"));
        let places = [
            "0200",
            "0201",
            "020F",
            "0206 A=05",
            "0207",
            "0206 A=09",
            "0209 A=0C",
            "020C",
            "020C",
        ];
        let places = places.map(|place| format!("PC={place}"));
        assert_begins(&ran.ok(), &places.each_ref().map(String::as_str));
    }
}

#[test]
fn breakpoints_take_conditions() {
    for (condition, x) in [
        ("x == 1", "01"),
        ("x<2", "01"),
        ("x <= 2 && x != 2", "01"),
        ("[total] >= 9", "01"),
        ("[10] > 5 and c == 0", "01"),
        ("x == 0 or a == 5", "02"),
        ("a > x", "02"),
        ("z = 1 || n == 1", "00"),
    ] {
        let ran = from_start(&format!("break plus if {condition}; continue; regs"));
        let out = ran.says(&["breakpoint 2: reached 020F plus"]).ok();
        assert!(out.contains(&format!("X={x}")), "{condition}: {out}");
    }
}

#[test]
fn watchpoints_stop_after_the_access_and_know_mirrors() {
    for (point, stop, pc) in [
        ("total", "0214 add+3 wrote 05 to 0010 total", "0216"),
        ("write 2010 if value == B", "wrote 0B to 0010", "0216"),
        ("read total", "020F plus read 00 from 0010 total", "0211"),
        ("read table table+1", "read 02 from 0218", "0214"),
        ("access total if value == 5", "wrote 05", "0216"),
        ("01FF", "0203 loop wrote 02 to 01FF", "020F"),
    ] {
        let ran = from_start(&format!("watch {point}; continue; regs"));
        assert_begins(&ran.says(&[stop]).ok(), &[&format!("PC={pc}")]);
    }
}

#[test]
fn points_are_listed_and_deleted() {
    let ran =
        from_start("b loop; watch read 10 1F; b sum.s:7 if x == 1; delete 2; break; delete; watch");
    assert_eq!(
        ran.ok(),
        "watchpoint 3 on reads of 0010 total to 001F\nbreakpoint 4 at 0206 loop+3 if x == 1\n\
         there are no breakpoints or watchpoints\n"
    );
    from_start("break add")
        .says(&["add is read as hex", "write .add"])
        .ok();
    from_start("break .add; continue")
        .says(&["reached 0211 add"])
        .ok();
}

#[test]
fn a_run_that_nothing_stops_fails_a_script() {
    for (commands, cause) in [
        ("continue", "within 600s"),
        ("break 0300; continue within 2s", "within 2s"),
        ("until 0300 within 5ms", "within 5ms"),
        ("poke start 02; continue", "halted"),
        (
            "break 0300; reverse",
            "nothing stops the machine in the 0.0",
        ),
    ] {
        assert_eq!(from_start(commands).says(&[cause]).code, Some(1));
    }
}

#[test]
fn registers_memory_and_code_can_be_changed() {
    let out = from_start(
        "set a 42 x=1 y FF s 80 c 1 d 1 pc plus; regs; \
         asm plus lda #$20; asm .add jsr SCANDS # a comment\nasm loop bne start; \
         disasm plus .add; dis loop loop",
    );
    assert_begins(
        &out.ok(),
        &[
            "PC=020F A=42 X=01 Y=FF S=80 P=29 nv--DizC",
            "020F  A9 20     plus:     lda #$20",
            "0211  20 1F 1F  add:      jsr SCANDS",
            "0203  D0 FB     loop:     bne start",
        ],
    );
    let out = from_start("where; asm start nop; where").ok();
    assert_begins(&out, &["sum.s:4: start:  cld", "0200  D8", "0200  EA"]);
}

#[test]
fn a_backtrace_tells_calls_and_interrupts_from_pushed_bytes() {
    let folder = Folder::new();
    folder.source(
        "calls.s",
        "main: jsr outer\nouter: lda #>(main+2)\npha\nlda #<(main+2)\npha\njsr inner\ninner: brk\nnop\nhandler: jmp handler",
    );
    let ran = folder.kim1("calls.s --poke 17FE=0E02 --go -e backtrace");
    assert_begins(
        &ran.ok(),
        &[
            "#0  020E handler",
            "#1  020E handler (interrupted)",
            "#2  0209 outer+6",
            "#3  0200 main",
        ],
    );
}

#[test]
fn the_timers_are_shown_without_being_acknowledged() {
    let out = from_start(
        "poke 1701 0F; poke 1700 05; poke 170D 10; riots; wait 200c; riots; mem 1706 1707; riots",
    )
    .ok();
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines[1], "  port A  reads F5  latch 05  direction 0F");
    assert_eq!(
        lines[3],
        "  timer   count 10  divider 8  flag in 129c  interrupt on"
    );
    assert!(
        lines[11].contains("flag set") && lines[16].ends_with("80"),
        "{out}"
    );
    assert_eq!(lines[8..16], lines[17..]);
}

#[test]
fn a_trace_shows_what_history_does() {
    for (trace, history, lines) in [("on", "", 3), ("bus", "bus", 10)] {
        let traced = from_start(&format!("trace {trace}; step 3; trace off; step")).ok();
        assert_eq!(
            traced,
            from_start(&format!("step 3; history {history} 3")).ok()
        );
        assert_eq!(traced.lines().count(), lines);
    }
    let out = from_start("step 3; history bus 1").ok();
    let cycles: Vec<&str> = out.lines().map(|line| &line[11..]).collect();
    assert_eq!(
        cycles,
        [
            "0203 R 20  opcode   jsr plus",
            "0204 R 0F  operand",
            "01FF R 02  dummy",
            "01FF W 02  stack",
            "01FE W 05  stack",
            "0205 R 02  operand"
        ]
    );
}

#[test]
fn a_65c02_has_its_own_instructions_and_no_bus_trace() {
    let folder = sum();
    let ran = folder.kim1("sum.s --cpu 65c02 -e 'asm start phx; set pc start; trace on; step'");
    assert!(ran.ok().contains("0200  DA        start:    phx"));
    for command in ["trace bus", "history bus"] {
        let ran = folder.kim1(&format!("--cpu 65c02 -e '{command}'"));
        ran.refused(&["65C02", "bus cycles"]);
    }
}

#[test]
fn a_profile_counts_cycles_by_routine() {
    // Each call is LDA 3, ADC 4, STA 3 and RTS 6. Around it are JSR 6, DEX 2 and BPL 3, or last 2.
    let out = from_start("until show; profile 111c").ok();
    let rows: Vec<Vec<&str>> = out
        .lines()
        .map(|row| row.split_whitespace().collect())
        .collect();
    assert_eq!(rows[1], ["57.7%", "64", "64", "4", "020F", "plus"]);
    assert_eq!(rows[2], ["42.3%", "47", "(main", "program)"]);
}

#[test]
fn the_past_can_be_searched() {
    let ran = from_start(
        "wait 5s; who total; who table; watch total; reverse; regs; rc; mem total total; \
         back; mem total total; poke total 77; step 0; who total; back 99s",
    );
    assert_begins(
        &ran.says(&["stopped at the beginning"]).ok(),
        &[
            "0214 add+3 wrote 0C to 0010 total, 49998",
            "sum.s:13: sta total",
            "0214  85 10",
            "nothing has written 0217 table in the 5.0",
            "PC=0216 A=0C",
            "0010: 0B",
            "0010: 09",
            "77 was poked into 0010 total, 0c ago",
        ],
    );
}

#[test]
fn mistakes_are_explained() {
    for (command, cause) in [
        ("break lop", "did you mean loop?"),
        ("break loop if", "expected a condition"),
        ("break loop if x", "not a comparison"),
        ("break loop if x == 100", "numbers are hex"),
        ("break loop if value == 1", "a watchpoint's value"),
        ("watch 20 10", "runs backwards"),
        ("delete 7", "no breakpoint or watchpoint 7"),
        ("step -1", "not a count"),
        ("back soon", "neither a count nor a duration"),
        ("reverse", "no breakpoint or watchpoint"),
        ("out", "no call has led here"),
        ("set q 1", "not one of pc"),
        ("set c 2", "too large"),
        ("asm start lda nowhere", "nowhere"),
        ("asm SCANDS nop", "no RAM at 1F1F"),
        ("history 1000001", "limit"),
        ("run", "`keys GO`"),
    ] {
        from_start(command).refused(&[cause]);
    }
}

#[test]
fn the_manual_has_every_command_that_help_has() {
    let manual =
        include_str!("../../docs/scripts.md").to_owned() + include_str!("../../docs/debugger.md");
    let help = Folder::new().kim1("-e help").ok();
    let forms = help.lines().filter_map(|line| line.strip_prefix("  "));
    let names: Vec<&str> = forms.filter_map(|form| form.split(' ').next()).collect();
    assert!(names.len() > 40);
    for name in names {
        assert!(
            [' ', '`']
                .iter()
                .any(|end| manual.contains(&format!("`{name}{end}"))),
            "{name}"
        );
    }
    assert_begins(&Folder::new().kim1("-e 'help s'").ok(), &["step [N]"]);
}

#[test]
fn a_prompt_on_a_pipe_shows_each_stop_and_outlives_mistakes() {
    let input = b"\xEF\xBB\xBFbreak loop\r\nnonsense\r\nexpect mem 0 1 within 1ms\r\n\xFF\nkeys GO\r\n\r\nstep";
    let ran = sum().piped(input, "sum.s --debug");
    assert_eq!(ran.code, Some(2));
    assert_begins(
        &ran.says(&["unknown command \"nonsense\"", "expected mem"])
            .out,
        &[
            "breakpoint 1 at 0203 loop",
            "breakpoint 1: reached 0203 loop",
            "sum.s:6: loop:   jsr plus",
            "0203  20 0F 02  loop:     jsr plus           A=00 X=03",
            "sum.s:11:",
            "020F",
        ],
    );
    assert_eq!(sum().piped(b"quit\nregs\n", "--debug").ok(), "");
    sum()
        .kim1("--debug --ui stdio")
        .refused(&["needs the terminal"]);
}

#[test]
fn a_failed_script_leads_to_the_prompt_and_the_teletype_prints_there() {
    let ran = sum().piped(
        b"type \"1FFC \"; wait 200ms\n",
        "--tty --debug -e 'expect tty \"?\"; quit'",
    );
    assert_eq!(ran.code, Some(1));
    assert!(ran.says(&["expected tty"]).out.ends_with("1FFC 22 \n"));
}

#[test]
fn a_prompt_on_a_pipe_ends_with_the_status_of_its_worst_line() {
    let status = |input: &str| sum().piped(input.as_bytes(), "--debug").code;
    assert_eq!(status("regs\n"), Some(0));
    assert_eq!(status("expect mem 0 1 within 1ms\nregs\nquit\n"), Some(1));
    assert_eq!(
        status("restore nothing\nexpect mem 0 1 within 1ms\n"),
        Some(2)
    );
}

#[test]
fn label_files_give_names() {
    let folder = sum();
    folder.kim1("asm sum.s -o sum.bin --symbols sum.lbl").ok();
    folder.write(
        "more.lbl",
        "\u{FEFF}total\t= $10\r\nSIZE = 4\r\nal 000203 .twin\r\nal C:0209 .twin\r\n",
    );
    let with_labels = |commands| {
        folder.kim1(&format!(
            "sum.bin --at 0200 --symbols sum.lbl --symbols more.lbl -e '{commands}'"
        ))
    };
    assert_eq!(
        with_labels("disasm PLUS plus").ok(),
        "020F  A5 10     plus:     lda total\n"
    );
    with_labels("break twin").refused(&["0203 loop, 0209 show"]);
    folder.write("more.lbl", "al 000200 .start\nstart:\n");
    with_labels("regs").refused(&["more.lbl: line 2"]);
}

#[test]
#[ignore = "needs ca65, ld65 and 64tass"]
fn the_label_files_of_other_assemblers_are_read() {
    let folder = Folder::new();
    folder.write(
        "a.s",
        ".zeropage\ncount: .res 1\n.code\n.proc main\nloop: jsr helper\njmp loop\n.endproc\n\
         .proc helper\nloop: inc count\n@back: rts\n.endproc\n",
    );
    folder.write(
        "a.cfg",
        "MEMORY { ZP: start=$10, size=1; RAM: start=$200, size=$200, file=%O, define=yes; }\n\
         SEGMENTS { ZEROPAGE: load=ZP, type=zp; CODE: load=RAM, define=yes; }",
    );
    folder.write(
        "b.asm",
        "text = \"a=b\"\nlist = [1, 2]\nbig = $12345\nminus = -1\nvariable := 5\n\
         * = $10\ncount .fill 1\n* = $200\nmain jsr helper\njmp main\nhelper inc count\n_back rts\n",
    );
    for tools in [
        "ca65 -g a.s && ld65 -C a.cfg a.o -o p.bin -Ln p.lbl",
        "64tass -qb b.asm -o p.bin -l p.lbl",
        "64tass -qb b.asm -o p.bin -l p.lbl --vice-labels",
        "64tass -qb b.asm -o p.bin -l p.lbl --dump-labels",
    ] {
        let made = Command::new("sh")
            .args(["-c", tools])
            .current_dir(folder.path(""))
            .status();
        assert!(made.unwrap().success(), "{tools}");
        let ran = folder
            .kim1("p.bin --at 0200 --symbols p.lbl -e 'watch count; keys GO; disasm main helper'");
        assert_begins(
            &ran.says(&["0206 helper wrote 01 to 0010 count"]).ok(),
            &[
                "0200  20 06 02  main:     jsr helper",
                "0203  4C 00 02            jmp main",
                "0206  E6 10     helper:   inc count",
            ],
        );
    }
}

#[test]
fn a_line_is_found_in_the_file_that_its_path_names() {
    let folder = Folder::new();
    for name in ["a", "b"] {
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/util.s"), "nop");
    }
    folder.source("m.s", ".include \"a/util.s\"\n.include \"b/util.s\"\njmp *");
    let stop_at = |line: &str| folder.kim1(&format!("m.s -e 'break {line}; keys GO; regs'"));
    for (line, pc) in [
        ("a/util.s:1", "PC=0200"),
        ("b/util.s:1", "PC=0201"),
        ("./a/../b/util.s:1", "PC=0201"),
        ("b\\util.s:1", "PC=0201"),
        ("/elsewhere/b/util.s:1", "PC=0201"),
        ("src/m.s:5", "PC=0202"),
    ] {
        assert_begins(&stop_at(line).ok(), &[pc]);
    }
    stop_at("util.s:1").refused(&["could be in any of: a/util.s, b/util.s"]);
    stop_at("c/util.s:1").refused(&["\"c/util.s:1\" is not an address"]);
}

#[test]
fn a_line_of_a_macro_or_repeat_stops_at_each_expansion() {
    // Its first line is the file's third.
    let source = "\
.macro one
        inx
.endmacro
.macro two more
        ; a comment
        one
    .if more
        iny
    .endif
.endmacro
        nop
        two 0
        two 1
.repeat 2
        dex
.endrepeat
done:   jmp done";
    let folder = Folder::new();
    folder.source("m.s", source);
    for (line, addresses) in [
        (4, &["0201", "0202"][..]),
        (7, &["0201", "0202"]),
        (8, &["0201", "0202"]),
        (10, &["0203"]),
        (17, &["0204", "0205"]),
        // Outside the bodies, a line stands for the first instruction on or after it.
        (1, &["0200"]),
        (15, &["0202"]),
    ] {
        let more = "; continue".repeat(addresses.len());
        let ran = folder.kim1(&format!(
            "m.s -e 'break m.s:{line}; break done; keys GO{more}'"
        ));
        let stops = ran
            .err
            .lines()
            .filter_map(|stop| stop.split_once("reached "));
        let stops: Vec<&str> = stops.map(|(_, place)| &place[..4]).collect();
        assert_eq!(stops, [addresses, &["0206"]].concat(), "{line}");
    }
    let out = folder.kim1("m.s -e 'set pc 201; until m.s:17; until m.s:17; regs'");
    assert_begins(&out.ok(), &["PC=0205"]);
}

#[test]
fn label_files_may_be_xas_or_have_vices_breakpoints() {
    let folder = Folder::new();
    for labels in [
        "al 000203 .again\nbreak 0202\n",
        "al $0203 .again\n",
        "first, 0x0200, 0, 0x0000\nagain, 0x0203, 0, 0x0000\n",
    ] {
        folder.write("a.lbl", labels);
        let shown = folder.kim1("--symbols a.lbl -e 'mem again'").ok();
        assert!(shown.starts_with("0203"), "{shown}");
    }
}
