//! Times `kim1 lsp`, over its pipes, on edits to 10,000 lines: `cargo bench --bench lsp`.
//!
//! An edit is answered when its diagnostics and a screen's inlay hints have come. Fails if the
//! median is 100 ms or more.

#![allow(dead_code, reason = "the tests use more of the client")]

#[path = "../support/lsp_client.rs"]
mod lsp_client;
#[path = "../support/pipes.rs"]
mod pipes;

use std::process::Command;
use std::time::{Duration, Instant};

use lsp_client::{Client, at, lines};
use serde_json::json;

const EDITS: usize = 15;
const URI: &str = "untitled:long";

/// Each kind of source: its first lines, and its `n`th ten lines.
type Workload = (&'static str, &'static str, fn(usize) -> String);

const WORKLOADS: [Workload; 3] = [
    (
        "ca65",
        ".include \"kim1.inc\"\n.org $2000\n.macro put value\n lda #value\n.endmacro\n",
        |n| {
            format!(
                "; Routine {n} does a little of everything.\nSIZE{n} = <(end{n} - run{n})\n.proc run{n}\n  put SIZE{n} ; how many\n\
             @loop: sta end{n},x\n  dex\n  bne @loop\n  jsr SCANDS\n.endproc\nend{n}: .byte \"ab\", >run{n}\n"
            )
        },
    ),
    // This could be xa's or 64tass's, so it is assembled as both.
    ("unmarked", "*=$2000\n", |n| {
        format!(
            "; Routine {n} does a little of everything.\nSIZE{n} = <end{n} - run{n}\nrun{n} lda #SIZE{n} ; how many\n\
             loop{n} sta end{n},x\n  dex\n  bne loop{n}\n\n  jmp run{n}\n\nend{n} .byte 1, 2, >run{n}\n"
        )
    }),
    // Every line has a label, an instruction and a name to look up.
    ("dense", ".org $2000\n", |n| {
        String::from_iter((10 * n..10 * n + 10).map(|n| format!("line{n}: lda line{},x\n", n / 2)))
    }),
];

fn median(mut each: impl FnMut(usize)) -> Duration {
    let mut times = Vec::from_iter((1..=EDITS).map(|count| {
        let start = Instant::now();
        each(count);
        start.elapsed()
    }));
    times.sort();
    times[EDITS / 2]
}

fn main() {
    let mut slowest = Duration::ZERO;
    for (name, head, ten_lines) in WORKLOADS {
        let source = format!("{head}{}", String::from_iter((0..1000).map(ten_lines)));
        let mut command = Command::new(env!("CARGO_BIN_EXE_kim1"));
        command.arg("lsp");
        let mut client = Client::spawn(command);
        client.initialize(json!({}));
        client.open(URI, &source);
        client.diagnostics(URI);

        let mut version = 0;
        let [sound, broken] = [(" lda #1", 0), (" lda nowhere", 1)].map(|(last_line, errors)| {
            median(|count| {
                version += 1;
                let text = format!("{source}{last_line}+{count}\n");
                client.change(URI, version, json!({ "text": text }));
                let found = client.diagnostics(URI);
                assert_eq!(
                    found.iter().filter(|it| it["severity"] == 1).count(),
                    errors
                );
                let hints = client.ask("textDocument/inlayHint", lines(URI, 5000, 5100));
                assert!(hints.as_array().unwrap().len() > 50);
            })
        });
        let operand = at(URI, source.lines().count(), 5);
        let completion = median(|_| _ = client.ask("textDocument/completion", operand.clone()));
        println!(
            "{name:9} an edit {sound:.1?}, one with an error {broken:.1?}; completion {completion:.1?}"
        );
        slowest = slowest.max(sound).max(broken);
    }
    assert!(slowest < Duration::from_millis(100));
}
