; What the player sees of a puzzle.

STARS = 24                      ; as wide as the winner's message

; Prints the code letters, and the value of each beneath it.
;   Takes:    guesses
;   Returns:  nothing
;   Clobbers: A, X, Y
show_table:
        jsr print
        .byte LF, LF, "CODE ", 0
        ldx #'A'
@code:  jsr OUTSP
        txa
        jsr OUTCH
        inx
        cpx #'Z'+1
        bne @code
        jsr print
        .byte LF, "VALUE", 0
        ldx #'A'
@value: jsr OUTSP
        lda guesses,x
        jsr OUTCH
        inx
        cpx #'Z'+1
        bne @value
        jmp CRLF

; Prints the coded text with the translation beneath, a line at a time.
;   Takes:    phrase, length, key, guesses
;   Returns:  wrong = how many of the phrase's letters are not yet right
;   Clobbers: A, X, Y, from, to, row
show_puzzle:
        ldx #0
        stx wrong
@line:  jsr find_line
        jsr show_line
        jsr CRLF
        ldx to
        cpx length
        bne @line
        rts

; Prints the phrase itself.
;   Takes:    phrase, length
;   Returns:  nothing
;   Clobbers: A, X, Y, from, to, row
show_answer:
        ldx #0
@line:  jsr find_line
        lda #PLAIN
        jsr show_row
        cpx length
        bne @line
        jmp CRLF

        .include "shared/find_line.s"

; Prints a note for each value that two or more code letters have.
;   Takes:    guesses
;   Returns:  nothing
;   Clobbers: A, X, Y, letter, value
show_clashes:
        lda #'A'
        sta value
@value: ldx #'A'-1
        jsr next_holder
        bcs @next
        stx letter
        jsr next_holder
        bcs @next
        jsr print
        .byte "NOTE: ", 0
        lda letter
        jsr OUTCH
@more:  jsr print
        .byte " AND ", 0
        txa
        jsr OUTCH
        jsr next_holder
        bcc @more
        jsr print
        .byte " HAVE THE SAME VALUE, ", 0
        lda value
        jsr OUTCH
        jsr CRLF
@next:  inc value
        lda value
        cmp #'Z'+1
        bne @value
        rts

; Finds the next code letter whose guess is `value`.
;   Takes:    X = the letter before the first to try; value, guesses
;   Returns:  C clear and X = that letter, or C set if there is none
;   Clobbers: A
next_holder:
        lda value
@next:  inx
        cpx #'Z'+1
        bcs @done
        cmp guesses,x
        bne @next
        clc
@done:  rts

; Starts a new line, and fills it with stars.
;   Takes:    nothing
;   Returns:  nothing
;   Clobbers: A, X, Y
show_stars:
        jsr CRLF
        lda #'*'
        ldx #STARS
        jmp repeat
