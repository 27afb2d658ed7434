//! Tells a mistake from a trick by running the next few instructions on a copy of the machine.

use std::ops::ControlFlow;

use kim1_cpu::Purpose;

use crate::{Access, Cycles, Kim1, Probe};

/// A program that sizes memory reads its store back, mends the byte and branches within this time.
const READ_BACK: Cycles = Cycles(48);

/// Whether the store that has just been made to this address is a test for memory.
pub(super) fn is_sizing_memory(kim: &Kim1, address: u16) -> bool {
    let mut probe = ReadBack {
        address,
        read: false,
        branched: false,
    };
    _ = kim.clone().run_probed(kim.now() + READ_BACK, &mut probe);
    probe.branched
}

/// Whether a digit is going to be lit for as long as a program would mean it to be, before port A
/// is made an output.
pub(super) fn will_light_from_input(kim: &Kim1) -> bool {
    const LOOK: Cycles = Cycles(5);
    let (mut copy, mut lit) = (kim.clone(), Cycles(0));
    while copy.board.is_port_a_input() && copy.now() < kim.now() + Cycles::millis(5) {
        if copy.board.selected_digit().is_some() {
            lit += LOOK;
        }
        copy.run_for(LOOK);
    }
    lit >= Cycles(100)
}

/// Looks for a read of one address, and then a test for equality.
struct ReadBack {
    address: u16,
    read: bool,
    branched: bool,
}

impl Probe for ReadBack {
    fn access(&mut self, access: Access) {
        const BNE: u8 = 0xD0;
        const BEQ: u8 = 0xF0;
        self.read |=
            access.purpose == Purpose::Data && !access.is_write && access.address == self.address;
        self.branched |=
            self.read && access.purpose == Purpose::Opcode && matches!(access.data, BNE | BEQ);
    }

    fn proceed(&mut self, _: u16) -> ControlFlow<()> {
        if self.branched {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
