//! Input past a limit is refused without being read.

use std::io::{self, Read, Seek, SeekFrom};

use kim1_formats::{Format, ReadOptions, read};

/// A file of any size that takes no memory: a head, then zeros.
struct Huge {
    head: Vec<u8>,
    size: u64,
    position: u64,
    served: u64,
}

impl Read for Huge {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let head = self.head.get(self.position as usize..).unwrap_or_default();
        let count = head
            .chain(io::repeat(0))
            .take(self.size - self.position)
            .read(buffer)?;
        self.position += count as u64;
        self.served += count as u64;
        Ok(count)
    }
}

impl Seek for Huge {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::End(offset) => self.size.strict_add_signed(offset),
            SeekFrom::Current(offset) => self.position.strict_add_signed(offset),
        };
        Ok(self.position)
    }
}

#[test]
fn large_files_are_refused_at_once() {
    let mut wav = include_bytes!("samples/wav-1x-22050-u8.wav")[..44].to_vec();
    wav[40..].fill(0xFF);
    let files = [
        (&b""[..], Some(Format::Raw), 65_539, "64 KiB"),
        (b";010200EA00ED\n", None, (8 << 20) + 1, "8 MiB"),
        (&wav, None, 22_050 * (4 * 3600 + 2), "4 hours"),
        (&wav, None, 5 << 30, "4 GiB"),
    ];
    for (head, format, size, limit) in files {
        let mut file = Huge {
            head: head.into(),
            size,
            position: 0,
            served: 0,
        };
        let mut options = ReadOptions::default();
        options.format = format;
        let error = read(&mut file, &options, |_| {}).unwrap_err().to_string();
        assert!(
            error.starts_with("too large") && error.ends_with(limit),
            "{error}"
        );
        assert!(file.served < size / 50, "{limit}: read {}", file.served);
    }
}
