//! The speaker pins, recorded and played.

mod support;

use std::f64::consts::PI;
use std::io::Cursor;

use kim1_workbench::{NoHost, Script, Setup, Speaker, Workbench};
use support::Folder;

const RATE: f64 = 48_000.0;

/// Flips one pin every 5 * count + 14 cycles, by the data sheet's timings.
fn tone(port: &str, bit: &str, count: u8) -> Folder {
    let folder = Folder::new();
    let source = format!(
        "lda #{bit}\nsta {port}+1\nflip: eor #{bit}\nsta {port}\nldx #{count}\nwait: dex\nbne wait\nnop\nnop\njmp flip"
    );
    folder.source("tone.s", &source);
    folder
}

fn record(folder: &Folder, script: &str) -> Vec<f64> {
    record_with(folder, "", script)
}

fn record_with(folder: &Folder, options: &str, script: &str) -> Vec<f64> {
    folder
        .kim1(&format!(
            "tone.s {options} --record-sound out.wav -e '{script}'"
        ))
        .ok();
    let wav = hound::WavReader::new(Cursor::new(folder.read("out.wav"))).unwrap();
    assert_eq!(f64::from(wav.spec().sample_rate), RATE);
    wav.into_samples::<i16>()
        .map(|sample| sample.unwrap().into())
        .collect()
}

/// From the first and last rising crossings of zero.
fn pitch(samples: &[f64]) -> f64 {
    let pairs = samples.windows(2).enumerate();
    let rises: Vec<f64> = pairs
        .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0)
        .map(|(at, pair)| at as f64 + pair[0] / (pair[0] - pair[1]))
        .collect();
    (rises.len() - 1) as f64 * RATE / (rises[rises.len() - 1] - rises[0])
}

/// How much there is of one frequency, through a Hann window.
fn strength(samples: &[f64], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, sample) in samples.iter().enumerate() {
        let window = (PI * at as f64 / samples.len() as f64).sin().powi(2);
        let (sin, cos) = (2.0 * PI * hertz * at as f64 / RATE).sin_cos();
        (real, imaginary) = (
            real + window * sample * cos,
            imaginary + window * sample * sin,
        );
    }
    f64::hypot(real, imaginary)
}

#[test]
fn a_known_loop_has_its_pitch_on_each_pin() {
    for (port, bit, count) in [
        ("$1700", "1", 224),
        ("$1702", "1", 100),
        ("$1742", "$80", 30),
    ] {
        let samples = record(&tone(port, bit, count), "keys GO; wait 2s");
        let wanted = 1e6 / (2.0 * (5.0 * f64::from(count) + 14.0));
        let heard = pitch(&samples[24_000..72_000]);
        assert!(
            (heard - wanted).abs() < 0.01,
            "{port}: {heard} for {wanted}"
        );
    }
}

#[test]
fn a_high_note_has_no_aliases() {
    let samples = record(&tone("$1700", "1", 16), "keys GO; wait 1s");
    let (samples, note) = (&samples[24_000..48_000], 1e6 / 188.0);
    for harmonic in [7.0, 9.0, 11.0, 17.0, 19.0] {
        let alias = (harmonic * note - (harmonic * note / RATE).round() * RATE).abs();
        let share = strength(samples, alias) / strength(samples, note);
        assert!(share < 0.001, "{share} at {alias} Hz");
    }
}

/// The program plays a sine of 16 steps, 125 cycles each.
#[test]
fn the_dac_is_in_tune_and_has_no_whine() {
    let (folder, note) = (Folder::new(), 1e6 / (16.0 * 125.0));
    folder.write("tone.s", include_bytes!("cli/cases/dac-sine.s"));
    let samples = record_with(&folder, "--dac", "keys GO; wait 2s");
    let samples = &samples[24_000..72_000];
    assert!((pitch(samples) - note).abs() < 0.01, "{}", pitch(samples));
    for harmonic in [15.0, 17.0, 31.0, 33.0] {
        let share = strength(samples, harmonic * note) / strength(samples, note);
        assert!(share < 0.001, "{share} at harmonic {harmonic}");
    }
}

