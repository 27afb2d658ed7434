; Choosing among the plays that the search finds.

EASY_POINTS = 12                ; the easy computer plays whatever scores nearest this

; Keeps the play in hand if it is the best so far. Of two as good, it keeps the
; one that uses more tiles, since that opens the board more.
;   Clobbers: A, X, Y
weigh_play:
        jsr score_play
        lda placed
        beq @done               ; a word that was there already
        copy_word points, merit
        ldx seat
        lda kind,x
        cmp #EASY
        bne @compare
        jsr easy_merit
@compare:
        lda best+placed-word
        cmp placed
        lda best_merit
        sbc merit
        lda best_merit+1
        sbc merit+1
        bcs @done
        copy_word merit, best_merit
        ldx #points+1-word
@copy:  lda word,x
        sta best,x
        dex
        bpl @copy
@done:  rts

; Makes `merit` the higher, the nearer `points` is to EASY_POINTS.
;   Clobbers: A
easy_merit:
        sec
        lda #EASY_POINTS-1
        sbc points
        sta merit
        lda #0
        sbc points+1
        sta merit+1
        bcc @done               ; -1 less the excess
        lda points              ; -1 less the shortfall
        sbc #EASY_POINTS+1
        sta merit
        dec merit+1
@done:  rts
