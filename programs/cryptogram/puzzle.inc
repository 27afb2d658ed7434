; What all three cryptograms know of a puzzle. Its routines are in puzzle.s.

BS       = $08
LF       = $0A
CR       = $0D
RUBOUT   = $7F

LETTERS  = 26
LONGEST  = 75                   ; characters in a phrase
UNSOLVED = '-'
GIVEN    = '1'                  ; the skill at which the vowels start solved

; The kinds of row, chosen so that BIT tells them apart.
CODED    = $00
PLAIN    = $40
GUESSED  = $80

; $00-$0F are each game's own.
skill      = $10                ; '1' or '2'
length     = $11                ; of the phrase
from       = $12                ; a line of the phrase: its first place
to         = $13                ; and the one after its last
row        = $14                ; the kind that show_row is printing
wrong      = $15                ; letters shown that are not yet right
bits       = $16                ; what is left of a packed byte, then a 1, then zeros

; Whatever these 3 bytes hold will do, so they are cells that the monitor can
; spare: its saved X, and the paper tape's sum.
seed       = XREG

; Two tables, indexed by the characters from ' ' to '_'. In both, all but the
; letters stand for themselves, so punctuation needs no code of its own.
key        = $20-' '            ; the code letter of each plain one
guesses    = $60-' '            ; the player's value for each code letter, or UNSOLVED

phrase     = $A0                ; characters from ' ' to '_'

; A built-in phrase is packed into codes: 1 to 26 for the letters, and these.
CODE_BITS   = 5
END_CODE    = 0
SPACE_CODE  = 27
OTHER_CODE  = 28                ; followed by a character, less ' '
OTHER_BITS  = 6
