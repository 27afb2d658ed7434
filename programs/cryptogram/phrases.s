; Where a phrase comes from: the other player, or the built-in list.

MOST_PHRASES = 64               ; a power of two

; Takes a phrase from the other player, and then prints over it.
;   Takes:    nothing
;   Returns:  C clear with phrase and length, or C set if the first key was ESC
;   Clobbers: A, X, Y
type_phrase:
        jsr print
        .byte LF, "SOLVER, LOOK AWAY. TYPE 20 TO 75 CHARACTERS, THEN RETURN:", LF, 0
        lda #0
        sta length
@key:   jsr get_key
        ldx length
        cmp #CR
        beq @check
        cmp #LF
        beq @check
        cmp #ESC
        beq @escape
        cmp #BS
        beq @rub_out
        cmp #' '
        bcc @retype
        cpx #LONGEST
        beq @retype
        sta phrase,x
        inc length
        bne @key                ; always

@rub_out:
        txa
        beq @retype
        dec length
@retype:
        jsr retype
        jmp @key

@escape:
        txa                     ; an arrow key sends ESC too, and must not lose a phrase
        bne @retype
        rts                     ; with C set

@check: jsr hide
        ldx length
        cpx #SHORTEST
        bcc @refuse
@seek:  lda phrase-1,x          ; with no consonant, skill 1 would leave nothing to solve
        jsr is_vowel
        beq @next
        jsr is_letter
        bcc @done
@next:  dex
        bne @seek
@refuse:
        jsr print
        .byte LF, "THAT IS TOO SHORT, OR HAS NO CONSONANT.", 0
        jmp type_phrase
@done:  rts

; Mends the line after the echo of a key that is not part of the phrase.
;   Takes:    phrase, length
;   Returns:  nothing
;   Clobbers: A, X, Y
retype: jsr carriage_return
@next:  cpx length
        beq @tail
        lda phrase,x
        jsr OUTCH
        inx
        bne @next               ; always
@tail:  jsr OUTSP
        lda #BS
        jmp OUTCH

; Prints three times over the line. That wipes a screen, and blackens paper.
;   Takes:    nothing
;   Returns:  nothing
;   Clobbers: A, X, Y
hide:   lda #'M'
        jsr @strike
        lda #'W'
        jsr @strike
        lda #'#'
@strike:
        pha
        jsr carriage_return
        pla
        ldx #LONGEST+1
        jmp repeat

; Goes back to the start of the same line, with time for a carriage to get there.
;   Takes:    nothing
;   Returns:  X = 0
;   Clobbers: A, Y
carriage_return:
        lda #CR
        ldx #3
        jmp repeat

; Picks a built-in phrase at random. None comes twice until all have come once.
;   Takes:    undealt, dealt
;   Returns:  phrase, length; undealt, dealt
;   Clobbers: A, X, Y, packed, bits
deal_phrase:
        lda undealt
        bne @draw
        ldx phrase_count
        stx undealt
@gather:
        sta dealt-1,x
        dex
        bne @gather
@draw:  jsr random
        and #MOST_PHRASES-1
        cmp phrase_count
        bcs @draw
        tax
@try:   lda dealt,x
        beq @deal
        dex
        bpl @try
        ldx phrase_count
        dex
        bpl @try                ; always
@deal:  inc dealt,x
        dec undealt

        .include "shared/unpack.s" ; which takes over from here

phrase_count:
        .incbin "phrases.bin"   ; packed from phrases.txt by the build
phrases = phrase_count+1
