//! Our 6502 beside two others, and the whole machine through the `kim1` command.
//!
//! Every row is run once a round, so that they share whatever else the host is doing, and its best
//! round is kept. Every result is checked.

mod cores;
#[path = "../../../cpu/tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cores::Core;
use support::{DORMANN_START, FUNCTIONAL_SUCCESS, Image, dormann};

const ROUNDS: usize = 25;

const KIMBENCH_CYCLES: u64 = 104_440_997;
const KIMBENCH_RESULT: [u8; 7] = [0xB6, 0x67, 0x66, 0x8E, 0x00, 0x30, 0x04];

const PRINTER: &str = "
        .include \"kim1.inc\"
        .org $0200
again:  lda #'U'
        jsr OUTCH
        jmp again";

/// Follows kimbench, and has the timer interrupt it every millisecond.
const TICKER: &str = "
        .include \"kim1.inc\"
ticks   = $10           ; 3 bytes
ticker: lda #<tick
        sta IRQV
        lda #>tick
        sta IRQV+1
        lda #122
        sta $170D
        cli
        jmp start
tick:   pha
        lda #122
        sta $170D
        inc ticks
        bne :+
        inc ticks+1
        bne :+
        inc ticks+2
:       pla
        rti";

/// The interrupts take 4% of the time, and the 65C02 a cycle more for each decimal sum.
const INTERRUPTED_CYCLES: u64 = 108_900_000;
const CMOS_CYCLES: u64 = 104_500_000;

struct Row {
    name: String,
    cycles: u64,
    /// The row that this one is a multiple of.
    baseline: Option<usize>,
    run: Box<dyn Fn()>,
    best: Duration,
}

impl Row {
    fn new(name: &str, cycles: u64, baseline: Option<usize>, run: impl Fn() + 'static) -> Row {
        Row {
            name: name.into(),
            cycles,
            baseline,
            run: Box::new(run),
            best: Duration::MAX,
        }
    }

    fn megahertz(&self) -> f64 {
        self.cycles as f64 / self.best.as_secs_f64() / 1e6
    }
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let kimbench = kim1_asm::assemble(&[include_str!("kimbench.s"), TICKER].concat()).unwrap();
    fs::write(scratch.path().join("kimbench.bin"), kimbench.image()).unwrap();
    fs::write(scratch.path().join("printer.s"), PRINTER).unwrap();
    let mut image: Image = Box::new([0; 0x1_0000]);
    image[0x0200..][..kimbench.image().len()].copy_from_slice(&kimbench.image());
    let done = kimbench.address_of("done").unwrap();

    let mut rows = Vec::new();
    add_cores(
        &mut rows,
        "kimbench",
        image,
        (0x0200, done),
        &KIMBENCH_RESULT,
    );
    assert_eq!(rows[0].cycles, KIMBENCH_CYCLES);
    add_cores(
        &mut rows,
        "Dormann",
        dormann("6502_functional_test.bin"),
        (DORMANN_START, FUNCTIONAL_SUCCESS),
        &[],
    );
    let ticker = kimbench.address_of("ticker").unwrap();
    add_commands(&mut rows, &release_binary(), scratch.path(), ticker);

    for _ in 0..ROUNDS {
        for row in &mut rows {
            let began = Instant::now();
            (row.run)();
            row.best = row.best.min(began.elapsed());
        }
    }
    for row in &rows {
        print!("{:<44}{:>8.1} ms", row.name, row.best.as_secs_f64() * 1e3);
        if row.cycles > 0 {
            print!("{:>8.0} MHz", row.megahertz());
        }
        if let Some(baseline) = row.baseline.map(|at| &rows[at]) {
            print!(
                "{:>7.2} x {}",
                row.megahertz() / baseline.megahertz(),
                baseline.name
            );
        }
        println!();
    }
}

/// Reaching `end` is the result of a program that leaves none in zero page.
fn add_cores(
    rows: &mut Vec<Row>,
    program: &str,
    image: Image,
    (start, end): (u16, u16),
    result: &'static [u8],
) {
    let cycles = cores::count_cycles(&mut image.clone(), start, end);
    let first = rows.len();
    for (name, core) in [
        ("mos6502", cores::mos6502 as Core),
        ("robo6502", cores::robo6502),
        ("our core", cores::ours),
    ] {
        let image = image.clone();
        let baseline = (rows.len() > first).then_some(first);
        rows.push(Row::new(
            &format!("{name}, {program}"),
            cycles,
            baseline,
            move || {
                let mut ram = image.clone();
                core(&mut ram, start, end);
                assert!(ram.starts_with(result), "{name}");
            },
        ));
    }
}

