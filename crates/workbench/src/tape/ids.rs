//! The IDs of a tape's records.

use crate::notation::spaced;

/// IDs that take the next record, whatever its own.
pub(crate) const ANY_ID: [u8; 2] = [0x00, 0xFF];

/// Such as `the tape has only 01 02`.
pub(crate) fn list_ids(mut ids: Vec<u8>) -> String {
    ids.sort_unstable();
    ids.dedup();
    if ids.is_empty() {
        "the tape has no whole record".into()
    } else {
        format!("the tape has only {}", spaced(ids))
    }
}
