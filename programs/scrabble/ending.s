; The end of a game: leftover tiles, and the final card.

; Settles the scores, shows the card, and goes on to new_game or the monitor.
game_over:
        ldx #$FF
        txs
        lda #NO_FOCUS
        sta focus
        jsr draw_board
        lda #0
        sta seat
        sta leftovers
        sta leftovers+1
        sta can_take_back
@charge:
        jsr charge_for_rack
        jsr next_seat
        bne @charge
@credit:
        lda held,x
        bne @draw
        copy_word leftovers, points
        lda #WENT_OUT
        jsr score_points
@draw:  ldx seat
        jsr draw_player
        jsr next_seat
        bne @credit

        stx rack_items
        jsr draw_rack
        with card_text, set_panel
        jsr announce_winner
        with again_answers, set_keys
        with no_text, set_commands
@key:   jsr get_key
        cmp #'Q'
        beq quit
        cmp #'N'
        bne @key
        jmp new_game

quit:   with farewell_text, print
        jmp START

; Takes the value of the player's tiles from the score, and adds it to `leftovers`.
; In a real game they have to be typed first.
;   Clobbers: A, X, Y
charge_for_rack:
        ldx seat
        lda held,x
        beq @done
        jsr load_rack
        bit real_game
        bpl @known
        jsr draw_arrows
        jsr select_all
        with no_text, set_commands
@type:  with leftovers_prompt, type_tiles
        cmp #ENTER
        bne @type
        jsr store_rack
@known: jsr select_all
        ldx #0
        stx sum
@tile:  ldy rack,x
        cpy #MARKER
        beq @total
        sty spelling,x
        lda values,y
        clc
        adc sum
        sta sum
        inx
        bne @tile               ; always
@total: lda #0
        sta spelling,x
        sec
        sbc sum
        sta points
        lda #0
        sbc #0
        sta points+1
        lda sum
        clc
        adc leftovers
        sta leftovers           ; 21 tiles are worth less than 256
        lda #LEFT_OVER
        jmp score_points
@done:  rts

; Points the arrow at the highest score, and names its owner unless it is shared.
;   Clobbers: A, X, Y
announce_winner:
        ldy #0                  ; the leader so far
        sty index               ; not 0 while someone is level with the leader
@rival: jsr next_seat
        beq @tell
        lda score,x
        sec
        sbc score,y
        sta value
        lda score+1,x
        sbc score+1,y
        bmi @rival
        ora value
        bne @leads
        inc index
        bne @rival              ; always
@leads: ldy seat
        lda #0
        sta index
        beq @rival              ; always
@tell:  sty seat
        lda index
        bne @tie
        jsr draw_arrows
        leave_with winner_text, tell
@tie:   lda #NOBODY
        sta seat
        jsr draw_arrows
        leave_with tie_text, tell

NOBODY = $FF                    ; as a seat
