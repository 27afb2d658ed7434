; Asking for the best plays, and taking one of them up.

RANKING = PLAY_BYTES            ; the offset in `best` of its first play

; Each searches the board for the rack in hand, and goes by the merit routine at
; A (low) and Y. `find_play` keeps one play, in `best`; `rank_plays` keeps RANKS of
; them, from RANKING on. A place that no play has taken has a merit of 0.
;   Clobbers: A, X, Y, the selection
rank_plays:
        ldx #RANKING
        stx first_play
        ldx #RANKS*PLAY_BYTES
        bne search_for          ; always
find_play:
        ldx #0
        stx first_play
search_for:
        stx last_play
        sta judge
        sty judge+1
@clear: lda #0
        sta best+merit-word,x
        sta best+merit+1-word,x
        cpx first_play
        beq @search
        backward #PLAY_BYTES
        bcs @clear              ; always
@search:
        jsr put_all_back
        jmp find_best_play

; Whether a play has taken offset X of `best`.
;   Returns:  Z set if not
;   Clobbers: A
has_play:
        lda best+merit-word,x
        ora best+merit+1-word,x
        rts

; Makes the play at offset X of `best` the selection, and the play in hand.
;   Returns:  origin and heading, too
;   Clobbers: A, X, Y
take_play:
        ldy #0
@copy:  lda best,x
        sta word,y
        inx
        iny
        cpy #PLAY_BYTES
        bne @copy
        jsr put_all_back
        lda step
        sta heading
        lda square
        sta origin
        ldy #0
@tile:  sty index
        lda origin
        sec
        sbc step
        sta origin
        lda word,y
        cmp #OLD
        bcs @next
        jsr pick_tile
@next:  ldy index
        iny
        cpy length
        bne @tile
        rts
