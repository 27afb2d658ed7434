; The search behind the hints: every word that the rack makes, into `buckets`.
;
; While there are blanks it is an ordinary walk. Once they are spent, it goes on in
; code that is written out for each place in the word. That has its own pointer for
; each place, so it saves and restores nothing, and takes a third less time.

; Keeps `word` if it is one, and goes on to all that continue it.
;   Takes:    node, edge, word, length, count
;   Clobbers: A, X, Y
find_hints:
        bit SAD
        bmi @quiet
        jmp cancel_hints        ; a key is on the line
@quiet: lda edge
        and #ENDS_WORD
        beq @longer
        ldx length
        jsr keep_hint
@longer:
        ; With no blank left, jump into the code for this place in the word.
        lda blanks
        bne with_blanks
        lda length
        asl a
        tax
        lda node+1
        beq @done
        sta hint_nodes+1,x
        lda node
        sta hint_nodes,x
        lda places,x
        sta vector
        lda places+1,x
        sta vector+1
        jmp (vector)
@done:  rts
with_blanks:
        try_each_tile find_hints, 0

; Puts the X letters of `word` in their bucket, unless an earlier page had them.
;   Clobbers: A, X, Y
keep_hint:
        cpx hint_length
        bcc @keep
        bne hints_done
        lda hints_to_skip
        bne @skip
        lda hints_to_skip+1
        beq @keep
        dec hints_to_skip+1
@skip:  dec hints_to_skip
        rts
@keep:  lda filled,x
        cmp #BUCKET_LIMIT
        bcs hints_done
        sta bucket
        txa
        tay
        adc filled,x
        sta filled,x
        txa
        adc #>buckets-SHORTEST
        sta bucket+1
        dey
@copy:  lda word,y
        sta (bucket),y
        dey
        bpl @copy
hints_done:
        rts

; Makes the routine `name`, which tries each tile as letter number `place` of the
; word, from 0, and calls `next` for the place after. Its loop steps over an edge
; before it tests the letter, and steps back through the link of the few it takes.
.macro try_place name, place, next
        .local walk, child, size, narrow, common, last, follows, scan, address
        .local take, deeper, back, done, cancel
walk  = hint_nodes + 2*place
child = walk + 2
size  = place + 1

cancel: jmp cancel_hints

last:   and #LETTER
        tax
        lda count,x
        beq done
        lda #0
        sta edge_offsets+place  ; there is no next edge
        lda (walk),y
        cmp #FOLLOWS
        bcs follows
        iny
        lda (walk),y
        cmp #COMMON_NODES
        bcc common
        iny
        bne address             ; always
follows:
        tya
        adc walk                ; and the carry, for the edge's own byte
        sta child
        lda walk+1
        adc #0
        sta child+1
        bne take                ; always
done:   rts

narrow: lda count,x
        beq scan
        sty edge_offsets+place
        dey
        lda (walk),y
common: sty offset
        tay
        lda common_lows,y
        sta child
        lda common_highs,y
        sta child+1
        ldy offset
        dey
        bpl take                ; always

        ; The entry. Scan the edges for a letter that is on the rack. Each form
        ; of edge has its own way to `child`, and they all meet at `take`.
name:   bit SAD
        bpl cancel
        ldy #0
scan:   lda (walk),y
        bmi last
        iny
        iny
        cmp #WIDE
        and #LETTER
        tax
        bcc narrow
        iny
        lda count,x
        beq scan
        sty edge_offsets+place
        dey
address:
        lda (walk),y
        sta child
        dey
        lda (walk),y
        sta child+1
        dey

        ; Use the tile, keep the word if it is one, go deeper, and put it back.
take:   dec count,x
        stx word+place
    .if size >= SHORTEST
        lda (walk),y
        and #ENDS_WORD
        beq deeper
        ldx #size
        jsr keep_hint
    .endif
deeper: lda child+1
        beq back
        jsr next
back:   ldx word+place
        inc count,x
        ldy edge_offsets+place
        bne scan
        rts
.endmacro

        try_place first_place,   0, second_place
        try_place second_place,  1, third_place
        try_place third_place,   2, fourth_place
        try_place fourth_place,  3, fifth_place
        try_place fifth_place,   4, sixth_place
        try_place sixth_place,   5, seventh_place
        try_place seventh_place, 6, hints_done

places: .word first_place, second_place, third_place, fourth_place
        .word fifth_place, sixth_place, seventh_place, hints_done
