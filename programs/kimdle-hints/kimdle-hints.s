; KIMdle with hints: right letters stay lit, misplaced ones blink, and a guess
; must be a word. For the keypad and LEDs of a stock KIM-1. After Cameron
; Kaiser's KIMdle.
;
; The letters are the hex digits A to F, and 0, 1 and 5 for O, I and S. Each is
; held as its pattern of segments, so any five can be shown as they stand.
; A pattern's spare bit, STEADY, says whether it blinks.
;
; The hints leave little room for words, so the list is a stream of bits, in
; which common letters are short and a word borrows its first letters from the
; word before. It can only be read from the start. One pass through it, in
; look_up, both checks the guess and fetches the answer.
;
; The main loop, at new_guess, takes five letters, looks them up and marks them.
; The display and the choice of answer are in `refresh`, which runs while a key
; is awaited. ../kimdle/kimdle.s is the simpler game, and easier to read first.

        .include "kim1.inc"

LETTERS     = 5
TRIES       = 6

DIGITS      = 6
FIRST_DIGIT = $09               ; what SEGOUT takes for the leftmost
SEGMENTS    = $7F               ; the pins of port A that drive them
STEADY      = $80               ; a pattern without this bit blinks; all of TABLE have it
DARK        = $00
BLANK       = STEADY | $08      ; an underscore
NO_TIME     = 200               ; refreshes for which "no" stays up: about 0.9 s

found   = $00                   ; the guess's number in the list, or 0
number  = $02                   ; the number of `word` in the list
bits    = $03                   ; what is left of a packed byte, then a 1, then zeros
typed   = $04                   ; letters in the guess so far
misses  = $05                   ; wrong guesses so far
no_left = $07                   ; refreshes for which "no" has still to show
hints   = $08                   ; 5 patterns that the last guess earned, 1 for the misses
guess   = $0E                   ; 5 letters, of which `typed` are shown over the hints
answer  = $13                   ; 5 letters
word    = $18                   ; 5 letters: the word that look_up has reached

; Two counters that may begin anywhere, in the paper tape's cells.
secret  = CHKHI                 ; the answer's number, from 1
clock   = CHKSUM                ; counts refreshes; bit 6 is the blink

        .org $0200

start:  cld                     ; in decimal mode GETKEY would answer in BCD

; Begins with five blanks and no misses.
new_game:
        lda #BLANK
        ldx #LETTERS
@blank: sta hints-1,x
        dex
        bne @blank
        stx misses
        lda TABLE
        sta hints+LETTERS

; The main loop. Until a letter is typed the hints are on show, or "no".
new_guess:
        lda #0
refused:
        sta no_left
        lda #0
        sta typed
@key:   jsr next_key
        cmp #KEY_AD
        bcs new_guess           ; GO, or another key that is no digit

        ; Turn the key into its pattern, and ignore it if that is no letter.
        tay
        lda TABLE,y
        ldx #alphabet_end-alphabet
@match: dex
        bmi @key
        cmp alphabet,x
        bne @match

        ; Add it to the guess, and go round until there are five.
        ldx typed
        sta guess,x
        inc typed
        cpx #LETTERS-1
        bne @key

        ; A guess that is not in the list gets "no". One that has the answer's
        ; number wins.
        jsr look_up
        lda #NO_TIME
        ldx found
        beq refused
        cpx secret
        bne missed

; A win ends as a loss does, but with "ACEd0" in the answer's place.
won:    ldx #LETTERS-1
@copy:  lda aced,x
        sta answer,x
        dex
        bpl @copy

; Shows the answer, as if it had been typed, until a key starts the next game.
lost:   ldx #LETTERS-1
@copy:  lda answer,x
        sta guess,x
        dex
        bpl @copy
        jsr next_key
        beq new_game            ; always

; Counts the miss, and shows the count in the sixth digit.
missed: inc misses
        ldx misses
        lda TABLE,x
        sta hints+LETTERS
        cpx #TRIES
        beq lost

; Works out the hints. Each letter of the answer earns one at most: it goes to
; a letter in the right place if there is one, else to the leftmost misplaced.
; This spoils `answer`, but look_up fetches it afresh for every guess.
;
; The first pass finds the letters that are in the right place.
mark:   ldx #LETTERS-1
@right: lda guess,x
        sta hints,x
        eor answer,x
        bne @other
        sta guess,x             ; zero marks both as spent
        sta answer,x
