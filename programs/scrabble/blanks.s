; Where the blanks go in a word that the search has found.

; Weighs `word`. Where it has a letter both as a tile and as a blank, it matters
; which goes where, so every arrangement is weighed. Blanks start out the later.
;   Clobbers: A, X, Y
weigh_word:
        lda blanks
        cmp rack_blanks
        beq weigh_play
        ldx #0
@arrange:                       ; the blanks from X on
        txa
        pha
        jsr weigh_play
        pla
        tax

        ; Find each new blank, and each earlier new tile with the same letter.
@blank: cpx length
        bcs @done
        lda word,x
        and #OLD|BLANK
        cmp #BLANK
        bne @next
        txa
        tay
@twin:  dey
        bmi @next
        lda word,x
        eor word,y
        cmp #BLANK
        bne @twin

        ; Swap the two, arrange the blanks that follow, and swap them back.
        jsr @swap
        txa
        pha
        tya
        pha
        inx
        jsr @arrange
        pla
        tay
        pla
        tax
        jsr @swap
        jmp @twin
@next:  inx
        bne @blank              ; always

@swap:  lda word,x
        eor #BLANK
        sta word,x
        lda word,y
        eor #BLANK
        sta word,y
@done:  rts
