; The rack and the bag.
;
; The bag has no order: `pool` counts the tiles of each letter, and a draw picks
; one at random. In a real game nothing is drawn. There `pool` is every tile not
; yet seen, and `bag` and `held` only count.

; Takes up the rack of the player whose turn it is.
;   Clobbers: A, X, Y
load_rack:
        ldx seat
        ldy #0
@copy:  lda seat_rack,x
        sta rack,y
        inx
        iny
        cpy #rack_items+1-rack
        bne @copy
        rts

; Puts it down again.
;   Clobbers: A, X, Y
store_rack:
        ldx seat
        ldy #0
@copy:  lda rack,y
        sta seat_rack,x
        inx
        iny
        cpy #rack_items+1-rack
        bne @copy
        rts

; Finds the marker.
;   Returns:  X, its place and so the number of tiles selected; Z set if none
;   Clobbers: A
find_marker:
count_selection:
        ldx #$FF
        lda #MARKER
@next:  inx
        cmp rack,x
        bne @next
        txa
        rts

; Each moves the marker to one end.
;   Clobbers: A, X, Y
select_all:
        ldy rack_items
        dey
        bpl move_marker         ; always
select_none:
        ldy #0
move_marker:
        jsr find_marker

; Moves the item at X to Y. Those between close up.
;   Clobbers: A, X
move_item:
        jsr remove_item

; Puts item A on the rack at Y.
;   Clobbers: X
insert_item:
        pha
        sty index
        ldx rack_items
@shift: cpx index
        beq @put
        lda rack-1,x
        sta rack,x
        dex
        bpl @shift              ; always
@put:   pla
        sta rack,x
        inc rack_items
        rts

; Takes the item at X off the rack.
;   Returns:  A, the item
;   Clobbers: X
remove_item:
        lda rack,x
        pha
@shift: inx
        cpx rack_items
        bcs @done
        lda rack,x
        sta rack-1,x
        bcc @shift              ; always
@done:  dec rack_items
        pla
        rts

; Adds tile A to the selection, from the rest of the rack.
;   Returns:  C set, and A as it was, if it isn't there
;   Clobbers: X, Y
pick_tile:
        pha
        jsr find_marker
        tay
        pla
@next:  inx
        cpx rack_items
        bcs @done
        cmp rack,x
        bne @next
        jsr move_item
        clc
@done:  rts

; Adds tile A to the selection, from the pool: a real player has named it.
;   Returns:  C set if all such tiles have been seen
;   Clobbers: A, X, Y
name_tile:
        tay
        and #LETTER
        tax
        sec
        lda pool,x
        beq @done
        dec pool,x
        tya
        pha
        jsr find_marker
        tay
        pla
        jsr insert_item
        clc
@done:  rts

; Undoes the last pick_tile or, in a real game, name_tile.
;   Clobbers: A, X, Y
unpick_tile:
        jsr find_marker
        beq @done
        tay
        dex
        bit real_game
        bpl move_item
        jsr remove_item
        jmp pool_tile
@done:  rts

; Returns every tile of the rack to the pool.
;   Clobbers: A, X, Y
forget_rack:
        jsr select_all
@tile:  jsr unpick_tile
        lda rack_items
        cmp #1
        bne @tile
        rts

; Returns tile A to the pool.
;   Clobbers: A, X
pool_tile:
        and #LETTER
        tax
        inc pool,x
        rts

; Takes the selected tiles from the player.
;   Clobbers: A, X
drop_selection:
        jsr find_marker
        beq @done
        dex
        jsr remove_item
        ldx seat
        dec held,x
        bpl drop_selection      ; always
@done:  rts

; Swaps the selection for tiles from the bag, which are drawn before it goes in.
;   Clobbers: A, X, Y
exchange_selection:
        lda #MARKER
        pha
        jsr find_marker
@aside: dex
        bmi @draw
        lda rack,x
        pha
        bne @aside              ; always
@draw:  jsr drop_selection
        jsr refill_rack
@back:  pla
        cmp #MARKER
        beq @done
        jsr pool_tile
        inc bag
        bne @back               ; always
@done:  rts

; Draws until the player holds seven or the bag is empty, and stores the rack.
;   Clobbers: A, X, Y
refill_rack:
        ldx seat
        lda held,x
        cmp #RACK_TILES
        beq @done
        lda bag
        beq @done
        inc held,x
        bit real_game
        bmi @drawn
        jsr draw_from_pool
        ldy rack_items
        jsr insert_item
@drawn: dec bag
        bpl refill_rack         ; always
@done:  jmp store_rack

        .include "drawing.s"

; Counts the rack's tiles by LETTER, for a walk through the dictionary.
;   Returns:  count
;   Clobbers: A, X, Y
count_rack:
        lda #0
        ldx #LETTERS
@clear: sta count,x
        dex
        bpl @clear
        ldy rack_items
@item:  lda rack-1,y
        cmp #MARKER
        beq @next
        and #LETTER
        tax
        inc count,x
@next:  dey
        bne @item
        rts
