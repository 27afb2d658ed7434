; The dictionary, and walks through it.
;
; It is the tree of letters that ../scrabble/dictionary.s explains, packed tighter by
; build/scrabble/club.rs. It has a ROOT for all the words, and an EASY_ROOT for the
; easy computer's. A node is a run of edges in alphabetical order. An edge begins
; with one of 256 codes, which the build gives to the commonest kinds of edge, so
; that many edges need no second byte. The code indexes these tables:
edge_labels = DICTIONARY                ; a LETTER, and maybe ENDS_WORD
edge_steps  = edge_labels + $100        ; the edge's size; or 128 for its node's last
ENDS_WORD   = %00100000

; The code also says where the next node is. A word that nothing continues leads to
; address 0.
;
;   below FOLLOWS_CODES   in the implied tables, by the code
;   below BYTE_CODES      straight after the edge
;   below ADDRESS_CODES   by a second byte: that far on from it, if it is below
;                         NEAR; or else in the common tables
;   the rest              at the address that comes next
common_lows   = edge_steps + $100
common_highs  = common_lows + $100 - NEAR
implied_lows  = common_highs + $100 - NEAR
implied_highs = implied_lows + WHOLE_CODES

; Follows the edge at (node),y.
;   Returns:  node, edge
;   Clobbers: A, X, Y
.macro follow_edge
        .local linked, common, address, follows, near, done
        lda (node),y
        tax
        lda edge_labels,x
        sta edge
        cpx #BYTE_CODES
        bcs linked
        cpx #FOLLOWS_CODES
        bcs follows
        lda implied_lows,x
        sta node
        lda implied_highs,x
        bcc done                ; always
address:
        tax
        iny
        lda (node),y
        stx node
        bcs done                ; always
common: tax
        lda common_lows-NEAR,x
        sta node
        lda common_highs-NEAR,x
        bcs done                ; always
follows:
        tya                     ; and the carry, for the edge's own byte
        bcs near                ; always
linked: iny
        lda (node),y
        cpx #ADDRESS_CODES
        bcs address
        cmp #NEAR
        bcs common
        sty offset
        adc offset
near:   adc node
        sta node
        lda node+1
        adc #0
done:   sta node+1
.endmacro

; The loop at the heart of every search. For each edge of `node` that the rack has
; a tile for, it adds that tile to `word`, follows the edge, calls `visit`, and
; takes it all back. Then it returns. A blank is used only for want of the letter.
; If `checked`, the letter must also be `allowed` on `square`.
;
; It is a macro because the searches spend most of their time in it.
.macro try_each_tile visit, checked
        .local scan, skip, done, try, blank, add, restock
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
        lda #0
        clc                     ; and it stays clear from one edge to the next

        ; Seek an edge whose letter is on the rack. With a blank, any will do.
scan:   tay
        lda (node),y
        tax
        lda edge_labels,x
        and #LETTER
        tax
        lda count,x
        ora blanks
        bne try
skip:   lda (node),y
        tax
        tya
        adc edge_steps,x
        bpl scan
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
        lda #0
        clc
restock:
        tax
        inc count,x
        jmp skip
.endmacro

; Each chooses the words that walks go through.
;   Clobbers: A
use_all_words:
        point root, ROOT
        rts
use_easy_words:
        point root, EASY_ROOT
        rts

; Begins a walk, with no letters.
;   Clobbers: A
go_to_root:
        copy_word root, node
        lda #0
        sta edge
        rts

; Follows the edge for the letter of tile A.
;   Returns:  node, edge; or C set if no word goes on that way
;   Clobbers: A, X, Y
follow_letter:
        and #LETTER
        sta wanted
        lda node+1
        beq no_such_word
        lda #0
@scan:  tay
        lda (node),y
        tax
        lda edge_labels,x
        and #LETTER
        cmp wanted
        bcs reached_letter
        tya
        adc edge_steps,x
        bpl @scan
no_such_word:
        sec
        rts
reached_letter:
        bne no_such_word
        follow_edge
        clc
        rts
