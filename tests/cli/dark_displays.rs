//! Diagnoses of programs that neither crash nor work.

use crate::diagnoses::{assert_diagnosis, assert_healthy};
use crate::support::Folder;

#[test]
fn printing_with_the_jumper_open() {
    for call in ["OUTCH", "PRTBYT", "CRLF"] {
        let phrases = ["a.s:4 (say): the call at 0202 prints", "--tty"];
        assert_diagnosis(
            &format!("lda #'X'\nsay: jsr {call}\njmp *"),
            "",
            "keys GO",
            &phrases,
        );
    }
    assert_healthy("jsr CRLF\njmp *", "--tty", "type \"G\"");
    assert_healthy("lda #0\nsta $17F3\njsr CRLF\njmp *", "", "keys GO");
}

#[test]
fn keys_with_the_jumper_closed() {
    assert_diagnosis(
        "nop",
        "--tty",
        "keys AD 1",
        &["ignores the keypad", "--tty"],
    );
    assert_healthy("nop", "--tty", "keys RS");
    assert_healthy("nop", "", "hold 1; wait 20ms; jumper on; reset");
    assert_healthy(
        "loop: jsr GETKEY\njmp loop",
        "--tty",
        "type \"G\"; keys 1 2 3",
    );
}

#[test]
fn a_store_through_a_mirror_onto_the_program() {
    let clear = "ldx #0\nlda #0\nloop: sta $2200,x\ninx\nbne loop\njmp START";
    let phrases = [
        "a.s:5 (loop): the instruction at 0204",
        "2200",
        "mirror of 0200",
        "--ram 64k",
    ];
    assert_diagnosis(clear, "", "keys GO", &phrases);
    assert_healthy(clear, "--ram 64k", "keys GO");
    assert_healthy("sta $2300\njmp *", "", "keys GO");
    assert_healthy("jmp $2203\nlda #$4C\nsta $2200\njmp START", "", "keys GO");
}

#[test]
fn a_return_with_the_stack_a_byte_out() {
    let call = "nop\njsr outer\nstay: jmp stay\nouter: jsr routine\nrts\nroutine:";
    let pushed = "jsr routine\nstay: jmp stay\nroutine: pha\nrts";
    let phrases = [
        "a.s:6 (routine+1): the RTS at 0207",
        "push at 0206, a.s:5 (routine), was never pulled",
    ];
    assert_diagnosis(pushed, "", "keys GO", &phrases);
    let pulled = format!("{call} pla\nrts");
    let said = crate::diagnoses::said(&pulled, "", "keys GO");
    assert!(
        said.iter()
            .any(|it| it.contains("pull at 020B, a.s:8 (routine), had no push")),
        "{said:?}"
    );

    let table = "lda #>(there-1)\npha\nlda #<(there-1)\npha\nrts\nthere: rts";
    assert_healthy(&format!("{call} {table}"), "", "keys GO");
    let inline = "jsr skip\n.byte 1\nstay: jmp stay\nskip: pla\nclc\nadc #1\npha\nrts";
    assert_healthy(inline, "", "keys GO");
    assert_healthy(&format!("{call} pla\npla\nrts"), "", "keys GO");
}

#[test]
fn segments_written_to_an_input() {
    let light = "lda #9\nsta SBD\nlda #$76\nshow: sta SAD\n";
    let output = "ldx #$7F\nstx PADD\n";
    let phrases = ["(show): the", "still an input", "7F at 1741"];
    assert_diagnosis(&format!("{light}jmp show"), "", "keys GO", &phrases);
    assert_diagnosis(
        &format!("{output}jsr SCANDS\n{light}jmp *"),
        "",
        "keys GO",
        &phrases,
    );
    assert_healthy(&format!("{output}{light}jmp show"), "", "keys GO");
    assert_healthy(&format!("{light}{output}jmp *"), "", "keys GO");
    assert_healthy("loop: sta SAD\njsr SCANDS\njmp loop", "", "keys GO");
}

#[test]
fn a_timer_interrupt_with_no_wire() {
    let waiting = |vector| {
        format!("lda #9\nsta $170E\ncli\njmp *\ntick: lda $1706\nrti\n.org {vector}\n.word tick")
    };
    assert_diagnosis(
        &waiting("IRQV"),
        "",
        "keys GO",
        &["timer", "--timer-to irq"],
    );
    assert_diagnosis(
        &waiting("NMIV"),
        "",
        "keys GO",
        &["timer", "--timer-to nmi"],
    );
    assert_healthy(&waiting("IRQV"), "--timer-to irq", "keys GO");
    assert_healthy(&waiting("$0300"), "", "keys GO");
    let polling =
        "loop: lda #99\nsta $170F\nwait: bit $1707\nbpl wait\njmp loop\n.org IRQV\n.word loop";
    assert_healthy(polling, "", "keys GO");
}

#[test]
fn a_jump_into_our_monitor_that_is_no_entry() {
    let phrases = [
        "a.s:3: the instruction at 0200 went to 1F21, after SCANDS at 1F1F",
        "--rom",
    ];
    assert_diagnosis("jsr $1F21\njmp *", "", "keys GO", &phrases);
    assert_diagnosis("jmp ($0203)\n.word $1F21", "", "keys GO", &phrases[1..]);
    assert_healthy(
        "loop: jsr SCANDS\njsr SCANDS+$E000\njmp loop",
        "",
        "keys GO",
    );

    let folder = Folder::new();
    folder.source("a.s", "jsr $1F21\njmp *");
    let mut other = *kim1_roms::MONITOR;
    other[0x3F0] ^= 1;
    let ran = folder
        .write("other.bin", other)
        .kim1("a.s --rom other.bin --go -e 'wait 1s'");
    assert_eq!(ran.err, "");
}

#[test]
fn sizing_memory_and_putting_each_byte_back() {
    let sizing = "lda #0\nsta $10\nlda #3\nsta $11\nldy #0
        next: lda ($10),y\ntax\neor #$FF\nsta ($10),y\ncmp ($10),y\nphp
        txa\nsta ($10),y\ninc $11\nplp\nbeq next\njmp START";
    assert_healthy(sizing, "", "keys GO");
}
