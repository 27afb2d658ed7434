; KIMdle: guess a five-letter word in six tries, on the keypad and LEDs of a
; stock KIM-1. After Cameron Kaiser's game of the same name.
;
; A letter is a hex digit: A to F, and 0, 1 and 5 for O, I and S. So a key's
; code is its letter, the monitor's SCANDS can show it, and a word packs into
; three bytes. That is how the game and its words fit in 512 bytes.
;
; The game is three rows of five letters: the `answer`, the `line` being typed,
; and the letters `kept` from the last guess. The main loop, at new_guess, shows
; the kept letters, lets five keys overwrite them, and marks the result.
;
; There is no random number generator. While a key is awaited, `wheel` runs
; round the list of words, and the key that starts a game picks the answer.
;
; Read on from `start`, and then next_key.s.

        .include "kim1.inc"

LETTERS    = 5
TRIES      = 6
BLANK      = 8                  ; the digit with every segment lit
WORD_BYTES = 3                  ; five letters and a spare nibble
SCRAMBLE   = $A5                ; see pick_word

line    = $00                   ; 5 letters: the guess being typed
misses  = $05                   ; wrong guesses so far; shown after the line
kept    = $06                   ; 5 letters: the last guess's hits, else BLANK
answer  = $0B                   ; 5 letters and the spare nibble
typed   = $11                   ; letters typed into the line
wheel   = $12                   ; offset of a word; spins while keys are awaited

        .org $0200

start:  cld                     ; in decimal mode GETKEY would answer in BCD
        lda #0
        sta wheel
        lda #$DE                ; the title: "dEC0 dE"
        ldx #$C0
        ldy #$DE

; Shows A, X and Y as six digits until a key is pressed, then starts a game.
banner: sta POINTH
        stx POINTL
        sty INH
pause:  jsr next_key

; Picks the answer, and begins with no misses and no letters kept.
new_game:
        jsr pick_word
        lda #0
        sta misses
        lda #BLANK
        ldx #LETTERS-1
@blank: sta kept,x
        dex
        bpl @blank

; The main loop. A guess begins as a copy of the letters that were kept.
new_guess:
        ldx #LETTERS-1
@copy:  lda kept,x
        sta line,x
        dex
        bpl @copy
        lda #0
        sta typed

        ; Show the line until a letter is pressed. GO starts the guess again.
@show:  jsr show_line
@key:   jsr next_key
        cmp #KEY_GO
        beq new_guess
        jsr is_letter
        bne @key

        ; Put the letter in the next place, and go round until there are five.
        ldx typed
        sta line,x
        inx
        stx typed
        cpx #LETTERS
        bne @show

        ; Mark the guess. Unless it wins or is the sixth miss, take another.
        jsr mark_guess
        beq won
        inc misses
        lda misses
        cmp #TRIES
        bne new_guess

; Shows the answer until a key starts the next game.
lost:   ldx #LETTERS-1
@copy:  lda answer,x
        sta line,x
        dex
        bpl @copy
        jsr show_line
        jmp pause

won:    lda #$AC                ; "ACEd 0n"
        ldx #$ED
        ldy misses
        jmp banner

; Unpacks the word that the wheel has stopped at. So that browsing memory
; spoils nothing, each byte of the list is XORed with its offset and SCRAMBLE.
;   Takes:    wheel
;   Returns:  answer
;   Clobbers: A, X, Y
pick_word:
        ldy wheel
        ldx #0
@pair:  tya
        eor #SCRAMBLE
        eor words,y

        ; Each byte is two letters, the first in its high nibble.
        pha
        lsr a
        lsr a
        lsr a
        lsr a
        sta answer,x
        pla
        and #$0F
        sta answer+1,x
        iny
        inx
        inx
        cpx #2*WORD_BYTES
        bne @pair
        rts

; Keeps the letters of the guess that are in the right place.
;   Takes:    line, answer
;   Returns:  kept; Z set if all five were right
;   Clobbers: A, X, Y
mark_guess:
        ldy #0                  ; wrong letters
        ldx #LETTERS-1

        ; Keep each letter that matches, and count and blank each that doesn't.
@next:  lda line,x
        cmp answer,x
        beq @keep
        iny
        lda #BLANK
@keep:  sta kept,x
        dex
        bpl @next
        tya
        rts

; Tells a letter key from the others.
;   Takes:    A = key code
;   Returns:  Z set for a letter
;   Clobbers: X
is_letter:
        ldx #alphabet_end-alphabet-1
@next:  cmp alphabet,x
        beq @done
        dex
        bpl @next
@done:  rts

alphabet:
        .byte $A, $B, $C, $D, $E, $F, $0, $1, $5
alphabet_end:

; Packs the line and the count of misses, which follows it in memory, into the
; three bytes that SCANDS shows.
;   Takes:    line, misses
;   Returns:  POINTH, POINTL, INH
;   Clobbers: A, X, Y
show_line:
        ldy #0
        ldx #POINTH-INH
@pair:  lda line,y
        asl a
        asl a
        asl a
        asl a
        ora line+1,y
        sta INH,x
        iny
        iny
        dex
        bpl @pair
        rts

        .include "next_key.s"

; Turns the wheel by one word and lights the display once, for about 4 ms.
; No finger can time that, so the word that a key stops at is a random one.
;   Takes:    wheel; POINTH, POINTL, INH
;   Returns:  wheel; Z clear if a key is down
;   Clobbers: A, X, Y
refresh:
        lda wheel
        sec
        sbc #WORD_BYTES
        bcs @turn
        lda #words_end-words-WORD_BYTES
@turn:  sta wheel
        jmp SCANDS

words:  .incbin "words.bin"     ; packed from words.txt by the build
words_end:

        .assert words_end-words <= $100, error, "too many words for one index register"
        .assert words_end <= $0400, error, "too big for a stock KIM-1"
