; The routines that texts call on: see `inserts`.

; Each prints something of seat X: its name, or only the number in that.
;   Clobbers: A, Y
put_name:
        ldy kind,x
        lda kind_lows,y
        pha
        lda kind_highs,y
        tay
        pla
        jsr print
put_seat_number:
        txa
        asl a
        rol a
        rol a
        rol a                   ; divided by SEAT_BYTES
        and #MAX_PLAYERS-1
        clc
        adc #'1'
        jmp put

SCORE_WIDTH = 5

; Prints the score of seat X, in SCORE_WIDTH columns.
;   Clobbers: A, Y
put_score:
        lda score,x
        ldy score+1,x
; The same for the number in A (low) and Y.
put_wide:
        sta number
        sty number+1
        lda #SCORE_WIDTH
        jmp put_number

; Each prints a number in the columns that it needs: the points of seat X's news
; with their sign, those of the play in hand, or A (low) and Y.
;   Clobbers: A, Y
put_news_points:
        lda news_points,x
        ldy news_points+1,x
        bmi put_narrow
        pha
        lda #'+'
        jsr put
        pla
        jmp put_narrow
put_points:
        lda points
        ldy points+1
put_narrow:
        sta number
        sty number+1
        lda #0
        jmp put_number

; Prints how many tiles seat X holds.
;   Clobbers: A, Y
put_held:
        lda held,x
        jmp put_small

; Prints how many are in the bag.
;   Clobbers: A, Y
put_bag:
        lda bag
        sta number
        lda #0
        sta number+1
        lda #3
        jmp put_number

; Prints the word in seat X's news.
;   Clobbers: A, X
put_news_word:
        lda news_word,x
        beq put_done
        jsr put_tile
        inx
        bne put_news_word       ; always

; Each prints a word: the main one of the play in hand, or `spelling`.
;   Clobbers: A, X
put_main_word:
        jsr spell_main_word
put_spelling:
        ldx #0
@next:  lda spelling,x
        beq put_done
        jsr put_tile
        inx
        bne @next               ; always
put_done:
        rts

; Prints the final card's rows: each player's, and a sum.
;   Clobbers: A, X, Y, index, merit
put_card:
        lda #PANEL_ROW+2
        sta index
        ldx #0
        stx merit
        stx merit+1
@seat:  lda index
        ldy #SIDE_COLUMN+2
        jsr go_to
        with name_text, print
        jsr @to_scores
        with score_text, print
        clc
        lda score,x
        adc merit
        sta merit
        lda score+1,x
        adc merit+1
        sta merit+1
        inc index
        txa
        clc
        adc #SEAT_BYTES
        tax
        cpx seats_end
        bne @seat
        inc index
        lda index
        ldy #SIDE_COLUMN+2
        jsr go_to
        with combined_text, print
        jsr @to_scores
        lda merit
        ldy merit+1
        jmp put_wide

@to_scores:
        lda index
        ldy #SCORE_COLUMN
        jmp go_to
