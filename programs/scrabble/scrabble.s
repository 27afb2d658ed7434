; Scrabble for a 64K KIM-1 and a VT100-style terminal: one to four players, any
; of them the computer. After the Scrabble Helper for the TRS-80 MC-10.
;
; The board is one page, in which a step right adds 1 and a step down adds 16.
; So the same code handles both directions, with a different `step`. A play,
; whether a person's or the computer's, is a `word` with a square and a step,
; and the same routine scores it.
;
; Most of memory is the dictionary: a tree of letters in which words share both
; their beginnings and their endings. It is never unpacked. The computer finds
; its plays by walking down the tree and along the board together, so it never
; tries a run of letters that begins no word.
;
; The main loop is `turn`, in turns.s. For a person's turn, read person.s,
; placing.s and scoring.s. For the computer's, read dictionary.s, search.s and
; survey.s. basics.s has the macros, such as `with`.
;
;   0000-00EE  variables
;   0200-13FF  the game
;   2000-43FF  more variables; then the hints, the screen and its texts
;   4400-FFF9  the dictionary
;
; A routine's first sentence names the registers that it takes. A routine with no
; Clobbers never returns, or shares the heading above it. A heading that begins
; with "Each" is for all the routines down to the next heading. Clobbers names
; every register that is lost, but not every scratch cell of variables.s.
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
