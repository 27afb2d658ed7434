; The lines below the rack, and the panel.

MESSAGE_LINE  = 0               ; offsets in `lines`
KEYS_LINE     = 2
COMMANDS_LINE = 4
PANEL_LINE    = 6

; Each shows the text at A (low) and Y on its line, unless it is showing. `tell`
; shows it even so, for its inserts may have changed.
;   Clobbers: A, X, Y
tell:   ldx #MESSAGE_LINE
        beq replace_line        ; always
remind: ldx #MESSAGE_LINE
        beq show_line           ; always
set_keys:
        ldx #KEYS_LINE
        bne show_line           ; always
set_commands:
        ldx #COMMANDS_LINE
        bne show_line           ; always
set_panel:
        ldx #PANEL_LINE

; Shows the text at A and Y on line X, unless it is showing.
;   Clobbers: A, Y
show_line:
        cmp lines,x
        bne replace_line
        pha
        tya
        cmp lines+1,x
        bne @differs
        pla
        rts
@differs:
        pla
replace_line:
        jsr note_line

; Draws line X, whose inserts are of the player whose turn it is.
;   Clobbers: A, Y
draw_line:
        txa
        pha
        lda line_rows,x
        ldy line_rows+1,x
        jsr go_to
        jsr erase_rest
        lda lines,x
        ldy lines+1,x
        ldx seat
        jsr print
        pla
        tax
        rts

; set_panel for a caller that will draw the panel itself.
;   Clobbers: A, X
set_panel_quietly:
        ldx #PANEL_LINE
; Notes that line X shows the text at A and Y.
;   Clobbers: A
note_line:
        sta lines,x
        tya
        sta lines+1,x
        rts

; Notes that every line is empty.
;   Clobbers: A, X, Y
clear_lines:
        ldx #PANEL_LINE
@line:  with no_text, note_line
        dex
        dex
        bpl @line
        rts

line_rows:
        .byte MESSAGE_ROW, 2, KEYS_ROW, 2, COMMANDS_ROW, 2, PANEL_ROW, SIDE_COLUMN

; Erases the panel.
;   Clobbers: A, X, Y
clear_panel:
        ldx #PANEL_ROW+PANEL_ROWS-1
@row:   txa
        ldy #SIDE_COLUMN
        jsr go_to
        jsr erase_rest
        dex
        cpx #PANEL_ROW
        bcs @row
        rts
