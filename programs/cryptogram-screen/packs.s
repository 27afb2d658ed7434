; Packs of phrases. Each has up to twenty puzzles, and its place in the numbering
; gives its ID on tape: C1 for 1 to 20, C2 for 21 to 40, and so on.

PACK_VERSION  = 1
FIRST_PACK_ID = $C1

; Reads the pack that should have puzzle `number` from the cassette.
;   Returns:  as check_pack
load_pack:
        lda number
        ldy number+1
        sec
        sbc #1
        bcs @divide
        dey
@divide:
        jsr divide_by_ten
        tya
        lsr a
        clc
        adc #FIRST_PACK_ID
        sta ID
        jsr span_pack
        ldx #PACK_MAGIC
        jsr read_record

; Finds out whether the pack in memory is whole.
;   Returns:  pack_size
check_pack:
        jsr span_pack
        sta pack_size           ; 0
        ldx #MAGIC_SIZE         ; and the version after it
@magic: lda pack,x
        cmp pack_heading,x
        bne @done
        dex
        bpl @magic
        jsr sum_span
        bne @done
        lda pack_count
        sta pack_size
@done:  rts

; Points `packed` and `limit` at the two ends of the room for a pack.
;   Returns:  packed, limit; A = 0
;   Clobbers: nothing
span_pack:
        .assert <pack = 0 && <PACK_END = 0, error, "a pack has whole pages"
        lda #>pack
        sta packed+1
        lda #>PACK_END
        sta limit+1
        lda #0
        sta packed
        sta limit
        rts

; Looks for puzzle `number` in the pack.
;   Returns:  C clear and X = its place there, or C set
;   Clobbers: A, X
find_in_pack:
        lda number
        sec
        sbc pack_first
        tax
        lda number+1
        sbc pack_first+1
        cmp #1
        bcs @done
        cpx pack_size
@done:  rts

; Finds the number of a puzzle in the pack.
;   Takes:    A = its place there
;   Returns:  number
;   Clobbers: A
number_in_pack:
        clc
        adc pack_first
        sta number
        lda pack_first+1
        adc #0
        sta number+1
        rts

; Prints the pack's first and last numbers, and its title.
;   Clobbers: A, X, Y, number
show_pack:
        lda #0
        jsr number_in_pack
        jsr put_puzzle_number
        lda #'-'
        jsr OUTCH
        ldx pack_size
        dex
        txa
        jsr number_in_pack
        jsr put_puzzle_number

; Prints the pack's title, after a gap.
put_title:
        jsr print
        .byte NORMAL, "  ", 0
        ldx #0
@next:  lda pack_title,x
        jsr OUTCH
        inx
        cpx #TITLE_SIZE
        bne @next
        rts
