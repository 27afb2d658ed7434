; The twin of 64tass.a65, with each choice of 64tass's spelt out.
OUTCH = $1EA0
board = $20
text = $30
count = $32

        .org $0200
start:  ldx #15
        lda #$FF
clear:  sta board,x
        dex
        bpl clear
        lda #<greeting
        sta text
        lda #>greeting
        sta text+1
        jsr print
        lda #<(notes+1)
        sta text
        lda #>(notes+1)
        sta text+1
        txa
        pha
        ldy #3
:       dey
        bne :-
        ldy #4
:       dey
        bne :-
        lda $FFD0,y
        lda a:count
        cmp #$4B
        beq shift
        cmp #$5C
        bcc again
shift:  asl a
again:  jmp start

print:  ldy #0
next:   lda (text),y
        beq done
        sty count
        jsr OUTCH
        ldy count
        iny
        bne next
done:   rts

words:  .word done, words, words
bytes:  .byte 8, $2C, $13, 1, 5, 7
        .byte 1, 2, 4
        .byte 8, 9
greeting: .byte "2^N\n", 13, "it's", 0
notes:  .byte $82, "a", $22, "b"
        .byte 0, 0, 0, $EA, $EA, $EA
        .res (4 - (* & 3)) & 3, 0
        .word bytes
        .word $5678, $1234
