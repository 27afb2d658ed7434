//! What a program calls, and what looks wrong with it.

use std::collections::BTreeMap;

use kim1_board::monitor::ROM;
use kim1_formats::Image;
use kim1_workbench::{Notice, Remedy};

use super::guess::{built_for, jump_targets};
use super::plan::{Plan, places};
use super::program::{Origin, Program};
use super::ram;

/// The monitor's routines that it seems to call, by address.
pub fn monitor_calls(image: &Image) -> BTreeMap<u16, &'static str> {
    let named = |target: u16| Some((target, kim1_asm::monitor_name(target)?));
    jump_targets(image)
        .filter(|target| ROM.contains(target))
        .filter_map(named)
        .collect()
}

/// Reasons to think that it won't run as it is, here or on a real board.
pub fn suspicions(plan: &Plan) -> Vec<Notice> {
    let (image, mut found) = (&plan.setup.image, Vec::new());
    if let Some(home) = built_for(plan) {
        let doubt = format!("its jumps suggest that it was built for {home:04X}; ");
        found.push(Notice::warning(doubt).then(Remedy::LoadAt(home)));
    }
    let mut warn = |doubt: String| found.push(Notice::warning(doubt));
    image.hazards().into_iter().for_each(&mut warn);
    for Program { name, origin, .. } in &plan.programs {
        if let Origin::File(file) = origin {
            let name = (plan.programs.len() > 1).then(|| format!("{name}: "));
            let name = name.unwrap_or_default();
            file.hazards
                .iter()
                .for_each(|hazard| warn(format!("{name}{hazard}")));
        }
    }
    if image.get(0x00F1).is_some_and(|status| status & 0x08 != 0) {
        warn("it sets bit 3 of 00F1, so GO starts it in decimal mode".into());
    }
    let lost = ram::unloadable(image);
    if !lost.is_empty() {
        let lost = places(&lost);
        warn(format!(
            "{lost} is where the board has ROM or ports, and can't be loaded"
        ));
    }
    found
}
