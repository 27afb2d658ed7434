; Keys.
;
; The KIM-1's hardware echoes whatever is typed, and a key that comes during output
; garbles it. So input is shut off, with PB5, except while a key is awaited. The
; cursor then rests on ECHO_ROW, which is wiped afterwards.
;
; Characters are received here, not by GETCH, which can't give up waiting, can't
; time the wait, and returns too late for the second character of an arrow key.

PORT_IDLE    = $07
INPUT_OFF    = %00100000        ; PB5
SEQUENCE_GAP = 10               ; in await_key_briefly's units

; Waits for a key.
;   Returns:  A: a character in upper case, with RUBOUT as BACKSPACE, or an ARROW
;   Clobbers: Y
get_key:
        txa
        pha
        jsr listen
@wait:  inc wheel
        bit SAD
        bmi @wait
        jsr receive
        jsr take_key
        tay
        pla
        tax
        tya
        rts

; Makes a key of character A, just received. It is 0 if there is nothing to do.
;   Returns:  A, as get_key
;   Clobbers: X, Y
take_key:
        cmp #ESC
        bne @whole
        jsr finish_sequence
@whole: pha
        jsr wipe_echo
        jsr random              ; the player's timing goes into the shuffle
        eor wheel
        sta seed+3
        pla
        cmp #CTRL_L
        beq @redraw
        cmp #RUBOUT
        beq @backspace
        cmp #'a'
        bcc @done
        cmp #'z'+1
        bcs @done
        adc #<('A'-'a')
@done:  rts
@backspace:
        lda #BACKSPACE
        rts
@redraw:
        jsr draw_everything
        lda #0
        rts

; Reads whatever follows an ESC. The terminal has obeyed its echo, so after an
; unknown sequence the screen can't be trusted.
;   Returns:  A: ESC if it came alone, an ARROW, 0 for keys such as Insert, or CTRL_L
;   Clobbers: X, Y
finish_sequence:
        ldy #SEQUENCE_GAP
        jsr await_key_briefly
        bcs @alone
        cmp #'['
        beq @next
        cmp #'O'
        bne @unknown
@next:  ldy #SEQUENCE_GAP
        jsr await_key_briefly
        bcs @unknown
        cmp #' '
        bcc @unknown
        cmp #'@'
        bcc @next               ; a parameter
        cmp #'~'
        beq @harmless
        sec
        sbc #'A'
        cmp #4
        bcs @unknown
        ora #ARROW_UP
        rts
@alone: lda #ESC
        rts
@harmless:
        lda #0
        rts
@unknown:
        lda #CTRL_L
        rts

; Waits for a character, but only for Y times 2.8 ms.
;   Returns:  as receive; or C set if none came
;   Clobbers: X, Y
await_key_briefly:
        ldx #0
@wait:  bit SAD
        bpl receive
        dex
        bne @wait
        dey
        bne @wait
        sec
        rts

; Receives the character whose start bit has just begun.
;   Returns:  A, its low 7 bits, during the stop bit; C clear
;   Clobbers: X, Y
receive:
        jsr DELAY               ; with what led here, the start bit
        jsr DEHALF              ; to the middle of the first bit
        ldx #8
@bit:   lda SAD                 ; 4  with DELAY's own, these make one bit time
        and #$80                ; 2
        lsr received            ; 5
        ora received            ; 3
        sta received            ; 3
        jsr DELAY               ; 6
        dex                     ; 2
        bne @bit                ; 3
        lda received
        and #$7F
        clc
        rts

; Rests the cursor where an echo does no harm, and lets keys in.
;   Clobbers: A, Y
listen: with park_text, print
        lda #PORT_IDLE
        sta SBD
        rts

; Shuts keys out, and wipes the echo of the last.
;   Clobbers: A, Y
wipe_echo:
        jsr stop_listening
        leave_with wipe_echo_text, print

; Shuts keys out.
;   Clobbers: A
stop_listening:
        lda #PORT_IDLE|INPUT_OFF
        sta SBD
        rts

; Asks the question at A and Y.
;   Returns:  Z set for Y; clear for N, Backspace or ESC
;   Clobbers: A, X, Y
confirm:
        jsr tell
        with yes_no_answers, set_keys

; The same, for a question that is on the screen already.
get_yes_or_no:
        jsr get_key
        cmp #'N'
        beq @done
        cmp #BACKSPACE
        beq @done
        cmp #ESC
        beq @done
        cmp #'Y'
        bne get_yes_or_no
@done:  cmp #'Y'
        rts
