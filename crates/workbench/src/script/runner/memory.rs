//! Carries out the commands that show, change and save memory.

use std::ops::RangeInclusive;

use kim1_board::Device;
use kim1_formats::Image;

use crate::notation::spaced;
use crate::script::command::Save;
use crate::timeline::Input;
use crate::{HostError, Workbench};

/// The first of these bytes that has nowhere to go.
pub(super) fn first_lost(bench: &Workbench, image: &Image) -> Option<u16> {
    let mut addresses = image.iter().map(|(address, _)| address);
    addresses.find(|&address| matches!(bench.kim.decode(address).0, Device::Rom | Device::Nothing))
}

pub(super) fn poke(bench: &mut Workbench, image: &Image) {
    if let Some(address) = first_lost(bench, image) {
        bench.notices.push(format!(
            "poke: there is no RAM at {address:04X}, so nothing was stored there"
        ));
    }
    for segment in image.segments() {
        bench.input(Input::Poke(segment.address(), segment.bytes().to_vec()));
    }
}

pub(super) fn dump(bench: &Workbench, range: RangeInclusive<u16>) -> String {
    let line = |first: u16| {
        let addresses = first..=first.saturating_add(15).min(*range.end());
        format!(
            "{first:04X}: {}\n",
            spaced(addresses.map(|address| bench.kim.peek(address)))
        )
    };
    range.clone().step_by(16).map(line).collect()
}

pub(super) fn save(bench: &mut Workbench, request: Save) -> Result<(), HostError> {
    let Save {
        path,
        format,
        range,
        options,
    } = request;
    let bytes: Vec<u8> = range
        .clone()
        .map(|address| bench.kim.peek(address))
        .collect();
    let image = Image::from_bytes(*range.start(), &bytes)?;
    let file = kim1_formats::write(&image, format, &options);
    bench.host.write_file(
        &path,
        &file.map_err(|error| format!("{}: {error}", path.display()))?,
    )
}
