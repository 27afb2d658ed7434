//! Programs with one fault planted in them, and their sound twins.

use kim1_workbench::{Answer, Cause};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{after, assemble, loaded, model};

/// Code, and what follows the end of the program.
type Piece = (String, String);

/// Makes the piece that goes `over` its limit by so many bytes, where 0 is just within it. The
/// second number, below 200, varies it.
type Plant = fn(over: u16, n: u16) -> Piece;

fn code(text: String) -> Piece {
    (text, String::new())
}

fn tail(text: String) -> Piece {
    (String::new(), text)
}

#[rustfmt::skip]
const PLANTS: [(&str, Plant); 14] = [
    ("image", |over, n| tail(format!(".org $03FF-{n}\n.res {n}+1+{over}, $EA"))),
    ("image in zero page", |over, n| tail(format!(".org $EE-{n}/2\n.res {n}/2+1+{over}, 1"))),
    ("reserved", |over, n| tail(format!(".bss\n.org $03FF-{n}\n.res {n}+1+{over}"))),
    ("reserved in zero page", |over, n| tail(format!(".zeropage\n.res {n}\n.res 239-{n}+{over}"))),
    ("indexed store", |over, n| code(format!("ldx #{n}+{over}\nsta $03FF-{n},x"))),
    ("indexed loop", |over, n| code(format!(
        "ldy #{n}+1+{over}\nfill: sta $03FE-{n},y\ndey\nbne fill"))),
    ("indirect store", |over, n| code(format!(
        "lda #<($03FF-{n})\nsta $60\nlda #3\nsta $61\nldy #{n}+{over}\nsta ($60),y"))),
    ("mirror", |over, n| code(format!(
        "sta $2330+{n}\nsta {}*$2000+$0330+{n}", if over == 0 { 1 } else { over % 4 * 2 }))),
    ("mirror of the image", |over, n| (
        format!("sta {}*$2000+$0330+{n}-{}", n % 7 + 1, u16::from(over == 0)),
        format!(".org $0330+{n}\n.byte 1"))),
    ("recursion", |over, _| (
        format!("ldx #128+{over}\njsr deep\nback:"),
        "deep: dex\nbeq bottom\njsr deep\nbottom: ldx #$FF\ntxs\njmp back".into())),
    ("stack, once pulled", |over, n| code(format!(
        "ldx #{n}+{over}+1\npush: pha\ndex\nbne push\n{}inc $01FF-{n}", "pla\n".repeat(over.into())
            + if over > 0 { "pla\n" } else { "" }))),
    ("stack, once reset", |over, n| code(format!(
        "ldx #{n}+8\npush: pha\ndex\nbne push\nldx #$FE-{n}+{}\ntxs\ninc $01FF-{n}", over.min(n + 1)))),
    ("patched code", |over, n| code(format!(
        "lda #3+{over}\nsta patch+2\npatch: sta {}*$100+$30+{n}", if over == 0 { 4 } else { 3 }))),
    ("code that has not run", |over, n| code(format!(
        "sec\nbcs past\n{} $03FF+{over}\npast:", ["sta", "lda", "inc"][usize::from(n % 3)]))),
];

/// Code that keeps to zero page below 0060 and to 0300-032F, and leaves the stack as it was.
fn filler() -> impl Strategy<Value = String> {
    let line = (0..6, 0..0x20).prop_map(|(kind, n)| match kind {
        0 => format!("lda #{n}\nsta {n}*2\n"),
        1 => format!("ldx #{n}\ninc $0308,x\n"),
        2 => "pha\npha\ntsx\nlda $0102,x\npla\npla\n".into(),
        3 => format!("ldy #{n}\nlda $0300,y\n"),
        4 => format!("ldx #{n}\nsta $20,x\n"),
        _ => "jsr nothing\n".into(),
    });
    prop::collection::vec(line, 0..16).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(Config { cases: 20, rng_seed: RngSeed::Fixed(768), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_faulty_program_fits_and_no_sound_one_is_refused(
        before in filler(), by in 1..=12_u16, n in 1..200_u16,
    ) {
        for (kind, plant) in PLANTS {
            for over in [0, by] {
                let (code, tail) = plant(over, n);
                let source = format!("{before}{code}\nstop: jmp stop\nnothing: rts\n{tail}");
                let assembly = assemble(&source);
                let expected = model::judge(&assembly);
                let is_faulty = expected.overflows || !expected.outside.is_empty();
                prop_assert_eq!(is_faulty, over > 0, "the model, on {}:\n{}", kind, source);

                let mut bench = loaded(&assembly);
                let line = after(&mut bench, "keys GO");
                let verdict = bench.verdict();
                let (overflows, others): (Vec<_>, Vec<_>) =
                    verdict.problems.iter().partition(|it| it.cause == Cause::Overflow);
                let outside = others.into_iter().flat_map(|it| it.addresses.clone()).collect();
                prop_assert_eq!(
                    (verdict.answer, verdict.used_bytes(), !overflows.is_empty(), outside),
                    (
                        if is_faulty { Answer::DoesNotFit } else { Answer::Fits },
                        expected.inside.len(),
                        expected.overflows,
                        expected.outside,
                    ),
                    "{}: {}\n{}", kind, line, source
                );
            }
        }
    }
}
