; The board on the screen.

; Prints the numbers down the side.
;   Clobbers: A, X, Y
put_row_numbers:
        ldx #1
@row:   txa
        clc
        adc #BOARD_ROW-1
        ldy #1
        jsr go_to
        txa
        jsr put_two_columns
        inx
        cpx #SIZE+1
        bne @row
        rts

; Draws each square that has changed.
;   Takes:    board, fresh, cursor, focus
;   Returns:  shown
;   Clobbers: A, X, Y
draw_board:
        lda #UNKNOWN
        sta pen
        ldx #0
@square:
        lda board,x
        bmi @next
        ldy fresh,x
        beq @cursor
        tya
        ora #LIT
@cursor:
        cpx cursor
        bne @compare
        bit focus
        bpl @compare
        ora #POINTED_AT
@compare:
        cmp shown,x
        beq @next
        sta shown,x
        sta look
        jsr draw_square
@next:  inx
        cpx #SQUARES
        bne @square
        rts

; Draws square X as `look` says.
;   Returns:  pen, the square after
;   Clobbers: A, Y
draw_square:
        cpx pen
        beq @there
        txa
        and #DOWN-1
        sta pen
        asl a
        adc pen                 ; times SQUARE_WIDTH
        adc #BOARD_COLUMN
        tay
        txa
        lsr a
        lsr a
        lsr a
        lsr a
        clc
        adc #BOARD_ROW
        jsr go_to
@there: stx pen
        inc pen
        lda look
        bne draw_face
        cpx #CENTRE
        bne @empty
        leave_with centre_text, print
@empty: ldy premiums,x
        lda premium_lows,y
        pha
        lda premium_highs,y
        tay
        pla
        jmp print