#[test]
fn the_dac_does_not_click_at_go_rs_a_rewind_or_a_restore() {
    let sine = kim1_asm::assemble(include_str!("cli/cases/dac-sine.s")).unwrap();
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.image.insert(0x0200, &sine.image()).unwrap();
    (setup.start, setup.dac) = (Some(0x0200), true);
    let mut bench = Workbench::new(&setup, NoHost);
    bench.set_listening(true);
    let (mut speaker, mut samples) = (Speaker::new(bench.machine().now()), Vec::new());
    let mut hear = |bench: &mut Workbench, script: &str| {
        Script::parse(script).unwrap().run(bench).unwrap();
        samples.extend(speaker.play(&bench.take_speaker_edges(), bench.machine().now(), 1.0));
    };
    hear(&mut bench, "keys GO; wait 300ms");
    let saved = bench.snapshot();
    for script in ["wait 100700us", "back 51ms; poke 0 0", "wait 300ms"] {
        hear(&mut bench, script);
    }
    bench.restore(&saved).unwrap();
    for script in [
        "",
        "wait 300500us; keys RS; wait 300ms; keys GO; keys RS; wait 200ms",
    ] {
        hear(&mut bench, script);
    }
    let steepest = |samples: &[i16]| {
        let steps = samples.windows(2).map(|pair| pair[1].abs_diff(pair[0]));
        f64::from(steps.max().unwrap())
    };
    // A jump in time may bring two samples together. The port's own swing would be 2.6 to 5 times one.
    let (steady, anywhere) = (steepest(&samples[9_600..14_400]), steepest(&samples));
    assert!(
        steady > 400.0 && anywhere < 2.0 * steady,
        "{anywhere} against {steady}"
    );
    assert_eq!((samples.first(), samples.last()), (Some(&0), Some(&0)));
}

#[test]
fn a_recording_begins_and_ends_at_rest_and_keeps_time() {
    let samples = record(&tone("$1700", "1", 224), "wait 500ms; keys GO; wait 380ms");
    assert!(samples[..24_000].iter().all(|&sample| sample == 0.0));
    assert_eq!(samples.last(), Some(&0.0));
    let mean = samples[36_000..48_000].iter().sum::<f64>() / 12_000.0;
    assert!(mean.abs() < 20.0, "{mean}");
    // A second, and a tenth for the note to die away.
    assert!(samples.len().abs_diff(52_800) < 10, "{}", samples.len());
}

#[test]
fn a_recording_that_could_not_be_saved_is_refused_at_once() {
    let folder = Folder::new();
    folder
        .kim1("--record-sound out.mp3 -e regs")
        .refused(&["out.mp3", ".wav"]);
    folder
        .kim1("--record-sound no/out.wav -e regs")
        .refused(&["can't write no/out.wav"]);
    assert!(folder.names().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ALSA's library"]
fn live_sound_reaches_the_device_in_tune_and_unbroken() {
    hear_live("none");
    hear_live("stdio");
}

#[cfg(target_os = "linux")]
fn hear_live(ui: &str) {
    let folder = tone("$1700", "1", 224);
    let device =
        r#"pcm.!default { type file; file "heard.raw"; format raw; slave.pcm { type null } }"#;
    folder.write("alsa.conf", device);
    let mut kim1 = folder.command(&format!("tone.s --go --sound --ui {ui} -e 'wait 2s'"));
    let ran = kim1
        .env("ALSA_CONFIG_PATH", folder.path("alsa.conf"))
        .output()
        .unwrap();
    assert!(
        !String::from_utf8_lossy(&ran.stderr).contains("no sound"),
        "{ran:?}"
    );
    let heard = folder.read("heard.raw");
    let samples = heard
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| i16::from_ne_bytes(bytes).into());
    let samples: Vec<f64> = samples.skip_while(|&sample| sample == 0.0).collect();
    let heard = pitch(&samples[12_000..60_000]);
    assert!((heard - 1e6 / 2268.0).abs() < 0.01, "{heard}");
}
