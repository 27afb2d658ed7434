; Counts on the LEDs. Press Run, then change something and run it again.

        .include "kim1.inc"     ; the monitor's names
        .org $0200

start:  cld
        lda #0
        sta POINTH              ; the six digits, from the left
        sta POINTL
        sta INH
count:  lda #60                 ; a smaller number counts faster
        sta delay
show:   jsr SCANDS              ; lights each digit once
        dec delay
        bne show
        inc INH
        jmp count

delay:  .byte 0
