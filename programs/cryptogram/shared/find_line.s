; Finds where a line ends: with the phrase, or else after the last space that
; leaves WIDTH characters or fewer before it. A word longer than that is cut.
;   Takes:    X = where it begins; phrase, length
;   Returns:  from, to
;   Clobbers: A, X, Y
find_line:
        stx from
        txa
        clc
        adc #WIDTH
        cmp length
        bcc @long
        lda length
        bcs @done               ; always
@long:  tax
@back:  ldy phrase,x
        cpy #' '
        beq @space
        dex
        cpx from
        bne @back
        beq @done               ; always
@space: inx
        txa
@done:  sta to
        rts
