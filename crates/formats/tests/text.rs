//! Text as people save, paste and capture it loads like a clean file. Damaged text never loads.

mod common;

use common::{PROGRAM, load, program};
use kim1_formats::{Format, Image, ReadOptions, plain_text, read_bytes};

const RECORDS: [(Format, &str); 3] = [
    (Format::Ptp, include_str!("samples/ptp-lf.ptp")),
    (Format::Ihex, include_str!("samples/ihex-type-04.hex")),
    (Format::Srec, include_str!("samples/srec-no-s9.s19")),
];

const DUMPS: [(Format, &str); 4] = [
    (Format::Dump, include_str!("samples/dump-woz.ahex")),
    (Format::Dump, include_str!("samples/dump-no-colon.hex")),
    (
        Format::Dump,
        include_str!("samples/bare-per-instruction.hex"),
    ),
    (Format::Dump, include_str!("samples/bare-utf8-bom.hex")),
];

const PROSE: &str = "\
KIM-1 DEMO
==========
Typed in by Zo\u{eb}, 12 Dec 76; shows C0DE 42 \u{2014} press a key.
2024-01-15 12:30:45
6502 machine code, 29 bytes
Date: 2024-01-15
Range: 0200-021C
ID: 01
Start: $0200
; 0200 is where it starts
# version 1.0 (c) 1976
See also page 12.
MD5 d41d8cd98f00b204e9800998ecf8427e demo.bin
";

