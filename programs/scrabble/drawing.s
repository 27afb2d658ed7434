; Drawing from the bag.

; Takes a tile from the pool, each as likely as any other.
;   Returns:  A
;   Clobbers: X
draw_from_pool:
        jsr random
        lsr a
        cmp bag
        bcs draw_from_pool      ; rather than a remainder, which would favour some

        ; A is a tile's place in the bag, were that sorted. Take away each
        ; letter's count until A runs out.
        ldx #$FF
        sec
@count: inx
        sbc pool,x
        bcs @count
        dec pool,x
        txa
        bne @done
        lda #BLANK
@done:  rts
