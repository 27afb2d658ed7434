//! Traps: calls of the monitor's SCANDS and GETKEY that are served in Rust, with no 6502 code run.
//!
//! A keypad program spends nearly all its time in these two routines. Each is replaced here by its
//! outcome: the same registers, RAM, ports, light and clock that the monitor's code would leave.
//! Even the dead bytes below the stack pointer are there, because a replay must come out the same
//! whichever calls it serves.

use std::ops::RangeInclusive;

use kim1_cpu::Registers;

use crate::board::{Board, Trail};
use crate::bus::Probing;
use crate::chips::riot::Port;
use crate::io::display::HEX_SHAPES;
use crate::io::keypad::{COLUMNS, ROWS};
use crate::monitor::{GETKEY, INH, POINTH, POINTL, SCANDS, TEMP};
use crate::{Access, Cycles, Device, Key, Kim1, Probe, Purpose, Use, Whereabouts};

pub(crate) const ENTRIES: [u16; 2] = [SCANDS, GETKEY];

/// Port B as the monitor leaves it: the jumper's row selected, teletype idle, inputs on.
const IDLE_PORT_B: Port = Port {
    latch: 0x07,
    direction: 0x3F,
};

const SCANDS_TIME: Cycles = Cycles(4231);
const FIRST_LIGHT: Cycles = Cycles(50);
const LIT_TIMES: [u64; 6] = [676, 687, 676, 687, 676, 657];
const DARK_TIME: Cycles = Cycles(8);

/// S as a trial call begins.
const TRIAL_S: u8 = 0xFD;

const NO_KEY: u8 = 0x15;
const NO_KEY_TIME: Cycles = Cycles(156);

/// Serves the call that is about to begin, if it is sure to go as usual.
pub(crate) fn serve(registers: &mut Registers, board: &mut Board, mut probe: Probing) -> bool {
    let usual = board.system.b == IDLE_PORT_B
        && probe.as_ref().is_none_or(|probe| probe.allows_traps())
        && !board.sst
        && !board.checks.decimal
        && board.teletype.unsent() == 0
        && board
            .awaited_store
            .is_none_or(|(address, _)| address != TEMP);
    let time = match registers.pc {
        SCANDS if usual => scands(registers, board),
        GETKEY if usual && board.system.a.direction == 0 => getkey(registers, board),
        _ => None,
    };
    let Some(time) = time else { return false };
    board.clock += time;
    board.drive_outputs(board.clock);
    for &(whereabouts, mut access) in &*board.trails[usize::from(registers.pc == GETKEY)] {
        if access.purpose == Purpose::Stack {
            let depth = TRIAL_S.wrapping_sub(access.address as u8);
            access.address = 0x0100 | u16::from(registers.s.wrapping_sub(depth));
            if access.is_write {
                board.memory.set(access.address, access.data);
            }
        }
        if let Some(probe) = &mut probe {
            probe.skip_to(whereabouts);
            probe.access(access);
        }
    }
    return_from_subroutine(registers, board);
    true
}

/// Whether a served call may stand for such a use of a decoded address, and leave no footprint.
pub(crate) fn may_hide(device: Device, address: u16, how: Use) -> bool {
    const CELLS_AND_STACK: RangeInclusive<u16> = INH..=0x01FF;
    match how {
        Use::Run => device == Device::Rom,
        Use::Read => device != Device::Ram || CELLS_AND_STACK.contains(&address),
        Use::Write => device == Device::SystemRiot,
    }
}

/// A call must end before a key can change or an interrupt come.
fn fits(board: &Board, time: Cycles) -> Option<Cycles> {
    (board.clock + time <= board.pause).then_some(time)
}

fn scands(registers: &mut Registers, board: &mut Board) -> Option<Cycles> {
    let time = fits(board, SCANDS_TIME)?;
    let bytes = [POINTH, POINTL, INH].map(|cell| board.memory.get(cell));
    let nibbles = bytes.into_iter().flat_map(|byte| [byte >> 4, byte & 0x0F]);
    let mut now = board.clock + FIRST_LIGHT;
    for ((digit, nibble), lit_time) in (0..).zip(nibbles).zip(LIT_TIMES) {
        let shape = HEX_SHAPES[usize::from(nibble)];
        board.leds.drive(now, Some(digit), shape);
        now += Cycles(lit_time);
        board.leds.drive(now, None, 0);
        now += DARK_TIME;
        // The monitor's table has bit 7 set.
        board.system.a = Port {
            latch: shape | 0x80,
            direction: 0,
        };
    }
    board.memory.set(TEMP, 1);

    registers.a = (0..ROWS).fold(0, |columns, row| columns | board.keys.row(row));
    (registers.x, registers.y) = (7, 7);
    registers.p.n = false;
    registers.p.z = registers.a == 0;
    registers.p.c = board.memory.get(INH) & 0x08 != 0;
    Some(time)
}

