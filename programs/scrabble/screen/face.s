; The face of a tile, on the board or the rack.

; Draws the three characters of a tile, or of the cursor, as `look` says.
;   Clobbers: A, Y
draw_face:
        jsr set_look_style
        lda #' '
        ldy #' '
        bit look
        bpl @left
        lda #'['
        ldy #']'
@left:  jsr put
        lda look
        and #TILE
        beq @space
        cmp #MARKER
        beq @marker
        jsr put_tile
        jmp @right
@marker:
        lda #'<'
        bne @middle             ; always
@space: lda #' '
@middle:
        jsr put
@right: tya
        jmp put

; Sets the style for `look`.
;   Clobbers: A, Y
set_look_style:
        lda #CURSOR
        bit look
        bmi @set
        lda #LIT_TILE
        bvs @set
        lda look
        beq @bare
        cmp #MARKER
        beq @bare
        lda #WOOD
        bne @set                ; always
@bare:  lda #BOLD
@set:   jmp set_style
