; The end of a game: leftover tiles, and the result.

; Settles the scores, and shows the result. Bit 7 of A is set if the game has just run
; to its end.
game_over:
        sta is_finished
        ldx #$FF
        txs
        lda #NO_FOCUS
        sta focus
        jsr lift_tiles
        lda #0
        sta seat
        sta all_leftovers
@charge:
        jsr charge_for_rack
        jsr next_seat
        bne @charge
        ldx news_seat
        lda held,x
        bne @announce
        lda all_leftovers
        sta settlement,x

        ; kim1 counts wins and losses by the announcement's words (see card.json),
        ; so it is printed only once. A redrawn screen has result_text instead.
@announce:
        lda #NO_TRAY
        jsr set_tray
        jsr find_winner
        jsr draw_scores
        jsr choose_announcement
        jsr tell
        point message, result_text
        jmp await_choice

show_result:
        ldx #$FF
        txs
        jsr draw_board
        lda #NO_TRAY
        jsr set_tray
        jsr find_winner
        jsr draw_scores
        with result_text, tell
await_choice:
        lda #ending_bar-bars
        jsr set_bar
@key:   ldx #ending_keys-key_tables
        jsr obey_key
        jmp @key

; Notes the player's tiles and what they cost, and adds that to `all_leftovers`. In a real
; game they have to be typed first.
;   Clobbers: A, X, Y
charge_for_rack:
        jsr load_rack
        bit real_game
        bmi @ask
        jsr pick_all
        jmp @note
@ask:   ldx seat
        lda held,x
        beq @note
        lda #ALPHABET_TRAY
        jsr set_tray
        lda #typing_bar-bars
        jsr set_bar
        jsr draw_scores
@key:   with leftovers_prompt, tell
        jsr choose_tile
        cmp #ENTER
        bne @key

@note:  lda #0
        sta sum
        tay
@tile:  tya
        ora seat
        tax
        lda #0
        cpy chosen
        beq @total
        lda selection,y
        sta leftovers,x
        jsr face_of
        dec unplayed,x          ; so that the next player can't claim it too
        lda values,x
        clc
        adc sum
        sta sum
        iny
        bne @tile               ; always
@total: sta leftovers,x
        ldx seat
        sec
        sbc sum
        sta settlement,x
        lda #0
        sbc #0
        sta settlement+1,x
        lda sum
        clc
        adc all_leftovers
        sta all_leftovers       ; 21 tiles are worth less than 256
        rts

; Adds up the score of seat X and its settlement.
;   Returns:  number
;   Clobbers: A
total_score:
        clc
        lda score,x
        adc settlement,x
        sta number
        lda score+1,x
        adc settlement+1,x
        sta number+1
        rts

; Finds who has the highest score.
;   Returns:  seat, which is SEATS_END for a tie
;   Clobbers: A, X, Y, merit
find_winner:
        ldx #0
        stx merit+1             ; the highest so far, plus PAR
@seat:  lda kind,x
        cmp #NOBODY
        beq @next
        jsr total_score
        lda number+1
        clc
        adc #>PAR
        cmp merit+1
        bne @compared
        ldy number
        cpy merit
        bne @compared
        lda #SEATS_END
        sta seat
        bne @next               ; always
@compared:
        bcc @next
        sta merit+1
        lda number
        sta merit
        stx seat
@next:  each_seat @seat
        rts

; Chooses the text for a game that has just ended.
;   Returns:  A (low) and Y
;   Clobbers: X
choose_announcement:
        bit is_finished
        bpl @plain
        ldx seat
        cpx #SEATS_END
        beq @plain
        lda people
        cmp #1
        bne @plain
        cmp players
        beq @plain
        lda kind,x
        bne @lost
        lda #<won_text
        ldy #>won_text
        rts
@lost:  lda #<lost_text
        ldy #>lost_text
        rts
@plain: lda #<result_text
        ldy #>result_text
        rts

; Prints who has won, which is seat X.
;   Clobbers: A, Y
put_winner:
        cpx #SEATS_END
        beq @tie
        leave_with winner_text, print
@tie:   leave_with tie_text, print

; Prints the score of seat X, and then each other player's.
;   Clobbers: A, X, Y
put_tally:
        stx index
        jsr put_total
        with to_text, print
        lda #0
        sta value               ; not 0 after the first of the others
        tax
@seat:  cpx index
        beq @next
        lda kind,x
        cmp #NOBODY
        beq @next
        lda value
        beq @score
        with comma_text, print
@score: inc value
        jsr put_total
@next:  each_seat @seat
        rts

; Prints what each player was left with, two to a row of the tray.
;   Clobbers: A, X, Y
put_settlements:
        ldx #0
        stx index               ; how many have been printed
@seat:  lda kind,x
        cmp #NOBODY
        beq @next
        ldy #1
        lda index
        lsr a
        bcc @place
        ldy #1+COLUMNS/2
@place: clc
        adc #TRAY_ROW
        jsr go_to
        inc index
        with settlement_text, print
@next:  each_seat @seat
        rts

; Prints the settlement of seat X with its sign, and the tiles that it was for.
;   Clobbers: A, X, Y
put_settlement:
        lda settlement,x
        sta number
        lda settlement+1,x
        sta number+1
        bmi @number
        lda #'+'
        jsr put
@number:
        jsr put_narrow
        lda #' '
        jsr put
@next:  lda leftovers,x
        beq @done
        jsr put_tile
        inx
        bne @next               ; always
@done:  rts
