; The screen. At 9600 baud all of it takes seconds, so each part remembers what it
; shows and sends only what has changed.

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
;   Clobbers: A, X, Y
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
;   Clobbers: A, X, Y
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

; Draws the number of tiles in the bag.
;   Clobbers: A, Y
draw_bag:
        leave_with bag_text, print
