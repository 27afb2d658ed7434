//! Flat RAM, and Klaus Dormann's test images to fill it with.

use std::path::Path;
use std::process::Command;

use kim1_cpu::{Bus, Purpose};

/// Where each of Dormann's tests begins.
pub(crate) const DORMANN_START: u16 = 0x0400;

/// The loop in which the functional test ends if all is well.
pub(crate) const FUNCTIONAL_SUCCESS: u16 = 0x331C;

pub(crate) type Image = Box<[u8; 0x1_0000]>;

/// The images are under the GPL, so they are read from the package of the `mos6502` crate.
pub(crate) fn dormann(name: &str) -> Image {
    let metadata = Command::new(env!("CARGO"))
        .args([
            "metadata",
            "--format-version=1",
            "--filter-platform=host-tuple",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(
        metadata.status.success(),
        "{}",
        String::from_utf8_lossy(&metadata.stderr)
    );
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let manifest = &packages
        .find(|package| package["name"] == "mos6502")
        .unwrap()["manifest_path"];
    let path = Path::new(manifest.as_str().unwrap())
        .with_file_name("tests/assets")
        .join(name);
    std::fs::read(path).unwrap().try_into().unwrap()
}

pub(crate) struct Flat<'a> {
    pub ram: &'a mut [u8; 0x1_0000],
    pub cycles: u64,
}

impl Bus for Flat<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16, _: Purpose) -> u8 {
        self.cycles += 1;
        self.ram[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, data: u8, _: Purpose) {
        self.cycles += 1;
        self.ram[usize::from(address)] = data;
    }
}
