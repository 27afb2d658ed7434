; KIMdle A to Z: the whole game, with 26 letters and 2048 numbered puzzles, on
; the keypad and LEDs of a KIM-1 with 5K. After Cameron Kaiser's KIMdle.
;
; A letter is a number, from 0 for A. The game is always in one of four loops:
; typing, looking back, choosing a puzzle, or showing how it ended. Each draws
; a picture, waits for a key, and goes round again.
;
; A picture is six patterns of segments. The loops only fill it in: `refresh`,
; which runs while a key is awaited, lights it, blinks it and swaps it for the
; next. Each miss is kept as two pictures, so looking back is only a copy.
;
; The words would take 10K as plain letters. words.s explains how they are
; packed into about 3K, and still searched quickly. pictures.s has the display.

        .include "kim1.inc"

LETTERS = 5
TRIES   = 6
PUZZLES = 2048

typed   = $00                   ; letters in the line
shifted = $01                   ; not 0 while + waits for its key
refused = $02                   ; not 0 if the last key got "no"
misses  = $03                   ; wrong guesses so far
is_over = $04                   ; not 0 once the game is won or lost
looking = $05                   ; the guess that is being looked back at, from 1
digits  = $06                   ; how many of a puzzle's number have been keyed
puzzle  = $07                   ; 2 bytes: its number, or 0 until the first key
entry   = $09                   ; 2 bytes: the number being keyed
wheel   = $0B                   ; 2 bytes: spins while keys are awaited
value   = $0D                   ; 2 bytes of scratch
line    = $10                   ; 5 letters: the guess being typed
answer  = $15                   ; 5 letters
word    = $1A                   ; 5 letters: where the reader of the list has got to
block   = $1F                   ; the reader's: a block's number,
left    = $20                   ;   a count,
bits    = $21                   ;   what is left of a byte, then a 1, then zeros,
source  = $22                   ;   and 2 bytes that point at the next
front   = $24                   ; the picture on the LEDs: 6 patterns
back    = $2A                   ; the one that follows it
delay   = $30                   ; refreshes until it does, or 0 for never
repeats = $31                   ; not 0 if the two go on taking turns
clock   = $32                   ; counts refreshes; bit 6 is the blink
guesses = $38                   ; at + 8n, the picture of miss n as it was typed
hints   = $70                   ; at + 8n, the picture of its hints

        .org $0200

start:  cld                     ; in decimal mode GETKEY would answer in BCD
        lda TIMRDT              ; so that a quick first key is no likelier
        sta wheel+1             ; to get a low number

; Leaves the puzzle at 0, so that get_key picks one at the first key.
any_puzzle:
        lda #0
        sta puzzle
        sta puzzle+1
new_game:
        lda #0
        ldx #is_over-typed
@clear: sta typed,x
        dex
        bpl @clear
        sta delay

; The main loop. Until a letter is typed, the last guess's hints stay on show.
typing: jsr draw_line
        lda typed
        ora shifted
        bne await_key
        lda misses
        beq await_key
        jsr draw_hints
await_key:
        jsr get_key

        ; GO sends the guess. Any other key cancels a "no", and uses up a
        ; waiting +, which Y remembers. The keys 0-F type letters, AD looks
        ; back, DA rubs out, + shifts, and PC goes to `choose`.
obey_key:
        cmp #KEY_GO
        beq send
        ldy shifted
        ldx #0
        stx shifted
        stx refused
        cmp #KEY_AD
        bcc letter
        bne @other
        jmp look_back
@other: cmp #KEY_DA
        beq rub_out
        cmp #KEY_PLUS
        beq shift
        jmp choose

; + gives the next key its second letter, if the line has room for one.
shift:  lda typed
        cmp #LETTERS
        beq typing
        inc shifted
        bne typing              ; always

; A + that is waiting is rubbed out before any letter is.
rub_out:
        tya
        bne typing
        lda typed
        beq typing
        dec typed
        bpl typing              ; always

; Looks up the key's first or second letter, and adds it to the line.
letter: tax
        lda first_letters,x
        cpy #0
        beq @have
        lda second_letters,x
@have:  ldx typed
        cpx #LETTERS
        beq typing
        sec
        sbc #'A'
        sta line,x
        inc typed
        bne typing              ; always

; A word that is not in the list gets "no". A second GO plays it all the same.
send:   lda #0
        sta shifted
        lda typed
        cmp #LETTERS
        bne typing
        lda refused
        bne play
        jsr look_up
        beq play
        inc refused
        jsr draw_line
        jsr say_no
        jmp await_key

; The game ends if all five letters match, or at the sixth miss.
play:   ldx #LETTERS-1
@same:  lda line,x
        cmp answer,x
        bne missed
        dex
        bpl @same
        bmi game_over           ; always

missed: inc misses
        lda misses
        cmp #TRIES
        beq game_over
        jsr mark
        lda #0
        sta typed
        sta refused
        jmp typing

