; The routines that all three cryptograms use. Their cells are in puzzle.inc.
; Reading a key or making a random choice changes `seed`; no heading repeats that.

; Makes the cipher: a shuffled alphabet in which no letter stands for itself. If
; a letter draws itself the whole key is begun again, since redrawing only that
; letter would make some keys likelier than others.
;   Takes:    skill
;   Returns:  key, guesses
;   Clobbers: A, X, Y
make_key:
        ; Let every character stand for itself, as punctuation always will.
        ldx #'_'
@same:  txa
        sta key,x
        sta guesses,x
        dex
        cmp #' '
        bne @same

        ; For each plain letter X, draw until a code letter Y is still free.
        ldx #'Z'
@draw:  jsr random
        and #$1F
        ora #'@'
        jsr is_letter
        bcs @draw
        lda #UNSOLVED           ; which also marks a code letter as taken
        cmp guesses,y
        beq @draw
        sta guesses,y
        sty key,x
        txa
        cmp key,x
        beq make_key
        dex
        cmp #'A'
        bne @draw

        ; At the lower skill, fill in the right guess for each vowel.
        lda skill
        cmp #GIVEN
        bne @done
        ldy #vowels_end-vowels-1
@vowel: ldx vowels,y
        lda key,x
        tax
        lda vowels,y
        sta guesses,x
        dey
        bpl @vowel
@done:  rts

vowels: .byte "AEIOU"
vowels_end:

; Prints one line of the coded text, and its translation beneath.
;   Takes:    phrase, from, to (beyond from), key, guesses
;   Returns:  as show_row
;   Clobbers: A, Y
show_line:
        lda #CODED
        jsr show_row
        lda #GUESSED

; Starts a new line, and prints part of the phrase on it.
;   Takes:    A = PLAIN, CODED or GUESSED; the rest as show_line
;   Returns:  wrong, raised by each GUESSED letter that is not right; X = to; Z set
;   Clobbers: A, Y, row
show_row:
        sta row
        jsr CRLF
        ldx from

        ; A character goes through no table, through `key`, or through `key` and
        ; then `guesses`. A right guess brings it back to what it was.
@next:  lda phrase,x
        bit row
        bvs @print              ; PLAIN
        tay
        lda key,y
        bit row
        bpl @print              ; CODED
        tay
        lda guesses,y
        cmp phrase,x
        beq @print
        inc wrong
@print: jsr OUTCH
        inx
        cpx to
        bne @next
        rts

; Tells a capital letter from the other characters.
;   Takes:    A = character
;   Returns:  C clear for a letter; Y = the character
;   Clobbers: A
is_letter:
        tay
        sec
        sbc #'A'
        cmp #LETTERS
        rts

; Waits for a key, which the hardware echoes. Its timing stirs the seed.
;   Takes:    nothing
;   Returns:  A = the key, no higher than '_': lower case becomes capitals,
;             and RUBOUT becomes BS, on the paper too
;   Clobbers: Y
read_key:
        jsr GETCH
        pha
        jsr random
        pla
        cmp #RUBOUT
        bne @fold
        lda #BS
        jsr OUTCH
        lda #BS
@fold:  cmp #'_'+1
        bcc @done
        sbc #'a'-'A'
@done:  rts

; Makes a random byte. The seed's bytes churn one another, fed by the user's
; timer, which never stops. A game that must be able to draw the same key again
; has a cell called `draws`, and that counts in the timer's place.
;   Takes:    seed
;   Returns:  A; seed
;   Clobbers: nothing
random:
.ifdef draws
        inc draws
        lda draws
.else
        lda TIMRDT
.endif
        eor seed+2
        eor seed
        sta seed
        adc seed+1
        sta seed+1
        lsr a
        adc seed+2
        eor seed
        sta seed+2
        rts
