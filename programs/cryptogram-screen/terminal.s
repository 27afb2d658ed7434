; Output to a VT100: styles, rows and numbers. Everything here keeps X.

; The ends of the sequences that choose the styles. Each starts from scratch. A
; terminal with no colours still tells marks by reverse and clashes by underline.
styles:
.macro style_is name, ending
        .assert * - styles = name - STYLE, error, "a style has moved"
        .byte ending
.endmacro
        style_is NORMAL, "m"
        style_is CIPHER, ";36m"
        style_is MARK,   ";7;33m"
        style_is GUESS,  ";1m"
        style_is SOLVED, ";1;32m"
        style_is CLASH,  ";1;4;31m"

; Sends a byte of a text: prints a character, sets a style, or wipes a row.
;   Takes:    A = a character, a style, or ROW plus a row
;   Clobbers: A, Y
put:    cmp #STYLE
        bcs set_style
        cmp #ROW
        bcc put_character
        and #ROW-1
        pha
        lda #NORMAL
        jsr set_style
        pla
        jsr put_sequence
        lda #'H'
        jsr OUTCH
        jsr begin_sequence
        lda #'K'
put_character:
        jmp OUTCH

; Changes to style A, unless the terminal is in it already.
;   Clobbers: A, Y
set_style:
        cmp style
        beq nothing_to_send
        sta style
        txa
        pha
        jsr begin_sequence
        ldx style
@next:  lda styles-STYLE,x
        jsr OUTCH
        inx
        lda styles-STYLE-1,x
        cmp #'m'
        bne @next
        pla
        tax
nothing_to_send:
        rts

; Prints ESC [.
;   Clobbers: A, Y
begin_sequence:
        lda #ESC
        jsr OUTCH
        lda #'['
        bne put_character       ; always

; Prints the puzzle's number.
;   Clobbers: A, Y
put_puzzle_number:
        lda number
        ldy number+1
        bpl put_number          ; always

; Prints ESC [, and then A in decimal, unless it is 1, which goes without saying.
;   Clobbers: A, Y
put_sequence:
        pha
        jsr begin_sequence
        pla
        cmp #1
        beq nothing_to_send

; Prints A in decimal.
;   Clobbers: A, Y
put_byte:
        ldy #0

; Prints a number in decimal.
;   Takes:    A = its low byte; Y = its high, which is under 10
;   Clobbers: A, Y
put_number:
        jsr divide_by_ten
        pha
        tya
        beq @units
        jsr put_byte
@units: pla
        jmp HEXTA

; Divides a number by ten.
;   Takes:    as put_number
;   Returns:  Y = the quotient; A = the remainder
;   Clobbers: TEMP
divide_by_ten:
        sty TEMP
        ldy #$FF
@ten:   sec
@more:  iny
        sbc #10
        bcs @more
        dec TEMP
        bpl @ten
        adc #10                 ; with C clear
        rts
