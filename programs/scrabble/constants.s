; The names of numbers, and a few macros.

        .include "words.inc"    ; from the build: DICTIONARY, ROOT and COMMON_NODES

; ---- The rules
MAX_PLAYERS = 4
TILES       = 100
LETTERS     = 26
RACK_TILES  = 7
BONUS       = 50                ; for playing RACK_TILES at once
MAX_PASSES  = 6                 ; in a row, which end the game

; ---- A square's number is 16 x row + column. The 16th row and column are EDGE,
; so a step off any side of the board lands on one, if need be by wrapping round.
SIZE        = 15
RIGHT       = 1
DOWN        = 16
SQUARES     = SIZE*DOWN
CENTRE      = 7*DOWN + 7

; ---- A tile. An empty square holds 0, and a blank on a rack has no LETTER yet.
LETTER      = %00011111         ; 1 for A
BLANK       = %00100000
TILE        = BLANK | LETTER
OLD         = %01000000         ; in `word`: it was on the board already
EDGE        = %10000000         ; on `board`: there is no such square
MARKER      = LETTER            ; on a rack: the tiles to its left are selected

; ---- A seat: what is known of one player. `seat` is the offset of one of these.
SEAT_BYTES  = 32
PERSON      = 0                 ; kinds of player
COMPUTER    = 1
EASY        = 2
NO_NEWS     = 0                 ; what a player did last
PLAYED      = 1
PASSED      = 2
EXCHANGED   = 3
LEFT_OVER   = 4
WENT_OUT    = 5

; ---- Characters, and what get_key makes of the arrow keys
BACKSPACE   = $08
CTRL_L      = $0C
ENTER       = $0D
SHIFT_IN    = $0F
ESC         = $1B
RUBOUT      = $7F
ARROW_UP    = $80
ARROW_DOWN  = $81
ARROW_RIGHT = $82
ARROW_LEFT  = $83
OTHER_KEYS  = $FF               ; ends a table for `dispatch`

; ---- The screen, whose rows and columns count from 1
BOARD_ROW    = 2
BOARD_COLUMN = 4
RACK_ROW     = 18
BAG_COLUMN   = 46
SIDE_COLUMN  = 52               ; the title, the scores and the panel
SCORES_ROW   = 3
SCORE_COLUMN = 75
PANEL_ROW    = 12               ; the panel shows the key, the hints or the final card
PANEL_ROWS   = 8
PANEL_WIDTH  = 29
ECHO_ROW     = 20               ; kept empty: see keyboard.s
MESSAGE_ROW  = 21
KEYS_ROW     = 23
COMMANDS_ROW = 24

; Calls a routine with the address of a text or table in A (low) and Y.
.macro with address, routine
        lda #<(address)
        ldy #>(address)
        jsr routine
.endmacro

; The same as a jump.
.macro leave_with address, routine
        lda #<(address)
        ldy #>(address)
        jmp routine
.endmacro

; A line of a table for `dispatch`.
.macro on_key key, routine
        .byte key
        .word routine
.endmacro

; Each moves the square in X by a step, and clobbers A.
.macro forward stride
        txa
        clc
        adc stride
        tax
.endmacro

.macro backward stride
        txa
        sec
        sbc stride
        tax
.endmacro

; Copies two bytes through A.
.macro copy_word from, to
        lda from
        sta to
        lda from+1
        sta to+1
.endmacro
