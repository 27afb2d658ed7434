; Bringing the screen up to date.
;
; 9600 baud is only 250 characters in 300 ms. So nothing is sent for a letter
; whose look has not changed, each style is set once for all the cells that need
; it, and the cursor moves along a row by the shorter, relative sequence.

; A byte of `shown` is a value's low bits, and one of these for its style.
VALUE_BITS  = %00111111
AS_GUESS    = %00000000
AS_CLASH    = %01000000
AS_SOLVED   = %10000000

; Repaints what has changed: the values, the unused letters and the mark.
;   Returns:  as survey; clashes
update_screen:
        jsr survey
        jsr find_due

        ; Paint the values that are due, one style at a time.
        ldx #0
        stx cursor_row          ; which is nowhere
        inx
        stx layer
        lda #GUESS
        jsr paint
        lda #CLASH
        jsr paint
        lda #SOLVED
        jsr paint
        lda wrong
        beq move_mark           ; the result takes the unused letters' row

        ; Mend the row of letters that are not yet any code letter's value.
        lda #UNUSED_ROW
        sta cell_row
        lda #NORMAL
        sta ink
        ldx #'A'
@unused:
        jsr unused_mark
        cmp shown_unused,x
        beq @next
        sta shown_unused,x
        tay
        txa
        clc
        adc #<(TABLE_COLUMN-'A')
        sta cell_column
        tya
        jsr paint_cell
@next:  inx
        cpx #'Z'+1
        bne @unused

; Marks the code letter `focus`, in place of the last.
move_mark:
        ldx marked
        cpx focus
        bne @move
        rts
@move:  lda #CIPHER
        sta due,x               ; the place for no letter, 0, is a spare one
        ldx focus
        stx marked
        lda #MARK
        sta due,x
        dec layer
        lda #CIPHER
        jsr paint
        lda #MARK

; Paints each code letter that is due in a style, in the table and in the text.
;   Takes:    A = the style; due, layer
paint:  sta ink
        lda #TABLE_ROW
        ldx #'A'
@bank:  clc
        adc layer
        sta cell_row
        lda #TABLE_COLUMN
@entry: sta cell_column
        txa
        tay
        jsr paint_if_due
        lda cell_column
        clc
        adc #3
        inx
        cpx #'A'+BANK
        bne @same_bank
        lda #TABLE_ROW+BANK_ROWS
        bne @bank               ; always
@same_bank:
        cpx #'Z'+1
        bne @entry

        lda style
        cmp ink
        bne @done               ; nothing was due

        ; The table is done. Now go through the text, line by line.
        lda #TEXT_ROW
        clc
        adc layer
        ldx #0
@line:  sta cell_row
        jsr find_line
        ldx from
        lda #1
        sta cell_column
@cell:  ldy phrase,x
        lda key,y
        jsr is_letter
        bcs @next
        jsr paint_if_due
@next:  inc cell_column
        inx
        cpx to
        bne @cell
        lda cell_row
        clc
        adc #TEXT_ROWS
        cpx length
        bne @line
@done:  rts

; Paints a code letter or its value, if it is due in this ink.
;   Takes:    Y = the code letter; layer; the rest as paint_cell
;   Clobbers: A, Y
paint_if_due:
        lda due,y
        cmp ink
        bne painted
        tya
        ldy layer
        beq paint_cell
        tay
        lda guesses,y

; Prints a character at a place.
;   Takes:    A = the character; ink, cell_row, cell_column
;   Clobbers: A, Y
paint_cell:
        pha
        lda ink
        jsr set_style

        ; Get there as cheaply as may be: with no move, with ESC [ n C along the
        ; row, or with ESC [ row ; column H.
        lda cell_row
        cmp cursor_row
        bne @far
        lda cell_column
        sbc cursor_column       ; with C set
        bcc @far
        beq @here
        jsr put_sequence
        lda #'C'
        bne @move               ; always
@far:   lda cell_row
        sta cursor_row
        jsr put_sequence
        lda #';'
        jsr OUTCH
        lda cell_column
        jsr put_byte
        lda #'H'
@move:  jsr OUTCH
@here:  ldy cell_column
        iny
        sty cursor_column
        pla
        jmp OUTCH
painted:
        rts

; Finds the code letters whose value or style is not what the screen has.
;   Takes:    guesses, known, holders, shown
;   Returns:  due, clashes; shown, as it will be
find_due:
        lda #0
        sta clashes
        ldx #'Z'
@letter:
        ldy #SOLVED
        lda known,x             ; IS_KNOWN is AS_SOLVED
        bne @compare
        ldy guesses,x
        cpy #UNSOLVED
        beq @guess
        lda holders,y
        cmp #2
        bcc @guess
        inc clashes
        ldy #CLASH
        lda #AS_CLASH
        bne @compare            ; always
@guess: ldy #GUESS
        lda #AS_GUESS
@compare:
        eor guesses,x
        and #<~VALUE_BITS
        eor guesses,x           ; the style's bits, with the value's
        cmp shown,x
        sta shown,x
        bne @due
        ldy #0
@due:   tya
        sta due,x
        dex
        cpx #'A'-1
        bne @letter
        rts

; Finds what UNUSED_ROW should have for a letter.
;   Takes:    X = the letter; holders
;   Returns:  A = the letter, or a space if it is some code letter's value
;   Clobbers: Y
unused_mark:
        txa
        ldy holders,x
        beq @done
        lda #' '
@done:  rts
