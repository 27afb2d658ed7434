; Tiles on the screen: a square's face, and the tray below the message.

; Draws the three characters of a tile on the board, or of the cursor, as `look` says.
;   Clobbers: A, Y
draw_face:
        lda #CURSOR
        bit look
        bmi @style
        lda #LIT_TILE
        bvs @style
        lda #WOOD
@style: jsr set_style
        jsr put_space
        lda look
        and #TILE
        beq @arrow
        jsr put_tile
        bit look
        bpl put_space
        bmi put_arrow           ; always
@arrow: jsr put_arrow

; Each prints one character.
;   Clobbers: A
put_space:
        lda #' '
        jmp put
put_arrow:
        lda heading
        lsr a
        lda #'>'
        bcs @put                ; RIGHT
        lda #'v'
@put:   jmp put

; Changes the tray to A, and brings it up to date.
;   Clobbers: A, X, Y
set_tray:
        cmp tray
        bne @change
        cmp #NO_TRAY            ; where a message may have run on
        bne draw_tray
@change:
        sta tray
        with wipe_tray_text, print

; The same, on rows that are empty.
draw_whole_tray:
        lda #UNKNOWN
        sta shown_bag
        lda #0
        ldx #RACK_TILES
@slot:  sta shown_rack-1,x
        dex
        bne @slot
        lda tray
        cmp #ALPHABET_TRAY
        bne draw_tray
        jsr draw_alphabet

; Draws whatever has changed in the tray.
;   Clobbers: A, X, Y
draw_tray:
        lda tray
        beq @done
        cmp #RACK_TRAY
        bne @bag
        jsr draw_rack
@bag:   lda page+1
        bne @done
        lda bag
        cmp shown_bag
        beq @done
        sta shown_bag
        leave_with bag_text, print
@done:  rts

; Draws each slot that has changed: its letter, and below that its value. A tile that
; is picked leaves only its shadow.
;   Clobbers: A, X, Y
draw_rack:
        lda #0
        sta half
@row:   ldx #0
@slot:  lda rack,x
        cmp shown_rack,x
        beq @next
        jsr draw_half_slot
@next:  inx
        cpx #RACK_TILES
        bne @slot
        inc half
        lda half
        lsr a
        bcs @row
        rts

; Draws one `half` of slot X.
;   Clobbers: A, Y
draw_half_slot:
        txa
        ldy #SLOT_WIDTH
        jsr to_half_cell
        lda #WOOD
        ldy rack,x
        beq @shadow
        cpy #PICKED
        bcc @style
@shadow:
        lda #DIM
@style: jsr set_style
        jsr put_space
        jsr put_space
        lda half
        bne @value
        lda rack,x
        beq @none
        jsr put_tile
        jmp @pad
@value: lda rack,x
        sta shown_rack,x
        beq @none
        cmp #PICKED
        bcs @none
        tay
        jsr put_space
        lda values,y
        jmp put_two_columns
@none:  jsr put_space
@pad:   jsr put_space
        jmp put_space

; Goes to cell number A of row `half`, counted from TRAY_ROW. The cells are Y wide.
;   Clobbers: A, Y
to_half_cell:
        jsr times
        tay
        iny
        lda half
        clc
        adc #TRAY_ROW
        jmp go_to

; Draws the letters that can be tapped.
;   Clobbers: A, X, Y
draw_alphabet:
        with to_tray_text, print
        ldx #0
@key:   cpx #ALPHABET_ROW
        bne @draw
        with to_lower_tray_text, print
@draw:  jsr put_space
        lda alphabet,x
        jsr put
        jsr put_space
        inx
        lda alphabet,x
        bne @key
        rts
