//! How the time for a script grows, when it has a command for each label of a large program.

use std::time::Instant;

use kim1_board::Expansion;
use kim1_workbench::{NoHost, Script, Setup, Symbols, Workbench};

const SIZES: [usize; 2] = [800, 8000];

/// `{}` stands for each number in turn.
const COMMANDS: [&str; 5] = [
    "break big.s:{}",
    "break LABEL{}",
    "break label{}+1; step",
    "watch inner{} if [Label{}] == 1",
    "asm 0200 jmp label{}",
];

fn main() {
    for command in COMMANDS {
        let best = |size| {
            (0..3)
                .map(|_| millis(command, size))
                .fold(f64::MAX, f64::min)
        };
        let [small, large] = SIZES.map(best);
        let ratio = large / small;
        println!(
            "{command:34}{small:8.1} ms {large:8.1} ms {ratio:6.1} times, for 10 times the size"
        );
    }
}

fn millis(command: &str, size: usize) -> f64 {
    let each = |text: &str| -> String {
        let line = |n: usize| text.replace("{}", &n.to_string()) + "\n";
        (1..=size).map(line).collect()
    };
    let source = ".org $2000\n".to_owned() + &each("label{}: nop\n@inner{}: nop");
    let assembly = kim1_asm::Assembler::new().assemble_text("big.s", &source);
    let (assembly, script) = (assembly.unwrap(), each(command));
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.expansion = Expansion::to_64k();
    let mut bench = Workbench::new(&setup, NoHost);

    let (began, mut symbols) = (Instant::now(), Symbols::default());
    symbols.add_assembly(&assembly);
    let script = Script::parse_with(&script, &symbols).unwrap();
    bench.set_symbols(symbols);
    script.run(&mut bench).unwrap();
    began.elapsed().as_secs_f64() * 1e3
}
