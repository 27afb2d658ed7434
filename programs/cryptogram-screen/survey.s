; What follows from the guesses so far.

; Counts the letters, and sees how the puzzle stands.
;   Takes:    phrase, length, key, guesses
;   Returns:  counts, holders, blanks, hint; wrong = code letters of the text
;             that are not yet right
survey: lda #0
        sta wrong
        sta blanks
        ldx #2*LETTERS
@clear: sta counts+'A'-1,x      ; and holders, which follows it
        dex
        bne @clear

        ; Count how often each code letter is in the text.
        ldx length
@count: ldy phrase-1,x
        lda key,y
        jsr is_letter
        bcs @counted
        lda counts,y
        adc #1
        sta counts,y
@counted:
        dex
        bne @count

        ; Count the code letters that hold each value: two are a clash.
        ldx #'Z'                ; each plain letter, and its code letter in Y
@letter:
        stx kept_x
        ldy key,x
        ldx guesses,y
        cpx #UNSOLVED
        beq @judge
        inc holders,x

        ; A code letter of the text is wrong unless its guess is its plain
        ; letter. The commonest wrong one is kept as the hint.
@judge: lda counts,y
        beq @next
        cpx kept_x
        beq @next
        cpx #UNSOLVED
        bne @wrong
        inc blanks
@wrong: ldx wrong
        beq @best
        ldx hint
        cmp counts,x
        bcc @lesser
@best:  sty hint
@lesser:
        inc wrong
@next:  ldx kept_x
        dex
        cpx #'A'-1
        bne @letter
        rts
