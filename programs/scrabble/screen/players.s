; The list of players on the screen.

; Draws the name, score and news of seat X, or nothing if it is empty.
;   Clobbers: A, Y
draw_player:
        lda #0
        ldy #SIDE_COLUMN+2
        jsr go_to_seat
        jsr erase_rest
        cpx seats_end
        bcs @news
        jsr put_name
        lda #0
        ldy #SCORE_COLUMN
        jsr go_to_seat
        with score_text, print
@news:  lda #1
        ldy #SIDE_COLUMN+2
        jsr go_to_seat
        jsr erase_rest
        ldy news,x
        lda news_lows,y
        pha
        lda news_highs,y
        tay
        pla
        jmp print

; Points at the player whose turn it is.
;   Clobbers: A, X, Y
draw_arrows:
        lda #ACCENT
        jsr set_style
        ldx #0
@seat:  cpx seats_end
        bcs @space
        cpx seat
        beq @arrow
@space: lda #' '
        bne @draw               ; always
@arrow: lda #'>'
@draw:  pha
        lda #0
        ldy #SIDE_COLUMN
        jsr go_to_seat
        pla
        jsr put
        txa
        clc
        adc #SEAT_BYTES
        tax
        cpx #MAX_PLAYERS*SEAT_BYTES
        bne @seat
        rts

; Goes to column Y of the first (A = 0) or second row of seat X.
;   Clobbers: A, Y
go_to_seat:
        sta width
        txa
        lsr a
        lsr a
        lsr a
        lsr a                   ; two rows for each SEAT_BYTES
        adc width
        adc #SCORES_ROW
        jmp go_to
