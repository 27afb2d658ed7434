//! Assembly listings, as assemblers print them and as people retype and scan them.

mod common;

use common::load;
use kim1_formats::Image;

const GOOD: &str = include_str!("cases/listing-good.txt");
const PACKED: &str = include_str!("cases/packed-bytes.txt");
const NUMBERED: &str = include_str!("cases/line-numbered.txt");
const ONE_SPACE: &str = include_str!("cases/one-space.txt");
const EQUATES: &str = include_str!("cases/equates.txt");
const LISTINGS: [&str; 5] = [GOOD, PACKED, NUMBERED, ONE_SPACE, EQUATES];

const CODE: &[u8] = b"\xD8\xA9\x00\x85\x10\xA2\x03\x20\x1F\x1F\x65\x10\xCA\x10\xF8\xC6\x10\
    \xAD\x40\x17\x4C\x00\x02";

/// The listing must give `CODE` and then these bytes, with no warning.
#[track_caller]
fn assert_gives(listing: &str, more: &[u8]) {
    let loaded = load(listing).unwrap_or_else(|error| panic!("{error}\n{listing}"));
    let image = Image::from_bytes(0x0200, &[CODE, more].concat()).unwrap();
    assert_eq!(
        (loaded.image.segments(), loaded.warnings),
        (image.segments(), vec![]),
        "\n{listing}"
    );
}

#[track_caller]
fn assert_refused(listing: &str, message: &str) {
    let error = load(listing).expect_err(listing).to_string();
    assert!(error.starts_with(message), "{error}\n{listing}");
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    let lines = (1..).zip(text.lines());
    lines.map(|(n, line)| change(n, line) + "\n").collect()
}

fn with_single_spaces(text: &str) -> String {
    each_line(text, |_, line| {
        Vec::from_iter(line.split_whitespace()).join(" ")
    })
}

#[test]
fn listings_load_in_any_layout() {
    for listing in LISTINGS {
        assert_gives(listing, &[]);
        assert_gives(&listing.to_lowercase(), &[]);
        assert_gives(&with_single_spaces(listing), &[]);
        assert_gives(&with_single_spaces(listing).replace(' ', "\t"), &[]);
        assert_gives(&listing.replace(' ', "  "), &[]);
        assert_gives(&each_line(listing, |_, line| format!("> {line}")), &[]);
        let notes = "0010 BIT 7 is the sign\nSYMBOLS\nADD 020A  LOOP 0207\nSTART 0200\n";
        assert_gives(&format!("1977 DEMO\nPAGE 1\n\n{listing}\n{notes}"), &[]);
    }
}

#[test]
fn an_address_with_a_dash_and_packed_bytes_is_no_range() {
    let as_an_apple_lists = |_, line: &str| format!("{}-   {}", &line[..4], &line[5..11]);
    assert_gives(&each_line(PACKED, as_an_apple_lists), &[]);
}

#[test]
fn lines_may_be_numbered_in_any_way() {
    let numberings: [fn(usize) -> String; 5] = [
        |n| format!("{n:5}  "),
        |n| format!("{n:04} "),
        |n| format!("{:04}: ", 10 * n),
        |n| format!("{:04} ", 196 + n),
        |n| format!("{}. ", 8 + n),
    ];
    let unassembled = "; 01 02 03\n\n        .BYTE $01,$02\nA1      LDA #$10\n0200\n";
    for number in numberings {
        for listing in [GOOD, PACKED, ONE_SPACE, EQUATES] {
            let listing = format!("{unassembled}{listing}0217  END\n");
            assert_gives(&each_line(&listing, |n, line| number(n) + line), &[]);
        }
    }
    assert_gives(&each_line(NUMBERED, |_, line| line[..19].into()), &[]);
    let after_bytes = |n, line: &str| format!("{}  {:3}  {}", &line[..13], n + 5, &line[15..]);
    assert_gives(&each_line(GOOD, after_bytes), &[]);
}

