; The twin of as65.asm, with each choice of AS65's spelt out.
OUTCH = $1EA0
text = $10
count = $12

        .org $0200
        .byte 1
start:  lda #<(first+1)
        sta text
        lda #>(first+1)
        sta text+1
        ldy #$FF
next:   iny
        lda (text),y
        beq done
        cmp #$3B
        beq next
        cmp $22
        sty a:count
        jsr OUTCH
        ldy count
        bne next
done:   and #$EE
        rol a
        lda $40
stop:   jmp stop
        .res $0232 - *, 0

first:  .byte 4, "DUP", 0
second: .byte 7, "it's^", 10, 0
last:   .word last, last, start
        .byte 1, 2, 8, 4, $86, $12, 3, 1, 0, 2, $31, $FF
        .byte $13
        .end start
