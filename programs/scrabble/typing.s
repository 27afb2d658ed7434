; Typing tiles: to pick them from the rack, or to name those of a real game.

; Each goes back to `typing`: with no tiles selected, or with one fewer.
retype: jsr select_none
        bit real_game
        bpl @type
        jsr forget_rack
@type:  jmp typing

untype: jsr unpick_tile
        jmp typing

; Has tiles typed into the selection, until ENTER or a command.
;   Takes:    A, Y: the prompt
;   Returns:  A = ENTER, '*' or '-'
;   Clobbers: X, Y
type_tiles:
        sta prompt
        sty prompt+1
        jsr tell
        with typing_keys_text, set_keys
@key:   jsr draw_rack
        jsr get_key
        cmp #ENTER
        beq @done
        cmp #'*'
        beq @done
        cmp #'-'
        beq @done
        pha
        lda prompt
        ldy prompt+1
        jsr remind              ; in place of any complaint
        pla
        jsr type_tile
        jmp @key
@done:  rts

; Acts on key A: a letter, a blank as ? or a space, or Backspace.
;   Clobbers: A, X, Y
type_tile:
        cmp #BACKSPACE
        bne @tile
        jmp unpick_tile
@tile:  cmp #' '
        beq @blank
        cmp #'?'
        beq @blank
        jsr key_to_letter
        bcc @pick
        rts
@blank: lda #BLANK
@pick:  jsr pick_tile
        bcc @done
        bit real_game
        bmi @real
        leave_with not_on_rack_text, tell
@real:  ldx seat
        ldy held,x
        cpy rack_items          ; which counts the marker too
        bcc @full
        jsr name_tile
        bcc @done
        leave_with none_left_text, tell
@full:  leave_with rack_full_text, tell
@done:  rts

; Turns key A into a LETTER.
;   Returns:  A; or C set if it is not one
;   Clobbers: nothing else
key_to_letter:
        sec
        sbc #'A'
        cmp #LETTERS
        bcs @done
        adc #1
@done:  rts
