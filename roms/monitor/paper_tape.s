; Paper tape: the teletype monitor's L and Q commands. A record is, in hex,
;
;     ";"   count   address   data...   sum
;
; The address and the sum are 16 bits, high byte first, and the sum covers
; everything before it. The last record has a count of 0, and the number of
; records before it in place of an address.

bytes_per_record = 24

; LOAD: the L command. Stores each byte as it comes, before the sum is known.
; The stack holds nothing meanwhile, so a tape may cover page 1.
;   Returns   to START, after "KIM" with POINT = the number of records, or
;             after "ERR KIM" with POINT just past the bad record
        entry LOAD

        ; Skip whatever lies between records.
next_record:
        jsr GETCH
        cmp #char_semicolon
        bne next_record

        ; Read the count into X and the address into POINT, summing both.
        jsr clear_sum
        jsr GETBYT
        tax
        jsr CHK
        jsr GETBYT
        sta POINTH
        jsr CHK
        jsr GETBYT
        sta POINTL
        jsr CHK
        txa
        bne load_byte
        ldx #say_loaded
        bne check_sum           ; always

        ; At 9600 baud there is no time here for a call to INCPT.
load_byte:
        jsr GETBYT              ; Y = 0, if the byte was well formed
        sta (POINTL),y
        jsr CHK
        inc POINTL
        bne byte_stored
        inc POINTH
byte_stored:
        dex
        bne load_byte

        ; From here X is the message to end with, or 0 to read on.
check_sum:
        jsr GETBYT
        eor CHKHI
        sta TEMP
        jsr GETBYT
        eor CHKSUM
        ora TEMP
        beq sum_checked
        ldx #say_error
sum_checked:
        txa
        beq next_record

        ; The message's XOFF stops the tape reader. Until it does, the echo of
        ; the tape would garble the message.
        lda #port_b_deaf
        sta SBD
        jsr PRTST
        jmp START

; DUMP: the Q command. Punches whole records from POINT for as long as they
; start below EAL/EAH, counting them in INL/INH.
;   Returns   to CLEAR, with POINT = the number of data records
        entry DUMP
        lda #0
        sta INL
        sta INH

punch_record:
        jsr CRLF
        lda #char_semicolon
        jsr OUTCH
        jsr clear_sum

        ; A record is full, unless POINT has reached the end address. Then it is
        ; empty, and OPEN puts the number of records in the address's place.
        ldx #bytes_per_record
        lda POINTL
        cmp EAL
        lda POINTH
        sbc EAH
        bcc punch_header
        ldx #0                  ; the last record
        jsr OPEN
punch_header:
        txa
        jsr print_and_sum
        jsr PRTPNT
        txa
        beq punch_last_sum

punch_byte:
        ldy #0
        lda (POINTL),y
        jsr print_and_sum
        jsr INCPT
        dex
        bne punch_byte
        jsr punch_sum

        inc INL
        bne punch_record
        inc INH
        jmp punch_record

punch_last_sum:
        jsr punch_sum
        jmp CLEAR

; Prints CHKHI/CHKSUM.
;   Clobbers  A, Y, TEMP, TMPX, CHAR
punch_sum:
        lda CHKHI
        jsr PRTBYT
        lda CHKSUM
        jmp PRTBYT

; Zeroes CHKHI/CHKSUM.
;   Clobbers  A
clear_sum:
        lda #0
        sta CHKHI
        sta CHKSUM
        rts
