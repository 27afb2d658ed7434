//! The ROM image: its constants, the rules that its code keeps, and a second opinion from ca65.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kim1_asm::{Assembler, Content};
use kim1_roms::MONITOR;

const JMP: u8 = 0x4C;
const JSR: u8 = 0x20;
const ROR: [u8; 5] = [0x66, 0x6A, 0x6E, 0x76, 0x7E];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("roms/monitor/monitor.s")
}

fn rom(address: u16, length: usize) -> &'static [u8] {
    &MONITOR[usize::from(address) - 0x1800..][..length]
}

/// Each instruction and its address. The assembler's default is to refuse undocumented ones.
fn instructions() -> Vec<(u16, &'static [u8])> {
    let read = &mut |path: &Path| fs::read(path);
    let monitor = Assembler::new().assemble(source(), read).unwrap();
    assert_eq!(monitor.image(), MONITOR);
    assert!(monitor.warnings().is_empty(), "{:?}", monitor.warnings());
    let regions = monitor.regions().iter();
    let code = regions.filter(|region| region.content == Content::Code);
    let code = Vec::from_iter(code.map(|at| (at.address, rom(at.address, at.length))));
    assert!(code.len() > 500);
    code
}

#[test]
fn the_constants_are_where_programs_read_them() {
    let segments = b"\xBF\x86\xDB\xCF\xE6\xED\xFD\x87\xFF\xEF\xF7\xFC\xB9\xDE\xF9\xF1";
    assert_eq!(rom(0x1FE7, 16), segments);
    let messages = Vec::from_iter(rom(0x1FD5, 18).iter().rev().copied());
    assert_eq!(messages, b"\x13 ERR\x13 KIM\r\n\0\0\0\0\0\0");
    assert_eq!(rom(0x1FFA, 6), [0x1C, 0x1C, 0x22, 0x1C, 0x1F, 0x1C]);
    assert_eq!(rom(0x1BFA, 6), [0x6B, 0x1A].repeat(3));
}

#[test]
fn it_runs_on_a_6502_without_ror() {
    for (address, bytes) in instructions() {
        assert!(!ROR.contains(&bytes[0]), "ROR at {address:04X}");
    }
}

#[test]
fn the_upper_rom_never_leaves_the_range_that_single_step_spares() {
    for (address, bytes) in instructions() {
        let target = match *bytes {
            [JMP | JSR, low, high] => u16::from_le_bytes([low, high]),
            [opcode, offset] if opcode & 0x1F == 0x10 => {
                (address + 2).wrapping_add_signed(offset.cast_signed().into())
            }
            _ => continue,
        };
        assert!(
            address < 0x1C00 || (0x1C00..0x2000).contains(&target),
            "{address:04X} goes to {target:04X}"
        );
    }
}

#[test]
#[ignore = "needs ca65"]
fn ca65_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kim1.inc"), kim1_asm::KIM1_INC).unwrap();
    let run = |command: &mut Command| {
        let status = command.current_dir(folder.path()).status();
        assert!(status.expect("cc65 is installed").success());
    };
    run(Command::new("ca65")
        .args(["-I", ".", "-o", "monitor.o"])
        .arg(source()));
    run(Command::new("ld65").args(["-t", "none", "-o", "monitor.bin", "monitor.o"]));
    assert_eq!(
        fs::read(folder.path().join("monitor.bin")).unwrap(),
        MONITOR
    );
}
