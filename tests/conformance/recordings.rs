//! Finds the recordings: in `KIM1_RECORDINGS` if that is set, else the gzipped copies.

use std::io::Read;
use std::path::Path;
use std::{env, fs};

use flate2::read::GzDecoder;
use serde::de::DeserializeOwned;

/// The whole of one recording.
pub(crate) fn bytes(name: &str) -> Vec<u8> {
    let read = |path: &Path| fs::read(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    if let Some(folder) = env::var_os("KIM1_RECORDINGS") {
        return read(&Path::new(&folder).join(name));
    }
    let packed =
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/recordings/{name}.gz")));
    let mut plain = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut plain).unwrap();
    plain
}

/// The cases of a file with one JSON object a line. There is at least one.
pub(crate) fn cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let cases: Vec<T> = serde_json::Deserializer::from_slice(&bytes(name))
        .into_iter()
        .collect::<Result<_, _>>()
        .unwrap_or_else(|e| panic!("{name}: {e}"));
    assert!(!cases.is_empty(), "{name} holds no cases");
    cases
}

/// Checks every case, then fails with a count and the first few complaints.
pub(crate) fn check_all<T>(cases: &[T], check: impl Fn(&T) -> Result<(), String>) {
    assert!(!cases.is_empty(), "no cases to check");
    let failures: Vec<String> = cases.iter().filter_map(|case| check(case).err()).collect();
    assert!(
        failures.is_empty(),
        "{} of {} cases differ:\n{}",
        failures.len(),
        cases.len(),
        failures[..failures.len().min(10)].join("\n"),
    );
    println!("{} cases match", cases.len());
}
