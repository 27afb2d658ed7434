; Keeping the best of the plays that the search finds, in order.

; Keeps the play in hand if it is among the best so far.
;   Clobbers: A, X, Y
weigh_play:
        jsr score_play
        lda placed
        beq @done               ; a word that was there already
        jsr @judge
        lda best_merit
        cmp merit
        lda best_merit+1
        sbc merit+1
        bcs @done
        jsr was_found_across
        bcs @done

        ; It pushes out the last, or the same word with its blanks elsewhere.
        ldx first_play
@twin:  cpx last_play
        beq @rival
        jsr is_twin
        beq @rival
        forward #PLAY_BYTES
        bcc @twin               ; always
@rival: jsr beats
        bcs @done

        ; Move each worse play down a place, until this one's place is found.
@rise:  cpx first_play
        beq @keep
        backward #PLAY_BYTES
        jsr beats
        bcs @below
        ldy #PLAY_BYTES
@lower: lda best,x
        sta best+PLAY_BYTES,x
        inx
        dey
        bne @lower
        backward #PLAY_BYTES
        bcs @rise               ; always
@done:  rts
@judge: jmp (judge)

@below: forward #PLAY_BYTES
@keep:  ldy #0
@copy:  lda word,y
        sta best,x
        inx
        iny
        cpy #PLAY_BYTES
        bne @copy
        ldx last_play
        lda best+merit-word,x
        sta best_merit
        lda best+merit+1-word,x
        sta best_merit+1
        rts

; Whether the play in hand has more merit than the one at offset X.
;   Returns:  C clear if so
;   Clobbers: A
beats:  lda best+merit-word,x
        cmp merit
        lda best+merit+1-word,x
        sbc merit+1
        rts

; Whether the play at offset X has the same letters on the same squares.
;   Returns:  Z set if so
;   Clobbers: A, Y
is_twin:
        lda best+square-word,x
        cmp square
        bne @done
        lda best+step-word,x
        cmp step
        bne @done
        lda best+length-word,x
        cmp length
        bne @done
        stx index
        ldy #0
@letter:
        lda best,x
        eor word,y
        and #LETTER
        bne @leave
        inx
        iny
        cpy length
        bne @letter
@leave: php
        ldx index
        plp
@done:  rts

; A lone tile that makes words both ways is found in both directions.
;   Returns:  C set if this is the second time
;   Clobbers: A, X, Y
was_found_across:
        lda placed
        lsr a
        bne @no
        lda step
        lsr a
        bcs @no                 ; RIGHT
        ldx square
        ldy length
@tile:  backward step
        dey
        lda word,y
        cmp #OLD
        bcs @tile
        lda #NO_CROSSING-1
        cmp crossing,x
        rts
@no:    clc
        rts
