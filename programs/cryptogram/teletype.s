; Messages and keys.

put = OUTCH

        .include "shared/print.s"

; Prints a character several times.
;   Takes:    A = character; X = how often
;   Returns:  nothing
;   Clobbers: X, Y
repeat: pha
        jsr OUTCH
        pla
        dex
        bne repeat
        rts

; Waits for a key. The hardware echoes even an ESC, after which a video
; terminal would take what we print next for a command, so CAN calls that off.
;   Takes:    nothing
;   Returns:  A, as read_key
;   Clobbers: Y
get_key:
        jsr read_key
        cmp #ESC
        bne @done
        lda #CAN
        jsr OUTCH
        lda #ESC
@done:  rts

; Waits for a key that should be 1 or 2.
;   Takes:    nothing
;   Returns:  A = the key; C clear if it is
;   Clobbers: Y
get_one_or_two:
        jsr get_key
        cmp #'1'
        beq @good
        cmp #'2'
        beq @good
        sec
        rts
@good:  clc
        rts
