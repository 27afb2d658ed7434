; Making the moves in the log. Each is checked, since the log may have come from tape.

; Each works out the game: as it stands, or as it stood at offset A of the log.
;   Returns:  C set if the log makes no sense
;   Clobbers: A, X, Y, the play in hand and the selection
replay: lda log_length
replay_to:
        sta replay_end
        jsr clear_game
@move:  lda replayed
        cmp replay_end
        bcs @done
        jsr is_over
        bcs @refuse
        jsr next_move
        bcc @move
@refuse:
        rts
@done:  clc
        rts

; An empty board, and the first player to move.
;   Clobbers: A, X, Y
clear_game:
        ldx #0
@square:
        lda premiums,x
        and #EDGE
        sta board,x
        inx
        bne @square
        jsr clear_fresh
        sta seat
        sta news_seat
        sta players
        sta people
        sta passes
        sta idle_turns
        sta moves
        sta replayed
        ldx #DOWN-1
        lda #EDGE
@apron: sta apron,x
        dex
        bpl @apron
        ldx #LETTERS
@set:   lda distribution,x
        sta unplayed,x
        dex
        bpl @set
        lda #TILES
        sta bag
        ldx #0
@seat:  lda #0
        sta held,x
        sta score,x
        sta score+1,x
        ldy kind,x
        bne @counted
        inc people
@counted:
        cpy #NOBODY
        beq @next
        inc players
        jsr fill_hand
@next:  each_seat @seat
        rts

; Counts tiles out of the bag, until seat X holds seven or it is empty.
;   Clobbers: A
fill_hand:
        lda held,x
        cmp #RACK_TILES
        beq @done
        lda bag
        beq @done
        dec bag
        inc held,x
        bne fill_hand           ; always
@done:  rts

; Whether the game has reached its end.
;   Returns:  C set if so
;   Clobbers: A, X
is_over:
        ldx news_seat
        lda #0
        cmp held,x
        bcs @done
        lda passes
        cmp #MAX_PASSES
        bcs @done
        lda replayed
        cmp #FULL_LOG
@done:  rts

; Makes the move at `replayed`, and news of it.
;   Returns:  C set if it can't be made
;   Clobbers: A, X, Y, the play in hand and the selection
next_move:
        inc moves
        lda seat
        sta news_seat
        ldx replayed
        stx news_at
        inc replayed

        ; A move's first byte is a square if it is a play. A pass or a swap only
        ; moves the counts on, since the racks are kept in the record.
        lda log,x
        sta news
        cmp #PASS
        bcc read_play
        inc idle_turns
        inc passes
        ldx #0
        stx news_points
        stx news_points+1
        stx chosen
        cmp #PASS
        beq @idle
        stx passes
        cmp #SWAP
        bcc no_such_move
        lda bag
        cmp #RACK_TILES
        bcc no_such_move
@idle:  jsr next_seat
        clc
        rts

no_such_move:
        sec
        rts

; The rest of next_move, for a play that begins on square A.
read_play:
        sta cursor
        ldy #0

        ; Read tiles into the selection, up to the LAST_TILE. Each must be a
        ; letter that is still unplayed, and the player must hold enough tiles.
@tile:  ldx seat
        tya
        cmp held,x
        bcs no_such_move
        ldx replayed
        cpx log_length
        bcs no_such_move
        inc replayed
        lda log,x
        sta value
        and #TILE
        sta selection,y
        iny
        and #LETTER
        beq no_such_move
        cmp #LETTERS+1
        bcs no_such_move
        lda selection-1,y
        jsr face_of
        dec unplayed,x
        bmi no_such_move
        bit value
        bpl @tile
        sty chosen
        lda #RIGHT
        bvc make_play
        lda #DOWN

; Puts the selection on the board, from the cursor in direction A, and scores it.
;   Returns:  C set if it can't go there
;   Clobbers: A, X, Y, the play in hand
make_play:
        jsr lay_out
        bcs no_such_move
        jsr score_play
        jsr spell_main_word
        ldx #SIZE
@news:  lda spelling,x
        sta news_word,x
        dex
        bpl @news
        jsr clear_fresh
        sta passes
        sta idle_turns

        ; Put the new tiles on the board.
        ldx square
        ldy length
@tile:  backward step
        lda word-1,y
        cmp #OLD
        bcs @old
        sta board,x
        sta fresh,x
@old:   dey
        bne @tile
        stx news_square
        sty chosen

        ; Add the score, count the tiles drawn, and pass the turn on.
        ldx seat
        clc
        lda points
        sta news_points
        adc score,x
        sta score,x
        lda points+1
        sta news_points+1
        adc score+1,x
        sta score+1,x
        sec
        lda held,x
        sbc placed
        sta held,x
        jsr fill_hand
        jsr next_seat
        clc
        rts
