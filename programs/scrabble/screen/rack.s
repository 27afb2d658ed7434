; The rack on the screen.

; Draws the rack, unless it is the computer's and someone is playing against it.
;   Clobbers: A, X, Y
draw_open_rack:
        bit real_game
        bmi draw_rack
        lda people
        beq draw_rack
        ldx seat
        lda kind,x
        beq draw_rack
        rts

; Draws each slot that has changed. A tile is two rows high: its letter, and
; below that its value.
;   Takes:    rack, caret, focus
;   Returns:  shown_rack
;   Clobbers: A, X, Y
draw_rack:
        lda #0
        sta half
@row:   lda #UNKNOWN
        sta pen
        lda #LIT
        sta value               ; until the marker
        ldx #0
@slot:  jsr slot_look
        cmp shown_rack,x
        beq @next
        sta look
        jsr draw_half_slot
@next:  inx
        cpx #RACK_TILES+1
        bne @slot
        inc half
        lda half
        cmp #2
        bne @row
        rts

; Works out how slot X should look, given those before it.
;   Takes:    value: LIT until the marker is passed
;   Returns:  A
;   Clobbers: Y
slot_look:
        lda #0
        cpx rack_items
        bcs @done
        lda rack,x
        cmp #MARKER
        bne @lit
        ldy #0
        sty value
@lit:   ora value
        cpx caret
        bne @done
        bit focus
        bvc @done
        ora #POINTED_AT
@done:  rts

; Draws one `half` of slot X as `look` says.
;   Returns:  pen, the slot after
;   Clobbers: A, Y
draw_half_slot:
        cpx pen
        bne @go
        with next_slot_text, print
        jmp @there
@go:    stx pen
        txa
        asl a
        asl a
        adc pen                 ; times SLOT_WIDTH
        adc #BOARD_COLUMN
        tay
        lda half
        adc #RACK_ROW
        jsr go_to
@there: stx pen
        inc pen
        lda half
        bne @value
        jsr draw_face
        lda #' '
        jmp put
@value: jsr set_look_style
        with two_spaces_text, print
        lda look
        sta shown_rack,x
        and #TILE
        beq @none
        cmp #MARKER
        beq @none
        tay
        lda values,y
        jmp put_two_columns
@none:  leave_with two_spaces_text, print
