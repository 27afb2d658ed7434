; The twin of mtu.asm, with each choice of MTU's assembler spelt out.
adp = $11

        .org $0200
start:  lda #0
        sta adp
        lda #$20
        sta adp+1
        ldx #8
plot:   ldy #8
        lda masks,x
        asl a
        lsr a
        rol a
        ror a
        sta (adp),y
        lda adp
        clc
        adc #40
        sta adp
        bcc same
        inc adp+1
same:   lda $FFC0,y
        cmp #$F1
        and #$FE
        dex
        bne plot
stop:   jmp stop
        .res 2
masks:  .byte $80, 64, 1, $FF
        .word $8005, start
