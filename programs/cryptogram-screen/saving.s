; Saving and loading a game.
;
; ../cryptogram writes version 1. Version 2 adds the puzzle's number and
; the counts, and sets bit 7 of each value that is known.

VERSION       = 2
record_tally  = record_more
RECORD_1_END  = record_more+2
RECORD_END    = record_tally+TALLY_SIZE+2

; Asks for an ID, writes the game to tape, and goes back to the puzzle.
save:   jsr ask_id
        bcc @fill
        jmp redraw

@fill:  ldx #MAGIC_SIZE         ; and the version after it
@magic: lda game_heading,x
        sta record_magic,x
        dex
        bpl @magic
        puzzle_to_record
        ldx #LETTERS-1
save_known:
        lda record_guesses,x
        ora known+'A',x
        sta record_guesses,x
        dex
        bpl save_known
        ldx #TALLY_SIZE-1
@tally: lda number,x
        sta record_tally,x
        dex
        bpl @tally
        lda #<(RECORD_END-2)
        jsr span_record
        jsr sum_span
        lda crc+1
        sta RECORD_END-2
        lda crc
        sta RECORD_END-1

        jsr print
        .byte ROW+FIELDS_ROW, "Saving...", 0
        jsr write_record
        lda #SAVED
        sta notice
        jmp redraw

; Asks for an ID, and goes on with that game, or back to the first screen.
load:   jsr ask_id
        bcc @listen
        jmp choose

@listen:
        lda #<(RECORD_END+1)    ; so that a longer record shows
        jsr span_record
        ldx #GAME_MAGIC
        jsr read_record
        jsr check_record
        bcc @restore
        lda #DAMAGED
        jmp choose_saying

@restore:
        record_to_puzzle
        jsr settle_in
        ldx #'Z'
load_known:
        lda guesses,x
        bpl @next
        and #<~IS_KNOWN
        sta guesses,x
        lda #IS_KNOWN
        sta known,x
@next:  dex
        cpx #'A'-1
        bne load_known
        ldx #TALLY_SIZE-1
@tally: lda record_version
        eor #1                  ; that version has no number or counts
        beq @keep
        lda record_tally,x
@keep:  sta number,x
        dex
        bpl @tally
        jmp redraw

; Finds out whether what has been read is a whole game.
;   Takes:    record; packed = its end
;   Returns:  C clear if it is
check_record:
        lda #<RECORD_1_END
        ldx record_version
        dex
        beq @size
        lda #<RECORD_END
        dex
        bne @bad
@size:  cmp packed
        bne @bad
        jsr span_record
        jsr sum_span
        bne @bad
        ldx #LETTERS-1          ; for code letters are used as indexes
@key:   lda record_key,x
        jsr is_letter
        bcs @bad
        dex
        bpl @key
        ldx record_length
        dex
        cpx #LONGEST
        rts
@bad:   sec
        rts

; Points `packed` at the record's start, and `limit` at an end within its page.
;   Takes:    A = the low byte of that end
;   Returns:  packed, limit
;   Clobbers: A
span_record:
        sta limit
        lda #<record
        sta packed
        lda #>record
        sta packed+1
        sta limit+1
        rts

; Asks for one or two hex digits and RETURN, until they make an ID. To the
; monitor's loader 00 and FF are not IDs, but mean any record.
;   Returns:  C clear with ID, or C set if ESC called it off
ask_id: jsr print
        .byte ROW+FIELDS_ROW, "Tape ID (1-FE), then RETURN: ", 0
        lda #2
        jsr read_line
        bcs @done
        ldx #0
        stx INL
@digit: cpx typed
        beq @entered
        lda line,x
        inx
        cmp #'9'+1              ; PACK would take those between '9' and 'A'
        bcc @pack
        cmp #'A'
        bcc ask_id
@pack:  jsr PACK
        tay                     ; it leaves other characters in A
        beq @digit
        bne ask_id              ; always
@entered:
        lda INL
        beq ask_id
        cmp #$FF
        beq ask_id              ; or else C is clear
        sta ID
@done:  rts
