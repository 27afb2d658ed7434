; Choosing among the plays that the search finds.

EASY_POINTS = 12                ; the easy computer plays whatever scores nearest this

; Weighs `word`. Where it has a letter both as a tile and as a blank, it matters
; which goes where, so every arrangement is weighed. Blanks start out the later.
;   Clobbers: A, X, Y
weigh_word:
        lda blanks
        cmp rack_blanks
        beq weigh_play
        ldx #0
@arrange:                       ; the blanks from X on
        txa
        pha
        jsr weigh_play
        pla
        tax
@blank: cpx length
        bcs @done
        lda word,x
        and #OLD|BLANK
        cmp #BLANK
        bne @next
        txa
        tay
@twin:  dey
        bmi @next
        lda word,x
        eor word,y
        cmp #BLANK
        bne @twin
        jsr @swap
        txa
        pha
        tya
        pha
        inx
        jsr @arrange
        pla
        tay
        pla
        tax
        jsr @swap
        jmp @twin
@next:  inx
        bne @blank              ; always

@swap:  lda word,x
        eor #BLANK
        sta word,x
        lda word,y
        eor #BLANK
        sta word,y
@done:  rts

; Keeps the play in hand if it is the best so far. Of two as good, the one that
; uses more tiles opens the board more.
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
