; The names of numbers.

        .include "words.inc"    ; from the build: see dictionary.s

; ---- A slot of a rack holds 0 or a tile, and maybe this:
PICKED      = %01000000         ; it is in the selection

; ---- A seat: what is known of one player. `seat` is the offset of one of these.
SEAT_BYTES  = 16
SEATS_END   = MAX_PLAYERS*SEAT_BYTES
NAME_LENGTH = 7
PERSON      = 0                 ; kinds of player
EASY        = 1
MEDIUM      = 2
EXPERT      = 3
NOBODY      = 4

; ---- A move in the log. A play is the square of its first new tile, and then those
; tiles. The last of them has these:
LAST_TILE   = %10000000
GOES_DOWN   = %01000000
; Any other move is one byte, which is no square.
PASS        = $F0
SWAP        = $F8               ; plus the number of tiles, if that is known
FULL_LOG    = 240               ; bytes, at which the game has to end
NO_MOVE     = $FF               ; as an offset in the log

; ---- The best plays that a search has found
PLAY_BYTES  = 24                ; `word` to `merit`
RANKS       = 6

; ---- What get_key makes of a click or tap, which it describes in `tapped`
TAP_SQUARE  = $84
TAP_SLOT    = $85

; ---- The screen, whose rows and columns count from 1
COLUMNS      = 48
SCORES_ROW   = 1
BOARD_ROW    = 3
BOARD_COLUMN = 4
SQUARE_WIDTH = 3
MESSAGE_ROW  = 18               ; and the next
TRAY_ROW     = 20               ; and the next: the rack, the alphabet or more message
SLOT_WIDTH   = 6                ; with its gap
ALPHABET_ROW = 14               ; letters in each of its rows
BAG_COLUMN   = 45
ECHO_ROW     = 22               ; kept empty: see keyboard.s
BAR_ROW      = 23               ; and the next: the buttons
BUTTONS      = 7
BUTTON_WIDTH = 7                ; with its gap

NO_TRAY       = 0               ; what `tray` may be
RACK_TRAY     = 1
ALPHABET_TRAY = 2

NO_FOCUS    = 0                 ; what `focus` may be
BOARD_FOCUS = %10000000

; A square's or a slot's look is its tile, if any, and these:
LIT         = PICKED            ; a fresh tile, or a picked one
POINTED_AT  = %10000000
UNKNOWN     = $FF               ; no look, style or place of the pen is ever this

; Moves X on to the next seat, and goes to `more` unless that was the last.
; Clobbers A.
.macro each_seat more
        forward #SEAT_BYTES
        cpx #SEATS_END
        bne more
.endmacro

; Sets a pointer, through A.
.macro point pointer, address
        lda #<(address)
        sta pointer
        lda #>(address)
        sta pointer+1
.endmacro
