; What a play scores.

; Scores the play in hand, a person's or the computer's.
;   Takes:    word, length, square, step, crossing
;   Returns:  points, placed
;   Clobbers: A, X, Y
score_play:
        ldy #0
        sty points
        sty points+1
        sty placed
        sty sum
        iny
        sty multiplier
        ldx square
        ldy length

        ; Go through the word from its end. An old tile adds only its value. A
        ; new one also takes its square's premium, and scores its cross word.
@tile:  sty index
        backward step
        lda word-1,y
        cmp #OLD
        and #TILE
        tay
        lda values,y
        bcs @add
        inc placed
        ldy premiums,x
        beq @plain
        jsr score_premium
        jmp @add
@plain: ldy crossing,x
        iny                     ; NO_CROSSING
        beq @add
        ldy #1
        jsr score_crossing
@add:   clc
        adc sum
        sta sum
        ldy index
        dey
        bne @tile

        ; Add the main word, times its word premiums, and any bonus.
        ldy multiplier
        jsr add_points
        lda placed
        cmp #RACK_TILES
        bne scored
        lda #BONUS
        ldy #1

; Adds A to `points`, Y times.
;   Clobbers: A, Y, offset
add_points:
        sta offset
        lda points
@again: clc
        adc offset
        bcc @next
        inc points+1
@next:  dey
        bne @again
        sta points
scored: rts

; Applies premium Y to a new tile of value A on square X, and scores its cross word.
;   Returns:  A, its value in the main word; multiplier
;   Clobbers: Y
score_premium:
        cpy #DOUBLE_WORD
        bcs @word
        iny                     ; the factor
        jsr times
        ldy #1
        bne score_crossing      ; always
@word:  pha
        dey                     ; the factor
        tya
        pha
        lda multiplier
        jsr times
        sta multiplier
        pla
        tay
        pla

; Scores Y times the cross word, if any, of a new tile of value A on square X.
;   Clobbers: Y
score_crossing:
        sta value
        lda crossing,x
        cmp #NO_CROSSING
        beq @done
        adc value               ; CMP cleared the carry
        jsr add_points
@done:  lda value
        rts

; Multiplies A by Y.
;   Returns:  A
;   Clobbers: Y, value
times:  sta value
        lda #0
        clc
@add:   adc value
        dey
        bne @add
        rts