#[test]
fn labels_and_directives_are_not_taken_for_bytes() {
    for label in ["FACE ", "A1   ", "DEC: ", "ADD  ", "INC1 "] {
        for listing in [GOOD, PACKED, NUMBERED] {
            assert_gives(&listing.replace("START ", &format!("{label} ")), &[]);
        }
    }
    for listing in [GOOD, PACKED] {
        assert_gives(
            &format!("0200           FACE\n0200           A1\n{listing}"),
            &[],
        );
    }
    assert_gives(&ONE_SPACE.replace("START", "FACE"), &[]);
    let tails = [
        (GOOD, "0217 01 02     DB $01,$02\n0219 03        DB 3"),
        (GOOD, "0217 01  02  03   .BYTE 1,2,3"),
        (GOOD, "0217 01,02,03  DEC1 .BYTE 1,2,3"),
        (ONE_SPACE, "0217 01 02 TABLE .BYTE 1,2,3\n0219 03"),
        (PACKED, "0217 0102      TABLE .WORD $0201\n0219 03"),
        (PACKED, "0217 01        .BYTE 1,2,3\n0218 0203"),
        (
            NUMBERED,
            "0120: 0217 01  TABLE  .BYTE 1,2,3\n      0218 02 03",
        ),
        (NUMBERED, "0120: 0217 01 = $01\n0130: 0218 02 03  LDAIM $03"),
    ];
    let numbered = each_line(GOOD, |n, line| format!("{n:4}  {line}"));
    for tail in ["01\n           02 03", "01 02  .BYTE 1,2,3\n           03"] {
        assert_gives(&format!("{numbered}  12  0217 {tail}\n  13\n"), &[1, 2, 3]);
    }
    for (listing, tail) in tails {
        assert_gives(&format!("{listing}{tail}\n"), &[1, 2, 3]);
    }
}

#[test]
fn a_line_that_cannot_be_read_is_refused() {
    let not_an_address = |word| format!("\"{word}\" is not a hex address");
    assert_refused(
        include_str!("cases/ocr-address.txt"),
        &format!("line 3: {}", not_an_address("O2O3")),
    );
    assert_refused(
        include_str!("cases/ocr-first-address.txt"),
        &format!("line 1: {}", not_an_address("O2OO")),
    );
    assert_refused("0200 D8  binary\nO2O1 85 10  counter\n", "line 2");
    assert_refused("1780 3F speeds\n1781 DE 85 14 D4\n", "line 1");
    assert_refused("0200 D8  binary\n0201 8510  counter\n", "line 2");
    assert_refused(
        &ONE_SPACE.replace("1F 1F", "1F"),
        "line 5: the instruction 20 has a length of 3, not 2",
    );
    assert_refused(&ONE_SPACE.replace("START CLD", "A1 CLD"), "line 1");
    assert_refused(
        &GOOD.replace("85 10", "     "),
        "line 3: the bytes for 0203 can't be made out",
    );
    for (listing, tail, cause) in [
        (GOOD, "0217 0200  .WORD START", "can't tell the byte order"),
        (
            PACKED,
            "0217 010203...TABLE !byte 1",
            "the listing shows only",
        ),
        (PACKED, "0300 0102 speeds", "can't tell where the bytes end"),
        (NUMBERED, "0300 01 02 03", "can't tell whether"),
        (NUMBERED, "0120: 0217 00 10  X1 = $10", "can't tell whether"),
    ] {
        assert_refused(&format!("{listing}{tail}\n"), &format!("line 12: {cause}"));
    }
}

#[test]
fn no_misread_character_goes_unnoticed() {
    for listing in LISTINGS {
        let digits = listing.match_indices(|c: char| c.is_ascii_hexdigit());
        for (at, _) in digits {
            for wrong in ["O", "l", "S", "Z", "?"] {
                let slipped = format!("{}{wrong}{}", &listing[..at], &listing[at + 1..]);
                let line = listing[..at].matches('\n').count() + 1;
                match load(&slipped) {
                    Ok(_) => assert_gives(&slipped, &[]),
                    Err(_) => assert_refused(&slipped, &format!("line {line}:")),
                }
            }
        }
    }
}

#[test]
fn a_lost_line_gets_a_warning() {
    for listing in LISTINGS {
        let lines = listing.lines().filter(|line| !line.contains("LDX"));
        let warnings = load(Vec::from_iter(lines).join("\n")).unwrap().warnings;
        assert!(warnings[0].ends_with("no bytes were given for 0205-0206"));
    }
}
