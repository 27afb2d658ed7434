//! The board, as 6502 programs find it.

mod interrupts;
mod leds;
mod loops;
mod memory_map;
mod monitor;
mod plugs;
mod ports;
mod teletype;
mod traps;

use kim1_board::{Cycles, Expansion, Kim1, Registers};

/// A stock board about to run this source from 0200, with the ports as the monitor leaves them.
fn running(source: &str) -> Kim1 {
    running_with(&Expansion::none(), source)
}

fn running_with(expansion: &Expansion, source: &str) -> Kim1 {
    let program =
        kim1_asm::assemble(&format!(".include \"kim1.inc\"\n.org $0200\n{source}")).unwrap();
    let mut kim = Kim1::expanded(kim1_roms::MONITOR, expansion);
    for (address, byte) in (0x0200..).zip(program.image()) {
        kim.poke(address, byte);
    }
    kim.poke(0x1742, 0x07);
    kim.poke(0x1743, 0x3F);
    kim.set_registers(Registers {
        pc: 0x0200,
        s: 0xFF,
        ..Registers::default()
    });
    kim
}

/// The first bytes of zero page, once the source has run to its end.
fn results<const N: usize>(expansion: &Expansion, source: &str) -> [u8; N] {
    let mut kim = running_with(expansion, &format!("{source}\njmp *"));
    kim.run_for(Cycles::millis(5));
    std::array::from_fn(|address| kim.peek(address as u16))
}
