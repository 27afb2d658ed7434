//! Our cassette routines against a record that the original wrote, `cassette-sample.wav`.

use kim1_board::{Cycles, Kim1, Registers, Tape};

use super::recordings;
use super::wires::Analyser;

const DUMPT: u16 = 0x1800;
const LOADT: u16 = 0x1873;
const START: u16 = 0x1C4F;
const SAL: u16 = 0x17F5;
const ID: u16 = 0x17F9;

/// The times between zero crossings in the sample, which is 8-bit mono.
fn sample_half_periods() -> Vec<u32> {
    let wav = recordings::bytes("cassette-sample.wav");
    let chunk = |name: &[u8]| &wav[wav.windows(4).position(|w| w == name).unwrap() + 8..];
    let format = chunk(b"fmt ");
    assert_eq!((format[2], format[14]), (1, 8), "channels and bits");
    let rate = u64::from(u32::from_le_bytes(format[4..8].try_into().unwrap()));

    let samples = chunk(b"data");
    let mut elapsed = 0;
    let runs = samples.chunk_by(|&a, &b| (a > 0x80) == (b > 0x80));
    runs.map(|run| {
        let before = elapsed * 1_000_000 / rate;
        elapsed += run.len() as u64;
        (elapsed * 1_000_000 / rate - before) as u32
    })
    .collect()
}

/// The signal from its first half period of high tone to its last whole bit, cut into tones.
fn tones(half_periods: &[u32]) -> Vec<&[u32]> {
    let is_high = |half: &u32| (100..172).contains(half);
    let first = half_periods.iter().position(is_high).unwrap();
    let last = half_periods.iter().rposition(is_high).unwrap();
    let signal = &half_periods[first..=last];
    signal.chunk_by(|a, b| is_high(a) == is_high(b)).collect()
}

/// A record's ID, address and data, read by counting periods.
fn decode(half_periods: &[u32]) -> (u8, u16, Vec<u8>) {
    let tones = tones(half_periods);
    let bits = Vec::from_iter(tones.iter().step_by(2).map(|high| high.len() < 27));
    let character = |bits: &[bool]| bits.iter().rfold(0, |c, &bit| c << 1 | u8::from(bit));
    let text = String::from_utf8(bits.chunks(8).map(character).collect()).unwrap();
    let digits = text.split(['*', '/']).nth(1).unwrap();
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    let bytes = Vec::from_iter((0..digits.len()).step_by(2).map(byte));
    let address = u16::from_le_bytes([bytes[1], bytes[2]]);
    (bytes[0], address, bytes[3..].to_vec())
}

fn machine_with_idle_ports() -> Kim1 {
    let mut kim = Kim1::new(kim1_roms::MONITOR);
    kim.reset();
    kim.run_for(Cycles::millis(300));
    kim.reset();
    assert!(Analyser::default().run_to(&mut kim, START, Cycles(100)));
    kim
}

/// Runs a cassette routine, which must report success.
fn transfer(kim: &mut Kim1, pc: u16, budget: Cycles) {
    kim.poke(0x00FA, 0x55);
    kim.set_registers(Registers {
        pc,
        ..kim.registers()
    });
    assert!(Analyser::default().run_to(kim, START, budget));
    assert_eq!([kim.peek(0x00FA), kim.peek(0x00FB)], [0, 0], "POINT");
}

#[test]
fn loadt_reads_the_original_s_tape() {
    let signal = sample_half_periods();
    let (id, address, data) = decode(&signal);
    assert!(data.iter().any(|&byte| byte != 0), "nothing to load");

    let mut kim = machine_with_idle_ports();
    kim.poke(ID, id);
    let tape = Tape::from_half_periods(signal);
    let length = tape.length();
    kim.cassette_mut().play(tape, Cycles(0));
    transfer(&mut kim, LOADT, length);

    let loaded = Vec::from_iter((address..).take(data.len()).map(|at| kim.peek(at)));
    assert_eq!(loaded, data);
}

#[test]
fn dumpt_writes_the_same_tape() {
    let signal = sample_half_periods();
    let (id, address, data) = decode(&signal);

    let mut kim = machine_with_idle_ports();
    let end = address + data.len() as u16;
    let parameters = [&address.to_le_bytes()[..], &end.to_le_bytes(), &[id]].concat();
    for (at, byte) in (SAL..).zip(parameters).chain((address..).zip(data)) {
        kim.poke(at, byte);
    }
    kim.cassette_mut().set_recording(true);
    transfer(
        &mut kim,
        DUMPT,
        Cycles(2 * u64::from(signal.iter().sum::<u32>())),
    );
    let written = kim.cassette_mut().take_recorded();

    let (ours, original) = (tones(&written), tones(&signal));
    assert_eq!(ours.len(), original.len(), "the number of tones");
    for (index, (ours, original)) in ours.iter().zip(&original).enumerate() {
        assert_eq!(ours.len(), original.len(), "half periods in tone {index}");
    }
    let time = |tones: &[&[u32]]| tones.iter().copied().flatten().sum::<u32>();
    let (ours, original) = (time(&ours), time(&original));
    // OUTBT is a little quicker, as `docs/monitor.md` says.
    assert_eq!(ours, original - 811, "cycles");
}
