; The twin of easy6502.asm, with each choice of easy6502's spelt out.
        .org $0200
        ldx #3
copy:   lda table,x
        sta $20,x
        dex
        bpl copy
        lda $20
        sta $F9
        sta a:$FA
        sta $FB
        sta a:$40,x
        asl a
        lsr a
        lda #<table
        sta $10
        lda #>table
        sta $11
        lda ($10),y
show:   jsr $1F1F
        jmp show
table:  .byte 1, 2, 3, 4, 3, 255
