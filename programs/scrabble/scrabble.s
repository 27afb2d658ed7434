; Scrabble for a 64K KIM-1 and a VT100-style terminal: one to four players, any
; of them the computer. After the Scrabble Helper for the TRS-80 MC-10.
;
;   0000-00EE  variables
;   0200-13FF  the game
;   2000-43FF  more variables; then the hints, the screen and its texts
;   4400-FFF9  the dictionary
;
; A routine's first sentence names the registers that it takes. Where its heading
; has no Takes or Returns, there is nothing more to say; where it has no Clobbers,
; it is jumped to and never returns, or shares the heading above.
;
; Scrabble Club includes many of these files.

        .include "kim1.inc"
        .include "basics.s"
        .include "constants.s"
        .include "variables.s"

        .org $0200
        .include "setup.s"
        .include "turns.s"
        .include "ending.s"
        .include "person.s"
        .include "typing.s"
        .include "tiles.s"
        .include "random.s"
        .include "placing.s"
        .include "scoring.s"
        .include "spelling.s"
        .include "dictionary.s"
        .include "lookup.s"
        .include "computer.s"
        .include "survey.s"
        .include "search.s"
        .include "blanks.s"
        .include "weighing.s"
        .include "keyboard.s"
        .include "terminal.s"
        .assert * <= $1400, error, "the game has outgrown the RAM below 1400"

        .org end_of_variables
        .include "hints.s"
        .include "anagrams.s"
        .include "screen.s"
        .include "screen/board.s"
        .include "screen/face.s"
        .include "screen/rack.s"
        .include "screen/players.s"
        .include "screen/lines.s"
        .include "screen/inserts.s"
        .include "texts.s"
        .include "tables.s"
        .assert * <= DICTIONARY, error, "the texts have run into the dictionary"

        .res DICTIONARY - *
        .incbin "words.bin"
