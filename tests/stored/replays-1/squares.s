; Fills 0300-030F with the squares of 0 to 15, and counts on the LEDs while a key is down.
        .include "kim1.inc"
        .org $0200
start:  cld
        ldx #0
        txa
next:   sta $0300,x
        stx $00
        sec
        adc $00
        clc
        adc $00
        inx
        cpx #16
        bne next
show:   jsr SCANDS
        beq show
        inc INH
        jmp show
