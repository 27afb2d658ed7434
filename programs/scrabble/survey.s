; The survey that comes before the computer's search in each direction.
;
; A tile's cross word is the one that it makes at right angles to the play. That
; depends only on the square and the letter, so it is checked here, once, and the
; search has only to test a bit of `allowed`.

; Fills in `crossing`, `allowed` and `depth` for each empty square. An anchor's
; depth is the longest run of new tiles that can begin a word and end on it, with
; no other anchor among them: so a play is found only from its first anchor. The
; depth is 0 if no tile of the rack fits there, and for every other square.
;   Clobbers: A, X, Y
survey: ldx #SQUARES
@square:
        dex
        lda #0
        sta depth,x
        lda board,x
        bne @next
        lda #NO_CROSSING
        sta crossing,x
        jsr allow               ; every letter
        jsr is_anchor
        beq @next
        jsr check_crossing
        jsr measure_depth
        ldx here
@next:  txa
        bne @square
        rts

; Sets all four bytes of square X's `allowed` to A.
;   Clobbers: nothing
allow:  sta allowed,x
        sta allowed+$100,x
        sta allowed+$200,x
        sta allowed+$300,x
        rts

; Whether the empty square X is an anchor. CENTRE is the first play's.
;   Returns:  Z set if not
;   Clobbers: A
is_anchor:
        cpx #CENTRE
        beq @centre
        lda board-RIGHT,x
        ora board+RIGHT,x
        ora board-DOWN,x
        ora board+DOWN,x
        and #TILE
        rts
@centre:
        txa
        rts

; Sets the depth of the anchor `here`.
;   Clobbers: A, X, Y
measure_depth:
        ldx here
        lda allowed,x
        ora allowed+$100,x
        ora allowed+$200,x
        ora allowed+$300,x
        beq @done               ; nothing on the rack can go there
        ldy #0
@back:  iny
        cpy #RACK_TILES
        beq @store
        backward step
        lda board,x
        bmi @store
        bne @done               ; a tile, so this one is for continue_old_words
        jsr is_anchor
        beq @back
@store: tya
        ldx here
        sta depth,x
@done:  rts

; Finds which of the rack's letters would make a cross word on square X.
;   Returns:  crossing, allowed; here = X
;   Clobbers: A, X, Y
check_crossing:
        jsr sum_crossing
        cmp #NO_CROSSING
        beq checked_crossing

        ; Allow nothing. Then follow the tiles before the square, and try each
        ; tile of the rack as the next letter.
        lda #0
        jsr allow
        jsr go_to_root
        lda cross_start
        jsr follow_cross_tiles
        bcc try_cross_letters
checked_crossing:
        rts
; The rest of check_crossing, once the tiles before `here` have been followed.
try_cross_letters:
        try_each_tile finish_cross_word, 0

; Allows the letter in `word` if it makes a word with the tiles after `here`.
;   Takes:    node and edge, after that letter
;   Returns:  allowed
;   Clobbers: A, X, Y
finish_cross_word:
        lda here
        clc
        adc cross_step
        jsr follow_cross_tiles
        bcs @done
        jsr is_word
        bcs @done
        lda word
        and #LETTER
        tax
        lda plane_of,x
        sta plane+1
        ldy here
        lda (plane),y
        ora bit_of,x
        sta (plane),y
@done:  rts

; Follows the tiles from square A to the next gap in the cross direction.
;   Returns:  C set if no word goes on that way
;   Clobbers: A, X, Y
follow_cross_tiles:
        sta index
        tax
        lda board,x
        and #TILE
        clc
        beq @done
        jsr follow_letter
        bcs @done
        lda index
        adc cross_step
        jmp follow_cross_tiles
@done:  rts

; Lists the anchors, deepest first.
;   Returns:  anchors, reach
;   Clobbers: A, X, Y
list_anchors:
        ldy #0
        lda #RACK_TILES
@depth: ldx #SQUARES
@square:
        cmp depth-1,x
        bne @next
        pha
        txa
        sbc #1                  ; CMP set the carry
        sta anchors,y
        iny
        pla
@next:  dex
        bne @square
        tax
        sty reach,x
        dex
        txa
        bne @depth
        rts
