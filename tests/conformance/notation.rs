//! How the monitor's recordings write bytes, and how a difference from them is reported.

use std::fmt::{self, Debug};

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

/// Bytes, written in hex.
#[derive(Default)]
pub(super) struct Hex(pub Vec<u8>);

impl Hex {
    pub(super) fn byte(&self) -> u8 {
        self.0[0]
    }

    pub(super) fn word(&self) -> u16 {
        u16::from_be_bytes([self.0[0], self.0[1]])
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hex, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = (0..text.len()).step_by(2);
        let bytes = bytes.map(|at| u8::from_str_radix(&text[at..at + 2], 16));
        bytes
            .collect::<Result<_, _>>()
            .map(Hex)
            .map_err(de::Error::custom)
    }
}

/// Addresses and their bytes, in the file's order: a later one overrides an earlier.
pub(super) struct Patches(pub Vec<(u16, u8)>);

impl<'de> Deserialize<'de> for Patches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Patches, D::Error> {
        deserializer.deserialize_map(Patches(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Patches {
    type Value = Patches;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from address to bytes")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Patches, M::Error> {
        while let Some((address, bytes)) = map.next_entry::<Hex, Hex>()? {
            self.0.extend((address.word()..).zip(bytes.0));
        }
        Ok(self)
    }
}

pub(super) fn same<T: PartialEq + Debug>(what: &str, ours: T, recorded: T) -> Result<(), String> {
    if ours == recorded {
        return Ok(());
    }
    Err(format!("{what} is {ours:02X?}, not {recorded:02X?}"))
}
