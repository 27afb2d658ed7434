//! What the monitor is doing, from the cells that every KIM-1 ROM keeps it in.

use std::ops::{ControlFlow, RangeInclusive};

use kim1_board::monitor::{POINTH, POINTL, ROM};
use kim1_board::{Cycles, Kim1, Probe, Registers};
use kim1_workbench::Workbench;

use super::inspection::{Keying, KeypadMode};

/// The saved PC, P, S, A, Y and X begin here.
const PCL: u16 = 0x00EF;
/// Zero after DA.
const MODE: u16 = 0x00FF;

/// The ROM that has the keypad and teletype monitors. The other has the cassette routines.
const UPPER_ROM: RangeInclusive<u16> = 0x1C00..=0x1FFF;
/// SCANDS returns to a program within half of this.
const TRIAL: Cycles = Cycles::millis(10);

/// What the monitor is doing, unless a program has the machine.
pub(crate) fn keying(bench: &mut Workbench) -> Option<Keying> {
    if !stays_in_rom(bench.machine()) || bench.machine().jumper() && is_called(bench) {
        return None;
    }
    let kim = bench.machine();
    Some(Keying {
        address: u16::from_le_bytes([kim.peek(POINTL), kim.peek(POINTH)]),
        mode: (!kim.jumper()).then(|| match kim.peek(MODE) {
            0 => KeypadMode::Data,
            _ => KeypadMode::Address,
        }),
    })
}

fn stays_in_rom(kim: &Kim1) -> bool {
    struct Trial;
    impl Probe for Trial {
        fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
            match UPPER_ROM.contains(&pc) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        }
    }
    UPPER_ROM.contains(&kim.registers().pc)
        && (kim.clone().run_probed(kim.now() + TRIAL, &mut Trial)).is_continue()
}

/// Whether a program has called the ROM since GO, as one does that waits in GETCH.
fn is_called(bench: &mut Workbench) -> bool {
    let (s, at_go) = (
        bench.machine().registers().s,
        saved_registers(bench.machine()).s,
    );
    let frames = bench.debugger().likely_frames(s);
    (frames.iter()).any(|frame| frame.slot <= at_go && !ROM.contains(&frame.from))
}

/// The program's registers, as the monitor has saved them and as GO will load them.
pub(crate) fn saved_registers(kim: &Kim1) -> Registers {
    let [low, high, p, s, a, y, x] = std::array::from_fn(|index| kim.peek(PCL + index as u16));
    let (pc, p) = (u16::from_le_bytes([low, high]), p.into());
    Registers { pc, a, x, y, s, p }
}

/// What to store, and where, for the monitor to have saved these.
pub(crate) fn saved_cells(Registers { pc, a, x, y, s, p }: Registers) -> (u16, [u8; 7]) {
    let [low, high] = pc.to_le_bytes();
    (PCL, [low, high, p.into(), s, a, y, x])
}
