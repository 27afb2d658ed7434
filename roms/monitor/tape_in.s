; Reading from the cassette: bytes, characters and bits.
;
; The board's PLL (phase-locked loop) turns the tones into a level on PB7: 0 for
; the high tone, 1 for the low. Every bit is some high tone, then some low tone,
; and the longer of the two gives its value. Comparing them, with no fixed
; threshold, is what lets the same code read Hypertape at six times the speed.
;
; The routines that read the tape use the timer at CLK64T.

; INCVEB: steps the running address.
;   Returns   NZ(its low byte), or NZ(its high byte) on a carry.
;             15 cycles, 20 on a carry.
        entry INCVEB
        inc stub_address
        bne address_stepped
        inc stub_address + 1
address_stepped:
        rts

; RDBYT: reads two characters as a byte. Only the second is checked.
;   Returns   as PACKT; for a bad second character, Y = 1
;   Clobbers  SAVX+1, SAVX+2, C, V
        entry RDBYT
        jsr RDCHT
        jsr PACKT
        jsr RDCHT
        jmp PACKT

; PACKT: shifts the hex digit in A into SAVX from the right.
;   Returns   A = SAVX, Y = 0, Z = 1, C = the last bit shifted out. 86 cycles.
;             Not a digit: A as it was, Y + 1, NZ(Y). 13 or 17 cycles.
;   Clobbers  V
        entry PACKT
        ascii_to_nibble not_a_tape_digit
        ldy #4
shift_tape_digit:
        asl a
        rol tape_byte
        dey
        bne shift_tape_digit
        lda tape_byte
        ldy #0
        rts
not_a_tape_digit:
        iny
        rts

; RDCHT: reads a character.
;   Returns   SAVX+1 = its 8 bits, A = its low 7, Y = 0, NZ(X), about 90 cycles
;             into the next high tone
;   Clobbers  C, V; SAVX+2 = X
        entry RDCHT
        stx reader_x
        ldx #8
read_tape_bit:
        jsr RDBIT
        lsr tape_char
        ora tape_char
        sta tape_char
        dex
        bne read_tape_bit
        and #ascii_bits
        ldx reader_x
        rts

; Lets the PLL settle after a change of tone. 5 x `turns` + 1 cycles; Y = 0.
.macro settle turns
        .local settling
        ldy #turns
settling:
        dey
        bne settling
.endmacro

; Starts timing a tone: the timer falls from $FF for up to 16 ms.
.macro start_stopwatch
        ldy #$FF
        sty CLK64T
.endmacro

; RDBIT: reads a bit. The call before started timing this bit's high tone, so
; the time between calls counts towards it.
;   Returns   A = $80 for a 1 or $00 for a 0, NZ(A), Y = 0, 60 to 67 cycles
;             into the next high tone
;   Clobbers  C, V
        entry RDBIT

        ; When the high tone ends, keep in A what the timer has left.
during_high_tone:
        bit SBD
        bpl during_high_tone
        lda CLKRDT
        start_stopwatch
        settle 20

        ; Time the low tone likewise. The longer tone leaves less on the timer,
        ; and a longer low tone means a 1.
during_low_tone:
        bit SBD
        bmi during_low_tone
        cmp CLKRDT              ; C = 1 unless the high tone took longer
        start_stopwatch
        settle 7
        tya
        bcc bit_decided
        lda #$80
bit_decided:
        rts
