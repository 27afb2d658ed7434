; The end of a puzzle, won or given up.

LAST_SUPPLIED = 200             ; the puzzles that come with the game

give_up:
        lda #0
        jsr reveal
        jsr print
        .byte ROW+UNUSED_ROW, ESC, "[J", MARK, "GIVEN UP! ", 0
        jsr show_result
        jmp ask_next

won:    jsr print
        .byte ROW+UNUSED_ROW, ESC, "[J", SOLVED, ESC, "[7m", BELL, "SOLVED! ", 0
        jsr show_result
        lda #IS_KNOWN
        jsr reveal

ask_next:
        jsr print
        .byte ROW+FIELDS_ROW, "SPACE next puzzle  ESC choose ", 0
        jsr get_key
        cmp #ESC
        beq @choose
        cmp #' '                ; a RETURN from habit must not wipe the result
        bne ask_next
        lda number
        ora number+1
        beq @choose             ; the phrase was typed
        inc number
        bne @find
        inc number+1
@find:  jsr find_in_pack
        bcc @fetch
        lda number              ; only a supplied pack is sure to have a next
        cmp #LAST_SUPPLIED+1
        lda number+1
        sbc #0
        bcs @choose
@fetch: jmp fetch_puzzle
@choose:
        jmp choose

; Puts the answer on the screen.
;   Takes:    A = IS_KNOWN to show it all as solved, or 0
reveal: sta ink
        ldx #'Z'
@letter:
        ldy key,x
        lda counts,y
        beq @next
        stx guesses,y
        lda known,y
        ora ink
        sta known,y
@next:  dex
        cpx #'A'-1
        bne @letter
        lda #0
        sta focus
        jmp update_screen

; Prints the puzzle's number, and the counts of guesses and hints. kim1 looks for
; this text in the output, so it has no change of style within it.
show_result:
        lda number
        ora number+1
        beq @guesses
        jsr print
        .byte "Puzzle ", 0
        jsr put_puzzle_number
        jsr print
        .byte ", ", 0
@guesses:
        lda guess_count
        ldy guess_count+1
        jsr put_number
        jsr print
        .byte " guess", 0
        ldx guess_count
        dex
        txa
        ora guess_count+1
        beq @hints
        jsr print
        .byte "es", 0
@hints: jsr print
        .byte ", ", 0
        lda hint_count
        jsr put_byte
        jsr print
        .byte " hint", 0
        ldx hint_count
        dex
        beq @stop
        lda #'s'
        jsr OUTCH
@stop:  jsr print
        .byte ".", NORMAL, 0
        rts
