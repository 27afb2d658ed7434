; The screen. At 9600 baud all of it takes seconds, so each part remembers what it
; shows and sends only what has changed. All of these clobber A, X and Y.

; What `focus` may be.
NO_FOCUS    = 0
RACK_FOCUS  = %01000000
BOARD_FOCUS = %10000000

; A square's or a slot's look is its tile, if any, and these:
LIT         = %01000000         ; a fresh tile, or a selected one
POINTED_AT  = %10000000
UNKNOWN     = $FF               ; no look, style or place of the pen is ever this

SQUARE_WIDTH = 3
SLOT_WIDTH   = 5                ; on the rack, with the gap

; Clears the screen, and draws it all again.
draw_everything:
        lda #UNKNOWN
        sta style
        ldx #0
@square:
        sta shown,x
        inx
        bne @square
        txa
        ldx #RACK_TILES
@slot:  sta shown_rack,x
        dex
        bpl @slot
        with frame_text, print
        jsr draw_game
        ldx #PANEL_LINE
@line:  jsr draw_line
        dex
        dex
        bpl @line
        rts

; Draws all that shows the state of the game.
draw_game:
        jsr draw_board
        jsr draw_rack
        jsr draw_bag
        ldx #0
@seat:  jsr draw_player
        txa
        clc
        adc #SEAT_BYTES
        tax
        cpx #MAX_PLAYERS*SEAT_BYTES
        bne @seat
        jmp draw_arrows

draw_bag:
        leave_with bag_text, print

; ---- The board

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

; Draws square X as `look` says. Keeps X.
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

; Draws the three characters of a tile, or of the cursor, as `look` says. Keeps X.
draw_face:
        jsr set_look_style
        lda #' '
        ldy #' '
        bit look
        bpl @left
        lda #'['
        ldy #']'
@left:  jsr put
        lda look
        and #TILE
        beq @space
        cmp #MARKER
        beq @marker
        jsr put_tile
        jmp @right
@marker:
        lda #'<'
        bne @middle             ; always
@space: lda #' '
@middle:
        jsr put
@right: tya
        jmp put

; Sets the style for `look`. Keeps X.
set_look_style:
        lda #CURSOR
        bit look
        bmi @set
        lda #LIT_TILE
        bvs @set
        lda look
        beq @bare
        cmp #MARKER
        beq @bare
        lda #WOOD
        bne @set                ; always
@bare:  lda #BOLD
@set:   jmp set_style

; ---- The rack

; Draws the rack, unless it is the computer's and someone is playing against it.
draw_open_rack:
        bit real_game
        bmi draw_rack
        lda people
        beq draw_rack
        ldx seat
        lda kind,x
        beq draw_rack
        rts

; A tile is two rows high: its letter, and below that its value.
draw_rack:
        lda #0
        sta half
@row:   lda #UNKNOWN
        sta pen
        lda #LIT
        sta value               ; until the marker
        ldx #0
@slot:  jsr slot_look
        cmp shown_rack,x
        beq @next
        sta look
        jsr draw_half_slot
@next:  inx
        cpx #RACK_TILES+1
        bne @slot
        inc half
        lda half
        cmp #2
        bne @row
        rts

; Works out how slot X should look, given those before it.
;   Returns:  A
slot_look:
        lda #0
        cpx rack_items
        bcs @done
        lda rack,x
        cmp #MARKER
        bne @lit
        ldy #0
        sty value
@lit:   ora value
        cpx caret
        bne @done
        bit focus
        bvc @done
        ora #POINTED_AT
@done:  rts

; Draws one `half` of slot X as `look` says. Keeps X.
draw_half_slot:
        cpx pen
        bne @go
        with next_slot_text, print
        jmp @there
@go:    stx pen
        txa
        asl a
        asl a
        adc pen                 ; times SLOT_WIDTH
        adc #BOARD_COLUMN
        tay
        lda half
        adc #RACK_ROW
        jsr go_to
@there: stx pen
        inc pen
        lda half
        bne @value
        jsr draw_face
        lda #' '
        jmp put
@value: jsr set_look_style
        with two_spaces_text, print
        lda look
        sta shown_rack,x
        and #TILE
        beq @none
        cmp #MARKER
        beq @none
        tay
        lda values,y
        jmp put_two_columns
@none:  leave_with two_spaces_text, print

; ---- The players

; Draws the name, score and news of seat X, or nothing if it is empty. Keeps X.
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

; Goes to column Y of the first (A = 0) or second row of seat X. Keeps X.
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

; ---- The lines below the rack, and the panel. Each takes a text in A (low) and Y.

MESSAGE_LINE  = 0               ; offsets in `lines`
KEYS_LINE     = 2
COMMANDS_LINE = 4
PANEL_LINE    = 6

; Shows a message, even if it is showing, for its inserts may have changed.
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

; Shows a text on line X, unless it is showing.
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

; Draws line X, whose inserts are of the player whose turn it is. Keeps X.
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
set_panel_quietly:
        ldx #PANEL_LINE
note_line:
        sta lines,x
        tya
        sta lines+1,x
        rts

clear_lines:
        ldx #PANEL_LINE
@line:  with no_text, note_line
        dex
        dex
        bpl @line
        rts

line_rows:
        .byte MESSAGE_ROW, 2, KEYS_ROW, 2, COMMANDS_ROW, 2, PANEL_ROW, SIDE_COLUMN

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

; ---- Inserts. Those about a player take the seat in X.

; Keeps X.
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
put_score:
        lda score,x
        ldy score+1,x
put_wide:
        sta number
        sty number+1
        lda #SCORE_WIDTH
        jmp put_number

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

put_held:
        lda held,x
        jmp put_small

put_bag:
        lda bag
        sta number
        lda #0
        sta number+1
        lda #3
        jmp put_number

put_news_word:
        lda news_word,x
        beq put_done
        jsr put_tile
        inx
        bne put_news_word       ; always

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

; The final card's rows: each player's, and a sum.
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
