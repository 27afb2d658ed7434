; A turn, and what each key does in it.

redraw: jsr draw_screen

; The main loop. Bringing the screen up to date also counts the wrong letters.
turn:   jsr update_screen
        lda wrong
        bne @more
        jmp won
@more:  jsr show_message
        jsr show_fields

        ; Wait for a key, and try the commands first. X is the code letter that
        ; awaits a value, or 0.
        jsr get_key
        ldx chosen
        cmp #CTRL_L
        beq redraw
        cmp #BS
        beq take_back
        cmp #'?'
        beq give_hint
        cmp #ESC
        bne @typed
        jmp menu

        ; A space or a dash erases that code letter's value. A letter becomes
        ; its value or, if none is waiting, the code letter.
@typed: cmp #' '
        beq @erase
        cmp #UNSOLVED
        beq @erase
        jsr is_letter
        bcs turn
        txa
        bne assign
        sty chosen
        sty focus
        ldx chosen
        jsr is_open             ; to say at once if it is not
        jmp turn
@erase: ldy #UNSOLVED
        txa
        bne assign
        beq turn                ; always

; Takes back the code letter X or, if there is none, the last change.
take_back:
        lda #0
        sta chosen
        sta focus
        txa
        bne turn
@undo:  ldx changes
        beq @none
        dec changes
        ldy undo_letters-1,x
        lda known,y
        bne @undo               ; a hint has settled that letter since
        lda undo_values-1,x
        sta guesses,y
        sty focus
        jmp turn
@none:  lda #NOTHING_TO_UNDO
        sta notice
        bne turn                ; always

; Reveals the code letter X or, if there is none, the one that helps most.
give_hint:
        txa
        bne @chosen
        ldx hint
@chosen:
        stx focus
        jsr is_open
        bcs end_turn
        inc hint_count
        lda #IS_KNOWN
        sta known,x

        ; Its true value is the plain letter that has it in the key.
        txa
        ldy #'A'-1
@seek:  iny
        cmp key,y
        bne @seek
        sty guesses,x

end_turn:
        lda #0
        sta chosen
        jmp turn

; Gives the code letter X the value Y, which may be UNSOLVED.
assign: jsr is_open
        bcs end_turn
        tya
        cmp guesses,x
        beq end_turn
        pha
        jsr remember
        pla
        sta guesses,x
        cmp #UNSOLVED
        beq end_turn

        ; Count the guess, unless the count is at its limit.
        lda guess_count
        cmp #<MOST_GUESSES
        lda guess_count+1
        sbc #>MOST_GUESSES
        bcs end_turn
        inc guess_count
        bne end_turn
        inc guess_count+1
        bne end_turn            ; always

; Finds out whether a code letter's value may be changed.
;   Takes:    X = the code letter; counts, known
;   Returns:  C clear if so; or else C set, and the reason in notice
;   Clobbers: A
is_open:
        lda counts,x
        beq @absent
        lda known,x
        clc
        beq @done
        lda #ALREADY_SOLVED
        bne @refuse             ; always
@absent:
        lda #NOT_IN_TEXT
@refuse:
        sta notice
        sec
@done:  rts

; Notes a code letter's value, for undoing. The oldest note goes if there is no room.
;   Takes:    X = the code letter
;   Clobbers: A, Y
remember:
        ldy changes
        cpy #MOST_UNDONE
        bne @note
        ldy #0
@shift: lda undo_letters+1,y    ; and undo_values, which follows it
        sta undo_letters,y
        iny
        cpy #2*MOST_UNDONE-1
        bne @shift
        ldy #MOST_UNDONE-1
@note:  txa
        sta undo_letters,y
        lda guesses,x
        sta undo_values,y
        iny
        sty changes
        rts

; ESC's menu. A key that it doesn't offer goes back to the puzzle.
menu:   jsr print
        .byte ROW+FIELDS_ROW, GUESS, "S)ave G)ive up N)ew Q)uit P)lay on? ", 0
        jsr get_key
        cmp #'G'
        beq give_up
        cmp #'N'
        beq @new
        cmp #'Q'
        beq @quit
        cmp #'S'
        beq @save
        jmp turn
@new:   jmp choose
@save:  jmp save
@quit:  jsr print
        .byte ROW+KEYS_ROW, 0
        jmp START               ; where G starts the game again
