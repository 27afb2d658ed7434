; Keys, and xterm's reports of the mouse.
;
; The KIM-1's hardware echoes whatever is typed, and a key that comes during output
; garbles it. So input is shut off, with PB5, except while a key is awaited. The
; cursor then rests on ECHO_ROW, which is wiped afterwards.
;
; A report is a burst of a dozen characters, and any part of one would pass for keys.
; So we answer a click only once its button is up, when no more is on its way; and we
; begin to listen only on a quiet line.

PORT_IDLE    = $07
INPUT_OFF    = %00100000        ; PB5
QUIET_BITS   = 40               ; with none of which a sender can be in mid-report
SEQUENCE_GAP = 10               ; in await_character's units
LEFT_BUTTON  = 0
NO_BUTTON    = 3                ; in the old form of report: it has come up

; Waits for a key.
;   Returns:  A: a character in upper case, with RUBOUT as BACKSPACE; an ARROW; or a
;             TAP, with `tapped`. A tap on a button or the alphabet is its key.
;   Clobbers: X, Y
get_key:
        jsr listen
@wait:  inc wheel
        bit SAD
        bmi @wait
        jsr receive
        jsr make_key
        bne take_key
@stop:  bit SAD
        bpl @stop
        bmi @wait               ; always

; The same, but A is 0 if nothing comes in Y of await_character's units.
get_key_briefly:
        sty index
        jsr listen
@wait:  ldy index
        jsr await_character
        bcs @none
        jsr make_key
        beq @wait
        bne take_key            ; always
@none:  lda #0

; Stops listening, and tidies up after key A.
take_key:
        pha
@stop:  bit SAD                 ; let its echo end
        bpl @stop
        jsr stop_listening
        with wipe_echo_text, print
        asl is_bar_lost
        bcc @stir
        with wipe_bar_text, print
        jsr draw_whole_bar
@stir:  jsr random              ; the player's timing goes into the shuffle
        eor wheel
        sta seed+3
        pla
        cmp #TAP_SQUARE
        beq find_tap_key
        cmp #CTRL_L
        bne @plain
        jsr draw_everything
        lda #0
@plain: cmp #RUBOUT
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
find_tap_key:
        jmp find_tap

; Makes a key of character A, and of those that follow an ESC. The terminal has
; obeyed their echo, so after an unknown sequence the screen can't be trusted.
;   Returns:  A: a character, an ARROW, CTRL_L for that, or TAP_SQUARE for any click;
;             Z set if there is nothing to do
;   Clobbers: X, Y
make_key:
        cmp #ESC
        beq read_sequence
        cmp #0
        rts
read_sequence:
        jsr next_character
        bcs @alone
        cmp #'O'
        beq @next
        cmp #'['
        bne broken_sequence
        jsr next_character
        cmp #'<'
        beq read_report
        cmp #'M'
        bne @part
        beq read_old_report     ; always
@next:  jsr next_character
@part:  cmp #' '
        bcc broken_sequence
        cmp #'@'
        bcc @next               ; a parameter
        eor #'~'                ; such as Insert, which is harmless
        beq @done
        eor #'~'
        sec
        sbc #'A'
        cmp #4
        bcs unknown_sequence
        ora #ARROW_UP
@done:  rts
@alone: lda #ESC
        rts

; Character A has no place in the sequence, but may begin another.
broken_sequence:
        cmp #ESC
        beq read_sequence
unknown_sequence:
        lda #CTRL_L
        rts

; The old form, ESC [ M and three characters. Its echo deletes the cursor's row.
read_old_report:
        lda #$80
        sta is_bar_lost
        asl a
        sta field
@next:  jsr next_character
        cmp #' '
        bcc broken_sequence
        sbc #' '
        ldx field
        sta report,x
        inc field
        cpx #2
        bne @next
        lda report
        cmp #NO_BUTTON
        beq button_up
        bne button_down         ; always

; ESC [ <, three numbers, and M for a press or m for a release.
read_report:
        ldx #0
@field: stx field
        lda #0
@digit: sta report,x
        jsr next_character
        ldx field
        eor #'0'
        cmp #10
        bcs @mark
        sta value
        lda report,x
        cmp #24
        bcs @far
        asl a
        asl a
        adc report,x
        asl a
        adc value
        bcc @digit              ; always
@far:   lda #$FF
        bne @digit              ; always
@mark:  eor #'0'
        inx
        cpx #3
        beq @end
        cmp #';'
        beq @field
@broken:
        jmp broken_sequence
@end:   cmp #'M'
        beq button_down
        cmp #'m'
        bne @broken
        lda report
        bne no_click            ; not the LEFT_BUTTON

; Each ends make_key. The click is where the button went down.
button_up:
        lda pressed
        beq no_click
        lda #TAP_SQUARE
        rts

; Where small letters are sent as capitals, a release looks like a second press.
button_down:
        lda report
        bne no_click            ; not the LEFT_BUTTON
        ldx report+1
        ldy report+2
        cpx pressed
        bne @press
        cpy pressed+1
        beq button_up
@press: stx pressed
        sty pressed+1
no_click:
        lda #0
        rts

; Each waits for a character: the next of a sequence, or any for Y times 2.8 ms.
;   Returns:  as receive; or A = 0 and C set if none came
;   Clobbers: X, Y
next_character:
        ldy #SEQUENCE_GAP
await_character:
        ldx #0
@stop:  bit SAD                 ; the last one may not have ended
        bpl @stop
@wait:  bit SAD
        bpl receive
        dex
        bne @wait
        dey
        bne @wait
        txa
        sec
        rts

; Receives the character whose start bit has just begun. Its eighth bit is of no use,
; and the time is: that leaves 140 cycles at 9600 baud to be ready for the next.
;   Returns:  A, in the middle of that bit; C clear
;   Clobbers: X, Y
receive:
        jsr DELAY               ; with what led here, the start bit
        jsr DEHALF              ; to the middle of the first bit
        ldx #7
@bit:   lda SAD                 ; 4  with DELAY's own, these make one bit time
        and #$80                ; 2  the first 6502s have no ROR
        lsr received            ; 5
        ora received            ; 3
        sta received            ; 3
        jsr DELAY               ; 6
        dex                     ; 2
        bne @bit                ; 3
        lda received
        lsr a
        clc
        rts

; Rests the cursor where an echo does no harm, and lets keys in. Whatever is on the
; line already is the tail of something, whose echo may have spoilt the screen.
;   Clobbers: A, X, Y
listen: with park_text, print
        lda #0
        sta pressed
        jsr is_quiet
        bcc @done
@noise: jsr is_quiet
        bcs @noise
        jsr stop_listening
        jsr draw_everything
        jmp listen
@done:  rts

; Lets keys in, and watches the line for QUIET_BITS. It sets the port for each look,
; unlike a wait, so that a sender who waits to be heard holds back.
;   Returns:  C set as soon as anything is on it
;   Clobbers: A, X, Y
is_quiet:
        ldx #QUIET_BITS
@look:  lda #PORT_IDLE
        sta SBD
        sec
        bit SAD
        bpl @done
        jsr DELAY
        dex
        bne @look
        clc
@done:  rts

; Shuts keys out.
;   Clobbers: A
stop_listening:
        lda #PORT_IDLE|INPUT_OFF
        sta SBD
        rts