; The result and the puzzle's number take turns. Letters do nothing here, so
; that a quick typist can't miss them.
game_over:
        inc is_over
ending: jsr draw_puzzle
        jsr turn
        jsr draw_result
        inc repeats
        jsr get_key
        cmp #KEY_PC
        beq choose
        cmp #KEY_GO
        bne ending
        jmp any_puzzle

; Each AD goes back one guess, and from the first round to the last. The guess
; shows whole for a moment, and then as its hints.
look_back:
        lda misses
        beq resume
        sta looking
@show:  lda looking
        jsr draw_hints
        jsr turn
        lda looking
        jsr draw_guess
        jsr get_key
        cmp #KEY_GO
        beq resume
        cmp #KEY_DA
        beq resume
        cmp #KEY_AD
        beq @earlier
        jmp obey_key
@earlier:
        dec looking
        bne @show
        beq look_back           ; always

resume: lda is_over
        bne ending
        jmp typing

; Shows the puzzle's number. Digits and GO start another; GO alone goes back.
choose: jsr clear_entry
@key:   jsr get_key
        cmp #KEY_GO
        beq @go
        cmp #10
        bcs choose              ; any other key starts the number again
        ldx digits
        cpx #4
        beq @key
        jsr add_digit
        lda entry
        ldx entry+1
        jsr draw_number
        jmp @key

@go:    lda digits
        beq resume
        lda entry               ; entry - 1 must be less than PUZZLES
        cmp #1
        lda entry+1
        sbc #0
        cmp #>PUZZLES
        bcc @valid
        jsr clear_entry
        jsr say_no
        jmp @key
@valid: lda entry
        ldx entry+1
        jsr set_puzzle
        jmp new_game

; Forgets the digits that have been keyed, and shows the puzzle's own number.
;   Returns:  entry, digits, front
;   Clobbers: A, X, Y, value
clear_entry:
        lda #0
        sta digits
        sta entry
        sta entry+1
        jmp draw_puzzle

; Puts a digit on the end of the number being keyed, by adding the number to the
; digit ten times.
;   Takes:    A = the digit; entry, digits
;   Returns:  entry, digits
;   Clobbers: A, X, Y
add_digit:
        inc digits
        ldy #0
        ldx #10
@add:   clc
        adc entry
        pha
        tya
        adc entry+1
        tay
        pla
        dex
        bne @add
        sta entry
        sty entry+1
        rts

; Waits for a key. The first of a game stops the wheel, which picks the puzzle:
; no finger can time that.
;   Takes:    as refresh; puzzle
;   Returns:  A = key code; puzzle, answer; delay and repeats, both 0
;   Clobbers: X, Y, and whatever refresh and set_puzzle change
get_key:
        jsr next_key
        pha
        lda #0
        sta delay
        sta repeats
        lda puzzle
        ora puzzle+1
        bne @chosen
        lda wheel+1
        and #>(PUZZLES-1)
        tax
        lda wheel
        clc
        adc #1
        bcc @set
        inx
@set:   jsr set_puzzle
@chosen:
        pla
        rts

        .include "../kimdle/next_key.s"

; Works out the hints for a miss, and keeps them and the guess for looking back.
; Each letter of the answer earns one hint at most: it goes to a letter in the
; right place if there is one, else to the leftmost misplaced.
;   Takes:    line, answer; typed = LETTERS; misses, with this one counted
;   Returns:  guesses, hints
;   Clobbers: A, X, Y, word, line, front
mark:   jsr draw_line
        lda #guesses
        jsr keep_picture

        ; The picture now shows every letter as right. Copy the answer to
        ; `word`. Where it does match the line, strike the letter out of both.
        ldx #LETTERS-1
@right: lda answer,x
        cmp line,x
        bne @unspent
        lda #SPENT
        sta line,x
@unspent:
        sta word,x
        dex
        bpl @right

        ; Seek each other letter in what is left of the answer. If it is there,
        ; strike that out and make it blink. If not, show a dash.
        ldy #0
@letter:
        lda line,y
        bmi @next               ; SPENT
        ldx #LETTERS
@seek:  dex
        bmi @absent
        cmp word,x
        bne @seek
        lda #SPENT
        sta word,x
        lda front,y
        ora #BLINK
        bne @hint               ; always
@absent:
        lda #ABSENT
@hint:  sta front,y
@next:  iny
        cpy #LETTERS
        bne @letter
        lda #hints
        jmp keep_picture

SPENT = $FF                     ; matches no letter

; What the keys 0 to F type, alone and after +. The rarest letters are the ones
; that need it, and most look like their key or like the letter that shares it.
first_letters:  .byte "OIRNHSLTUPABCDEF"
second_letters: .byte "QJZMKXGYVWABCDEF"

        .include "pictures.s"
        .include "words.s"

        .assert * <= $1400, error, "too big for 5K"
