//! Our readers and writers against other programs.

mod common;

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use common::{Random, load};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{Format, Image, WriteOptions, write};

const SREC_CAT_NAMES: [(Format, &str); 3] = [
    (Format::Ptp, "-MOS_Technologies"),
    (Format::Ihex, "-Intel"),
    (Format::Srec, "-Motorola"),
];

/// Runs a command line as a filter.
fn run(command: &str, input: &[u8]) -> Vec<u8> {
    let mut words = command.split_whitespace();
    let mut child = Command::new(words.next().unwrap())
        .args(words)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect(command);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "{command}");
    output.stdout
}

#[test]
#[ignore = "needs srec_cat"]
fn we_read_what_srec_cat_writes() {
    // Enough for more than 255 records.
    let bytes = Random(1).bytes(10_000);
    for (format, name) in SREC_CAT_NAMES
        .into_iter()
        .chain([(Format::Dump, "-hex-dump")])
    {
        let file = run(
            &format!("srec_cat - -binary -offset 0x2000 -o - {name}"),
            &bytes,
        );
        let loaded = load(file).unwrap();
        let image = Image::from_bytes(0x2000, &bytes).unwrap();
        assert_eq!(
            (loaded.format, loaded.image, loaded.warnings),
            (format, image, vec![])
        );
    }
}

#[test]
#[ignore = "needs srec_cat"]
fn srec_cat_reads_what_we_write() {
    let mut image = Image::from_bytes(0x0003, &Random(1).bytes(123)).unwrap();
    image.insert(0x0200, &Random(2).bytes(4000)).unwrap();
    image.start = Some(0x0210);
    let mut memory = vec![0; 0x0200 + 4000];
    image
        .iter()
        .for_each(|(address, byte)| memory[usize::from(address)] = byte);

    for (format, name) in SREC_CAT_NAMES {
        let file = write(&image, format, &WriteOptions::default()).unwrap();
        let binary = run(
            &format!("srec_cat - {name} -fill 0 0 0x200 -o - -binary"),
            &file,
        );
        assert_eq!(binary, memory, "{format}");
        let records = run(&format!("srec_cat - {name} -o - -Motorola"), &file);
        assert_eq!(
            records.ends_with(b"S9030210EA\n"),
            format != Format::Ptp,
            "{format}"
        );
    }
}

#[test]
#[ignore = "needs 64tass"]
fn the_listing_that_64tass_makes_has_the_bytes_of_its_program() {
    let folder = tempfile::tempdir().unwrap();
    let source = "TOTAL = $10\n* = $0200\nA1 cld\nFACE\nADD lda TOTAL ; 01 02\n jmp A1\n\
                  BE .byte 219, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10\n .word ADD\n .text \"KIM\"\n";
    std::fs::write(folder.path().join("a.s"), source).unwrap();
    let status = Command::new("64tass")
        .args(["-q", "a.s", "--intel-hex", "-o", "a.hex", "-L", "a.lst"])
        .current_dir(folder.path())
        .status();
    assert!(status.expect("64tass is installed").success());
    let read = |name| load(std::fs::read(folder.path().join(name)).unwrap()).unwrap();
    assert_eq!(read("a.lst").image, read("a.hex").image);
}

fn tape_of(image: &Image, speed: Speed) -> Vec<u8> {
    let mut options = WriteOptions::default();
    options.speed = speed;
    write(image, Format::Wav, &options).unwrap()
}

#[test]
#[ignore = "needs sox"]
fn we_read_what_sox_makes_of_a_tape() {
    let image = Image::from_bytes(0x0200, &Random(1).bytes(40)).unwrap();
    let outputs = [
        "-t wav -r 11025 -b 8 -",
        "-t wav -r 96000 -b 24 -c 6 -",
        "-t wav -e float -b 32 - vol 0.0001",
        "-t wav -e float -b 64 -",
        "-t wav -e mu-law -",
        "-t wav -e a-law -r 16000 -",
        "-t wav -e ima-adpcm -",
        "-t wav -e ms-adpcm -",
        "-t flac -",
        "-t aiff -",
        "-t wav - speed 0.9 vol -0.01 dcshift 0.3",
        "-t wav - speed 1.1 lowpass 3000 highpass 300",
        "-t wav - overdrive 30 allpass 3000 1q",
        "-t wav - tremolo 8 70 remix 0 1",
        "-t wav - remix 1 1v-1",
    ];
    for &speed in Speed::ALL {
        let tape = tape_of(&image, speed);
        let telephone = (speed != Speed::Hypertape6x).then_some("-t wav -r 8000 -");
        for output in outputs.into_iter().chain(telephone) {
            let file = run(&format!("sox -R -V1 -t wav - {output}"), &tape);
            let loaded = load(file).unwrap_or_else(|error| panic!("{speed}, {output}: {error}"));
            assert_eq!(
                loaded.image.segments(),
                image.segments(),
                "{speed}, {output}"
            );
        }
    }
}

#[test]
#[ignore = "needs sox"]
fn sox_reads_a_recording_that_we_added_to() {
    let image = Image::from_bytes(0x0200, b"KIM").unwrap();
    let signal = tape::signal_of_image(&image, &WriteOptions::default()).unwrap();
    for output in ["-e float -b 32", "-e float -b 64 -c 2", "-b 24 -r 48000"] {
        let old = run(
            &format!("sox -R -V1 -t wav - -t wav {output} -"),
            &tape_of(&image, Speed::Hypertape6x),
        );
        let mut new = Vec::new();
        tape::append(Cursor::new(&old), &signal, &mut new).unwrap();
        let samples = |file| run("sox -R -V1 -t wav - -t raw -", file);
        assert!(samples(&new).starts_with(&samples(&old)), "{output}");
        assert_eq!(
            load(run("sox -R -V1 -t wav - -t wav -b 16 -", &new))
                .unwrap()
                .records
                .len(),
            2
        );
    }
}
