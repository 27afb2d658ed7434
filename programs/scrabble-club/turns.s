; Taking turns.

; Deals, and begins.
new_game:
        ldx #0
        stx log_length
        txa
@empty: ldy #RACK_TILES
@slot:  sta seat_rack,x
        inx
        dey
        bne @slot
        forward #SEAT_BYTES-RACK_TILES
        tya
        cpx #SEATS_END
        bne @empty
        jsr replay
@deal:  jsr load_rack
        jsr renew_rack
        jsr store_rack
        jsr next_seat
        bne @deal

; Shows the game that has been replayed, and goes on with it.
open_game:
        ldx #SEATS_END-1
@forget:
        lda #NO_MOVE
        sta review_at,x
        lda #0
        sta settlement,x
        dex
        bpl @forget
        sta viewer
        lda #CENTRE
        sta origin
        jsr clear_display
        jsr show_board
        jsr is_over
        bcc turn
        lda #0                  ; its result has been told before
        jmp game_over

; The main loop. Unless the game is over, it takes up the player's rack and hands
; over to a person or the computer, who ends with a jump to play_turn, swap_turn
; or pass_turn. Those log the move through end_turn, which leads back here.
turn:   ldx #$FF
        txs
        jsr is_over
        bcc @on
        lda #$80
        jmp game_over
@on:    jsr load_rack
        ldx seat
        lda kind,x
        beq @person
        jmp computer_turn
@person:
        jmp person_turn

; Plays the selection from `origin`, along `heading`.
play_turn:
        jsr find_squares

        ; Write the first square, then the tiles. The last is marked as such,
        ; and carries the direction.
        ldx log_length
        lda first_square
        ldy #0
@tile:  sta log,x
        inx
        lda selection,y
        iny
        cpy chosen
        bne @tile
        ora #LAST_TILE
        ldy heading
        cpy #DOWN
        bne end_turn
        ora #GOES_DOWN
        bne end_turn            ; always

; Swaps the selection for tiles from the bag.
swap_turn:
        ldx log_length
        lda chosen
        ora #SWAP
        bne end_turn            ; always

; Gives the turn up.
pass_turn:
        jsr put_all_back
        ldx log_length
        lda #PASS

; Logs the move's last byte A at offset X, and makes the move.
end_turn:
        sta log,x
        inx
        txa
        pha

        ; Draw new tiles, and only then lengthen the log to take in the move.
        jsr note_rack
        jsr renew_rack
        jsr store_rack          ; the record changes all at once, in case of RS
        pla
        sta log_length

        ; Make the move from the log, and keep its score for a look back.
        jsr next_move
        ldx news_seat
        lda news_points
        sta review_points,x
        lda news_points+1
        sta review_points+1,x

        ; Show what it did.
        lda #NO_FOCUS
        sta focus
        jsr draw_board
        jsr draw_scores
        ldx news_seat
        lda kind,x
        bne @done
        jsr put_rack_away
@done:  jmp turn

; Keeps the player's rack and the place in the log, for a look back at this turn.
;   Clobbers: A, X, Y
note_rack:
        ldx seat
        lda log_length
        sta review_at,x
        ldy #0
@copy:  lda seat_rack,x
        sta review_rack,x
        inx
        iny
        cpy #RACK_TILES
        bne @copy
        rts

; Shows a person the tiles just drawn; or hides them, if others are looking.
;   Clobbers: A, X, Y
put_rack_away:
        bit real_game
        bmi @done
        lda people
        cmp #2
        bcs @hide
        jmp draw_tray
@hide:  lda #NO_TRAY
        jmp set_tray
@done:  rts

; Moves `seat` on to the next player.
;   Returns:  X = seat; Z set if that is the first
;   Clobbers: A
next_seat:
        lda seat
        clc
        adc #SEAT_BYTES
        and #SEATS_END-1
        sta seat
        tax
        lda kind,x
        cmp #NOBODY
        beq next_seat
        txa
        rts
