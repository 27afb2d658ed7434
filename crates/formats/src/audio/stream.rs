//! From a sound file to samples, a block at a time.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::units::Duration;
use symphonia::default::{get_codecs, get_probe};

use super::riff::{self, Layout};
use super::signature::{id3_length, is_aiff, unsupported_kind};
use crate::limits::{AUDIO_BYTES, AUDIO_SECONDS, SAMPLE_RATES};
use crate::{ReadError, read_at};

const MOST_CHANNELS: u32 = 18;

/// Passes on each block as its sample rate and the samples of every channel. Both may change,
/// in MP3 files that were joined.
pub(super) fn decode(
    mut source: impl Read + Seek + Send + Sync,
    mut progress: impl FnMut(f32),
    mut take: impl FnMut(u32, &[Vec<f32>]),
) -> Result<(), ReadError> {
    let size = source.seek(SeekFrom::End(0))?;
    AUDIO_BYTES.check_input(size)?;
    let consumed = AtomicU64::new(0);
    let source = Metered {
        source: repaired(source)?,
        consumed: &consumed,
    };
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(source)), Default::default());
    let mut packets = get_probe()
        .probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )
        .map_err(unreadable)?;

    let no_sound = || ReadError::Audio("the file has no sound track".into());
    let track = packets
        .default_track(TrackType::Audio)
        .ok_or_else(no_sound)?;
    let parameters = track
        .codec_params
        .as_ref()
        .and_then(|p| p.audio())
        .ok_or_else(no_sound)?
        .clone();
    let rate = parameters.sample_rate.unwrap_or(0);
    check_shape(
        rate,
        parameters.channels.as_ref().map_or(0, |c| c.count() as u32),
    )?;
    // An AIFF that was written to a pipe claims more frames than it has bytes.
    let may_overstate = packets.format_info().short_name == "aiff";
    let claimed = track
        .num_frames
        .filter(|&frames| !may_overstate || frames <= size);
    AUDIO_SECONDS.check_input(claimed.unwrap_or(0) / u64::from(rate))?;
    let new_decoder = || get_codecs().make_audio_decoder(&parameters, &Default::default());
    let mut decoder = new_decoder().map_err(unreadable)?;

    let (mut channels, mut seconds, mut percent) = (Vec::new(), 0.0, 0);
    loop {
        let mut packet = match packets.next_packet() {
            Ok(Some(packet)) => packet,
            // A file that stops short is a tape that ends there.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Ok(None) => break,
            Err(error) => return Err(unreadable(error)),
        };
        // The length in an MP3's header is that of the first file, if others were joined to it.
        packet.trim_end = Duration::ZERO;
        if decoder.decode(&packet).is_err() {
            // A decoder takes only the rate and channels that it began with. If a new one does no
            // better, the packet is a dropout: if it was in a record, that record will be refused.
            let mut fresh = new_decoder().map_err(unreadable)?;
            let old = decoder.last_decoded();
            if !fresh
                .decode(&packet)
                .is_ok_and(|new| new.spec() != old.spec())
            {
                continue;
            }
            decoder = fresh;
        }
        let block = decoder.last_decoded();
        let rate = block.spec().rate();
        check_shape(rate, block.spec().channels().count() as u32)?;
        seconds += block.frames() as f64 / f64::from(rate);
        AUDIO_SECONDS.check_input(seconds as u64)?;
        block.copy_to_vecs_planar(&mut channels);
        take(rate, &channels);

        let done = (100 * consumed.load(Relaxed) / size).min(99);
        if done > percent {
            percent = done;
            progress(percent as f32 / 100.0);
        }
    }
    progress(1.0);
    Ok(())
}

/// The file as the decoder should see it: a WAV gets a header that can be trusted.
fn repaired<R: Read + Seek>(mut source: R) -> Result<impl Read + use<R>, ReadError> {
    let head = read_at(&mut source, 0, 4096)?;
    if let Some(kind) = unsupported_kind(&head) {
        return Err(ReadError::Audio(format!(
            "this is {kind} audio; convert it to a plain WAV"
        )));
    }
    if is_aiff(&head) {
        check_aiff_frame(&head)?;
    }
    let (header, body) = if riff::is_wav(&head) {
        let layout = Layout::of(&mut source)?
            .ok_or_else(|| ReadError::Audio("the WAV header is damaged or cut short".into()))?;
        let format = layout.sample_format();
        check_shape(format.rate, format.channels)?;
        let bytes_per_second = u64::from(format.rate) * u64::from(format.frame_bytes.max(1));
        AUDIO_SECONDS
            .check_input((layout.samples.end - layout.samples.start) / bytes_per_second)?;
        (layout.plain_header(), layout.samples)
    } else {
        // The decoder would give up on a tag with a large picture, or find false frames in it.
        (Vec::new(), id3_length(&head).unwrap_or(0)..u64::MAX)
    };
    source.seek(SeekFrom::Start(body.start))?;
    Ok(Cursor::new(header).chain(source.take(body.end - body.start)))
}

/// The decoder overflows if the `COMM` chunk has hundreds of channels, or of bits in a sample.
fn check_aiff_frame(head: &[u8]) -> Result<(), ReadError> {
    let common = head.windows(16).find(|chunk| chunk.starts_with(b"COMM"));
    match common.map(|chunk| (chunk[8], chunk[14])) {
        None | Some((0, 0)) => Ok(()),
        Some(_) => Err(ReadError::Audio("the AIFF header is damaged".into())),
    }
}

fn check_shape(rate: u32, channels: u32) -> Result<(), ReadError> {
    let cause = if !SAMPLE_RATES.contains(&rate) {
        format!("its sample rate is {rate} Hz, where 8 to 768 kHz can be read")
    } else if !(1..=MOST_CHANNELS).contains(&channels) {
        format!("it has {channels} channels, where 1 to {MOST_CHANNELS} can be read")
    } else {
        return Ok(());
    };
    Err(ReadError::Audio(cause))
}

/// Counts the bytes that the decoder takes, as the one measure of progress that every file has.
struct Metered<'a, R> {
    source: R,
    consumed: &'a AtomicU64,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.consumed.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

fn unreadable(error: Error) -> ReadError {
    match error {
        Error::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
        Error::IoError(_) => ReadError::Audio("the header is cut short".into()),
        Error::Unsupported(_) => {
            ReadError::Audio("it is not WAV, AIFF, FLAC or MP3 of a kind that we know".into())
        }
        _ => ReadError::Audio(error.to_string()),
    }
}
