//! The built-in include file, and the addresses that it names.

use std::sync::LazyLock;

/// The text of `kim1.inc`, which any source can include: the monitor's cells and routines, the
/// 6530s' registers and the key codes.
pub const KIM1_INC: &str = include_str!("../include/kim1.inc");

static ADDRESSES: LazyLock<Vec<(&str, u16)>> = LazyLock::new(|| {
    all()
        .filter(|(name, _)| !name.starts_with("KEY_"))
        .collect()
});

/// Every name in `kim1.inc`, with its value.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, u16)> {
    KIM1_INC.lines().filter_map(|line| {
        let (name, rest) = line.split_once(" = $")?;
        let value = u16::from_str_radix(rest.split(' ').next()?, 16).ok()?;
        Some((name.trim_end(), value))
    })
}

/// What `kim1.inc` calls an address: `SCANDS` for $1F1F.
pub fn monitor_name(address: u16) -> Option<&'static str> {
    ADDRESSES
        .iter()
        .find(|entry| entry.1 == address)
        .map(|entry| entry.0)
}

/// The address that `kim1.inc` gives a name, which may be in either case.
pub fn monitor_address(name: &str) -> Option<u16> {
    ADDRESSES
        .iter()
        .find(|entry| entry.0.eq_ignore_ascii_case(name))
        .map(|entry| entry.1)
}
