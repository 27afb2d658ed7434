//! How both protocols put messages on a stream: `Content-Length: N`, a blank line, and N bytes of
//! JSON.

use std::mem;

use serde_json::Value;

/// The most bytes that a message may have.
const LONGEST_MESSAGE: usize = 16 << 20;
/// Of a longer line of a header, only the end is kept.
const LONGEST_LINE: usize = 1024;
const LENGTH_FIELD: &str = "content-length:";

/// What came in place of a message. The server replies with an error, and goes on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// All up to the next `Content-Length` is passed over.
    #[error("a message must begin with `Content-Length:`, a number and a blank line")]
    Header,
    /// The bytes are passed over as they come.
    #[error("a message of {0} bytes is refused: the limit is {limit} MB", limit = LONGEST_MESSAGE >> 20)]
    TooLong(u64),
    /// The body is not JSON, or not UTF-8.
    #[error("a message is not JSON in UTF-8: {0}")]
    Json(String),
}

/// A message from the editor, or why it is none.
pub type Incoming = Result<Value, Malformed>;

/// A message as it goes on the stream.
pub fn frame(message: &Value) -> Vec<u8> {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

/// Finds the messages in a stream, however it is cut into pieces.
#[derive(Default)]
pub struct Deframer {
    place: Place,
    /// The line or the body so far.
    held: Vec<u8>,
    /// A bad header has been reported, and no good one has come since.
    is_lost: bool,
}

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Between,
    Header {
        length: Option<u64>,
    },
    Body {
        length: usize,
    },
    Refused {
        left: u64,
    },
}

impl Deframer {
    /// Takes the next piece of the stream, and returns what that completes.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Vec<Incoming> {
        let mut found = Vec::new();
        loop {
            match self.place {
                Place::Body { length } if self.held.len() == length => {
                    let message = serde_json::from_slice(&mem::take(&mut self.held));
                    found.push(message.map_err(|error| Malformed::Json(error.to_string())));
                    self.place = Place::Between;
                }
                Place::Refused { left: 0 } => self.place = Place::Between,
                _ if bytes.is_empty() => return found,
                Place::Body { length } => {
                    let (body, rest) = bytes.split_at(bytes.len().min(length - self.held.len()));
                    self.held.extend(body);
                    bytes = rest;
                }
                Place::Refused { left } => {
                    let count = left.min(bytes.len() as u64);
                    self.place = Place::Refused { left: left - count };
                    bytes = &bytes[count as usize..];
                }
                Place::Between | Place::Header { .. } => {
                    let end = bytes.iter().position(|&byte| byte == b'\n');
                    let (line, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
                    self.held.extend(line);
                    self.held
                        .drain(..self.held.len().saturating_sub(LONGEST_LINE));
                    if end.is_some() {
                        found.extend(self.end_line().map(Err));
                    }
                    bytes = rest;
                }
            }
        }
    }

    fn end_line(&mut self) -> Option<Malformed> {
        let line = String::from_utf8_lossy(&mem::take(&mut self.held)).to_ascii_lowercase();
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        match (line.trim(), self.place) {
            ("", Place::Header { length: Some(n) }) => return self.begin_body(n),
            ("", Place::Between) => return None,
            // The body of a bad message runs straight into the next header.
            (line, _) if let Some((before, number)) = line.rsplit_once(LENGTH_FIELD) => {
                let length = number.trim().parse().ok();
                self.place = Place::Header { length };
                if before.is_empty() {
                    self.is_lost = false;
                    return None;
                }
                return (!mem::take(&mut self.is_lost)).then_some(Malformed::Header);
            }
            (line, place) if line.split_once(':').is_some_and(|(name, _)| is_name(name)) => {
                if let Place::Between = place {
                    self.place = Place::Header { length: None };
                }
                return None;
            }
            _ => self.place = Place::Between,
        }
        (!mem::replace(&mut self.is_lost, true)).then_some(Malformed::Header)
    }

    fn begin_body(&mut self, length: u64) -> Option<Malformed> {
        if length > LONGEST_MESSAGE as u64 {
            self.place = Place::Refused { left: length };
            return Some(Malformed::TooLong(length));
        }
        let length = length as usize;
        self.place = Place::Body { length };
        None
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// What a stream holds, which must not depend on how it is cut.
    fn read(stream: &[u8]) -> Vec<Incoming> {
        let whole = Deframer::default().feed(stream);
        for size in [1, 2, 7, 1000] {
            let mut deframer = Deframer::default();
            let pieces = stream.chunks(size).flat_map(|piece| deframer.feed(piece));
            assert_eq!(Vec::from_iter(pieces), whole, "in pieces of {size}");
        }
        whole
    }

    #[test]
    fn lengths_count_bytes() {
        assert_eq!(frame(&json!("é")), b"Content-Length: 4\r\n\r\n\"\xC3\xA9\"");
        let stream = [frame(&json!("é")), frame(&json!({"a": 1}))].concat();
        assert_eq!(read(&stream), [Ok(json!("é")), Ok(json!({"a": 1}))]);
    }

    #[test]
    fn other_fields_and_spellings_are_taken() {
        let stream =
            b"Content-Type: a/b\r\ncontent-length:1\r\n\r\n1\r\nContent-Length: 1\nX: y\n\n2";
        assert_eq!(read(stream), [Ok(json!(1)), Ok(json!(2))]);
    }

    #[test]
    fn a_bad_header_is_reported_once_and_the_next_message_is_read() {
        for bad in [
            &b"Content-Length: many\r\n\r\n{\"a\": 1}"[..],
            b"Content-Length: -1\r\n\r\n",
            b"Content-Length: 99999999999999999999999\r\n\r\n{}",
            b"Content-Type: a/b\r\n\r\n{\n\n}\n",
            b"{\"a\": 1}\n{\"a\": 2}\n",
            b"{\"a\": 1}",
            &[0xFF; 5000],
        ] {
            let stream = [bad, &frame(&json!(1))].concat().repeat(2);
            let pair = || [Err(Malformed::Header), Ok(json!(1))];
            let wanted = Vec::from_iter(pair().into_iter().chain(pair()));
            assert_eq!(read(&stream), wanted, "{}", bad.escape_ascii());
        }
    }

    #[test]
    fn a_bad_body_is_reported_and_the_next_message_is_read() {
        for bad in [&b""[..], b"{", b"\"\xFF\"", &[b'['; 5000]] {
            let header = format!("Content-Length: {}\r\n\r\n", bad.len());
            let found = read(&[header.as_bytes(), bad, &frame(&json!(1))].concat());
            assert!(matches!(found[..], [Err(Malformed::Json(_)), Ok(_)]));
        }
    }

    #[test]
    fn a_message_past_the_limit_is_refused_at_once_and_never_held() {
        let (mut deframer, length) = (Deframer::default(), LONGEST_MESSAGE + 1);
        let found = deframer.feed(format!("Content-Length: {length}\r\n\r\n").as_bytes());
        assert_eq!(found, [Err(Malformed::TooLong(length as u64))]);
        assert_eq!(deframer.feed(&vec![b' '; length]), []);
        assert_eq!(deframer.held.capacity(), 0);
        assert_eq!(deframer.feed(&frame(&json!(1))), [Ok(json!(1))]);
    }
}
