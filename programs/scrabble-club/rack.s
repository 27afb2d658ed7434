; The rack, the selection and the bag.
;
; The bag has no order: it is whatever is on neither the board nor a rack, and a draw
; picks from that at random. A real game has no racks, and its tiles are picked from
; all that are unplayed.

BOX = RACK_TILES                ; as the slot that a real game's tiles come from

; Takes up the rack of the player whose turn it is, with nothing picked.
;   Clobbers: A, X, Y
load_rack:
        ldx seat
        ldy #0
        sty chosen
@copy:  lda seat_rack,x
        sta rack,y
        inx
        iny
        cpy #RACK_TILES
        bne @copy
        rts

; Puts the rack down again. Nothing may be picked.
;   Clobbers: A, X, Y
store_rack:
        ldx seat
        ldy #0
@copy:  lda rack,y
        sta seat_rack,x
        inx
        iny
        cpy #RACK_TILES
        bne @copy
        rts

; What tile A counts as: its LETTER, or 0 for a blank.
;   Returns:  X
;   Clobbers: A
face_of:
        and #TILE
        cmp #BLANK
        bcc @done
        lda #0
@done:  tax
        rts

; Counts the selected tiles.
;   Returns:  X = chosen; Z set if that is 0
;   Clobbers: nothing
count_selection:
        ldx chosen
        rts

; Adds tile A to the selection. A blank may have its LETTER.
;   Returns:  C set if there is none to be had
;   Clobbers: A, X, Y
pick_tile:
        sta picking
        bit real_game
        bmi pick_from_box
        cmp #BLANK
        bcc @find
        lda #BLANK
@find:  ldx #0
@slot:  cmp rack,x
        beq pick_slot
        inx
        cpx #RACK_TILES
        bne @slot
        rts

; The rest of pick_tile in a real game, where any unplayed tile may be had.
pick_from_box:
        ldx seat
        ldy chosen
        tya
        cmp held,x
        bcs picked
        lda picking
        jsr face_of
        stx wanted
        lda unplayed,x
        sta value
@tile:  dey
        bmi @counted
        lda selection,y
        jsr face_of
        cpx wanted
        bne @tile
        dec value
        bpl @tile               ; always
@counted:
        lda #0
        cmp value
        bcs picked
        ldx #BOX

; Adds `picking` to the selection, from slot X.
;   Returns:  C clear
;   Clobbers: A, Y
pick_slot:
        lda rack,x
        ora #PICKED
        sta rack,x
        ldy chosen
        txa
        sta slots,y
        lda picking
        sta selection,y
        inc chosen
        clc
picked: rts

; Picks the tile in slot X, or puts it back. An empty slot stays as it is.
;   Clobbers: A, X, Y
toggle_slot:
        lda rack,x
        beq picked
        sta picking
        and #PICKED
        beq pick_slot
        txa
        ldy chosen
@find:  dey
        cmp slots,y
        bne @find
        beq put_back            ; always

; Picks the whole rack.
;   Clobbers: A, X, Y
pick_all:
        jsr put_all_back
@slot:  jsr toggle_slot
        inx
        cpx #RACK_TILES
        bne @slot
        rts

; Each takes a tile out of the selection: the last, if there is one, or number Y.
;   Clobbers: A, X, Y
put_last_back:
        ldy chosen
        beq put_back_done
        dey
put_back:
        ldx slots,y
        lda rack,x
        and #TILE
        sta rack,x
        dec chosen
@shift: cpy chosen
        beq put_back_done
        lda slots+1,y
        sta slots,y
        lda selection+1,y
        sta selection,y
        iny
        bne @shift              ; always
put_back_done:
        rts

; Empties the selection.
;   Returns:  X = 0
;   Clobbers: A, X
put_all_back:
        ldx #RACK_TILES
@slot:  lda rack,x
        and #TILE
        sta rack,x
        dex
        bpl @slot
        inx
        stx chosen
        rts

; Fills the slots that are picked or empty, as far as the bag goes. The picked tiles
; are still on the stored rack, so none of them can come straight back.
;   Clobbers: A, X, Y
renew_rack:
        bit real_game
        bmi @done
        lda bag                 ; next_move keeps this count
        pha
        jsr count_pool
        ldy #0
@slot:  lda rack,y
        beq @draw
        cmp #PICKED
        bcc @next
@draw:  lda bag
        beq @store
        jsr draw_from_pool
        dec bag
@store: sta rack,y
@next:  iny
        cpy #RACK_TILES
        bne @slot
        pla
        sta bag
@done:  rts

; Works out what the bag holds.
;   Returns:  pool, bag
;   Clobbers: A, X, Y
count_pool:
        jsr fill_pool
        ldx #0
@seat:  jsr take_from_pool
        each_seat @seat
        jsr sum_pool
        sta bag
        rts

; Makes `pool` all the unplayed tiles.
;   Clobbers: A, X
fill_pool:
        ldx #LETTERS
@copy:  lda unplayed,x
        sta pool,x
        dex
        bpl @copy
        rts

; Takes the stored rack of seat X out of `pool`.
;   Clobbers: A, Y
take_from_pool:
        stx index
        txa
        clc
        adc #RACK_TILES
        tay
@slot:  dey
        lda seat_rack,y
        beq @next
        jsr face_of
        dec pool,x
@next:  cpy index
        bne @slot
        ldx index
        rts

; Counts the tiles in `pool`.
;   Returns:  A
;   Clobbers: X
sum_pool:
        lda #0
        ldx #LETTERS
@add:   clc
        adc pool,x
        dex
        bpl @add
        rts

; Counts the tiles that are not picked, for a walk through the dictionary.
;   Returns:  count, faces, face_count
;   Clobbers: A, X, Y
count_rack:
        lda #0
        sta face_count
        ldx #LETTERS
@clear: sta count,x
        dex
        bpl @clear
        ldy #RACK_TILES
@slot:  lda rack-1,y
        beq @next
        cmp #PICKED
        bcs @next
        and #LETTER
        tax
        inc count,x
        lda count,x
        cmp #1
        bne @next
        txa
        ldx face_count
        sta faces,x
        inc face_count
@next:  dey
        bne @slot
        rts

; Adds up the values of the tiles in `count`.
;   Returns:  A; C clear
;   Clobbers: X, Y, offset
value_of_count:
        lda #0
        clc
        ldy face_count
@face:  dey
        bmi @done
        ldx faces,y
        sty offset
        ldy count,x
        beq @next
@tile:  adc values,x
        dey
        bne @tile
@next:  ldy offset
        bpl @face               ; always
@done:  rts

; Shuffles the rack.
;   Clobbers: A, X, Y
shuffle_rack:
        jsr put_all_back
        ldy #RACK_TILES-1
@pick:  jsr random
        and #7
        sta index
        cpy index
        bcc @pick
        tax
        lda rack,x
        pha
        lda rack,y
        sta rack,x
        pla
        sta rack,y
        dey
        bne @pick
        jmp store_rack
