; Taking turns, and taking one back.

; The main loop. It empties the stack, takes up the player's rack and hands over
; to a person or the computer, who ends with a jump to play_turn, exchange_turn
; or pass_turn. All three lead to end_turn, and so back here.
turn:   ldx #$FF
        txs
        with key_text, set_panel
        jsr draw_arrows
        jsr load_rack
        ldx seat
        lda kind,x
        beq @person
        jmp computer_turn
@person:
        jmp person_turn

; Makes the play in hand, whose tiles are in `fresh` and selected on the rack.
play_turn:
        jsr remember_turn

        ; Only now do the new tiles go on the board.
        ldx #SQUARES
@tile:  lda fresh-1,x
        beq @next
        sta board-1,x
@next:  dex
        bne @tile

        ; Score the play, and replace its tiles from the bag.
        jsr spell_main_word
        lda #PLAYED
        jsr score_points
        jsr drop_selection
        jsr refill_rack
        lda #0
        sta passes
        sta idle_turns
        beq end_turn            ; always

; Swaps the selection for tiles from the bag.
exchange_turn:
        jsr remember_turn
        jsr exchange_selection
        lda #0
        sta passes
        lda #EXCHANGED
        bne idle_turn           ; always

; Gives the turn up.
pass_turn:
        jsr remember_turn
        inc passes
        lda #PASSED
idle_turn:
        ldx seat
        sta news,x
        inc idle_turns

; Shows what the turn did, and goes on to the next one or to game_over.
end_turn:
        lda #NO_FOCUS
        sta focus
        jsr select_none
        ldx seat
        bit real_game
        bpl @store
        lda kind,x
        bne @store
        jsr forget_rack         ; a person types only the tiles that matter, each turn
@store: jsr store_rack
        jsr draw_board
        ldx seat
        jsr draw_player
        jsr draw_bag
        jsr draw_open_rack

        ; The game ends with an empty rack, or with MAX_PASSES passes in a row.
        ldx seat
        lda held,x
        beq @over
        lda passes
        cmp #MAX_PASSES
        beq @over
        jsr next_seat
        jmp turn
@over:  jmp game_over

; Asks before ending the game early. Returns if the answer is no.
;   Clobbers: A, X, Y
offer_to_end:
        with end_question, confirm
        bne @no
        jsr store_rack
        jmp game_over
@no:    rts

; Keeps the state of the game for take_back_turn.
;   Clobbers: A, X, Y
remember_turn:
        jsr store_rack
        ldx #0
@copy:  lda game,x
        sta last_turn,x
        lda board,x
        sta last_turn+$100,x
        inx
        bne @copy
        lda real_game
        sta can_take_back
        rts

; In a real game, offers to undo the last turn. Returns if that is not done.
;   Clobbers: A, X, Y
take_back_turn:
        bit can_take_back
        bpl @no
        with take_back_question, confirm
        bne @no
        ldx #0
        stx can_take_back
@copy:  lda last_turn,x
        sta game,x
        lda last_turn+$100,x
        sta board,x
        inx
        bne @copy
        jsr clear_fresh
        jsr load_rack
        jsr draw_game
        jmp turn
@no:    rts

; Adds to the player's score, and makes news of it.
;   Takes:    A, the kind of news; points, signed; spelling
;   Clobbers: A, X, Y
score_points:
        ldx seat
        sta news,x
        clc
        lda points
        sta news_points,x
        adc score,x
        sta score,x
        lda points+1
        sta news_points+1,x
        adc score+1,x
        sta score+1,x
        ldy #0
@copy:  lda spelling,y
        sta news_word,x
        inx
        iny
        cpy #SIZE+1
        bne @copy
        rts

; Moves `seat` on to the next player.
;   Returns:  X = seat; Z set if that is the first
;   Clobbers: A
next_seat:
        lda seat
        clc
        adc #SEAT_BYTES
        cmp seats_end
        bcc @store
        lda #0
@store: sta seat
        tax
        rts
