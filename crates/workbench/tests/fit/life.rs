//! How the verdict follows keying in, rewinding, restoring and mending.

use kim1_board::Cycles;
use kim1_workbench::{ByteUse, NoHost, Workbench};

use crate::{after, assemble, begins, loaded, setup};

/// Key 7 makes it store outside, through a pointer, so that only a run shows that.
const LURKING: &str = "
        lda #4
        sta $11
wait:   jsr SCANDS
        jsr GETKEY
        cmp #7
        bne wait
        ldy #0
        sta ($10),y
        jmp wait";

fn bare() -> Workbench {
    Workbench::new(&setup(None), NoHost)
}

#[test]
fn a_program_that_is_keyed_in_counts_and_is_code_once_it_has_run() {
    let mut bench = bare();
    begins(
        &after(&mut bench, "keys AD 1 7 F A DA 0 0"),
        "Not known: there is no program",
    );
    let image = after(&mut bench, "keys AD 0 2 0 0 DA 8 5 + 1 0 + 0 0");
    assert_eq!(image, "Not known until run: the image fits; 3 of 768 bytes");
    assert_eq!(bench.verdict().total(ByteUse::Data), 3);
    begins(
        &after(&mut bench, "keys AD 0 2 0 0 GO"),
        "Fits: 4 of 768 bytes",
    );
    assert_eq!(bench.verdict().total(ByteUse::Code), 3);
    assert_eq!(bench.program_ranges(&[]), [0x0200..=0x0202]);

    let over = after(&mut bench, "keys AD 0 3 F F DA 1 + 1");
    begins(
        &over,
        "Does not fit: 1 byte outside the 768; 0400 is keyed in",
    );
    begins(
        &after(&mut bench, "fits afresh"),
        "Not known until run: the image fits; 4 of",
    );
}

#[test]
fn a_program_that_is_typed_or_sent_as_paper_tape_counts() {
    let mut wishes = setup(None);
    wishes.tty = true;
    let mut bench = Workbench::new(&wishes, NoHost);
    after(
        &mut bench,
        r#"type "0200 EA.00.L;010300420046\r\n;0000010001\r\n"; wait 1s"#,
    );
    assert_eq!(
        bench.program_ranges(&[]),
        [0x0200..=0x0201, 0x0300..=0x0300]
    );
}

#[test]
fn a_fault_is_forgotten_by_rewinding_and_by_counting_afresh() {
    let mut bench = loaded(&assemble(LURKING));
    let sound = after(&mut bench, "keys GO; wait 1s");
    begins(&sound, "Fits");
    begins(&after(&mut bench, "keys 7"), "Does not fit");
    bench.wind_back(Cycles::millis(500));
    assert_eq!(bench.verdict().to_string(), sound);

    let faulty = after(&mut bench, "keys 7; poke 11 03; wait 1s");
    begins(&faulty, "Does not fit");
    begins(&after(&mut bench, "fits afresh; keys 7"), "Fits");
    assert_eq!(after(&mut bench, "back 500ms"), faulty);
}

#[test]
fn counting_afresh_does_not_excuse_an_image() {
    let mut bench = loaded(&assemble("jmp *\n.res 600, 1"));
    begins(
        &after(&mut bench, "keys GO; fits afresh; wait 1s"),
        "Does not fit: 91 bytes",
    );
}

#[test]
fn a_run_from_the_wrong_address_is_forgotten_at_the_next_go() {
    let mut bench = loaded(&assemble("jmp *"));
    begins(
        &after(&mut bench, "keys AD 0 3 0 0 GO"),
        "Not known: the run crashed",
    );
    begins(
        &after(&mut bench, "keys RS AD 0 2 0 0 GO"),
        "Fits: 3 of 768 bytes",
    );
}

#[test]
fn a_snapshot_of_another_program_is_not_known_until_it_is_counted_afresh() {
    let mut first = loaded(&assemble(LURKING));
    after(&mut first, "keys GO");
    let mut bench = loaded(&assemble("jmp *\n.bss\n.res 2000"));
    bench.restore(&first.snapshot()).unwrap();
    begins(
        &after(&mut bench, "wait 1s"),
        "Not known: this is a snapshot",
    );
    let joined = "Not known: the image fits; the start of the run was not seen";
    assert_eq!(after(&mut bench, "fits afresh; wait 1s"), joined);
    begins(
        &after(&mut bench, "fits afresh; wait 1s"),
        "Fits: 22 of 768 bytes",
    );
    begins(&after(&mut bench, "keys 7"), "Does not fit");

    after(&mut first, "poke 1780 01");
    bench = bare();
    bench.restore(&first.snapshot()).unwrap();
    let doubt = "Not known: this is a snapshot; 1780 holds something";
    begins(&after(&mut bench, "fits afresh; wait 1s"), doubt);
}

#[test]
fn a_run_that_was_joined_is_not_vouched_for() {
    let assembly = assemble(LURKING);
    let (mut first, mut bench) = (loaded(&assembly), loaded(&assembly));
    after(&mut first, "keys GO 7");
    bench.restore(&first.snapshot()).unwrap();
    begins(&after(&mut bench, "wait 1s"), "Not known: the image fits");
    begins(&after(&mut bench, "keys RS AD 0 2 0 0 GO"), "Fits");
}
