; The search for every legal play.
;
; The method is Appel and Jacobson's. A play must cover an anchor, an empty square
; next to a tile. A survey finds the anchors and which letters each one's cross
; word allows; then words grow through the dictionary and along the board at once,
; so that only beginnings of real words are ever tried.
;
; It differs in one way, which saves most of the time. The rack's beginnings of
; words are made once and offered to every anchor, not made again for each.
;
; A beginning is the new tiles up to and including the one on the anchor. Those
; before the anchor touch nothing, so only the last needs a check against the
; board. A word that begins with old tiles is found by continue_old_words.

; Searches the whole board, in both directions.
;   Returns:  best, whose `placed` is 0 if there is no play
;   Clobbers: A, X, Y
find_best_play:
        jsr count_rack
        lda blanks
        sta rack_blanks
        lda #0
        sta best_merit
        sta best_merit+1
        sta best+placed-word
        sta length
        sta plane
        sta anchor_plane

        ; Search across, and then down.
        lda #RIGHT
        jsr @one_way
        lda board+CENTRE
        beq @done               ; an empty board is the same both ways
        lda #DOWN

        ; Find the anchors. Then grow the words that begin with a tile from the
        ; rack, and those that begin with one on the board.
@one_way:
        jsr set_step
        jsr survey
        jsr list_anchors
        jsr go_to_root
        jsr longer_beginnings
        jmp continue_old_words
@done:  rts

; Offers the beginning in `word` to each anchor that could hold its last tile, and
; then goes on to longer beginnings.
;   Takes:    word, length, node, edge, count; anchors, reach
;   Returns:  best
;   Clobbers: A, X, Y, square
offer_beginning:
        ; Find the bit of `allowed` that stands for the last letter.
        ldx length
        lda word-1,x
        and #LETTER
        tay
        lda plane_of,y
        sta anchor_plane+1
        lda bit_of,y
        sta anchor_bit
        lda reach,x
        bne @offer
        rts                     ; no anchor is so deep
@offer: tax
        copy_word node, anchor_node
        lda edge
        sta anchor_edge

        ; The anchors that are deep enough come first in the list. Extend the
        ; word from each that allows the letter, and then put the walk back.
@anchor:
        ldy anchors-1,x
        lda (anchor_plane),y
        and anchor_bit
        beq @next
        stx anchor_index
        sty square
        jsr extend
        copy_word anchor_node, node
        lda anchor_edge
        sta edge
        ldx anchor_index
@next:  dex
        bne @anchor

; Adds each tile in turn to the beginning, and offers the result.
;   Clobbers: as offer_beginning
longer_beginnings:
        try_each_tile offer_beginning, 0

; Grows words that begin with tiles already on the board.
;   Clobbers: A, X, Y
continue_old_words:
        ldx #SQUARES

        ; Look for a tile with none before it, and start a word there.
@square:
        dex
        stx here
        lda board,x
        and #TILE
        beq @next
        backward step
        lda board,x
        and #TILE
        bne @next
        stx square
        jsr go_to_root
        jsr extend
@next:  ldx here
        bne @square
        rts

; Weighs every play that continues `word`, whose last tile is on `square`.
;   Clobbers: A, X, Y, node, edge, square
extend: dec ticks
        bne @step
        jsr show_life

        ; Step to the next square. A tile that is there must be the word's next
        ; letter, or the word goes no further.
@step:  lda square
        clc
        adc step
        sta square
        tax
        lda board,x
        and #TILE
        beq @gap
        ldx length              ; an old tile: the word must take it in
        ora #OLD
        sta word,x
        jsr follow_letter
        bcs @done
        inc length
        jsr extend
        dec length
@done:  rts

        ; There is no tile, so the word may end here: weigh it if it is whole.
        ; Then try each tile that both the dictionary and the cross word allow.
@gap:   lda edge
        and #ENDS_WORD
        beq @longer
        jsr weigh_word
        ldx square
@longer:
        lda board,x
        bmi @done               ; EDGE
        try_each_tile extend, 1

; Turns a little wheel at the end of the message.
;   Clobbers: A, X
show_life:
        inc spin
        lda spin
        and #3
        tax
        lda @spokes,x
        jsr put
        lda #BACKSPACE
        jmp put
@spokes:
        .byte '|', '/', '-', $5C
