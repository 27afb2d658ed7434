//! The 65C02's cycle counts and decimal sums, which are not all as the `mos6502` crate has them.

use kim1_cpu::{Bus, Cpu, Purpose, Registers, Status};

/// The cycles of each opcode on a W65C02S. A letter adds one more: `p` if indexing crosses a page,
/// `d` in decimal mode, and `b` if the branch is taken, and again if it crosses a page.
const CYCLES: &str = "
    7   6    2   1   5   3   5   5   3   2    2   1   6   4    6   5b
    2b  5p   5   1   5   4   6   5   2   4p   2   1   6   4p   6p  5b
    6   6    2   1   3   3   5   5   4   2    2   1   4   4    6   5b
    2b  5p   5   1   4   4   6   5   2   4p   2   1   4p  4p   6p  5b
    6   6    2   1   3   3   5   5   3   2    2   1   3   4    6   5b
    2b  5p   5   1   4   4   6   5   2   4p   3   1   8   4p   6p  5b
    6   6d   2   1   3   3d  5   5   4   2d   2   1   6   4d   6   5b
    2b  5pd  5d  1   4   4d  6   5   2   4pd  4   1   6   4pd  6p  5b
    2b  6    2   1   3   3   3   5   2   2    2   1   4   4    4   5b
    2b  6    5   1   4   4   4   5   2   5    2   1   4   5    5   5b
    2   6    2   1   3   3   3   5   2   2    2   1   4   4    4   5b
    2b  5p   5   1   4   4   4   5   2   4p   2   1   4p  4p   4p  5b
    2   6    2   1   3   3   5   5   2   2    2   3   4   4    6   5b
    2b  5p   5   1   4   4   6   5   2   4p   3   3   4   4p   7   5b
    2   6d   2   1   3   3d  5   5   2   2d   2   1   4   4d   6   5b
    2b  5pd  5d  1   4   4d  6   5   2   4pd  4   1   4   4pd  7   5b";

/// One instruction, and the same byte everywhere else.
struct Memory {
    at: u16,
    code: [u8; 3],
    elsewhere: u8,
    cycles: Vec<(u16, Purpose)>,
}

impl Bus for Memory {
    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        self.cycles.push((address, purpose));
        let offset = usize::from(address.wrapping_sub(self.at));
        self.code.get(offset).copied().unwrap_or(self.elsewhere)
    }

    fn write(&mut self, address: u16, _: u8, purpose: Purpose) {
        self.cycles.push((address, purpose));
    }
}

fn step(registers: Registers, code: [u8; 3], elsewhere: u8) -> (Registers, Vec<(u16, Purpose)>) {
    let (mut cpu, at, cycles) = (Cpu::default(), registers.pc, Vec::new());
    cpu.registers = registers;
    let mut memory = Memory {
        at,
        code,
        elsewhere,
        cycles,
    };
    cpu.run_as_65c02_while(&mut memory, |_, _| false);
    (cpu.registers, memory.cycles)
}

/// With all flags but D clear or all set, and the same for the bits of the byte in memory.
fn is_taken(opcode: u8, flags: bool, bits: bool) -> bool {
    match opcode {
        0x80 => true,
        _ if opcode & 0x0F == 0x0F => bits == (opcode >= 0x80),
        _ => flags == (opcode & 0x20 != 0),
    }
}

#[test]
fn every_opcode_takes_the_cycles_in_the_table() {
    let table: Vec<&str> = CYCLES.split_whitespace().collect();
    assert_eq!(table.len(), 256);
    for (opcode, entry) in (0..=0xFF).zip(table) {
        for case in 0..64 {
            let [crosses, decimal, flags, bits, far, goes_nowhere] =
                std::array::from_fn(|bit| case >> bit & 1 != 0);
            // The low byte of a base address is 20, FF or 0, and a branch goes 20 ahead or none.
            let (operand, byte) = (
                if goes_nowhere { 0 } else { 0x20 },
                if bits { 0xFF } else { 0 },
            );
            let index = if crosses { 0xF0 } else { 0 };
            let mut p = Status::from(if flags { 0xFF } else { 0 });
            p.d = decimal;
            let pc = if far { 0x02F0 } else { 0x0200 };
            let registers = Registers {
                pc,
                a: 0,
                x: index,
                y: index,
                s: 0x80,
                p,
            };

            let base = if opcode & 0x1F == 0x11 { byte } else { operand };
            let taken = entry.contains('b') && is_taken(opcode, flags, bits);
            let extras = [
                entry.contains('p') && crosses && base != 0,
                entry.contains('d') && decimal,
                taken,
                taken && far && !goes_nowhere,
            ];
            let least: usize = entry[..1].parse().unwrap();
            assert_eq!(
                step(registers, [opcode, operand, operand], byte).1.len(),
                least + extras.into_iter().filter(|&extra| extra).count(),
                "{opcode:02X}, case {case:06b}"
            );
        }
    }
}

#[test]
fn each_access_has_its_purpose() {
    for opcode in 0..=0xFF {
        let registers = Registers {
            pc: 0x0200,
            s: 0x80,
            ..Registers::default()
        };
        let (_, cycles) = step(registers, [opcode, 0x40, 0x30], 0x50);
        for (address, purpose) in cycles.into_iter().skip(1) {
            let expected = match address {
                0x0200 => Purpose::Dummy,
                0x0201 | 0x0202 => Purpose::Operand,
                0x0100..0x0200 => Purpose::Stack,
                0xFFFE.. => Purpose::Vector,
                _ => Purpose::Data,
            };
            assert_eq!(purpose, expected, "{opcode:02X} at {address:04X}");
        }
    }
}

#[test]
fn decimal_sums_are_right_and_overflow_as_signed_digits_do() {
    let bcd = |n: i32| (n / 10 * 16 + n % 10) as u8;
    for (a, b, carry) in (0..20_000).map(|n| (n / 200, n / 2 % 100, n % 2)) {
        let p = Status {
            d: true,
            c: carry == 1,
            ..Status::default()
        };
        let registers = Registers {
            pc: 0x0280,
            a: bcd(a),
            p,
            ..Registers::default()
        };
        // The high digits are signed: 8 and 9 are -8 and -7.
        let signed = |n: i32| if n < 80 { n / 10 } else { n / 10 - 16 };
        let high = signed(a) + signed(b) + (a % 10 + b % 10 + carry) / 10;
        let (sum, difference) = (a + b + carry, a - b - 1 + carry);
        let binary = i32::from(bcd(a) as i8) - i32::from(bcd(b) as i8) - 1 + carry;
        for (opcode, result, c, v) in [
            (0x69, sum % 100, sum > 99, !(-8..8).contains(&high)),
            (0x72, sum % 100, sum > 99, !(-8..8).contains(&high)),
            (
                0xE9,
                difference.rem_euclid(100),
                difference >= 0,
                i8::try_from(binary).is_err(),
            ),
        ] {
            let (after, _) = step(registers, [opcode, bcd(b), 0], bcd(b));
            let (n, z) = (result >= 80, result == 0);
            let expected = (bcd(result), Status { n, v, z, c, ..p });
            assert_eq!(
                (after.a, after.p),
                expected,
                "{opcode:02X}: {a}, {b}, {carry}"
            );
        }
    }
}
