; The rules of a play: where it may go, and what it scores. Across and down differ
; only in `step`. The board itself is not touched until the play is approved.

NO_CROSSING = $FF

; Sets the direction to A, RIGHT or DOWN.
;   Clobbers: A
set_step:
        sta step
        eor #RIGHT^DOWN
        sta cross_step
        rts

; Makes a play of the selected tiles, from the cursor in direction A.
;   Returns:  C clear, with word, length, square and its squares' `crossing`;
;             or C set, with the reason for refusing it in A and Y
;   Clobbers: X
lay_out:
        jsr set_step
        jsr find_marker
        stx placed
        bne @start
        leave_with nothing_selected_text, refuse
@start: ldx cursor
        lda board,x
        beq @try
        leave_with on_a_tile_text, refuse
@try:   jsr run_tiles
        bcc @fits
        leave_with off_the_board_text, refuse
@fits:  lda length
        cmp #2
        bcs @judge
        lda cross_step          ; a lone tile's word may run the other way
        jsr set_step
        jsr run_tiles
@judge: lda joined
        bne @joined
        lda board+CENTRE
        beq @opening
        leave_with not_joined_text, refuse
@opening:
        leave_with not_centred_text, refuse
@joined:
        lda length
        cmp #2
        bcc @lone
        clc
        rts
@lone:  leave_with lone_tile_text, refuse

refuse: sec
        rts

; Runs the selection along from the cursor, taking in old tiles on the way and at
; both ends.
;   Takes:    placed, step
;   Returns:  word, length, square, crossing; joined, for which CENTRE counts;
;             C set if it runs off the board
;   Clobbers: A, X, Y
run_tiles:
        ldx cursor
@back:  backward step
        lda board,x
        and #TILE
        bne @back
        sta length
        sta joined
        sta offset              ; into the rack
@square:
        forward step
        stx square
        lda board,x
        and #TILE
        beq @gap
        ora #OLD
        sta joined
        bne @append             ; always
@gap:   ldy offset
        cpy placed
        beq @done
        lda board,x
        asl a                   ; EDGE into C
        bcs @off
        jsr sum_crossing
        ldx square
        cmp #NO_CROSSING
        bne @join
        cpx #CENTRE
        bne @new
@join:  inc joined
@new:   ldy offset
        inc offset
        lda rack,y
@append:
        ldy length
        sta word,y
        inc length
        bne @square             ; always
@done:  clc
@off:   rts

; Adds up the old tiles of the cross word that a tile on square X would make.
;   Returns:  A = crossing,x; here = X; cross_start
;   Clobbers: X, Y
sum_crossing:
        stx here
        lda #0
        sta sum
        sta index               ; not 0 once there is a tile
@up:    stx cross_start
        backward cross_step
        jsr @add
        bne @up
        ldx here
@down:  forward cross_step
        jsr @add
        bne @down
        lda sum
        ldx index
        bne @store
        lda #NO_CROSSING
@store: ldx here
        sta crossing,x
        rts

@add:   lda board,x             ; sets Z if there is no tile to add
        and #TILE
        beq @none
        tay
        lda values,y
        clc
        adc sum
        sta sum
        inc index
@none:  rts

; Scores the play in hand, a person's or the computer's.
;   Takes:    word, length, square, step, crossing
;   Returns:  points, placed
;   Clobbers: A, X, Y
score_play:
        ldy #0
        sty points
        sty points+1
        sty placed
        sty sum
        iny
        sty multiplier
        ldx square
        ldy length
@tile:  sty index
        backward step
        lda word-1,y
        cmp #OLD
        and #TILE
        tay
        lda values,y
        bcs @add
        inc placed
        ldy premiums,x
        beq @plain
        jsr score_premium
        jmp @add
@plain: ldy crossing,x
        iny                     ; NO_CROSSING
        beq @add
        ldy #1
        jsr score_crossing
@add:   clc
        adc sum
        sta sum
        ldy index
        dey
        bne @tile

        ldy multiplier
        jsr add_points
        lda placed
        cmp #RACK_TILES
        bne scored
        lda #BONUS
        ldy #1

; Adds A to `points`, Y times.
;   Clobbers: A, Y, offset
add_points:
        sta offset
        lda points
@again: clc
        adc offset
        bcc @next
        inc points+1
@next:  dey
        bne @again
        sta points
scored: rts

; Applies premium Y to a new tile of value A on square X, and scores its cross word.
;   Returns:  A, its value in the main word; multiplier
;   Clobbers: Y
score_premium:
        cpy #DOUBLE_WORD
        bcs @word
        iny                     ; the factor
        jsr times
        ldy #1
        bne score_crossing      ; always
@word:  pha
        dey                     ; the factor
        tya
        pha
        lda multiplier
        jsr times
        sta multiplier
        pla
        tay
        pla

; Scores Y times the cross word, if any, of a new tile of value A on square X.
;   Clobbers: Y
score_crossing:
        sta value
        lda crossing,x
        cmp #NO_CROSSING
        beq @done
        adc value               ; CMP cleared the carry
        jsr add_points
@done:  lda value
        rts

; Multiplies A by Y.
;   Clobbers: Y, value
times:  sta value
        lda #0
        clc
@add:   adc value
        dey
        bne @add
        rts

; Puts the play's new tiles in `fresh`, and so on the screen.
;   Clobbers: A, X, Y
show_play:
        jsr clear_fresh
        ldx square
        ldy length
@tile:  backward step
        lda word-1,y
        cmp #OLD
        bcs @next
        sta fresh,x
@next:  dey
        bne @tile
        jmp draw_board

;   Clobbers: A, X
clear_fresh:
        lda #0
        tax
@next:  sta fresh,x
        inx
        bne @next
        rts

; Copies the play's main word to `spelling`.
;   Clobbers: A, X
spell_main_word:
        ldx length
        lda #0
@copy:  sta spelling,x
        dex
        bmi @done
        lda word,x
        and #TILE
        bne @copy               ; always
@done:  rts

; Copies to `spelling` the cross word of the fresh tile on square X.
;   Returns:  C set if there is none
;   Clobbers: A, X, Y
spell_cross_word:
        jsr sum_crossing
        cmp #NO_CROSSING
        beq @done
        ldx cross_start
        ldy #0
@copy:  lda board,x
        cpx here
        bne @tile
        lda fresh,x
@tile:  and #TILE
        sta spelling,y
        clc
        beq @done
        forward cross_step
        iny
        bne @copy               ; always
@done:  rts

; Each goes through the play's words, and counts those that the dictionary lacks.
; put_unlisted prints the first few of them too.
;   Returns:  Z set if there are none
;   Clobbers: A, X, Y
MAX_UNLISTED = 3                ; as many as are sure to fit on a line
count_unlisted:
        lda #MAX_UNLISTED+1     ; as if that many had been printed
        bne check_words         ; always
put_unlisted:
        lda #0
check_words:
        sta unlisted
        jsr spell_main_word
        jsr @check
        ldx #SQUARES
@square:
        dex
        stx listed_square
        lda fresh,x
        beq @next
        jsr spell_cross_word
        bcs @next
        jsr @check
@next:  ldx listed_square
        bne @square
        lda unlisted
        cmp #MAX_UNLISTED+1
        rts

@check: jsr look_up
        bcc @listed
        lda unlisted
        inc unlisted
        cmp #MAX_UNLISTED
        beq @more
        bcs @listed
        lda #' '
        jsr put
        jmp put_spelling
@more:  leave_with more_text, print
@listed:
        rts
