; The words that a play makes, and which of them the dictionary lacks.

MAX_UNLISTED = 3                ; as many as are sure to fit on a line

; Copies the play's main word to `spelling`.
;   Clobbers: A, X
spell_main_word:
        ldx length
        lda #0
@copy:  sta spelling,x
        dex
        bmi @done
        lda word,x
        and #TILE
        bne @copy               ; always
@done:  rts

; Copies to `spelling` the cross word of the fresh tile on square X.
;   Returns:  C set if there is none
;   Clobbers: A, X, Y
spell_cross_word:
        jsr sum_crossing
        cmp #NO_CROSSING
        beq @done
        ldx cross_start
        ldy #0
@copy:  lda board,x
        cpx here
        bne @tile
        lda fresh,x
@tile:  and #TILE
        sta spelling,y
        clc
        beq @done
        forward cross_step
        iny
        bne @copy               ; always
@done:  rts

; Each goes through the play's words, and counts those that the dictionary lacks.
; put_unlisted prints the first few of them too.
;   Returns:  Z set if there are none
;   Clobbers: A, X, Y
count_unlisted:
        lda #MAX_UNLISTED+1     ; as if that many had been printed
        bne check_words         ; always
put_unlisted:
        lda #0
check_words:
        sta unlisted
        jsr spell_main_word
        jsr @check
        ldx #SQUARES
@square:
        dex
        stx listed_square
        lda fresh,x
        beq @next
        jsr spell_cross_word
        bcs @next
        jsr @check
@next:  ldx listed_square
        bne @square
        lda unlisted
        cmp #MAX_UNLISTED+1
        rts

@check: jsr look_up
        bcc @listed
        lda unlisted
        inc unlisted
        cmp #MAX_UNLISTED
        beq @more
        bcs @listed
        lda #' '
        jsr put
        jmp put_spelling
@more:  leave_with more_text, print
@listed:
        rts
