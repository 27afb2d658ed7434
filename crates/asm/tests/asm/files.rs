//! Finding files, and reading them however they were saved.

use std::io;
use std::path::Path;

use kim1_asm::{Assembler, monitor_address, monitor_name};

use crate::{assemble_files, bytes, refuses};

#[test]
fn every_way_of_saving_gives_the_same_program() {
    let text = "; café\nloop:\tlda #1\n\tjmp loop\n";
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 9] = [
        windows.clone().into(),
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        text.replace('\t', "\u{A0}").into(),
        format!("{windows}\x1A\x1A").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ];
    for file in saved {
        let program = assemble_files(&[("main", &file)]).unwrap();
        assert_eq!(program.image(), [0xA9, 1, 0x4C, 0, 2]);
        assert_eq!(program.regions()[1].line, 3);
        assert_eq!(program.source_line("main", 1).unwrap(), "; café");
    }
}

#[test]
fn unmarked_utf16_may_be_mostly_in_another_alphabet() {
    let text = "; Ничего не делает\n nop";
    let file: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(kim1_asm::decode_text(&file).unwrap(), text);
}

#[test]
fn includes_are_sought_beside_the_includer_then_the_main_file() {
    let program = assemble_files(&[
        ("game/main.s", br#".include "lib\one.s""#),
        ("game/lib/one.s", b".include \"two.s\"\n.incbin \"data\", 1"),
        ("game/lib/two.s", b".byte 1"),
        ("game/two.s", b".byte 99"),
        ("game/data", &[0, 2, 3]),
    ]);
    assert_eq!(program.unwrap().image(), [1, 2, 3]);
}

#[test]
fn then_in_each_folder_that_is_given() {
    let assembler = Assembler::new().include_folder("one").include_folder("two");
    let assemble = |main: &'static str| {
        assembler.assemble("main", &mut |path: &Path| match &*path
            .to_string_lossy()
            .replace('\\', "/")
        {
            "main" => Ok(main.into()),
            "a" | "one/b" | "two/c" => Ok(".byte 1".into()),
            "one/a" | "two/b" => Ok(".byte 99".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        })
    };
    let program = assemble(".include \"a\"\n.include \"b\"\n.include \"c\"");
    assert_eq!(program.unwrap().image(), [1, 1, 1]);
    let lost = assemble(".include \"d\"").unwrap_err().to_string();
    assert!(lost.contains("beside main or in one or in two"), "{lost}");
}

#[test]
fn a_users_own_kim1_inc_comes_first() {
    let program = assemble_files(&[
        ("main", b".include \"kim1.inc\"\n.byte MODE"),
        ("kim1.inc", b"MODE = 1"),
    ]);
    assert_eq!(program.unwrap().image(), [1]);
}

#[test]
fn the_built_in_names_can_be_looked_up() {
    assert_eq!(
        bytes("#include \"kim1.inc\"\n cmp #KEY_GO : jsr GETKEY"),
        [0xC9, 0x13, 0x20, 0x6A, 0x1F]
    );
    assert_eq!(monitor_name(0x1F1F), Some("SCANDS"));
    assert_eq!(monitor_address("pointl"), Some(0x00FA));
    assert_eq!(monitor_name(0x0013), None, "a key code is not an address");
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    refuses(
        ".include \"lost.s\"\n jmp defined_there",
        "can't find `lost.s`",
    );
    let binary = assemble_files(&[("game.bin", &[0xA9, 0, 0x85, 0xFA, 0x60])]).unwrap_err();
    assert!(binary.to_string().contains("game.bin is not text"));
    let short =
        assemble_files(&[("main", b".incbin \"data\", 1, 2"), ("data", &[1, 2])]).unwrap_err();
    assert!(short.to_string().contains("only 2 bytes"));
    let locked =
        Assembler::new().assemble("main.s", &mut |_: &Path| Err(io::Error::other("locked")));
    assert_eq!(
        locked.unwrap_err().to_string(),
        "error: can't read main.s: locked"
    );
}
