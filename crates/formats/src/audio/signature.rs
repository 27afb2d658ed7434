//! Knowing a sound file by how it begins.

use std::iter;

use super::riff;

/// Whether a file that begins so is a sound file, even one of a kind that we can't decode.
pub(crate) fn is_audio(head: &[u8]) -> bool {
    riff::is_wav(head)
        || is_mp3(head)
        || unsupported_kind(head).is_some()
        || head.starts_with(b"fLaC")
        || is_aiff(head)
}

/// An MP3 has no signature unless it is tagged, so look for frames that follow each other. A piece
/// cut from a stream begins in mid-frame, and must then be frames as far as can be seen.
fn is_mp3(head: &[u8]) -> bool {
    let frames_from = |first: usize| {
        let next = |&at: &usize| Some(at + mp3_frame_length(head.get(at..)?)?);
        iter::successors(Some(first), next).skip(1)
    };
    let fills_head = |first| frames_from(first).skip(2).any(|end| end + 4 > head.len());
    id3_length(head).is_some() || frames_from(0).count() >= 3 || (1..head.len() / 2).any(fills_head)
}

/// The length of the ID3v2 tag that a file begins with, but for any footer.
pub(super) fn id3_length(head: &[u8]) -> Option<u64> {
    const HEADER_BYTES: u64 = 10;
    let [b'I', b'D', b'3', 2..=4, _, _, size @ ..] = head.first_chunk::<10>()? else {
        return None;
    };
    // Each byte holds seven bits, so that none can be taken for the start of a frame.
    let append = |size: u64, byte: &u8| size << 7 | u64::from(byte & 0x7F);
    Some(HEADER_BYTES + size.iter().fold(0, append))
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
