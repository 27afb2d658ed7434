; The one-line messages. Each is known by its place among them.

messages:
        .byte 0
NOTHING = 0
HOW_TO_PLAY = <(* - messages)
        .byte "Type a code letter, then its value.", 0
SAME_VALUE = <(* - messages)
        .byte "Two letters have one value.", 0
NOT_RIGHT = <(* - messages)
        .byte "Not right yet.", 0
NOT_IN_TEXT = <(* - messages)
        .byte "Not in the text.", 0
ALREADY_SOLVED = <(* - messages)
        .byte "Solved already.", 0
NOTHING_TO_UNDO = <(* - messages)
        .byte "Nothing to undo.", 0
SAVED = <(* - messages)
        .byte "Saved.", 0
NO_SUCH_PUZZLE = <(* - messages)
        .byte "No such puzzle.", 0
NOT_LOADED = <(* - messages)
        .byte "Nothing was loaded.", 0
DAMAGED = <(* - messages)
        .byte "The record is damaged, or too new.", 0
        .assert * - messages <= $100, error, "a message's place must fit in a byte"

; Shows the notice, if there is one, or else how the puzzle stands.
;   Takes:    notice, said, clashes, blanks
;   Returns:  said; no notice
show_message:
        ldx notice
        bne @say
        ldx #SAME_VALUE
        lda clashes
        bne @say
        ldx #NOT_RIGHT
        lda blanks
        beq @say
        ldx #HOW_TO_PLAY
        lda guess_count
        ora guess_count+1
        beq @say
        ldx #NOTHING
@say:   lda #NOTHING
        sta notice
        cpx said
        beq put_no_message
        stx said
        jsr print
        .byte ROW+MESSAGE_ROW, 0

; Prints message X.
put_message:
        lda messages,x
        beq put_no_message
        jsr OUTCH
        inx
        bne put_message         ; always
put_no_message:
        rts
