//! The switches and lamps on the user port.

use kim1_board::Pull;
use kim1_panel::{Switch, Switches};
use serde::Serialize;
use tsify::Tsify;

/// A pin's switch and lamp. The switch is a button that goes by the pin's name.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct PortPin {
    name: String,
    is_on: bool,
    /// From 0 when dark to 1 when lit all the time.
    light: f32,
}

/// From PB7 down to PA0, as their rows are read. Empty if the switches are not fitted.
pub(crate) fn pins(switches: Option<Switches>) -> Vec<PortPin> {
    let pin = |switch: Switch| PortPin {
        name: switch.pin.to_string(),
        is_on: switch.pull == Pull::High,
        light: f32::from(switch.light) / f32::from(Switch::BRIGHTEST),
    };
    let all = switches.into_iter().flat_map(|all| all.0);
    all.rev().map(pin).collect()
}
