//! The debug adapter over a real desk, in emulated time.

mod bench;
mod breakpoints;
mod console;
mod looking;
mod running;
mod session;

/// Its first line is line 2.
const COUNTING: &str = "
count = $10
start:  lda #0
        sta count
        ldx #3

loop:   jsr bump
        dex
        bne loop
idle:   jsr SCANDS
        jmp idle
bump:   inc count
        rts
total:  .word $1234
table:  .byte 1, 2, 3, 4, 5
        .byte 6, 7, 8, 9
LENGTH = 16";
