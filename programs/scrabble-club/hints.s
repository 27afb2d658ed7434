; The highest-scoring plays: for this turn as hints, or for the last as a lesson.

; Lays the next of the best plays on the board, ready to be accepted.
;   Clobbers: A, X, Y
show_hint:
        bit real_game
        bmi racks_unknown
        lda hint
        bne @next
        jsr rank_by_score
@next:  jsr take_next_hint
        bcs @none
        lda #$80
        sta is_hint
        jmp show_laid
@none:  jsr show_entry
        leave_with no_hint_text, tell

racks_unknown:
        leave_with no_racks_text, tell

; Ranks the plays of the rack in hand.
;   Clobbers: A, X, Y
rank_by_score:
        with looking_text, tell
        jsr use_all_words
        leave_with score_merit, rank_plays

; Takes the play after number `hint` of the ranking, or the first again.
;   Returns:  C set if there are none
;   Clobbers: A, X, Y
take_next_hint:
        inc hint
        ldy hint
        cpy #RANKS+1
        bcs @again
        lda #PLAY_BYTES
        jsr times
        tax
        jsr has_play
        beq @again
        jsr take_play
        jsr forget_cursor
        clc
        rts
@again: lda hint
        ldx #0
        stx hint
        cmp #1
        bne take_next_hint
        rts

; Each shows what was best in the viewer's last turn: during the game, or after it.
review_turn:
        jsr review
        bcs @none
        jmp enter_afresh
@none:  rts
review_last_turn:
        jsr review
        jmp show_result

; Goes back to the board and rack of that turn, and steps through its best plays.
;   Returns:  C set if there is no such turn, with the reason on the screen
;   Clobbers: A, X, Y, the rack in hand
review: bit real_game
        bpl @dealt
        jsr racks_unknown
        sec
        rts
@dealt: ldx viewer
        lda review_at,x
        cmp #NO_MOVE
        bne @look
        with no_review_text, tell
        sec
        rts

@look:  tax
        lda origin
        pha
        lda heading
        pha
        txa
        jsr show_review
        pla
        sta heading
        pla
        sta origin
        lda #0
        sta hint
        jsr replay
        clc
        rts

; The rest of `review`, for the turn at offset A of the log.
show_review:
        jsr replay_to
        lda #NO_FOCUS
        sta focus
        lda #0
        sta hint
        ldx viewer
        ldy #0
@copy:  lda review_rack,x
        sta rack,y
        inx
        iny
        cpy #RACK_TILES
        bne @copy
        jsr draw_board
        lda #RACK_TRAY
        jsr set_tray
        jsr rank_by_score
@next:  jsr take_next_hint
        bcc @play
        with no_play_text, tell
        jmp @wait
@play:  jsr judge_entry
        jsr show_play
        jsr draw_tray
        with review_text, tell
@wait:  lda #review_bar-bars
        jsr set_bar
@key:   jsr get_key
        cmp #BEST_KEY
        beq @next
        jsr is_way_out
        bne @key
        rts

; Whether key A leaves a list or a review.
;   Returns:  Z set if so
;   Clobbers: nothing
is_way_out:
        cmp #ESC
        beq @done
        cmp #ENTER
        beq @done
        cmp #BACKSPACE
        beq @done
        cmp #' '
@done:  rts
