; Cassette records, in the monitor's format.
;
; DUMPT and LOADT end in the monitor, and LOADT stores a record wherever the record
; says. These routines come back to the game, keep to its buffers, and stop for a
; key. They leave the monitor's sum unchecked, since our records end with a CRC.

SYN         = $16
EOT         = $04
LEADER      = 100
PORT_INPUT  = $3F               ; PBDD, with PB7 as the cassette's input
PORT_OUTPUT = $BF
SILENCE     = 120               ; in runs of the timer, of 16 ms each
SETTLING    = 10                ; in turns of 5 cycles

MAGIC_SIZE  = 4
magics:
game_heading:
        .byte "CRYP", VERSION
pack_heading:
        .byte "QUIP", PACK_VERSION
GAME_MAGIC  = game_heading-magics
PACK_MAGIC  = pack_heading-magics

; Writes the saved game.
;   Takes:    record, ID; keys shut out
write_record:
        lda #PORT_OUTPUT
        sta PBDD
        jsr INTVEB              ; clears the monitor's sum
        ldx #LEADER
@leader:
        lda #SYN
        jsr OUTCHT
        dex
        bne @leader
        lda #'*'
        jsr OUTCHT
        lda ID
        jsr OUTBT
        lda #<record
        jsr OUTBTC
        lda #>record
        jsr OUTBTC
@byte:  lda record,x
        jsr OUTBTC
        inx
        cpx #RECORD_END-record
        bne @byte
        lda #'/'
        jsr OUTCHT
        lda CHKL
        jsr OUTBT
        lda CHKH
        jsr OUTBT
        lda #EOT
        jsr OUTCHT
        lda #EOT
        jsr OUTCHT
        lda #PORT_INPUT
        sta PBDD
        rts

; Reads the first record with this ID that begins "CRYP" or "QUIP", as X says. If
; the player gives up, this does not return, but goes to the first screen.
;   Takes:    X = GAME_MAGIC or PACK_MAGIC; ID; packed, limit: where it is to go
;   Returns:  packed = the end of what was stored
read_record:
        stx magic
        jsr print
        .byte ROW+FIELDS_ROW, "Reading ID ", 0
        lda ID
        jsr PRTBYT
        jsr print
        .byte " from tape. A key stops it.", 0
        jsr let_keys_in
        lda #0
        sta tone
        jsr start_timing

@hunt:  jsr read_bit            ; characters have no framing: slide along to a SYN
        cmp #SYN
        bne @hunt
@leader:
        jsr read_character
        cmp #SYN
        beq @leader
        cmp #'*'
        bne @hunt
        jsr read_byte
        cmp ID
        bne @hunt
        jsr read_byte           ; the address
        jsr read_byte
        lda #0
        sta packed
        ldx magic
@magic: jsr read_byte
        cmp magics,x
        bne @hunt
        jsr store
        inx
        lda packed
        cmp #MAGIC_SIZE
        bne @magic

@data:  jsr read_character
        jsr PACKT
        bne @done               ; at the '/' that ends the data, or at a dropout
        jsr finish_byte
        jsr store
        bcc @data
@done:  jmp shut_keys_out

; Stores A at `packed`, and steps that.
;   Returns:  as step
;   Clobbers: A, Y
store:  ldy #0
        sta (packed),y

; Steps `packed`.
;   Returns:  C set if it has reached `limit`
;   Clobbers: A
step:   inc packed
        bne @compare
        inc packed+1
@compare:
        lda packed
        cmp limit
        lda packed+1
        sbc limit+1
        rts

; Works out the CRC of the bytes from `packed` up to `limit`.
;   Returns:  crc; Z set if it is 0, as it is for bytes that end with their own
;   Clobbers: A, Y, packed
sum_span:
        ldy #$FF
        sty crc
        sty crc+1
        iny
sum_byte:
        lda (packed),y
        add_to_crc
        jsr step
        bcc sum_byte
        lda crc
        ora crc+1
        rts

; Reads two hex digits.
;   Returns:  A
;   Clobbers: Y
read_byte:
        jsr read_character
        jsr PACKT

; The same, when the first has been read.
finish_byte:
        jsr read_character
        jmp PACKT

; Reads a character.
;   Returns:  A, its low 7 bits; Y = 0
read_character:
        lda #%10000000          ; this comes out after the eighth bit
        sta tape_bits
@bit:   jsr read_bit
        bcc @bit
        and #$7F
        rts

; Reads a bit: a high tone and then a low, which is the longer in a 1.
;   Returns:  A = tape_bits, with the bit shifted in at the top; C = the one shifted out
;   Clobbers: Y
read_bit:
        jsr time_tone
        sta high_tone
        jsr time_tone
        eor #$FF
        sec
        adc high_tone           ; C is set unless the high tone left less on the timer
        ror tape_bits
        lda tape_bits
        rts

; Waits for the end of a tone. After two seconds of no change it heeds the keyboard
; too, which is late enough to spare keys that were typed ahead.
;   Returns:  A = what the timer had left; the next tone being timed
;   Clobbers: Y
time_tone:
        lda SBD
        eor tone
        bmi @ended
        bit CLKRDI
        bpl time_tone
        lda patience
        beq @keys
        dec patience
        lda #$FF
        sta CLK64T
        bne time_tone           ; always
@keys:  bit SAD
        bmi time_tone
        jsr take_over
        jsr shut_keys_out
        jsr check_pack          ; which may be half read
        lda #NOT_LOADED
        jmp choose_saying

@ended: eor tone                ; PB7 again
        sta tone
        lda CLKRDT

; Starts timing a tone, and lets the PLL settle on it.
;   Clobbers: Y
start_timing:
        ldy #$FF
        sty CLK64T
        ldy #SILENCE
        sty patience
        ldy #SETTLING
@settle:
        dey
        bne @settle
        rts
