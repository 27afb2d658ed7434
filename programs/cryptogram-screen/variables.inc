; Constants and variables. Those of the puzzle itself are in puzzle.inc.

BELL        = $07
CTRL_L      = $0C
ESC         = $1B

SHORTEST    = 20                ; characters in a phrase
WIDTH       = 38                ; of the puzzle's lines, as on the Atari
MOST_GUESSES = 999              ; where the count stops
MOST_UNDONE = 38

; ---- The screen, whose rows and columns count from 1

TABLE_ROW   = 3                 ; code letters, then values, then counts
BANK        = 13                ; letters across the table
BANK_ROWS   = 4
TABLE_COLUMN = 8
TEXT_ROW    = 11                ; coded text, then its translation
TEXT_ROWS   = 3
UNUSED_ROW  = 20
MESSAGE_ROW = 21
FIELDS_ROW  = 22
KEYS_ROW    = 24

; ---- Zero page

text        = $00               ; 2 bytes: what is being printed
packed      = $02               ; 2 bytes: a place in a pack or a record
kept_x      = $04               ; X, while a routine needs the register
draws       = $05               ; see random

; A saved game holds these three as they lie here.
number      = $06               ; 2 bytes: the puzzle's, or 0 for a typed phrase
guess_count = $08               ; 2 bytes
hint_count  = $0A
TALLY_SIZE  = hint_count+1-number

chosen      = $0B               ; the code letter that awaits a value, or 0
focus       = $0C               ; the one to mark, or 0
style       = $0D               ; the terminal's
notice      = $0E               ; a message for the next turn only
said        = $0F               ; the message on the screen
hint        = $EB               ; the commonest code letter that is not yet right
changes     = $EC               ; how many can be undone
last_key    = $ED
pack_size   = $EE               ; phrases in the pack; 0 if it is damaged

; While a puzzle is on the screen:
marked      = $17               ; the code letter that is marked, or 0
ink         = $18               ; the style being painted
layer       = $19               ; 0 while code letters are painted, 1 for values
cell_row    = $1A               ; where to paint
cell_column = $1B
cursor_row  = $1C               ; where painting has left the cursor
cursor_column = $1D
blanks      = $1E               ; code letters of the text that have no value
clashes     = $1F               ; guesses that share their value

; At other times, the same cells:
limit       = $17               ; 2 bytes: where `packed` must stop
crc         = $19               ; 2 bytes
tone        = $1B               ; bit 7 is PB7, in the tone being timed
patience    = $1C               ; see time_tone
high_tone   = $1D               ; what the timer had left after it
tape_bits   = $1E               ; the last eight
magic       = $1F               ; which of `magics` a record must begin with
typed       = $17               ; characters in `line`
room        = $18               ; and how many it may have

; ---- Tables, indexed by the characters from 'A' to 'Z'

counts      = $0100             ; how often a code letter is in the text
holders     = counts+LETTERS    ; how many code letters have a value
due         = holders+LETTERS   ; the style to paint a code letter's cells in, or 0
shown       = due+LETTERS       ; its value and style on the screen: see find_due
shown_unused = shown+LETTERS    ; the character on UNUSED_ROW

; These lie over those tables, so the screen is drawn afresh after their use.
record      = $0100
line        = $0100

known       = $1780-'A'         ; IS_KNOWN if a code letter was given or hinted, or 0
IS_KNOWN    = $80

undo_letters = known+'Z'+1
undo_values = undo_letters+MOST_UNDONE
        .assert undo_values+MOST_UNDONE <= CHKL, error, "the monitor's cells begin here"

; ---- A pack. Packs that were made must always load: see docs/stored-formats.md.

pack        = $1100
PACK_END    = $1400             ; a CRC fills the last two bytes
pack_first  = pack+5            ; 2 bytes: its first puzzle's number
pack_count  = pack+7
pack_title  = pack+8            ; padded with spaces
TITLE_SIZE  = 16
phrases     = pack_title+TITLE_SIZE

; ---- What a text may hold besides characters: see put

ROW         = $80               ; plus a row: wipes it, and goes to its start
STYLE       = $A0               ; plus a place in `styles`

NORMAL      = STYLE
CIPHER      = NORMAL+1
MARK        = CIPHER+4
GUESS       = MARK+6
SOLVED      = GUESS+3
CLASH       = SOLVED+6