#[track_caller]
fn assert_is_program(file: impl AsRef<[u8]>, format: Format, what: &str) {
    let loaded = load(file).unwrap_or_else(|error| panic!("{format}, {what}: {error}"));
    let found = (loaded.format, loaded.image.segments(), loaded.warnings);
    assert_eq!(found, (format, program().segments(), vec![]), "{what}");
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, message: &str) {
    let error = load(file).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn with_parity(text: &str, is_set: fn(u8) -> bool) -> Vec<u8> {
    let ascii = text.bytes().filter(u8::is_ascii);
    ascii
        .map(|byte| byte | u8::from(is_set(byte)) << 7)
        .collect()
}

/// The ways in which one text, with LF line ends, may reach us.
fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let prose = format!("{PROSE}\n{text}\n{PROSE}");
    let marked = format!("\u{FEFF}{prose}");
    let crlf = text.replace('\n', "\r\n");
    let mut sector = format!("{crlf}\x1A{}", &crlf[7..]).repeat(3).into_bytes();
    sector.truncate((crlf.len() + 1).next_multiple_of(128));
    vec![
        ("lower case", text.to_lowercase().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("LF CR", text.replace('\n', "\n\r").into()),
        ("no last line end", text.trim_end().into()),
        ("blank lines", text.replace('\n', "\n \n\n").into()),
        (
            "indented",
            each_line(text, |line| format!(" \t {line} \t")).into(),
        ),
        ("tabs", text.replace(' ', "\t").into()),
        (
            "quoted in mail",
            each_line(text, |line| format!("> > {line}")).into(),
        ),
        (
            "in a spreadsheet",
            each_line(text, |line| format!("\"{line}\",,")).into(),
        ),
        (
            "from a web page",
            each_line(text, |line| {
                format!("\u{A0}{}\u{200B}", line.replace(' ', "\u{A0}"))
            })
            .into(),
        ),
        ("fenced", format!("```text\n{text}```\n").into()),
        (
            "with comments",
            each_line(text, |line| format!("{line} ; checked twice")).into(),
        ),
        ("prose", prose.clone().into()),
        (
            "prose right next to it",
            format!("{PROSE}{text}{PROSE}").into(),
        ),
        (
            "Latin-1",
            prose
                .chars()
                .map(|c| u8::try_from(c).unwrap_or(0x97))
                .collect(),
        ),
        (
            "Cyrillic code page",
            [
                &b"\xCF\xF0\xEE\xE3\xF0\xE0\xEC\xEC\xE0 \xE4\xEB\xFF 6502\n".repeat(4),
                text.as_bytes(),
            ]
            .concat(),
        ),
        ("bit 7 astray", with_parity(&crlf, |byte| byte % 3 == 0)),
        ("UTF-8 mark", marked.clone().into()),
        (
            "UTF-16LE",
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (
            "UTF-16BE",
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ),
        (
            "UTF-16, unmarked",
            prose.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (
            "UTF-32",
            marked
                .chars()
                .flat_map(|c| u32::from(c).to_le_bytes())
                .collect(),
        ),
        (
            "UTF-32BE, with a picture",
            format!("\u{FEFF}A demo \u{1F600}\n{text}")
                .chars()
                .flat_map(|c| u32::from(c).to_be_bytes())
                .collect(),
        ),
        (
            "UTF-16, with leader",
            format!("\u{FEFF}\0{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
        (
            "UTF-16, and a byte of Ctrl-Z",
            marked
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .chain([0x1A])
                .collect(),
        ),
        (
            "escapes cut short",
            each_line(text, |line| format!("\x1B]0;kim\n\x1B[1; {line}\x1B[")).into(),
        ),
        (
            "terminal reset",
            format!("\x1B[!p\x1B[?3;4l\x1B>\x1B(B{text}").into(),
        ),
        (
            "even parity",
            with_parity(&crlf, |byte| byte.count_ones() % 2 == 1),
        ),
        (
            "odd parity",
            with_parity(&prose, |byte| byte.count_ones() % 2 == 0),
        ),
        ("mark parity", with_parity(&crlf, |_| true)),
        (
            "punched",
            format!(
                "\0\0\0\x7F\x7F\x12{}\x14\x13",
                text.replace('\n', "\r\n\0\0\0")
            )
            .into(),
        ),
        (
            "coloured",
            each_line(text, |line| format!("\x1B[1;32m{line}\x1B[0m\x1B[K")).into(),
        ),
        (
            "captured",
            format!("\x1B]0;kim\x07\x1B[2JKIM\nQ\n{text}\x07\x0CKIM\n").into(),
        ),
        ("corrected", text.replacen("0", "9\x08 \x080", 1).into()),
        ("Ctrl-Z", format!("{crlf}{}", "\x1A".repeat(40)).into()),
        ("stale CP/M sector", sector),
        (
            "junk after Ctrl-Z",
            [crlf.as_bytes(), b"\x1A\xE5\xE5\x01;18\xC3\x05"].concat(),
        ),
    ]
}

#[test]
fn every_format_loads_however_it_was_saved() {
    for (format, sample) in RECORDS.into_iter().chain(DUMPS) {
        let text = each_line(sample.trim_start_matches('\u{FEFF}').trim(), str::to_owned);
        for (what, file) in savings(&text) {
            assert_is_program(file, format, what);
        }
    }
}

#[test]
fn plain_text_is_the_same_however_it_was_saved_or_punched() {
    let text = "\u{FEFF}10 PRINT\r\nRUN\r\n";
    let files: [Vec<u8>; 8] = [
        text.into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"10 PRINT\nRUN".into(),
        b"10 PRINT\rRUN\r\x1A\x1A".into(),
        b"\0\x0010 PRINT\r\n\0\0RUN\r\n\0".into(),
        with_parity(text, |_| true),
        with_parity(text, |byte| byte.count_ones() % 2 == 1),
    ];
    for file in files {
        assert_eq!(plain_text(&file).unwrap(), "10 PRINT\nRUN", "{file:?}");
    }
    assert_eq!(plain_text(b"caf\xE9\n").unwrap(), "caf\u{E9}");
    assert_eq!(plain_text(b"\xA9\x00\x85\x01\x4C\x00\x02"), None);
    assert_eq!(plain_text(b"\xA9\x01\x85\xFA\x4C\x4F\x1C"), None);
}

#[test]
fn records_load_however_they_were_laid_out() {
    let spread = |line: &str, width, gap| {
        let (mark, digits) = line.split_at(1);
        let groups: Vec<_> = digits
            .as_bytes()
            .chunks(width)
            .map(String::from_utf8_lossy)
            .collect();
        format!("{mark}{}", groups.join(gap))
    };
    for (format, text) in RECORDS {
        assert_is_program(
            each_line(text, |line| spread(line, 4, " ")),
            format,
            "spaced",
        );
        assert_is_program(
            each_line(text, |line| spread(line, 39, "\n")),
            format,
            "wrapped",
        );
        assert_is_program(text.replace('\n', ""), format, "all on one line");
        assert_is_program(
            each_line(text, |line| format!("[12:30:45] {line}")),
            format,
            "logged",
        );
        assert_is_program(
            each_line(text, |line| format!("<p>{line}</p>")),
            format,
            "HTML",
        );
        assert_is_program(
            format!(
                "{{\\rtf1\\ansi\n\\f0\\fs24 {}}}",
                text.replace('\n', "\\\n")
            ),
            format,
            "RTF",
        );
    }
}

/// The program in rows of `width`, each made from its address, its bytes and their characters.
fn dump(width: usize, row: impl Fn(usize, Vec<String>, String) -> String) -> String {
    let rows = (0x200..)
        .step_by(width)
        .zip(PROGRAM.chunks(width))
        .map(|(address, bytes)| {
            let shown = bytes.iter().map(|&b| {
                if (0x20..0x7F).contains(&b) {
                    b.into()
                } else {
                    '.'
                }
            });
            row(
                address,
                bytes.iter().map(|byte| format!("{byte:02X}")).collect(),
                shown.collect(),
            )
        });
    rows.map(|row| row + "\n").collect()
}

#[test]
fn dumps_load_with_any_punctuation() {
    let addresses = [
        "@: ", "@:", "@ : ", "@- ", "@ ", "@\t", "$@: ", "0x@ ", "@h: ", "@ = ", "@ | ", "@,", "",
    ];
    let bytes = [
        ("", " "),
        ("", ","),
        ("", ", "),
        ("$", ","),
        ("0x", ", "),
        ("", "."),
        ("", "-"),
        ("", ":"),
        ("", ";"),
        ("", " ; "),
        ("", " | "),
        ("\\x", ""),
    ];
    for address in addresses {
        for (prefix, gap) in bytes {
            let text = dump(8, |at, bytes, _| {
                let bytes: Vec<_> = bytes.iter().map(|byte| format!("{prefix}{byte}")).collect();
                address.replace('@', &format!("{at:04X}")) + &bytes.join(gap)
            });
            assert_is_program(&text, Format::Dump, &text);
        }
    }
}

#[test]
fn dumps_load_as_tools_and_books_lay_them_out() {
    let in_twos = |bytes: Vec<String>| {
        bytes
            .chunks(2)
            .map(|two| two.concat() + " ")
            .collect::<String>()
    };
    let heading = "Offset(h) 00 01 02 03 04 05 06 07\n";
    let layouts = [
        dump(16, |at, bytes, shown| {
            format!("{at:08x}  {:48}  |{shown}|", bytes.join(" "))
        }) + "0000021d\n",
        dump(16, |at, bytes, shown| {
            format!("{at:08x}: {:40} {shown}", in_twos(bytes))
        }),
        dump(4, |at, bytes, shown| {
            format!("{at:06x} {:11}  >{shown}<", bytes.join(" "))
        }),
        heading.to_owned()
            + &dump(8, |at, bytes, shown| {
                format!("{at:08X}  {:23}  {shown}", bytes.join(" "))
            }),
        heading[9..].to_owned() + &dump(8, |at, bytes, _| format!("{at:04X} {}", bytes.join(" "))),
        dump(9, |_, bytes, _| bytes.concat()),
        dump(9, |at, bytes, shown| {
            format!("{at:04X}: {:18}  {shown}", bytes.concat())
        }),
        dump(1, |at, bytes, _| format!("{at:04X} {} ", bytes[0])),
        dump(3, |at, bytes, _| {
            format!(
                "{at:04X} {:8}   LOOP  LDA #$10   count down",
                bytes.join(" ")
            )
        }),
        dump(3, |_, bytes, _| {
            format!("{:8}  // step 10", bytes.join(" "))
        }),
        dump(8, |_, bytes, _| format!("\t.byte ${}", bytes.join(",$"))),
        dump(8, |at, bytes, _| {
            format!("{at:04X}:\n  {}", bytes.join(" "))
        }),
        format!("0200\n{}", dump(8, |_, bytes, _| bytes.join(" "))),
        format!("0200 {}", dump(29, |_, bytes, _| bytes.join(".") + ".")),
        format!(
            "unsigned char demo[] = {{\n{}}};\nint length = 29;\n",
            dump(12, |_, bytes, _| format!("  0x{},", bytes.join(", 0x")))
        ),
    ];
    for text in layouts {
        assert_is_program(&text, Format::Dump, &text);
    }
}

#[test]
fn a_star_repeats_the_line_above() {
    let loaded = load("000200 ea 00\n*\n000208 60\n000209\n").unwrap();
    let bytes = [0xEA, 0, 0xEA, 0, 0xEA, 0, 0xEA, 0, 0x60];
    assert_eq!(loaded.image, Image::from_bytes(0x200, &bytes).unwrap());
    assert_refused("000200 ea 00\n*\n", "line 2");
    assert_refused("000200 ea 00\n*\n000205 60\n", "line 2");
}

#[test]
fn a_dump_that_passes_for_intel_hex_is_still_a_dump() {
    let loaded = load("0200: 01 00 00 00 FF 00\n: 01 00 00 00 FF 00\n").unwrap();
    assert_eq!((loaded.format, loaded.image.len()), (Format::Dump, 12));
}

/// Every text that is one slip away: a character lost, added or changed, or the rest cut off.
fn slips<'a>(text: &'a str, wrong: &'a str) -> impl Iterator<Item = String> {
    text.char_indices().flat_map(move |(at, c)| {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let changed = wrong.chars().flat_map(move |new| {
            [
                format!("{before}{new}{after}"),
                format!("{before}{new}{c}{after}"),
            ]
        });
        changed.chain([format!("{before}{after}"), before.to_owned()])
    })
}

#[test]
fn no_slip_in_a_record_goes_unnoticed() {
    for (format, text) in RECORDS {
        for slipped in slips(text, "07FOx;:S #\n\0\x01\u{e9}").filter(|text| text.len() > 10) {
            if let Ok(loaded) = load(&slipped) {
                let is_whole = loaded.image.segments() == program().segments();
                let is_cut_between_records =
                    text.starts_with(&slipped) && !loaded.warnings.is_empty();
                assert!(
                    loaded.format == format && (is_whole || is_cut_between_records),
                    "{slipped}"
                );
            }
        }
    }
}

#[test]
fn no_stray_character_in_a_dump_goes_unnoticed() {
    for (_, text) in DUMPS {
        for (at, _) in text.match_indices(|c: char| c.is_ascii_hexdigit()) {
            for wrong in ["O", "l", "G", "y", "S", "?", "%", "\x01", "\u{e9}", "zz"] {
                let slipped = format!("{}{wrong}{}", &text[..at], &text[at + 1..]);
                let line = text[..at].matches('\n').count() + 1;
                match load(&slipped) {
                    // `Dzz` above the bytes could be a title, so that can only be pointed out.
                    Ok(loaded) if slipped.contains("\nDzz") && line == 2 => {
                        assert!(loaded.notices[1].contains("lines 3 to 14"));
                    }
                    Ok(loaded) => assert_eq!(loaded.image, program(), "{slipped}"),
                    Err(error) => assert!(
                        error.to_string().contains(&format!("line {line}:")),
                        "{slipped}{error}"
                    ),
                }
            }
        }
    }
}

#[test]
fn doubtful_dumps_are_refused() {
    assert_refused(
        "0200: D8 A2 02 BD\n0204: 1A 02 9",
        "line 2: the file ends in the middle",
    );
    assert_refused("D8 A2 #2 BD\n", "line 1");
    assert_refused("D8 A2 02\nBD1A 02\n95 F9\n", "line 1");
    assert_refused("D8A2 02 BD\n1A 02\n", "line 2");
    assert_refused("D8\nA202\nBD 1A 02\n", "line 2");
    assert_refused("D8\n0202\nBD 1A 02\n", "line ");
    assert_refused("D8\n20 JSR 1F\nBD 1A 02\n", "line 2");
    assert_refused("0200: D8 A2 02\n\n12\n\n0203: BD\n", "line 3");
    assert_refused("0000000 a2d8 bd02 021a f995\n0000008\n", "nothing to load");
    assert_refused("216,162,2,189\n26,10,16,32\n", "line 1");
    assert_refused(
        "FFFE: 01 02 03\n",
        "line 1: 3 bytes at FFFE would run past FFFF",
    );
    assert_refused(
        "10200: 01 02 03\n",
        "line 1: the address 10200 is past FFFF",
    );
}

#[test]
fn odd_dumps_load_with_a_warning() {
    let warning = |text: &str| load(text).unwrap().warnings.concat();
    assert!(
        warning("0200: D8 A2 02 BD 02\n0206: 95 F9\n")
            .contains("line 2: no bytes were given for 0205")
    );
    assert!(warning("0200: D8 A2 02\n0202: 95 F9\n").contains("line 2: this replaces"));
    assert!(warning("0200: D8 A 02\n").contains("line 1: one byte has a single digit"));
    assert!(warning("D8 A2 02\nand now the loop\nBD 1A 02\n").contains("line 2: this text"));
}

#[test]
fn wider_records_load_if_they_stay_within_64k() {
    let start = |text| load(text).map(|loaded| (loaded.image.get(0x210), loaded.image.start));
    let found = (Some(0xEA), Some(0x210));
    assert_eq!(
        start(":020000020020DC\n:01001000EA05\n:0400000300200010C9\n:00000001FF").unwrap(),
        found
    );
    assert_eq!(start("S205000210EAFE\nS804000210E9").unwrap(), found);
    assert_eq!(start("S30600000210EAFD\nS70500000210E8").unwrap(), found);
    assert_refused(
        ":020000040001F9\n:01001000EA05\n",
        "line 2: the address 10010 is past FFFF",
    );
    assert_refused(
        "S1040210EAFF\nS5030002FA\n",
        "line 2: this counts 2 data records, but there are 1",
    );
}

#[test]
fn a_stray_ctrl_z_does_not_hide_records() {
    let sector = format!("{:128}", RECORDS[0].1.replacen('\n', "\n\x1A", 1));
    assert_refused(sector, "line 2: a Ctrl-Z ends the file here");
}

#[test]
fn records_without_their_marks_are_not_a_dump() {
    for (_, text) in RECORDS {
        assert_refused(each_line(text, |line| line[1..].into()), "line 1:");
    }
}

#[test]
fn joined_files_load_whole() {
    let loaded =
        load(";010200EA00ED\r\n;0000010001\r\n\x1A\x1A;0103006000 64\r\n;0000010001\r\n").unwrap();
    assert_eq!(
        (loaded.image.get(0x200), loaded.image.get(0x300)),
        (Some(0xEA), Some(0x60))
    );
    assert_refused(
        format!("{}{}", RECORDS[0].1, RECORDS[1].1),
        "looks like data",
    );
}

#[test]
fn other_text_is_not_loaded_as_a_binary_unless_named_so() {
    let source = "        .org $0200\nstart:  lda #$42 ; the answer\n        brk\n";
    for text in [PROSE, source] {
        assert_refused(text, "read it as raw");
        let mut options = ReadOptions::default();
        options.name = Some("words.BIN".into());
        assert_eq!(
            read_bytes(text.as_bytes(), &options).unwrap().format,
            Format::Raw
        );
    }
    let mut options = ReadOptions::default();
    options.name = Some("table.s".into());
    let error = read_bytes(b"table:\n  .byte $01, $02, $03\n", &options).unwrap_err();
    assert!(error.to_string().contains("it must be assembled"));
    assert_refused(b"PK\x03\x04\x14\0\0\0", "ZIP");
}

#[test]
fn messages_pass_on_no_control_characters() {
    let error = load("0200: D8 A2 \x1Bc\u{202E} BD 1A\n")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("line 1") && error.bytes().all(|c| (0x20..0x7F).contains(&c)),
        "{error}"
    );
}