fn add_commands(rows: &mut Vec<Row>, kim1: &Path, folder: &Path, ticker: u16) {
    let mut add = |name: &str, cycles, baseline, arguments: &str, script: &str| {
        let (kim1, folder) = (kim1.to_owned(), folder.to_owned());
        let arguments: Vec<String> = arguments
            .split_whitespace()
            .chain(["-e", script].into_iter().filter(|_| !script.is_empty()))
            .map(String::from)
            .collect();
        rows.push(Row::new(name, cycles, baseline, move || {
            let mut command = Command::new(&kim1);
            command
                .args(&arguments)
                .current_dir(&folder)
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            // kimbench keeps a buffer under its stack, so `check` has to say no.
            let expected =
                i32::from(arguments.starts_with(&["check".into(), "kimbench.bin".into()]));
            assert_eq!(
                command.status().unwrap().code(),
                Some(expected),
                "{arguments:?}"
            );
        }));
        rows.len() - 1
    };
    let result = KIMBENCH_RESULT.map(|byte| format!("{byte:02X}")).join(" ");
    let finish = |cycles| format!("wait {cycles}c; expect mem 0 {result} within 0c");
    let (minute, mos6502) = (60_000_000, Some(0));

    let interrupted = format!("--start {ticker:04X} --timer-to irq");
    // Each has its name, cycles, options, and commands for before and after.
    #[rustfmt::skip]
    let kimbenches = [
        ("plain", KIMBENCH_CYCLES, "--start 0200", "", ""),
        ("timer wired", KIMBENCH_CYCLES, "--start 0200 --timer-to irq", "", ""),
        // It has counted about 108,900 of them.
        ("an interrupt every ms", INTERRUPTED_CYCLES, &interrupted, "", "expect mem 11 A9 01 within 0c"),
        ("breakpoint set", KIMBENCH_CYCLES, "--start 0200", "break 17C0; watch 17C0;", ""),
        ("verdict kept", KIMBENCH_CYCLES, "--start 0200", "", "fits"),
        ("65C02", CMOS_CYCLES, "--start 0200 --cpu 65c02", "", ""),
    ];
    for (name, cycles, options, before, after) in kimbenches {
        add(
            &format!("kim1, kimbench, {name}"),
            cycles,
            mos6502,
            &format!("kimbench.bin --at 0200 --go {options}"),
            &format!("{before} {}; {after}", finish(cycles)),
        );
    }
    add("kim1 -e display", 0, None, "", "display");
    add(
        "kim1, keypad monitor",
        2 * minute,
        mos6502,
        "",
        "wait 120s; expect display \"0000 00\" within 0c",
    );
    add(
        "kim1, teletype output at 9600 baud",
        2 * minute,
        mos6502,
        "printer.s --baud 9600 --go",
        "wait 120s; expect tty \"UUUU\"",
    );
    add(
        "kim1 check, kimbench",
        KIMBENCH_CYCLES,
        mos6502,
        "check kimbench.bin --at 0200 --start 0200",
        &finish(KIMBENCH_CYCLES),
    );
    add("kim1 check kimdle", 0, None, "check kimdle", "");
    let waiting = "wait 600s; expect display \"dEC0 dE\" within 0c";
    let plain = add(
        "kim1, KIMdle waiting",
        10 * minute,
        None,
        "play kimdle",
        waiting,
    );
    add(
        "kim1, KIMdle waiting, --traps",
        10 * minute,
        Some(plain),
        "play kimdle --traps",
        waiting,
    );
}

/// The command as users build it, without the link-time optimisation that this benchmark has.
fn release_binary() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build.args([
        "build",
        "--release",
        "--package=kim1",
        "--message-format=json-render-diagnostics",
    ]);
    let built = build.stderr(Stdio::inherit()).output().unwrap();
    assert!(built.status.success());
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    messages
        .flatten()
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .unwrap()
}
