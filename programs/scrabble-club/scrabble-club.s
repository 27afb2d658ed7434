; Scrabble Club, for a 64K KIM-1 and a terminal with or without a mouse.
;
;   0000-00EE   the way back from the monitor, and variables
;   0200-13FF   the rules, and the computer's play
;   2000-       more variables; then the dialogue, the screen and its texts
;   DICTIONARY  and on to FFF9: the words
;
; A game is its `record`: the players, their racks and a log of the moves. The
; board and the scores are worked out from that, so saving, undoing, listing the
; moves and looking back are all one thing, a replay.
;
; The main loop is `turn`, in turns.s. A turn adds a move to the log, and then
; makes it with the same routine that a replay uses: next_move, in log.s.
;
; The board, the scoring and the search for plays come from ../scrabble, and
; scrabble.s there explains them and the routines' headings. Here the search
; hands each play to a `judge`, a routine that gives it a merit, and each level
; of computer has its own: see computer.s, merits.s and endgame.s. A person's
; turn is in entry.s.

        .include "kim1.inc"
        .include "../scrabble/basics.s"
        .include "constants.s"
        .include "variables.s"

        .org $0200
        .include "start.s"
        .include "turns.s"
        .include "log.s"
        .include "rack.s"
        .include "../scrabble/drawing.s"
        .include "../scrabble/random.s"
        .include "../scrabble/placing.s"
        .include "../scrabble/scoring.s"
        .include "../scrabble/spelling.s"
        .include "dictionary.s"
        .include "../scrabble/lookup.s"
        .include "../scrabble/survey.s"
        .include "../scrabble/search.s"
        .include "../scrabble/blanks.s"
        .include "weighing.s"
        .include "ranking.s"
        .include "merits.s"
        .include "computer.s"
        .include "endgame.s"
        .assert * <= $1400, error, "the game has outgrown the RAM below 1400"

        .org end_of_variables
        .include "keyboard.s"
        .include "taps.s"
        .include "../scrabble/dispatch.s"
        .include "keys.s"
        .include "setup.s"
        .include "entry.s"
        .include "commands.s"
        .include "hints.s"
        .include "lists.s"
        .include "ending.s"
        .include "cassette.s"
        .include "../scrabble/terminal.s"
        .include "screen.s"
        .include "../scrabble/screen/board.s"
        .include "screen/tiles.s"
        .include "screen/buttons.s"
        .include "screen/inserts.s"
        .include "texts.s"
        .include "../scrabble/tables.s"
        .assert * <= DICTIONARY, error, "the words have run into the texts"

        .res DICTIONARY - *
        .incbin "words.bin"
