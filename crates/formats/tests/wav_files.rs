//! WAV files with odd headers and wrong lengths, and adding to one where it lies.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use kim1_formats::tape::{self, Speed};
use kim1_formats::{Image, ReadError, ReadOptions, WriteOptions, read_bytes};

fn signal(id: u8) -> Vec<u32> {
    let mut options = WriteOptions::default();
    (options.tape_id, options.speed) = (Some(id), Speed::Hypertape6x);
    let image = Image::from_bytes(u16::from(id) << 8, &[id; 40]).unwrap();
    tape::signal_of_image(&image, &options).unwrap()
}

fn ids(file: &[u8]) -> Result<Vec<u8>, ReadError> {
    let loaded = read_bytes(file, &ReadOptions::default())?;
    Ok(loaded.records.iter().map(|record| record.id).collect())
}

fn appended(old: &[u8], id: u8) -> Vec<u8> {
    let mut new = Vec::new();
    tape::append(Cursor::new(old), &signal(id), &mut new).unwrap();
    new
}

/// Record 01 in mono at 44,100 Hz, with a `fmt ` chunk of 16 bytes and no padding.
fn recoded<const N: usize>(coding: u8, bits: u8, code: impl Fn(i16) -> [u8; N]) -> Vec<u8> {
    let plain = appended(&[], 1);
    let (samples, _) = plain[44..].as_chunks();
    let odd = &samples[..(samples.len() - 1) | 1];
    let mut file = plain[..44].to_vec();
    file.extend(odd.iter().flat_map(|&it| code(i16::from_le_bytes(it))));
    (file[20], file[32], file[34]) = (coding, N as u8, bits);
    for (at, value) in [(4, file.len() - 8), (28, 44_100 * N), (40, file.len() - 44)] {
        file[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }
    file
}

fn eight_bit() -> Vec<u8> {
    recoded(1, 8, |sample| [(sample >> 8) as u8 ^ 0x80])
}

/// ITU-T G.711.
fn mu_law(sample: i16) -> [u8; 1] {
    let biased = sample.unsigned_abs() + 0x84;
    let segment = biased.ilog2() - 7;
    [
        !(u8::from(sample < 0) << 7
            | (segment as u8) << 4
            | (biased >> (segment + 3)) as u8 & 0x0F),
    ]
}

#[test]
fn samples_need_not_fill_their_bytes() {
    let wide = |sample: i16| i32::from(sample) << 8;
    for (name, file) in [
        ("12", recoded(1, 12, |it| (it & !0x0F).to_le_bytes())),
        ("20", recoded(1, 20, |it| [0, it as u8, (it >> 8) as u8])),
        ("24 in 32", recoded(1, 24, |it| wide(it).to_le_bytes())),
        (
            "with a top byte of 0",
            recoded(1, 24, |it| (wide(it) & 0xFF_FFFF).to_le_bytes()),
        ),
        ("mu-law", recoded(7, 8, mu_law)),
    ] {
        assert_eq!(
            ids(&file).map_err(|it| it.to_string()),
            Ok(vec![1]),
            "{name}"
        );
    }
}

#[test]
fn what_follows_a_length_that_is_too_short_is_samples() {
    for whole in [appended(&[], 1), eight_bit()] {
        for length in [0_u32, 1001, 50_000, 60_001] {
            let mut short = whole.clone();
            short[40..44].copy_from_slice(&length.to_le_bytes());
            assert_eq!(ids(&short).unwrap(), [1], "{length}");
            assert!(appended(&short, 2) == appended(&whole, 2), "{length}");
        }
    }
}

#[test]
fn a_tag_stays_at_the_end_with_or_without_padding_before_it() {
    let id3 = [&b"TAG"[..], &[b' '; 125]].concat();
    for tag in [&b"LIST\x04\0\0\0INFO"[..], &id3] {
        let [padded, unpadded] = [&[0][..], &[]].map(|pad| [&eight_bit(), pad, tag].concat());
        let new = appended(&unpadded, 2);
        assert!(new == appended(&padded, 2) && new.ends_with(tag));
        assert_eq!(ids(&new).unwrap(), [1, 2]);
    }
}

/// A file that takes only so many more bytes.
struct Failing<'a>(Cursor<Vec<u8>>, &'a Cell<usize>);

impl Write for Failing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A few bytes go to the disk together or not at all.
        let count = match bytes.len() {
            few @ ..=64 if few > self.1.get() => 0,
            count => count.min(self.1.get()),
        };
        self.1.set(self.1.get() - count);
        self.0.write(&bytes[..count])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Failing<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Seek for Failing<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}

#[test]
fn adding_in_place_leaves_the_old_tape_or_the_new_wherever_it_stops() {
    for old in [appended(&[], 1), [eight_bit(), vec![0]].concat()] {
        let add = |room: usize| {
            let left = Cell::new(room);
            let mut file = Failing(Cursor::new(old.clone()), &left);
            let done = tape::append_in_place(&mut file, &signal(2), |_| Ok(()));
            (done.ok(), room - left.get(), file.0.into_inner())
        };
        let (done, all, new) = add(usize::MAX);
        assert!(done == Some(true) && new == appended(&old, 2));
        for room in [0, 8, all / 3, all * 2 / 3, all - 50, all - 20] {
            let (done, _, cut) = add(room);
            assert!(done.is_none() && appended(&cut, 2) == new, "{room}");
        }
        assert_eq!(ids(&add(all - 1).2).unwrap(), [1, 2]);
    }
}

#[test]
fn a_damaged_record_does_not_hide_the_whole_ones() {
    let mut cut = signal(2);
    cut.truncate(cut.len() * 3 / 4);
    let mut file = Vec::new();
    tape::append(Cursor::new(appended(&[], 1)), &cut, &mut file).unwrap();
    let refusal = ids(&appended(&file, 3)).unwrap_err().to_string();
    assert!(refusal.contains("record 02 breaks off"), "{refusal}");
    assert!(refusal.contains("whole records are 01, 03"), "{refusal}");
}
