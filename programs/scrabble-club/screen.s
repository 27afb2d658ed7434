; The screen: the scores, the board or a page in its place, a message, the tray and the
; buttons. At 9600 baud all of it takes seconds, so each part remembers what it shows
; and sends only what has changed.

; Notes that nothing is below the board, and that no cursor is on it.
;   Clobbers: A
clear_display:
        point message, no_text
        lda #NO_TRAY
        sta tray
        lda #NO_FOCUS
        sta focus
        lda #empty_bar-bars
        sta bar
        rts

; Each draws the screen afresh: with the board, or the text at A (low) and Y instead.
;   Clobbers: A, X, Y
show_board:
        ldy #0
show_page:
        sta page
        sty page+1

; Clears the screen, and draws it all again.
;   Clobbers: A, X, Y
draw_everything:
        lda #UNKNOWN
        sta style
        ldx #0
@square:
        sta shown,x
        inx
        bne @square
        with clear_text, print
        lda page
        ldy page+1
        beq @board
        jsr print
        jmp @below
@board: jsr draw_scores
        with frame_text, print
        jsr draw_board
@below: jsr draw_whole_tray
        jsr draw_whole_bar
        jmp draw_message

; Shows the message at A (low) and Y, unless it is showing.
;   Clobbers: A, X, Y
remind: cmp message
        bne tell
        cpy message+1
        bne tell
        rts

; Shows it even so, for its inserts may have changed. They are given `seat`.
;   Clobbers: A, X, Y
tell:   sta message
        sty message+1
        with wipe_message_text, print
draw_message:
        with to_message_text, print
        lda message
        ldy message+1
        ldx seat
        jmp print

; Draws each player's name and score, and marks whose turn it is.
;   Clobbers: A, X, Y
draw_scores:
        with to_scores_text, print
        ldx #0
@seat:  lda kind,x
        cmp #NOBODY
        beq @next
        txa
        beq @mark
        with gap_text, print
        lda players
        cmp #MAX_PLAYERS
        beq @mark
        with three_spaces_text, print
@mark:  lda #BOLD
        cpx seat
        bne @draw
        lda #CURSOR
@draw:  jsr set_style
        with player_text, print
@next:  each_seat @seat
        jmp erase_rest
