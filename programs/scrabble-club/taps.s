; What a click or a tap has landed on.

; Makes a key of the click at `pressed`.
;   Returns:  A, as get_key; 0 for a click on nothing
;   Clobbers: X, Y
find_tap:
        ldx pressed
        dex
        cpx #COLUMNS
        bcs tapped_nothing
        lda pressed+1
        cmp #BAR_ROW
        bcs tapped_bar
        sec
        sbc #BOARD_ROW
        cmp #SIZE
        bcc tapped_board
        sbc #TRAY_ROW-BOARD_ROW
        cmp #2
        bcs tapped_nothing
        ldy tray
        cpy #RACK_TRAY
        bcc tapped_nothing
        bne tapped_alphabet
        lda #SLOT_WIDTH
        jsr divide
        cpy #RACK_TILES
        bcs tapped_nothing
        sty tapped
        lda #TAP_SLOT
        rts

tapped_nothing:
        lda #0
        rts

; Each goes on from find_tap, with the column in X and the part's own row in A, both
; counted from 0.
tapped_bar:
        cmp #BAR_ROW+2
        bcs tapped_nothing
        lda #BUTTON_WIDTH
        jsr divide
        ldx shown_bar,y
        lda button_keys,x
        rts

tapped_board:
    .repeat 4
        asl a
    .endrepeat
        sta tapped
        lda #SQUARE_WIDTH
        jsr divide
        dey                     ; the numbers of the rows
        bmi tapped_nothing
        tya
        ora tapped
        sta tapped
        lda #TAP_SQUARE
        rts

tapped_alphabet:
        sta index
        lda #SQUARE_WIDTH
        jsr divide
        cpy #ALPHABET_ROW
        bcs tapped_nothing
        tya
        ldx index
        beq @key
        adc #ALPHABET_ROW
@key:   tay
        lda alphabet,y
        rts

; Divides X by A.
;   Returns:  Y
;   Clobbers: A, value
divide: sta value
        txa
        ldy #$FF
        sec
@again: iny
        sbc value
        bcs @again
        rts

alphabet:
        .byte "ABCDEFGHIJKLMN"
        .byte "OPQRSTUVWXYZ?", 0
