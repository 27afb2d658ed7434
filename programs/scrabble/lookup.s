; Looking a whole word up in the dictionary.

; Looks up `spelling`.
;   Returns:  C set if it is not listed
;   Clobbers: A, X, Y
look_up:
        jsr go_to_root
        sta index
@letter:
        ldx index
        lda spelling,x
        beq is_word
        inc index
        jsr follow_letter
        bcc @letter
        rts

; Whether the walk so far spells a word.
;   Returns:  C set if not
;   Clobbers: A
is_word:
        lda edge
        and #ENDS_WORD
        beq no_such_word
        clc
        rts
