; Drawing a whole screen. Values are drawn as plain guesses, and update_screen
; then gives them their styles.

; Wipes the screen, and begins its first row with the game's name.
clear_screen:
        lda #0
        sta style               ; for the terminal may be in any
        jsr print
        .byte ROW+1, ESC, "[J", GUESS, "CRYPTOGRAM ", 0
        rts

; Draws the puzzle.
;   Returns:  marked, said, shown and shown_unused, as the screen now has them
draw_screen:
        jsr survey
        jsr clear_screen
        lda number
        ora number+1
        beq @table
        jsr put_puzzle_number
        jsr find_in_pack
        bcs @table              ; a saved game may be from another pack
        jsr put_title

@table: ldx #'A'
        jsr draw_bank
        jsr draw_bank

        ldx #0
        stx marked
        stx said
@line:  jsr find_line
        jsr print
        .byte LF, CIPHER, 0
        lda #CODED
        jsr show_row
        lda #GUESS
        jsr set_style
        lda #GUESSED
        jsr show_row
        cpx length
        bne @line

        jsr print
        .byte ROW+KEYS_ROW, "? hint  SPACE erase  BACKSPACE undo  ESC menu"
        .byte ROW+UNUSED_ROW, "Unused ", 0
        ldx #'A'
@letter:
        lda guesses,x
        and #VALUE_BITS
        sta shown,x
        jsr unused_mark
        sta shown_unused,x
        jsr OUTCH
        inx
        cpx #'Z'+1
        bne @letter
        rts

; Draws half of the table, after a blank row.
;   Takes:    X = its first code letter
;   Returns:  X = the one after its last
draw_bank:
        stx from
        txa
        clc
        adc #BANK
        sta to
        jsr print
        .byte LF, LF, NORMAL, "Code ", CIPHER, 0
        lda #CODED
        jsr draw_table_row
        jsr print
        .byte LF, NORMAL, "Value", GUESS, 0
        lda #GUESSED
        jsr draw_table_row
        jsr print
        .byte LF, NORMAL, "Count", 0
        lda #PLAIN

; Draws a row of the table, with three columns for each code letter.
;   Takes:    A = CODED, GUESSED, or PLAIN for the counts; from, to
;   Returns:  X = to
draw_table_row:
        sta row
        ldx from
@cell:  jsr OUTSP
        bit row
        bvs @count
        jsr OUTSP
        txa
        bit row
        bpl @put
        lda guesses,x
@put:   jsr OUTCH
@next:  inx
        cpx to
        bne @cell
        rts

@count: lda counts,x
        cmp #10
        bcs @number
        jsr OUTSP
        lda #' '
        ldy counts,x
        beq @put
        tya
@number:
        jsr put_byte
        jmp @next

; Draws the two fields, with an arrow and the cursor at the one to be filled.
; That also wipes the echo of the last key.
show_fields:
        lda chosen
        bne @value
        jsr print
        .byte ROW+FIELDS_ROW, "> Code:     Value:", ESC, "[10D", 0
        rts
@value: jsr print
        .byte ROW+FIELDS_ROW, "  Code: ", 0
        lda chosen
        jsr OUTCH
        jsr print
        .byte " > Value: ", 0
        rts
