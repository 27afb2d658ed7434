//! Ten minutes of history: the memory that it takes, and how soon it answers.
//!
//! Each machine runs in a process of its own, so that the peak memory is its alone.

use std::process::Command;
use std::time::Instant;

use kim1_board::{Expansion, Processor};
use kim1_formats::Image;
use kim1_workbench::{Host, HostError, Script, Setup, Workbench};

const ROUNDS: usize = 3;

/// Shows and prints keys, counting in all of RAM meanwhile. Only its start touches 0010.
const PROGRAM: &str = "
        .include \"kim1.inc\"
        .org $0200
start:  inc $10
        lda #26
        sta CNTL30
loop:   jsr SCANDS
        jsr GETKEY
        sta INH
        ora #$40
        jsr OUTCH
        lda 1
        ora #$20
        sta 1
fill:   adc #1
        sta (0),y
        iny
        bne fill
        inc 1
        jmp loop";

const MACHINES: [&str; 3] = ["script", "debug", "65c02"];

/// What is asked, what sets it up, and the command that is timed.
#[rustfmt::skip]
const QUESTIONS: [(&str, &str, &str); 10] = [
    ("back 1", "", "back 1"),
    ("back 100000", "", "back 100000"),
    ("back 599s", "", "back 599s"),
    ("who, written just now", "", "who F9"),
    ("who, written ten minutes ago", "", "who 10"),
    ("who, never written", "", "who 1700"),
    ("reverse, to a busy loop", "break 1F5D", "reverse"),
    ("reverse, to a breakpoint ten minutes ago", "break 0200", "reverse"),
    ("reverse, to a write ten minutes ago", "watch 10", "reverse"),
    ("reverse, to a read ten minutes ago", "watch read 10", "reverse"),
];

struct Mute;

impl Host for Mute {
    fn print(&mut self, _: &str) -> Result<(), HostError> {
        Ok(())
    }
}

fn main() {
    match std::env::args()
        .nth(1)
        .filter(|name| MACHINES.contains(&&**name))
    {
        Some(machine) => measure(&machine),
        None => {
            for machine in MACHINES {
                let status = Command::new(std::env::current_exe().unwrap())
                    .arg(machine)
                    .status();
                assert!(status.unwrap().success());
            }
        }
    }
}

fn measure(machine: &str) {
    let mut setup = Setup::new(kim1_roms::MONITOR);
    let program = kim1_asm::assemble(PROGRAM).unwrap();
    setup.image = Image::from_bytes(0x0200, &program.image()).unwrap();
    (setup.start, setup.expansion) = (Some(0x0200), Expansion::to_64k());
    setup.strict = machine == "debug";
    if machine == "65c02" {
        setup.processor = Processor::Cmos;
    }
    let mut bench = Workbench::new(&setup, Mute);
    // It ends just short of a checkpoint, which is the furthest that a step back has to replay.
    let living = run(
        &mut bench,
        &format!("keys GO; {} wait 1800ms", "keys 5; wait 880ms;".repeat(600)),
    );
    let present = bench.machine().now();
    println!("{machine}: {present} took {living:.0} ms to run");
    for (question, preparation, command) in QUESTIONS {
        let times = [0.0; ROUNDS].map(|_| {
            run(&mut bench, preparation);
            let time = run(&mut bench, command);
            let back = present - bench.machine().now();
            assert_eq!(back.0 > 0, !command.starts_with("who"));
            run(&mut bench, &format!("delete; wait {back}"));
            time
        });
        let best = times.into_iter().fold(f64::MAX, f64::min);
        println!(
            "  {question:42}{best:8.1} ms {:8.4} of the run",
            best / living
        );
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "  peak memory: {}",
        peak.map_or("known only on Linux", str::trim)
    );
}

/// How many milliseconds a script takes.
fn run(bench: &mut Workbench, script: &str) -> f64 {
    let (script, began) = (Script::parse(script).unwrap(), Instant::now());
    script.run(bench).unwrap();
    began.elapsed().as_secs_f64() * 1e3
}
