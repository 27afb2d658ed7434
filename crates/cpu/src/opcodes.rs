//! The instruction decoder: for each opcode, what is done and in which addressing mode.

use core::ops::ControlFlow;

use crate::Bus;
use crate::addressing::Mode::*;
use crate::cycles::Core;

impl<B: Bus> Core<'_, B> {
    /// Runs the rest of an instruction. Breaks on a JAM.
    #[inline(always)]
    #[rustfmt::skip]
    pub(crate) fn execute(&mut self, opcode: u8) -> ControlFlow<()> {
        match opcode {
            0x00 => self.brk(),
            0x01 => self.ora(IndX),
            0x03 => self.slo(IndX),
            0x05 => self.ora(Zp),
            0x06 => _ = self.modify(Zp, Self::asl),
            0x07 => self.slo(Zp),
            0x08 => self.php(),
            0x09 => self.ora(Imm),
            0x0A => _ = self.modify(Acc, Self::asl),
            0x0B => self.anc(),
            0x0D => self.ora(Abs),
            0x0E => _ = self.modify(Abs, Self::asl),
            0x0F => self.slo(Abs),

            0x10 => self.branch(!self.p.n()),                   // BPL
            0x11 => self.ora(IndY),
            0x13 => self.slo(IndY),
            0x15 => self.ora(ZpX),
            0x16 => _ = self.modify(ZpX, Self::asl),
            0x17 => self.slo(ZpX),
            0x18 => self.implied(|c| c.p.c = false),            // CLC
            0x19 => self.ora(AbsY),
            0x1B => self.slo(AbsY),
            0x1D => self.ora(AbsX),
            0x1E => _ = self.modify(AbsX, Self::asl),
            0x1F => self.slo(AbsX),

            0x20 => self.jsr(),
            0x21 => self.and(IndX),
            0x23 => self.rla(IndX),
            0x24 => self.bit(Zp),
            0x25 => self.and(Zp),
            0x26 => _ = self.modify(Zp, Self::rol),
            0x27 => self.rla(Zp),
            0x28 => self.plp(),
            0x29 => self.and(Imm),
            0x2A => _ = self.modify(Acc, Self::rol),
            0x2B => self.anc(),
            0x2C => self.bit(Abs),
            0x2D => self.and(Abs),
            0x2E => _ = self.modify(Abs, Self::rol),
            0x2F => self.rla(Abs),

            0x30 => self.branch(self.p.n()),                    // BMI
            0x31 => self.and(IndY),
            0x33 => self.rla(IndY),
            0x35 => self.and(ZpX),
            0x36 => _ = self.modify(ZpX, Self::rol),
            0x37 => self.rla(ZpX),
            0x38 => self.implied(|c| c.p.c = true),             // SEC
            0x39 => self.and(AbsY),
            0x3B => self.rla(AbsY),
            0x3D => self.and(AbsX),
            0x3E => _ = self.modify(AbsX, Self::rol),
            0x3F => self.rla(AbsX),

            0x40 => self.rti(),
            0x41 => self.eor(IndX),
            0x43 => self.sre(IndX),
            0x45 => self.eor(Zp),
            0x46 => _ = self.modify(Zp, Self::lsr),
            0x47 => self.sre(Zp),
            0x48 => self.pha(),
            0x49 => self.eor(Imm),
            0x4A => _ = self.modify(Acc, Self::lsr),
            0x4B => self.alr(),
            0x4C => self.jmp(),
            0x4D => self.eor(Abs),
            0x4E => _ = self.modify(Abs, Self::lsr),
            0x4F => self.sre(Abs),

            0x50 => self.branch(!self.p.v),                     // BVC
            0x51 => self.eor(IndY),
            0x53 => self.sre(IndY),
            0x55 => self.eor(ZpX),
            0x56 => _ = self.modify(ZpX, Self::lsr),
            0x57 => self.sre(ZpX),
            0x58 => self.implied(|c| c.p.i = false),            // CLI
            0x59 => self.eor(AbsY),
            0x5B => self.sre(AbsY),
            0x5D => self.eor(AbsX),
            0x5E => _ = self.modify(AbsX, Self::lsr),
            0x5F => self.sre(AbsX),

            0x60 => self.rts(),
            0x61 => self.adc(IndX),
            0x63 => self.rra(IndX),
            0x65 => self.adc(Zp),
            0x66 => _ = self.modify(Zp, Self::ror),
            0x67 => self.rra(Zp),
            0x68 => self.pla(),
            0x69 => self.adc(Imm),
            0x6A => _ = self.modify(Acc, Self::ror),
            0x6B => self.arr(),
            0x6C => self.jmp_indirect(),
            0x6D => self.adc(Abs),
            0x6E => _ = self.modify(Abs, Self::ror),
            0x6F => self.rra(Abs),

            0x70 => self.branch(self.p.v),                      // BVS
            0x71 => self.adc(IndY),
            0x73 => self.rra(IndY),
            0x75 => self.adc(ZpX),
            0x76 => _ = self.modify(ZpX, Self::ror),
            0x77 => self.rra(ZpX),
            0x78 => self.implied(|c| c.p.i = true),             // SEI
            0x79 => self.adc(AbsY),
            0x7B => self.rra(AbsY),
            0x7D => self.adc(AbsX),
            0x7E => _ = self.modify(AbsX, Self::ror),
            0x7F => self.rra(AbsX),

            0x81 => self.store(IndX, self.a),
            0x83 => self.store(IndX, self.a & self.x),          // SAX
            0x84 => self.store(Zp, self.y),
            0x85 => self.store(Zp, self.a),
            0x86 => self.store(Zp, self.x),
            0x87 => self.store(Zp, self.a & self.x),            // SAX
            0x88 => self.implied(|c| c.y = c.dec(c.y)),         // DEY
            0x8A => self.implied(|c| c.a = c.nz(c.x)),          // TXA
            0x8B => self.ane(),
            0x8C => self.store(Abs, self.y),
            0x8D => self.store(Abs, self.a),
            0x8E => self.store(Abs, self.x),
            0x8F => self.store(Abs, self.a & self.x),           // SAX

            0x90 => self.branch(!self.p.c),                     // BCC
            0x91 => self.store(IndY, self.a),
            0x93 => self.store_and_high(IndY, self.a & self.x), // SHA
            0x94 => self.store(ZpX, self.y),
            0x95 => self.store(ZpX, self.a),
            0x96 => self.store(ZpY, self.x),
            0x97 => self.store(ZpY, self.a & self.x),           // SAX
            0x98 => self.implied(|c| c.a = c.nz(c.y)),          // TYA
            0x99 => self.store(AbsY, self.a),
            0x9A => self.implied(|c| c.move_stack(c.x)),        // TXS
            0x9B => self.tas(),
            0x9C => self.store_and_high(AbsX, self.y),          // SHY
            0x9D => self.store(AbsX, self.a),
            0x9E => self.store_and_high(AbsY, self.x),          // SHX
            0x9F => self.store_and_high(AbsY, self.a & self.x), // SHA

            0xA0 => self.ldy(Imm),
            0xA1 => self.lda(IndX),
            0xA2 => self.ldx(Imm),
            0xA3 => self.lax(IndX),
            0xA4 => self.ldy(Zp),
            0xA5 => self.lda(Zp),
            0xA6 => self.ldx(Zp),
            0xA7 => self.lax(Zp),
            0xA8 => self.implied(|c| c.y = c.nz(c.a)),          // TAY
            0xA9 => self.lda(Imm),
            0xAA => self.implied(|c| c.x = c.nz(c.a)),          // TAX
            0xAB => self.lxa(),
            0xAC => self.ldy(Abs),
            0xAD => self.lda(Abs),
            0xAE => self.ldx(Abs),
            0xAF => self.lax(Abs),

            0xB0 => self.branch(self.p.c),                      // BCS
            0xB1 => self.lda(IndY),
            0xB3 => self.lax(IndY),
            0xB4 => self.ldy(ZpX),
            0xB5 => self.lda(ZpX),
            0xB6 => self.ldx(ZpY),
            0xB7 => self.lax(ZpY),
            0xB8 => self.implied(|c| c.p.v = false),            // CLV
            0xB9 => self.lda(AbsY),
            0xBA => self.implied(|c| c.x = c.nz(c.s)),          // TSX
            0xBB => self.las(),
            0xBC => self.ldy(AbsX),
            0xBD => self.lda(AbsX),
            0xBE => self.ldx(AbsY),
            0xBF => self.lax(AbsY),

            0xC0 => self.compare(Imm, self.y),
            0xC1 => self.compare(IndX, self.a),
            0xC3 => self.dcp(IndX),
            0xC4 => self.compare(Zp, self.y),
            0xC5 => self.compare(Zp, self.a),
            0xC6 => _ = self.modify(Zp, Self::dec),
            0xC7 => self.dcp(Zp),
            0xC8 => self.implied(|c| c.y = c.inc(c.y)),         // INY
            0xC9 => self.compare(Imm, self.a),
            0xCA => self.implied(|c| c.x = c.dec(c.x)),         // DEX
            0xCB => self.sbx(),
            0xCC => self.compare(Abs, self.y),
            0xCD => self.compare(Abs, self.a),
            0xCE => _ = self.modify(Abs, Self::dec),
            0xCF => self.dcp(Abs),

            0xD0 => self.branch(!self.p.z()),                   // BNE
            0xD1 => self.compare(IndY, self.a),
            0xD3 => self.dcp(IndY),
            0xD5 => self.compare(ZpX, self.a),
            0xD6 => _ = self.modify(ZpX, Self::dec),
            0xD7 => self.dcp(ZpX),
            0xD8 => self.implied(|c| c.p.d = false),            // CLD
            0xD9 => self.compare(AbsY, self.a),
            0xDB => self.dcp(AbsY),
            0xDD => self.compare(AbsX, self.a),
            0xDE => _ = self.modify(AbsX, Self::dec),
            0xDF => self.dcp(AbsX),

            0xE0 => self.compare(Imm, self.x),
            0xE1 => self.sbc(IndX),
            0xE3 => self.isc(IndX),
            0xE4 => self.compare(Zp, self.x),
            0xE5 => self.sbc(Zp),
            0xE6 => _ = self.modify(Zp, Self::inc),
            0xE7 => self.isc(Zp),
            0xE8 => self.implied(|c| c.x = c.inc(c.x)),         // INX
            0xE9 => self.sbc(Imm),
            0xEA => self.idle(),                                // NOP
            0xEB => self.sbc(Imm),
            0xEC => self.compare(Abs, self.x),
            0xED => self.sbc(Abs),
            0xEE => _ = self.modify(Abs, Self::inc),
            0xEF => self.isc(Abs),

            0xF0 => self.branch(self.p.z()),                    // BEQ
            0xF1 => self.sbc(IndY),
            0xF3 => self.isc(IndY),
            0xF5 => self.sbc(ZpX),
            0xF6 => _ = self.modify(ZpX, Self::inc),
            0xF7 => self.isc(ZpX),
            0xF8 => self.implied(|c| c.p.d = true),             // SED
            0xF9 => self.sbc(AbsY),
            0xFB => self.isc(AbsY),
            0xFD => self.sbc(AbsX),
            0xFE => _ = self.modify(AbsX, Self::inc),
            0xFF => self.isc(AbsX),

            // Undocumented NOPs still make their reads.
            0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xFA => self.idle(),
            0x80 | 0x82 | 0x89 | 0xC2 | 0xE2 => _ = self.load(Imm),
            0x04 | 0x44 | 0x64 => _ = self.load(Zp),
            0x14 | 0x34 | 0x54 | 0x74 | 0xD4 | 0xF4 => _ = self.load(ZpX),
            0x0C => _ = self.load(Abs),
            0x1C | 0x3C | 0x5C | 0x7C | 0xDC | 0xFC => _ = self.load(AbsX),

            0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => {
                self.jam();
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
