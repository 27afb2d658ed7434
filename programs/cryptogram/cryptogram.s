; Cryptogram: find which letter stands for which. For the teletype and cassette
; of a KIM-1 with 5K. After the Atari game of Ronald and Lynn Marcuse.
;
; A puzzle is the plain `phrase` and two tables: `key` gives each letter's code
; letter, and `guesses` gives the player's value for each code letter. The coded
; text is never stored, but looked up as it is printed. A guess changes one
; byte, and a saved game is little more than the phrase and the two tables.
;
; This file is the course of a game. Its main loop, at `turn`, prints the puzzle
; and takes a code letter and its value. Each message stands in the code, after
; the `jsr print` that prints it. Read puzzle.s next, for the cipher, and then
; display.s and cassette.s. What is in shared/ is also in cryptogram-screen.

        .include "kim1.inc"
        .include "puzzle.inc"

BELL     = $07
CAN      = $18
ESC      = $1B

SHORTEST = 20                   ; characters in a phrase
WIDTH    = 64                   ; of the puzzle's lines

; $00-$08 take the way back from the monitor: see cassette.s.
text     = $09                  ; 2 bytes: the message being printed
packed   = $0B                  ; 2 bytes: the phrase being unpacked
undealt  = $0D                  ; built-in phrases not yet played
letter   = $0E                  ; the code letter in hand
value    = $0F                  ; and its value
kept_x   = $1A                  ; X, while a routine needs the register
tape_id  = $1B
received = $1C                  ; bytes that have come from the tape
crc      = $1D                  ; 2 bytes

; The stack never needs more than the top 32 bytes of its page.
record   = $0100                ; a saved game, on its way to or from the tape
dealt    = $0190                ; for each built-in phrase, not zero once played

        .org $0200

start:  jsr take_over
        lda #0
        sta undealt
        jsr print
        .byte LF, LF, "CRYPTOGRAM", LF, 0

ask_load:
        jsr print
        .byte LF, "LOAD A SAVED GAME (Y/N)? ", 0
        jsr get_key
        cmp #'N'
        beq new_game
        cmp #'Y'
        bne ask_load
        jmp load

new_game:
@skill: jsr print
        .byte LF, "SKILL (1 = VOWELS SOLVED, 2 = NO HELP)? ", 0
        jsr get_one_or_two
        bcs @skill
        sta skill
@players:
        jsr print
        .byte LF, "PLAYERS (1 OR 2)? ", 0
        jsr get_one_or_two
        bcs @players

        ; One player gets a built-in phrase. With two, the other types it.
        cmp #'1'
        bne @two
        jsr deal_phrase
        jmp @key
@two:   jsr type_phrase
        bcs new_game
@key:   jsr make_key

; The main loop. Prints the puzzle, which is solved if no letter comes out wrong.
turn:   jsr show_table
        jsr show_puzzle
        lda wrong
        bne @more
        jmp won
@more:  jsr show_clashes

; Takes a code letter and then its value.
ask_letter:
        jsr print
        .byte LF, "CODE LETTER (OR ESC)? ", 0
        jsr get_key
        cmp #ESC
        beq @menu
        cmp #' '+1
        bcc ask_letter          ; such as a RETURN from habit
        jsr is_letter
        bcc @value
        jsr print
        .byte "  TYPE A LETTER OF THE CODED TEXT.", 0
@again: jmp ask_letter
@menu:  jmp menu

        ; The value is a letter, or a space to erase the guess.
@value: sty letter
        jsr print
        .byte "  VALUE (SPACE ERASES)? ", 0
        jsr get_key
        cmp #ESC
        beq @menu
        ldy #UNSOLVED
        cmp #' '
        beq assign
        jsr is_letter
        bcs @again              ; such as a RUBOUT: the code letter is taken back

; Gives the code letter the value in Y, unless a search of the phrase shows that
; it is not in the coded text, or stands for a vowel that was given.
assign: sty value
        ldx length
@seek:  dex
        bmi @absent
        ldy phrase,x
        lda key,y
        cmp letter
        bne @seek
        lda skill
        cmp #GIVEN
        bne @set
        tya
        jsr is_vowel
        beq @given
@set:   ldx letter
        lda value
        sta guesses,x
        jmp turn

@absent:
        jsr name_letter
        jsr print
        .byte " IS NOT IN THE CODED TEXT.", 0
        jmp ask_letter
@given: jsr name_letter
        jsr print
        .byte " IS A VOWEL THAT YOU WERE GIVEN.", 0
        jmp ask_letter

menu:   jsr print
        .byte LF, "S)AVE, G)IVE UP, N)EW PHRASE, Q)UIT OR P)LAY ON? ", 0
        jsr get_key
        cmp #'G'
        beq give_up
        cmp #'N'
        beq another
        cmp #'Q'
        beq quit
        cmp #'S'
        bne @play
        jmp save
@play:  jmp turn

quit:   jmp START               ; where G starts the game again
another:
        jmp new_game

give_up:
        jsr print
        .byte LF, LF, "THE ANSWER WAS:", 0
        jsr show_answer

ask_again:
        jsr print
        .byte LF, "PLAY AGAIN (Y/N)? ", 0
        jsr get_key
        cmp #'Y'
        beq another
        cmp #'N'
        beq quit
        bne ask_again           ; always

won:    jsr show_stars
        jsr print
        .byte LF, "*  SOLVED! WELL DONE.  *", BELL, 0
        jsr show_stars
        jsr CRLF
        jmp ask_again

        .include "shared/take_over.s"

; Starts a line with the code letter in hand.
;   Takes:    letter
;   Returns:  nothing
;   Clobbers: A, X, Y
name_letter:
        jsr CRLF
        lda letter
        jmp OUTCH

        .include "shared/is_vowel.s"
        .include "puzzle.s"
        .include "teletype.s"
        .include "display.s"
        .include "cassette.s"
        .include "phrases.s"

        .assert * <= $1400, error, "the phrases are too long for a KIM-1 with 5K"
