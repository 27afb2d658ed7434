//! How long it takes to work out a program's machine, with its trial runs.

#[path = "../tests/desk/loading/shapes.rs"]
#[expect(dead_code, reason = "whether they start is the tests' business")]
mod shapes;

use std::path::Path;
use std::time::{Duration, Instant};

use kim1_desk::load::{Guessing, Order, Origin, Plan, Program, Source, Wishes};
use kim1_formats::ReadOptions;
use shapes::{Kind, SHAPES, Sample, Saved};

/// The least of so many runs is taken, since the others were disturbed.
const RUNS: usize = 5;

fn main() {
    let sample =
        |(seed, &(_, kind, saved, layout)): (u64, _)| Sample::new(kind, saved, layout, seed);
    let (mut small, mut large): (Vec<Duration>, Vec<Duration>) = Default::default();
    for sample in (1..).zip(SHAPES).map(sample) {
        let is_small = sample.plan(Guessing::Off).setup.image.len() <= 1024;
        if is_small { &mut small } else { &mut large }.push(least(|| sample.plan(Guessing::All)));
    }
    for seed in 1..=8 {
        small.push(least(|| plan_of_raw(&noise(seed, 1024))));
        large.push(least(|| plan_of_raw(&noise(seed, 0xDF00))));
    }
    // Each of its starts stays dark and busy for as long as it is let, and then halts.
    let slow = [
        0xD8, 0xA9, 0x05, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA, 0xE9, 0x01, 0x10, 0xF6, 0x60,
    ];
    small.push(least(|| plan_of_raw(&slow.repeat(36))));
    large.push(least(|| plan_of_raw(&slow.repeat(4000))));
    let layout = format!("2000:TS{}XLE", "C".repeat(700));
    for saved in [Saved::Ptp, Saved::Raw] {
        let interpreter = Sample::new(Kind::Teletype, saved, &layout, 1);
        large.push(least(|| interpreter.plan(Guessing::All)));
    }

    let mut is_met = true;
    for (name, mut times, limit) in [("up to 1K", small, 100), ("up to 56K", large, 500)] {
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        let share = longest.div_duration_f32(Duration::from_millis(limit));
        println!("{name:10} median {median:.1?}, longest {longest:.1?}: {share:.2} of {limit} ms");
        is_met &= share < 1.0;
    }
    assert!(is_met, "a limit was passed");
}

fn least(plan: impl Fn() -> Plan) -> Duration {
    let run = |_| {
        let began = Instant::now();
        std::hint::black_box(plan());
        began.elapsed()
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn noise(mut state: u64, length: usize) -> Vec<u8> {
    let next = |_| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 56) as u8
    };
    (0..length).map(next).collect()
}

fn plan_of_raw(bytes: &[u8]) -> Plan {
    let file = kim1_formats::read_bytes(bytes, &ReadOptions::default()).expect("any bytes are raw");
    let program = Program {
        name: "a.bin".into(),
        image: file.image.clone(),
        origin: Origin::File(file),
    };
    let source = Source::File(Path::new("a.bin").into());
    Plan::new(
        Order::new([source], Wishes::new(kim1_roms::MONITOR)),
        vec![program],
    )
}
