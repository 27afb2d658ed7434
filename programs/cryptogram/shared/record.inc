; A saved game. Games that were saved must always load, so these fields never
; change: a new version adds its own at record_more, before the CRC.

record_magic   = record         ; "CRYP"
record_version = record+4
record_skill   = record+5       ; '1' or '2'
record_length  = record+6
record_phrase  = record+7       ; padded with spaces
record_key     = record_phrase+LONGEST
record_guesses = record_key+LETTERS
record_more    = record_guesses+LETTERS

CRC_POLYNOMIAL = $1021

; Copies the puzzle into the record.
;   Takes:    skill, phrase, length, key, guesses
;   Clobbers: A, X
.macro puzzle_to_record
        .local character, pad, tables
        lda skill
        sta record_skill
        lda length
        sta record_length
        ldx #LONGEST-1
character:
        lda #' '
        cpx length
        bcs pad
        lda phrase,x
pad:    sta record_phrase,x
        dex
        bpl character
        ldx #LETTERS-1
tables:
        lda key+'A',x
        sta record_key,x
        lda guesses+'A',x
        sta record_guesses,x
        dex
        bpl tables
.endmacro

; Copies the puzzle out of the record.
;   Returns:  skill, phrase, length, key, guesses
;   Clobbers: A, X, Y
.macro record_to_puzzle
        .local character, tables
        jsr make_key            ; for what the tables hold besides letters
        lda record_skill
        sta skill
        ldx record_length
        stx length
character:
        lda record_phrase-1,x
        sta phrase-1,x
        dex
        bne character
        ldx #LETTERS-1
tables:
        lda record_key,x
        sta key+'A',x
        lda record_guesses,x
        sta guesses+'A',x
        dex
        bpl tables
.endmacro

; Takes the byte in A into a CRC, high bit first. A CRC begins as FFFF.
;   Returns:  crc; Y = 0
;   Clobbers: A
.macro add_to_crc
        .local shift, next
        eor crc+1
        ldy #8
shift:  asl crc
        rol a
        bcc next
        eor #>CRC_POLYNOMIAL
        pha
        lda crc
        eor #<CRC_POLYNOMIAL
        sta crc
        pla
next:   dey
        bne shift
        sta crc+1
.endmacro
