//! An 8-bit DAC on port A, as on MTU's K-1002: the pins are an unsigned sample.

use crate::chips::riot::Port;

/// A loudspeaker hears only changes of level, so those are all that the DAC gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dac {
    port: Port,
    /// Whether the program has written a sample since it last set the port's direction.
    is_playing: bool,
}

impl Dac {
    /// How far the level moves. Turning the port round swings it between FF and whatever the latch
    /// holds, and the first sample swings it back. Both would be clicks, and are left out.
    pub(super) fn drive(&mut self, port: Port) -> i16 {
        let before = std::mem::replace(&mut self.port, port);
        let step = i16::from(port.pins()) - i16::from(before.pins());
        if port.direction != before.direction {
            self.is_playing = false;
        } else if step != 0 && std::mem::replace(&mut self.is_playing, true) {
            return step;
        }
        0
    }
}
