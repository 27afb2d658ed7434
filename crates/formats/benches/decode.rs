//! Ten minutes of cassette must decode in under 2 s and 100 MB, and time must grow linearly.
//!
//! Run with `cargo bench -p kim1-formats`.

use std::fs::{self, File};
use std::io::{Cursor, Seek};
use std::time::{Duration, Instant};

use kim1_formats::tape::{self, Speed};
use kim1_formats::{Image, ReadOptions, WriteOptions, read};

const TIME_LIMIT: Duration = Duration::from_secs(2);
const MEMORY_LIMIT_MB: u64 = 100;

/// A temporary file with one record of about this many minutes, as 16-bit samples at 44.1 kHz.
fn recording(minutes: usize, speed: Speed, channels: u16) -> (File, Image) {
    let bytes_a_minute = if speed == Speed::Rom { 505 } else { 3020 };
    let bytes: Vec<_> = (0..minutes * bytes_a_minute)
        .map(|n| (n * n / 7) as u8)
        .collect();
    let image = Image::from_bytes(0x0200, &bytes).unwrap();
    let mut options = WriteOptions::default();
    options.speed = speed;

    let spec = hound::WavSpec {
        channels,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut blank = Cursor::new(Vec::new());
    hound::WavWriter::new(&mut blank, spec)
        .unwrap()
        .finalize()
        .unwrap();
    let mut file = tempfile::tempfile().unwrap();
    tape::append(
        blank,
        &tape::signal_of_image(&image, &options).unwrap(),
        &mut file,
    )
    .unwrap();
    (file, image)
}

/// The best of three, since other work on the machine can only add to a time.
fn decoding_time(minutes: usize, speed: Speed, channels: u16) -> Duration {
    let (mut file, image) = recording(minutes, speed, channels);
    let seconds = file.stream_position().unwrap() / u64::from(2 * 44_100 * u32::from(channels));
    let once = |_| {
        let start = Instant::now();
        let loaded = read(&file, &ReadOptions::default(), |_| {}).unwrap();
        let time = start.elapsed();
        assert_eq!(loaded.image.segments(), image.segments());
        time
    };
    let time = (0..3).map(once).min().unwrap();
    let ratio = seconds as f64 / time.as_secs_f64();
    println!(
        "{seconds} s at speed {speed} on {channels} channel(s): {time:.2?}, {ratio:.0}x real time"
    );
    time
}

/// The most that this process has held, making the recordings included.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? / 1000)
}

fn main() {
    let short = decoding_time(2, Speed::Rom, 1);
    let mono = decoding_time(10, Speed::Rom, 1);
    let stereo = decoding_time(10, Speed::Hypertape6x, 2);
    let growth = mono.div_duration_f64(short);
    println!("five times the tape takes {growth:.1} times as long");
    assert!(mono.max(stereo) < TIME_LIMIT && growth < 7.5);

    match peak_megabytes() {
        Some(peak) => {
            println!("peak memory: {peak} MB");
            assert!(peak < MEMORY_LIMIT_MB);
        }
        None => println!("peak memory: not measured, as this system has no /proc"),
    }
}
