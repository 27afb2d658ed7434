; The names of numbers.

        .include "words.inc"    ; from the build: DICTIONARY, ROOT and COMMON_NODES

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
