; Keys, and lines of them.
;
; The KIM-1's hardware echoes whatever is typed, and a key that comes during output
; garbles it. So input is shut off, with PB5, except while a key is awaited.

PORT_IDLE   = $07
INPUT_OFF   = %00100000         ; PB5
FRAME_DELAYS = 14               ; more than a character's time, even at 9600 baud

; Waits for a key. An arrow key sends ESC [ and more, which comes out as two ESCs:
; one opens the menu, and the other closes it. The caller must wipe the echo,
; starting with an escape sequence, since that calls off an echoed ESC.
;   Returns:  A, as read_key
get_key:
        jsr get_character
        ldx last_key
        cpx #ESC
        bne @done
        cmp #'['
        bne @done
@skip:  jsr get_character
        cmp #'0'
        bcc @skipped
        cmp #'@'
        bcc @skip               ; a parameter
@skipped:
        sta last_key
        lda #ESC
        rts
@done:  sta last_key
        rts

; Lets one character in. Its timing stirs the seed.
;   Returns:  A, as read_key
get_character:
        jsr let_keys_in
        jsr read_key
        ldx TIMRDT
        stx draws

; Shuts keys out, and lets the terminal get over the echo of one that was cut short.
;   Clobbers: X, Y
shut_keys_out:
        ldx #PORT_IDLE|INPUT_OFF
        stx SBD
        pha
        ldx #FRAME_DELAYS
@rest:  jsr DELAY
        dex
        bne @rest
        pla
        rts

; Lets keys in, and the cassette too.
;   Clobbers: X
let_keys_in:
        ldx #PORT_IDLE
        stx SBD
        rts

; Takes a line, at the cursor. Whatever is below that is wiped.
;   Takes:    A = how many characters it may have
;   Returns:  C clear with line and typed, after RETURN. Or C set and A = the key,
;             after ESC, or after a letter where a puzzle's number is wanted
read_line:
        sta room
        lda #0
        sta typed
        jsr print
        .byte ESC, "7", 0       ; the terminal remembers the place

; Goes on with the line that read_line last took.
edit_line:
        jsr print
        .byte ESC, "8", ESC, "[J", 0
        ldx #0
@show:  cpx #WIDTH
        bne @same_row
        jsr print
        .byte LF, 0
@same_row:
        cpx typed
        beq @key
        lda line,x
        jsr OUTCH
        inx
        bne @show               ; always

@key:   jsr get_key
        ldx typed
        cmp #CR
        beq @entered
        cmp #ESC
        beq @escape
        cmp #BS
        beq @rub_out
        cmp #' '
        bcc edit_line
        cmp #'A'
        bcc @keep
        ldy room
        cpy #NUMBER_DIGITS
        beq @done               ; with C set
@keep:  cpx room
        beq edit_line
        sta line,x
        inx
        stx typed
        bne @show               ; always

@rub_out:
        txa
        beq edit_line
        dec typed
        bpl edit_line           ; always

@escape:
        cpx #NUMBER_DIGITS+1    ; an arrow key sends ESC too, and must not lose a phrase
        bcs edit_line
        sec
        rts
@entered:
        clc
@done:  rts
