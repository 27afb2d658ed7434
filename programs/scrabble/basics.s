; The numbers and macros that Scrabble and Scrabble Club have in common.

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

; Gives a name to the next bytes from `free`.
.macro variable name, size
name = free
free .set free + size
.endmacro

; Lines of the tables `styles` and `inserts`, which terminal.s describes.
.macro define_style name, parameters
name = STYLE + * - styles
        .byte parameters, 0
.endmacro

.macro define_insert name, routine
name = INSERT + * - inserts
        .word routine
.endmacro
