; H: the words that the rack makes, longest first, a panel at a time.
;
; There can be thousands, so they are not all kept. A search sorts what it finds
; into a bucket for each length, and a bucket holds more than the panel does. The
; next page searches again, and skips what has been shown.

SHORTEST     = 2
BUCKET_LIMIT = $100 - RACK_TILES

; Makes the next page the first.
;   Clobbers: A
restart_hints:
        lda #RACK_TILES
        sta hint_length
        lda #0
        sta hints_shown
        sta hints_shown+1
        rts

; Shows the next page, unless a key is pressed during the search.
;   Clobbers: A, X, Y
show_hints:
        with searching_text, tell
        jsr count_rack
        copy_word hints_shown, hints_to_skip
        ldx #RACK_TILES
        lda #0
@empty: sta filled,x
        dex
        bpl @empty
        sta length
        jsr go_to_root
        jsr listen
        tsx
        stx hint_stack
        jsr find_hints
        jsr stop_listening

        with hints_panel, set_panel_quietly
        jsr clear_panel
        lda #PANEL_ROW-1
        sta hint_row
        lda #0
        sta hint_room
@length:
        jsr put_bucket
        bcs @more
        lda #0
        sta hints_shown
        sta hints_shown+1
        dec hint_length
        lda hint_length
        cmp #SHORTEST
        bcs @length
        jsr restart_hints
        lda hint_row
        cmp #PANEL_ROW
        bcc @none
        leave_with all_hints_text, tell
@none:  leave_with no_hints_text, tell
@more:  leave_with more_hints_text, tell

; The search leaves by here when it sees a key on the line.
;   Returns:  to the caller of show_hints
;   Clobbers: A, X, Y
cancel_hints:
        ldx hint_stack
        txs
        jsr receive             ; let the key go by
        jsr wipe_echo
        leave_with hints_stopped_text, tell

; Prints the bucket of words of hint_length, counting them in hints_shown.
;   Returns:  C set if the panel was full before it was empty
;   Clobbers: A, X, Y
put_bucket:
        lda hint_length
        clc
        adc #>buckets-SHORTEST
        sta bucket+1
        lda #0
        sta bucket
        sta offset
@word:  ldx hint_length
        lda offset
        cmp filled,x
        beq @done
        cpx hint_room           ; is there room for a space and the word?
        bcs @new_row
        dec hint_room
        lda #' '
        jsr put
        jmp @put
@new_row:
        inc hint_row
        lda hint_row
        cmp #PANEL_ROW+PANEL_ROWS
        bcs @full
        ldy #SIDE_COLUMN
        jsr go_to
        lda #PANEL_WIDTH
        sta hint_room
@put:   ldy offset
@letter:
        lda (bucket),y
        jsr put_tile
        dec hint_room
        iny
        dex
        bne @letter
        sty offset
        inc hints_shown
        bne @word
        inc hints_shown+1
        bne @word               ; always
@done:  clc
@full:  rts
