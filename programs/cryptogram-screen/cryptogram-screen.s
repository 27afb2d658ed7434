; Cryptogram on a screen: find which letter stands for which. For a KIM-1 with
; 5K, a VT100 and a cassette. After the Atari game of Ronald and Lynn Marcuse.
;
; The puzzle is that of ../cryptogram: a plain `phrase`, a `key` from letters to
; code letters, and the player's `guesses` from code letters back. A numbered
; puzzle seeds the random numbers with its number, so its key is always the same.
;
; The terminal is too slow to draw afresh at each keystroke. So a guess changes
; only the tables. The main loop then compares each letter with what the screen
; has, and repaints those that differ. Phrases come in packs, of which one is in
; memory and the others are on the cassette.
;
; `start` runs on into choosing.s, the first screen. The main loop is `turn`, in
; playing.s. Read that next, and then survey.s and updating.s.
;
;   0000-00EE  the puzzle, and variables
;   0100-01C2  tables for the screen, or a saved game
;   0200-10FF  the game
;   1100-13FF  a pack of phrases
;   1780-17E5  which letters are known, and what can be undone
;
; A routine whose heading has no Clobbers may clobber A, X and Y.

        .include "kim1.inc"
        .include "../cryptogram/puzzle.inc"
        .include "variables.inc"
        .include "../cryptogram/shared/record.inc"

        .org $0200

start:  jsr take_over
        jsr shut_keys_out
        lda #GIVEN
        sta skill
        sta last_key            ; anything but ESC
        sta draws
        jsr check_pack

        .include "choosing.s"
        .include "playing.s"
        .include "ending.s"
        .include "survey.s"
        .include "drawing.s"
        .include "updating.s"
        .include "messages.s"
        .include "terminal.s"
        .include "keyboard.s"
        .include "saving.s"
        .include "packs.s"
        .include "tape.s"

        .include "../cryptogram/puzzle.s"
        .include "../cryptogram/shared/find_line.s"
        .include "../cryptogram/shared/is_vowel.s"
        .include "../cryptogram/shared/print.s"
        .include "../cryptogram/shared/take_over.s"
        .include "../cryptogram/shared/unpack.s"

        .assert * <= pack, error, "the game has run into its pack of phrases"
        .res pack - *
        .incbin "pack.bin"      ; made by the build, from the first file in packs/
