; The twin of colonless.asm, laid out by hand.
count = 0

        .org $0200
start:  ldx #5
next:   lda note,x
        sta buffer,x
        stx count
        jsr $1EA0
        ldx count
        dex
        bpl next
        lda #3
done:   inc flag
        jmp done
note:   .byte "2^N", 0
flag:   .byte 7
buffer:
