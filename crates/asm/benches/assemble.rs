//! Times the assembler on sources of growing length: `cargo bench -p kim1-asm`.
//!
//! Fails if 10,000 lines take 100 ms, or if a line costs twice as much in the longest source.

use std::time::{Duration, Instant};

const LENGTHS: [usize; 4] = [5_000, 10_000, 20_000, 40_000];
const RUNS: usize = 9;

/// Each kind of source: its first lines, and its `n`th ten lines.
type Workload = (&'static str, &'static str, fn(usize) -> String);

const WORKLOADS: [Workload; 9] = [
    (
        "ca65",
        ".org 0\n.macro put value\n lda #value\n.endmacro\n",
        |n| {
            format!(
                "; Routine {n} does a little of everything.\nSIZE{n} = <(end{n} - run{n})\n.proc run{n}\n  put SIZE{n} ; how many\n\
             @loop: sta end{n},x\n  dex\n  bne @loop\n  jmp run{n}\n.endproc\nend{n}: .byte \"ab\", >run{n}\n"
            )
        },
    ),
    ("xa", "*=0\n#define put(value) lda #value\n", |n| {
        format!(
            "; Routine {n} does a little of everything.\nSIZE{n} = <end{n} - run{n}\nrun{n} .(\n  put(SIZE{n}) ; how many\n\
             loop STA end{n},X   STORE IT\n  dex : bne loop\n\n  jmp run{n}\n.)\nend{n} .asc \"ab\", >run{n}\n"
        )
    }),
    // This could be 64tass's too, so it is assembled as both.
    ("unmarked", "*=$200\n", |n| {
        format!(
            "; Routine {n} does a little of everything.\nSIZE{n} = <end{n} - run{n}\nrun{n} lda #SIZE{n} ; how many\n\
             loop{n} sta end{n},x\n  dex\n  bne loop{n}\n\n  jmp run{n}\n\nend{n} .byte 1, 2, >run{n}\n"
        )
    }),
    // Its segments are out of order, which takes a second pass.
    ("colonless", ".rodata\n .res 1\n.code\n", |n| {
        format!(
            "; Routine {n} does a little of everything.\nSIZE{n} = <(end{n} - run{n})\nrun{n} lda #SIZE{n} ; how many\n\
             @loop sta end{n},x\n  dex\n  bne @loop\n\n  jmp run{n}\n\nend{n} .byte \"ab\", >run{n}\n"
        )
    }),
    // `last` turns out to be in zero page, which takes a second pass.
    (
        "64tass",
        "*=$200\nput .macro\n lda #\\1\n .endm\n lda last\n",
        |n| {
            format!(
                "; Routine {n} does a little of everything.\nSIZE{n} = <end{n} - run{n}\nrun{n} .proc\n  #put SIZE{n} ; how many\n\
             - sta end{n},x\n  dex\n  bne -\n  jmp RUN{n}\n .pend\nend{n} .text \"ab\", >run{n}\n"
            )
        },
    ),
    (
        "AS65",
        " org 0\nPUT macro value\n lda #value\n endm\n",
        |n| {
            format!(
                "; Routine {n} does a little of everything.\nSIZE{n} equ lo(end{n} - run{n})\nrun{n}\n  PUT SIZE{n} ; how many\n\
             loop{n} sta end{n},x\n  dex\n  bne loop{n}\n\n  jmp run{n}\nend{n} db \"ab\", hi(run{n})\n"
            )
        },
    ),
    ("easy6502", "*=$0000\n", |n| {
        format!(
            "; Routine {n} does a little of everything.\ndefine size{n} $0b\nrun{n}:\nlda #size{n} ; how many\n\
             loop{n}: sta end{n},x\ndex\nbne loop{n}\n\njmp run{n}\nend{n}: dcb $61, 98, %11\n"
        )
    }),
    ("MTU", " .= 0\n", |n| {
        format!(
            "; ROUTINE {n} DOES A LITTLE OF EVERYTHING.\nSIZE{n} = END{n}-RUN{n}&X'FF\nRUN{n}:\n  LDA #SIZE{n} ; HOW MANY\n\
             LOOP{n}: STA END{n},X\n  DEX\n  BNE LOOP{n}\n\n  JMP RUN{n}\nEND{n}: .BYTE X'61,98,RUN{n}/256\n"
        )
    }),
    // Every symbol waits for the last line, through all the symbols before it.
    ("chained", ".org 0\nlink0 = last\n", |n| {
        (5 * n..5 * n + 5)
            .map(|n| format!("link{} = link{n} ^ 1\n lda link{n}\n", n + 1))
            .collect()
    }),
];

fn time(source: &str) -> Duration {
    let start = Instant::now();
    kim1_asm::assemble(source).unwrap();
    start.elapsed()
}

fn main() {
    for (name, head, ten_lines) in WORKLOADS {
        let sources = LENGTHS.map(|lines| {
            let body = String::from_iter((0..lines / 10).map(ten_lines));
            let tail = if head.contains("last") {
                "last = 0"
            } else {
                ""
            };
            format!("{head}{body}{tail}")
        });
        // The lengths take turns, so that a busy machine slows them all alike.
        let mut best = [Duration::MAX; LENGTHS.len()];
        for _ in 0..RUNS {
            for (best, source) in best.iter_mut().zip(&sources) {
                *best = time(source).min(*best);
            }
        }
        let per_line = |index: usize| best[index].as_secs_f64() / LENGTHS[index] as f64;
        let growth = per_line(LENGTHS.len() - 1) / per_line(0);
        let times: Vec<String> = LENGTHS
            .iter()
            .zip(best)
            .map(|(lines, time)| format!("{lines} lines {time:.1?}"))
            .collect();
        println!(
            "{name:9} {}; cost of a line grows x{growth:.2}",
            times.join(", ")
        );
        assert!(best[1] < Duration::from_millis(100) && growth < 2.0);
    }
}
