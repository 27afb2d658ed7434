//! How addresses, bytes and durations are written, in scripts and on the command line.

use std::ops::RangeInclusive;

use kim1_board::Cycles;

/// Text that is not the kind of number wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {wanted}")]
pub struct BadNumber {
    text: String,
    wanted: &'static str,
}

fn or_complain<T>(number: Option<T>, text: &str, wanted: &'static str) -> Result<T, BadNumber> {
    number.ok_or_else(|| BadNumber {
        text: text.chars().take(40).collect(),
        wanted,
    })
}

/// An address: hex in either case, with or without `$` or `0x`.
pub fn address(text: &str) -> Result<u16, BadNumber> {
    or_complain(hex(text), text, "an address: use hex from 0000 to FFFF")
}

/// A byte, written like an address.
pub fn byte(text: &str) -> Result<u8, BadNumber> {
    let byte = hex(text).and_then(|value| value.try_into().ok());
    or_complain(byte, text, "a byte: use hex from 00 to FF")
}

/// Bytes, either run together as in `6003` or with spaces or commas between them.
pub fn bytes(text: &str) -> Result<Vec<u8>, BadNumber> {
    let group = |group: &str| -> Option<Vec<u8>> {
        let digits = hex_digits(group)?;
        let whole_bytes = digits.len() == 1 || digits.len().is_multiple_of(2);
        let pair = |at| u8::from_str_radix(&digits[at..digits.len().min(at + 2)], 16).ok();
        whole_bytes.then(|| (0..digits.len()).step_by(2).map(pair).collect())?
    };
    let groups = text.split([' ', ',']).filter(|group| !group.is_empty());
    let bytes = groups
        .map(group)
        .collect::<Option<Vec<_>>>()
        .map(|groups| groups.concat());
    or_complain(
        bytes.filter(|bytes| !bytes.is_empty()),
        text,
        "bytes: use pairs of hex digits, such as 6003",
    )
}

/// Emulated time: a decimal number and `s`, `ms`, `us`, or `c` for cycles.
pub fn duration(text: &str) -> Result<Cycles, BadNumber> {
    let parse = || {
        let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let places = match unit.to_ascii_lowercase().as_str() {
            "s" => 6,
            "ms" => 3,
            "us" | "µs" | "c" => 0,
            _ => return None,
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let exact = fraction.len() <= places && number.contains(|c: char| c.is_ascii_digit());
        exact.then(|| {
            format!("{whole}{fraction:0<places$}")
                .parse()
                .ok()
                .map(Cycles)
        })?
    };
    or_complain(
        parse(),
        text,
        "a duration: use 2s, 500ms, 40us, or 1000c for cycles",
    )
}

/// A count, which is decimal.
pub(crate) fn count<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("{} is not a count: use a decimal number", shown(word)))
}

fn hex(text: &str) -> Option<u16> {
    u16::from_str_radix(hex_digits(text)?, 16).ok()
}

fn hex_digits(text: &str) -> Option<&str> {
    let digits = ["$", "0x", "0X"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix))
        .unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|c| c.is_ascii_hexdigit())).then_some(digits)
}

/// A user's word, quoted and tamed for a message.
pub(crate) fn shown(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

/// The addresses from one to another, both included.
pub(crate) fn range(from: u16, to: u16) -> Result<RangeInclusive<u16>, String> {
    let backwards = || format!("the range {from:04X} to {to:04X} runs backwards");
    (from <= to).then_some(from..=to).ok_or_else(backwards)
}

/// Bytes as `D8 A2 02`.
pub(crate) fn spaced(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes
        .into_iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// As `1 byte` or `2 bytes`.
pub(crate) fn byte_count(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_takes_any_case_and_prefix() {
        for text in ["17fa", "$17FA", "0x17Fa", "0X017FA"] {
            assert_eq!(address(text), Ok(0x17FA));
        }
        for text in ["", "$", "+200", "10000", "2OO", "é"] {
            assert!(address(text).is_err(), "{text}");
        }
        assert!(byte("100").is_err());
    }

    #[test]
    fn bytes_may_be_run_together_or_apart() {
        for text in ["6003", "$6003", "60 03", "60,3"] {
            assert_eq!(bytes(text), Ok(vec![0x60, 0x03]));
        }
        for text in ["", "603", "6g"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn durations_are_exact() {
        let parsed =
            ["2s", "1.5s", "500MS", ".25ms", "40us", "1000c"].map(|text| duration(text).unwrap().0);
        assert_eq!(parsed, [2_000_000, 1_500_000, 500_000, 250, 40, 1000]);
        for text in [
            "5",
            "s",
            ".s",
            "1.5c",
            "1.2.3s",
            "-1s",
            "2h",
            "99999999999999999s",
        ] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
