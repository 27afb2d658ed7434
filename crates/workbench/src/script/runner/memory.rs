//! Carries out the commands that change and save memory.

use kim1_formats::Image;

use crate::history::Input;
use crate::host::HostError;
use crate::notice::Notice;
use crate::script::command::Save;
use crate::workbench::Workbench;

/// The first of these bytes that has nowhere to go.
pub(super) fn first_lost(bench: &Workbench, image: &Image) -> Option<u16> {
    bench.first_lost(image.iter().map(|(address, _)| address))
}

pub(super) fn poke(bench: &mut Workbench, image: &Image) {
    if let Some(address) = first_lost(bench, image) {
        bench.notify(format!(
            "poke: there is no RAM at {address:04X}, so nothing was stored there"
        ));
    }
    for segment in image.segments() {
        bench.input(Input::Poke(segment.address(), segment.bytes().to_vec()));
    }
}

pub(super) fn save(bench: &mut Workbench, save: Save) -> Result<(), HostError> {
    let first = *save.range.start();
    let bytes: Vec<u8> = save.range.map(|at| bench.machine().peek(at)).collect();
    let image = Image::from_bytes(first, &bytes)?;
    let file = kim1_formats::write(&image, save.format, &save.options)
        .map_err(|error| format!("{}: {error}", save.path.display()))?;
    bench.host().write_file(&save.path, &file)?;
    for hazard in image.hazards_as(save.format) {
        bench.notify(Notice::warning(hazard).about(save.path.display()));
    }
    Ok(())
}
