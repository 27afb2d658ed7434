; Labels, scopes and operand sizes.
        .setcpu "6502"
        .export main
        .include "kim1.inc"

ptr     = $10
vector  := $20
early   = late + 1
late    = $30

        .org $0200
main:   lda ptr
        lda a:ptr
        lda early               ; known by now, through `late`
        lda ahead               ; not known yet, so absolute
        lda z:ahead
        lda <ahead
        lda <ahead+1
        lda <ahead+$100
        lda ptr,y               ; has no zero page form
        stx ahead,y             ; has no absolute form
        lda (ahead),y
        lda (ptr,x)
        jmp (vector)
        asl
        ASL A
        asl a:ptr
        jsr SCANDS
        sta POINTL

first:  ldx #3
@loop:  dex
        bne @loop
        beq @out
@out:
second: ldy #2
@loop:  dey
        bne @loop

:       nop
:       bne :-
        bne :--
        bne :+
        bne :++
:       nop
:       jmp *

        .proc outer
        lda ptr
        jmp done                ; its own, not the global one
        .scope inner
value   = 7
here:   lda #value
        .endscope
        lda #inner::value
        jmp ::done
done:   rts
        .endproc

done:   jsr outer
        jsr outer::inner::here
        lda #.sizeof(outer)

        .org $1780
high:   jmp high
ahead   = $40
        .assert high = $1780, error, "misplaced"
        .end
This is never read.
