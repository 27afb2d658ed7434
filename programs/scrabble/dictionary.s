; The dictionary, and walks through it.
;
; It is a tree of letters in which equal branches are shared: a directed acyclic
; word graph, or DAWG. A word is a path from ROOT, with an edge for each letter.
; CAT, CATS, HAT and HATS would take five edges, where * marks a word's end:
;
;     ROOT -+- C -+- A - T* - S*
;           +- H -+
;
; build/scrabble.rs packs it. A node is a run of edges in alphabetical order. An
; edge's first byte holds a LETTER and these:
ENDS_WORD   = %00100000         ; the letters so far are a word
WIDE        = %01000000         ; the edge takes three bytes, not two
LAST_EDGE   = %10000000         ; of its node
FOLLOWS     = LAST_EDGE | WIDE  ; together: one byte, and the next node follows it

; Otherwise the next node's address comes after, high byte first; or one byte, too
; small to be that, which indexes these tables of the commonest nodes. A word that
; nothing continues leads to address 0.
common_lows  = DICTIONARY
common_highs = DICTIONARY + COMMON_NODES

; Steps Y over the edge at (node),y and goes to `more`; or to `done` after the last.
.macro skip_edge more, done
        lda (node),y
        bmi done
        iny
        iny
        asl a                   ; WIDE into N
        bpl more
        iny
        bne more                ; always
.endmacro

; Follows the edge at (node),y.
;   Returns:  node, edge
;   Clobbers: A, X, Y
.macro follow_edge
        .local follows, common, high, done
        lda (node),y
        sta edge
        cmp #FOLLOWS
        bcs follows
        iny
        lda (node),y
        tax
        cpx #COMMON_NODES
        bcc common
        iny
        lda (node),y
        sta node
        stx node+1
        bcs done                ; always
follows:
        tya
        adc node                ; and the carry, for the edge's own byte
        sta node
        bcc done
        inc node+1
        bcs done                ; always
common: lda common_lows,x
        sta node
        lda common_highs,x
        sta node+1
done:
.endmacro

; The loop at the heart of every search. For each edge of `node` that the rack has
; a tile for, it adds that tile to `word`, follows the edge, calls `visit`, and
; takes it all back. Then it returns. A blank is used only for want of the letter.
; If `checked`, the letter must also be `allowed` on `square`.
;
; It is a macro because the searches spend most of their time in it.
.macro try_each_tile visit, checked
        .local scan, skip, done, try, blank, add, restock

        ; Note where the walk is. Each place in the word has its own cells.
        lda node+1
        beq done
        ldx length
        sta node_highs,x
        lda node
        sta node_lows,x
    .if checked
        lda square
        sta squares,x
    .endif
        ldy #0

        ; Seek an edge whose letter is on the rack. With a blank, any will do.
scan:   lda (node),y
        and #LETTER
        tax
        lda count,x
        ora blanks
        bne try
skip:   skip_edge scan, done
done:   rts

try:
    .if checked
        sty offset
        lda plane_of,x
        sta plane+1
        ldy square
        lda (plane),y
        ldy offset
        and bit_of,x
        beq skip
    .endif

        ; Move the tile from the rack to the word, and go down the edge.
        lda count,x
        beq blank
        dec count,x
        txa
        bne add                 ; always
blank:  dec blanks
        txa
        ora #BLANK
add:    ldx length
        sta word,x
        sty edge_offsets,x
        inc length
        follow_edge
        jsr visit

        ; Come back to this node, return the tile, and try the next edge.
        dec length
        ldx length
        lda node_lows,x
        sta node
        lda node_highs,x
        sta node+1
    .if checked
        lda squares,x
        sta square
    .endif
        ldy edge_offsets,x
        lda word,x
        cmp #BLANK
        bcc restock
        inc blanks
        jmp skip
restock:
        tax
        inc count,x
        jmp skip
.endmacro

; Begins a walk, with no letters.
;   Clobbers: A
go_to_root:
        lda #<ROOT
        sta node
        lda #>ROOT
        sta node+1
        lda #0
        sta edge
        rts

; Follows the edge for the letter of tile A.
;   Returns:  node, edge; or C set if no word goes on that way
;   Clobbers: A, X, Y
follow_letter:
        and #LETTER
        sta wanted
        ldy node+1
        beq no_such_word
        ldy #0

        ; The edges are in order, so stop at the wanted letter or a later one.
scan_for_letter:
        lda (node),y
        and #LETTER
        cmp wanted
        bcs reached_letter
        skip_edge scan_for_letter, no_such_word
reached_letter:
        bne no_such_word
        follow_edge
        clc
        rts
no_such_word:
        sec
        rts
