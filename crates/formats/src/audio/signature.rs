//! Knowing a sound file by how it begins.

use super::riff;

/// Whether a file that begins so is a sound file, even one of a kind that we can't decode.
pub(crate) fn is_audio(head: &[u8]) -> bool {
    riff::is_wav(head)
        || is_mp3(head)
        || unsupported_kind(head).is_some()
        || head.starts_with(b"fLaC")
        || is_aiff(head)
}

/// An MP3 has no signature unless it is tagged, so look for a few frames that follow each other.
fn is_mp3(head: &[u8]) -> bool {
    let next_frame = |at: usize| Some(at + mp3_frame_length(head.get(at..)?)?);
    matches!(head, [b'I', b'D', b'3', 2..=4, ..])
        || next_frame(0)
            .and_then(next_frame)
            .and_then(next_frame)
            .is_some()
}

fn mp3_frame_length(frame: &[u8]) -> Option<usize> {
    const MPEG1_KBITS: [usize; 14] = [
        32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
    ];
    const MPEG2_KBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

    let &[0xFF, version, rates, ..] = frame else {
        return None;
    };
    let (kbits, scale) = match version & 0xFE {
        0xFA => (MPEG1_KBITS, 144_000),
        0xF2 => (MPEG2_KBITS, 144_000),
        0xE2 => (MPEG2_KBITS, 288_000),
        _ => return None,
    };
    let kbits = kbits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))?;
    Some(scale * kbits / rate + usize::from(rates >> 1 & 1))
}

/// Sound files that we know but can't decode.
pub(super) fn unsupported_kind(head: &[u8]) -> Option<&'static str> {
    match (head.get(..4)?, head.get(4..8)?) {
        (b"OggS", _) => Some("Ogg"),
        (b"RF64" | b"RIFX", _) => Some("RF64 or big-endian WAV"),
        (b".snd", _) => Some("Sun"),
        (b"caff", [0, 1, 0, 0]) => Some("CAF"),
        (_, b"ftyp") => Some("MP4"),
        _ => None,
    }
}

pub(super) fn is_aiff(head: &[u8]) -> bool {
    head.starts_with(b"FORM") && head.get(8..11) == Some(b"AIF")
}