@other: dex
        bpl @right

        ; The second pass seeks each other letter among the answer's unspent
        ; ones. One that is there loses STEADY and blinks. The rest are blanked.
        ldy #0
        sty clock               ; so that misplaced letters go out at once
@letter:
        lda guess,y
        beq @next
        ldx #LETTERS
@seek:  dex
        bmi @absent
        cmp answer,x
        bne @seek
        lsr answer,x            ; spent: without STEADY it matches no letter
        eor #STEADY
        bpl @hint               ; always
@absent:
        lda #BLANK
@hint:  sta hints,y
@next:  iny
        cpy #LETTERS
        bne @letter
        jmp new_guess

; Reads through the list, to find the guess and to fetch the answer. The words
; are sorted, and numbered from the last. Each is packed as the count of first
; letters that it shares with the one before, then the rest as their places in
; the alphabet.
;   Takes:    guess, secret
;   Returns:  found, answer
;   Clobbers: A, X, Y, word, number, bits
look_up:
        lda #<words
        sta fetch+1
        lda #$80                ; no bits left
        sta bits
        asl a
        sta found
        lda word_count
        sta number

        ; Keep the letters shared with the word before, and read the rest.
@word:  jsr read_number
        tya
        tax
@letter:
        jsr read_number
        lda alphabet,y
        sta word,x
        inx
        cpx #LETTERS
        bne @letter

        ; If this word has the secret number, it is the answer.
        ldy number
        cpy secret
        bne @compare
@copy:  lda word-1,x
        sta answer-1,x
        dex
        bne @copy

        ; If it is the same as the guess, note its number.
@compare:
        ldx #LETTERS
@same:  lda word-1,x
        cmp guess-1,x
        bne @next
        dex
        bne @same
        sty found
@next:  dec number
        bne @word
        rts

; Takes a number from the list, where it is that many 1 bits and then a 0.
; `bits` holds a byte's unread bits with a 1 behind them, so it needs no counter:
; when a shift leaves it 0, that 1 has gone, and the next byte is due.
;   Takes:    bits; the operand of fetch, which points at the next byte
;   Returns:  Y = the number; bits and the operand, moved on
;   Clobbers: A
read_number:
        ldy #$FF
count:  iny
        asl bits
        bne taken               ; else that was the 1 that marks the end
fetch:  lda words
        inc fetch+1
        rol a
        sta bits
taken:  bcs count
        rts

        .include "../kimdle/next_key.s"

; Lights the display once, for about 4 ms. Until a guess has counted, it also
; moves on to the next answer. No finger can time that, so the choice is random.
;   Takes:    hints, guess, typed, misses
;   Returns:  secret, clock and no_left, a step on; Z clear if a key is down
;   Clobbers: A, X, Y
refresh:
        ldx misses
        bne @chosen
        lda secret
        cmp word_count
        bcc @step
        stx secret
@step:  inc secret
@chosen:
        lda no_left
        beq @light
        dec no_left
@light: inc clock
        lda #SEGMENTS
        sta PADD
        ldx #FIRST_DIGIT
        ldy #0

        ; Choose each digit's pattern. A typed letter comes first. The other
        ; places are blank in mid-guess, and else show "no" or their hints.
@digit: cpy typed
        bcs @untyped
        lda guess,y
        bcc @out                ; always
@untyped:
        cpy #LETTERS
        beq @hint
        lda typed
        bne @blank
        lda no_left
        beq @hint
        lda no,y
        bcc @out                ; always
@blank: lda #BLANK
        bne @out                ; always
@hint:  lda hints,y
        bmi @out                ; STEADY
        bit clock
        bvs @out
        lda #DARK
@out:   sty TEMP                ; SEGOUT gives it back in Y
        jsr SEGOUT
        iny
        cpy #DIGITS
        bne @digit
        jmp DISPOFF

no:     .byte DARK, $D4, $DC, DARK, DARK        ; " no  "
aced:   .byte $F7, $B9, $F9, $DE, $BF           ; "ACEd0"

; The commonest letters come first, and so take the fewest bits.
alphabet:
        .byte $ED, $F9, $DE, $BF, $F7           ; S E D O A
        .byte $86, $F1, $B9, $FC                ; I F C B
alphabet_end:

word_count:
        .incbin "words.bin"     ; packed from ../kimdle/words.txt by the build
words = word_count+1

        .assert * <= $0400, error, "too many words for a stock KIM-1"
        .assert words >= $0300, error, "fetch steps only the low byte"