fn getkey(registers: &mut Registers, board: &Board) -> Option<Cycles> {
    let down = (0..ROWS * COLUMNS).find(|&code| board.keys.contains(Key::ALL[usize::from(code)]));
    let Some(code) = down else {
        let time = fits(board, NO_KEY_TIME)?;
        (registers.a, registers.x, registers.y) = (NO_KEY, 0x27, 7);
        (registers.p.n, registers.p.z, registers.p.c) = (false, false, true);
        return Some(time);
    };
    let (row, column) = (code / COLUMNS, code % COLUMNS);
    let time = fits(
        board,
        Cycles(86 + 58 * u64::from(row) + 9 * u64::from(column)),
    )?;
    // The routine adds, so in decimal mode the code comes out in BCD. Old programs rely on it.
    registers.a = if registers.p.d {
        code / 10 * 16 + code % 10
    } else {
        code
    };
    (registers.x, registers.y) = (0, column);
    (registers.p.n, registers.p.z, registers.p.c) = (false, true, row == 0);
    registers.p.v &= row == 0;
    Some(time)
}

fn return_from_subroutine(registers: &mut Registers, board: &mut Board) {
    let mut pull = || {
        registers.s = registers.s.wrapping_add(1);
        board.memory.get(0x0100 | u16::from(registers.s))
    };
    let caller = u16::from_le_bytes([pull(), pull()]);
    board.data_bus = board.peek(caller);
    registers.pc = caller.wrapping_add(1);
}

/// Whether this machine's ROM gives the traps' answers, on a few calls of each routine.
pub(crate) fn rom_agrees(machine: &Kim1) -> bool {
    use Key::*;
    let calls: [(&[Key], u8, [u8; 3]); 6] = [
        (&[], 0x00, [0x01, 0x23, 0x45]),
        (&[], 0xFF, [0x67, 0x89, 0xAB]),
        (&[N3], 0x40, [0xCD, 0xEF, 0x08]),
        (&[C], 0xFF, [0x00, 0xFF, 0x7A]),
        (&[Pc], 0x08, [0x5A, 0xA5, 0xF0]),
        (&[Go, N9], 0xC3, [0x88, 0x88, 0x80]),
    ];
    calls.into_iter().all(|(keys, status, shown)| {
        ENTRIES.into_iter().all(|pc| {
            let mut by_rom = about_to_call(machine, pc, status);
            keys.iter().for_each(|&key| by_rom.press(key));
            for (cell, byte) in [POINTH, POINTL, INH].into_iter().zip(shown) {
                by_rom.poke(cell, byte);
            }
            let by_host = served(&by_rom);
            by_rom.run_until(by_host.now());
            outcome(&by_rom) == outcome(&by_host)
        })
    })
}

/// What this machine's ROM does in one of the routines.
pub(crate) fn trail(machine: &Kim1, entry: u16) -> Trail {
    let (mut kim, mut tracker) = (about_to_call(machine, entry, 0), Tracker::default());
    _ = kim.run_probed(served(&kim).now(), &mut tracker);
    let bytes_at = |at: u16| [0, 1, 2].map(|offset| kim.peek(at.wrapping_add(offset)));
    let trail = tracker.accesses.into_iter().map(|(instruction, access)| {
        let bytes = bytes_at(instruction);
        (Whereabouts { instruction, bytes }, access)
    });
    trail.collect()
}

/// Notes each push and pull, and the first store to each address, with its instruction.
#[derive(Default)]
struct Tracker {
    instruction: u16,
    accesses: Vec<(u16, Access)>,
}

impl Probe for Tracker {
    fn access(&mut self, access: Access) {
        let is_new = || {
            self.accesses
                .iter()
                .all(|(_, old)| old.address != access.address)
        };
        match access.purpose {
            Purpose::Opcode => self.instruction = access.address,
            Purpose::Stack => self.accesses.push((self.instruction, access)),
            Purpose::Data if access.is_write && is_new() => {
                self.accesses.push((self.instruction, access))
            }
            _ => {}
        }
    }
}

fn about_to_call(machine: &Kim1, pc: u16, status: u8) -> Kim1 {
    let mut kim = machine.with_same_memory();
    kim.board.system.b = IDLE_PORT_B;
    kim.board.drive_outputs(Cycles(0));
    kim.poke(0x01FE, 0xFF);
    kim.poke(0x01FF, 0x01);
    kim.set_registers(Registers {
        pc,
        a: 0x5A,
        x: 0xC3,
        y: 0x96,
        s: TRIAL_S,
        p: status.into(),
    });
    kim
}

fn served(machine: &Kim1) -> Kim1 {
    let mut kim = machine.clone();
    kim.board.pause = Cycles::FOREVER;
    serve(&mut kim.cpu.registers, &mut kim.board, None);
    kim
}

fn outcome(machine: &Kim1) -> impl PartialEq + use<> {
    let Board {
        clock,
        memory,
        user,
        system,
        leds,
        ..
    } = &*machine.board;
    let cells: Vec<u8> = (0x0000..=0x00FF)
        .chain(0x1780..=0x17FF)
        .map(|cell| memory.get(cell))
        .collect();
    (
        machine.registers(),
        *clock,
        cells,
        user.clone(),
        system.clone(),
        leds.clone(),
    )
}
