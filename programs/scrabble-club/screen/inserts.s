; The routines that texts call on: see `inserts`. Each clobbers A, X and Y, unless it
; says otherwise.

; Prints the name of seat X.
;   Clobbers: A, Y
put_name:
        ldy kind,x
        beq @person
        lda level_lows-EASY,y
        pha
        lda level_highs-EASY,y
        tay
        pla
        jmp print
@person:
        lda name,x
        bne put_given_name
        txa
        bne @guest
        leave_with you_text, print
@guest: leave_with guest_text, print

; The same, but nothing for a person who has given none.
put_given_name:
        txa
        tay
@letter:
        lda name,y
        beq @done
        jsr put
        iny
        bne @letter             ; always
@done:  rts

; Prints the number of seat X, from 1.
put_seat_number:
        txa
    .repeat 4
        lsr a
    .endrepeat
        clc
        adc #'1'
        jmp put

; ---- Numbers, each in the columns that it needs. These keep X.
put_total:
        jsr total_score
        jmp put_narrow
put_points:
        copy_word points, number
        jmp put_narrow
put_news_points:
        copy_word news_points, number
        jmp put_narrow
put_bag:
        lda bag
put_byte:
        sta number
        lda #0
        sta number+1
put_narrow:
        lda #0
        jmp put_number

; Prints the place on the tape that ID stands for.
put_place:
        lda ID
        sec
        sbc #FIRST_ID-'1'
        jmp put

; Prints a move's number, in the list.
put_move_number:
        lda moves
        sta number
        lda #0
        sta number+1
        lda #3
        jmp put_number

; Prints its points and the total of seat X, in their columns.
put_move_points:
        jsr to_points_column
        copy_word news_points, number
        jsr @column
        lda #DIM
        jsr set_style
        lda score,x
        sta number
        lda score+1,x
        sta number+1
@column:
        lda #(COLUMNS+1-POINTS_COLUMN)/2
        jmp put_number

; ---- The last move

; Prints who moved last and how, or opening_text if nobody has.
put_news:
        lda moves
        bne @some
        leave_with opening_text, print
@some:  ldx news_seat
        with news_name_text, print
        lda news
        cmp #PASS
        bcs put_idle_move
        leave_with played_text, print

; Prints what a move that was no play did.
put_idle_move:
        lda news
        cmp #PASS
        bne @swap
        leave_with passed_text, print
@swap:  with swapped_text, print
        lda news
        and #<~SWAP
        beq @done
        jmp put_small
@done:  rts

; Prints the square at which the last play's word begins, and then the word.
put_news_square:
        lda news_square
        and #DOWN-1
        clc
        adc #'A'
        jsr put
        lda news_square
    .repeat 4
        lsr a
    .endrepeat
        clc
        adc #1
        jmp put_small

put_news_word:
        ldx #SIZE
@copy:  lda news_word,x
        sta spelling,x
        dex
        bpl @copy

; Prints `spelling`.
put_spelling:
        ldx #0
@next:  lda spelling,x
        beq @done
        jsr put_tile
        inx
        bne @next               ; always
@done:  rts

; Prints the selection.
put_selection:
        ldx #0
@next:  cpx chosen
        beq @done
        lda selection,x
        jsr put_tile
        inx
        bne @next               ; always
@done:  rts

; Prints the tile that could not be picked.
put_picking:
        lda picking
        and #LETTER
        bne @put
        lda #BLANK
@put:   jmp put_tile

; ---- The play in hand

; Prints which hint it is, if it is one.
put_hint:
        bit is_hint
        bpl put_done
        with hint_text, print
put_rank:
        lda hint
        jsr put_small
        leave_with colon_text, print

; Each prints a word, with a mark if it is not listed: the main one, or `spelling`.
put_main_word:
        jsr spell_main_word
put_checked_word:
        jsr look_up
        bcs @unknown
        lda #GOOD
        jsr set_style
        jmp put_spelling
@unknown:
        lda #WARNING
        jsr set_style
        jsr put_spelling
        dec room
        lda #'?'
        jmp put

; Prints bonus_text, if the play uses the whole rack.
put_bonus:
        lda placed
        cmp #RACK_TILES
        bne put_done
        leave_with bonus_text, print
put_done:
        rts

; Prints the cross words and the points of each, as far as the row has room.
put_cross_words:
        lda points
        pha
        lda points+1
        pha
        lda #COLUMNS-4          ; "with"
        sta room
        lda #0
        sta unlisted            ; how many have been printed
        tax
@square:
        stx listed_square
        lda fresh,x
        beq @next
        jsr spell_cross_word    ; leaves its length in Y
        bcs @next
        sty index
        lda room
        sbc index
        bcc @full
        sbc #3                  ; and the borrow: two spaces and two digits
        bcc @full
        sta room
        jsr put_cross_word
@next:  ldx listed_square
        inx
        cpx #SQUARES
        bne @square
@done:  pla
        sta points+1
        pla
        sta points
        rts
@full:  with more_text, print
        jmp @done

; Prints `spelling`, which crosses the play at `listed_square`, and its points.
put_cross_word:
        lda unlisted
        bne @word
        with with_text, print
@word:  inc unlisted
        jsr put_space
        jsr put_checked_word
        lda #0
        sta points
        sta points+1
        ldx listed_square
        ldy fresh,x
        lda values,y
        ldy premiums,x
        beq @plain
        jsr score_premium
        jmp @points
@plain: iny
        jsr score_crossing
@points:
        leave_with cross_points_text, print

; Prints how the viewer's own move compares with the best.
put_verdict:
        ldx viewer
        lda review_points,x
        sta number
        cmp best+RANKING+points-word
        lda review_points+1,x
        sta number+1
        sbc best+RANKING+points+1-word
        php
        jsr put_narrow
        plp
        bcc @done
        leave_with praise_text, print
@done:  rts
