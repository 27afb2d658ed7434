//! Sound into a WAV file, in emulated time whatever the speed.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use kim1_board::{Cycles, SpeakerEdge};
use kim1_formats::Format;
use kim1_workbench::Speaker;

use crate::console;
use crate::system::output::Reserved;

const SPEC: WavSpec = WavSpec {
    channels: 1,
    sample_rate: Speaker::RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// An hour, which takes 346 MB.
const MOST_SAMPLES: u32 = 3600 * Speaker::RATE;

/// A frame at full speed can be long, so it is played in pieces.
const PIECE: Cycles = Cycles::seconds(1);

/// Long enough for the last note to die away.
const TAIL: usize = Speaker::RATE as usize / 10;

pub(super) struct Wav {
    output: Reserved,
    speaker: Speaker,
    /// A nameless file that holds the sound until it is complete.
    spool: File,
    writer: hound::Result<WavWriter<BufWriter<File>>>,
}

impl Wav {
    pub(super) fn create(path: &Path, now: Cycles) -> Result<Wav> {
        ensure!(
            Format::from_extension(path) == Ok(Format::Wav),
            "{}: the name for --record-sound must end in .wav",
            path.display()
        );
        let output = Reserved::new(path, "--record-sound")?;
        let spool = tempfile::tempfile().context("can't make a temporary file for the sound")?;
        Ok(Wav {
            output,
            speaker: Speaker::new(now),
            writer: WavWriter::new(BufWriter::new(spool.try_clone()?), SPEC),
            spool,
        })
    }

    pub(super) fn add(&mut self, mut edges: &[SpeakerEdge], now: Cycles) {
        while self.speaker.heard() != now && self.has_room() {
            let until = now.min(self.speaker.heard() + PIECE);
            let (due, later) = edges.split_at(edges.partition_point(|edge| edge.cycle <= until));
            let samples = self.speaker.play(due, until, 1.0);
            self.write(samples);
            edges = later;
        }
    }

    fn has_room(&self) -> bool {
        self.writer
            .as_ref()
            .is_ok_and(|writer| writer.len() < MOST_SAMPLES)
    }

    /// A failure is kept for the end, so that it doesn't cost the user the machine.
    fn write(&mut self, samples: Vec<i16>) {
        if let Ok(writer) = &mut self.writer
            && let Err(error) = samples
                .into_iter()
                .try_for_each(|sample| writer.write_sample(sample))
        {
            self.writer = Err(error);
        }
    }

    pub(super) fn save(mut self) -> Result<()> {
        let cut = !self.has_room();
        let tail = self.speaker.coast(TAIL);
        self.write(tail);
        let path = self.output.path().display();
        let spooled = self.writer.and_then(WavWriter::finalize);
        spooled.with_context(|| format!("can't write {path}"))?;
        self.output.write(&mut self.spool)?;
        if cut {
            console::warning(format_args!("{path} has only the first hour of the sound"));
        }
        Ok(())
    }
}
