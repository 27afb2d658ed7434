; Where a play may go. Across and down differ only in `step`. The board itself is
; not touched until the play is approved.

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
        jsr count_selection
        stx placed
        bne @start
        leave_with nothing_selected_text, refuse

        ; The play must begin on an empty square, and stay on the board.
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

        ; It must touch a tile or cover CENTRE, and be two letters or more.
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

; Ends lay_out, with the reason in A and Y.
;   Returns:  C set
;   Clobbers: nothing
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
        sta offset              ; into the selection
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
        lda selection,y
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

; Forgets the latest play's tiles.
;   Clobbers: A, X
clear_fresh:
        lda #0
        tax
@next:  sta fresh,x
        inx
        bne @next
        rts
