; Writing to the cassette: bytes, characters and tones.
;
; A bit is three bursts of tone, each about 2.45 ms long:
;
;     0 = high, high, low            1 = high, low, low
;
; Every edge waits for the timer, and restarts it. A burst returns while its
; last half period is still running, so the caller's work is hidden in that
; half and successive calls join up.
;
; These routines need PBDD = $BF, use the timer at CLK1T, and leave SBD = $27.

; Waits out the half period in progress, then starts one with PB7 at `level`.
; Polls every 7 cycles; the edge comes 14 cycles after the poll that succeeds.
.macro half_period level, ticks
        .local running
running:
        bit CLKRDI
        bpl running
        lda #ticks
        sta CLK1T
        lda #port_b_deaf + level
        sta SBD
.endmacro

; A subroutine that writes `periods` periods of one tone.
.macro burst periods, ticks
        .local period
        pha
        ldx #periods
period:
        half_period tape_level, ticks
        half_period 0, ticks
        dex
        bne period
        pla
        rts
.endmacro

; Where two bursts join, the polling is out of step, and the half period comes
; out between 2 cycles shorter and 4 longer.
high_tone_ticks = 124           ; halves of 137 and 135 cycles: 3676 Hz
low_tone_ticks  = 194           ; halves of 207 and 205 cycles: 2427 Hz

; OUTBTC: OUTBT, after adding A to the cassette sum.
        entry OUTBTC
        jsr CHKT

; OUTBT: writes the byte in A as two hex digits.
;   Returns   Y = A, NZ(A). About 118,000 cycles.
;   Clobbers  C, V; SAVX = X, SAVX+1 = A
        falls_into OUTBT
        tay
        high_nibble
        jsr HEXOUT
        tya
        jsr HEXOUT
        tya
        rts

; HEXOUT: OUTCHT of A's low nibble as a hex digit.
        entry HEXOUT
        nibble_to_ascii

; OUTCHT: writes the character in A, low bit first.
;   Returns   A = 0, NZ(Y), C = the character's bit 7. About 59,000 cycles.
;   Clobbers  V; SAVX = X, SAVX+1 = Y
        falls_into OUTCHT
        stx writer_x
        sty writer_y
        ldy #8

        ; Every bit begins high and ends low, so only the middle burst depends
        ; on it. ONE and ZRO are the two tones, not the two values of a bit.
write_bit:
        jsr ONE
        lsr a                   ; the bursts keep A and C
        bcs middle_is_low
        jsr ONE
        bcc last_burst          ; always
middle_is_low:
        jsr ZRO
last_burst:
        jsr ZRO
        dey
        bne write_bit
        ldx writer_x
        ldy writer_y
        rts

; ONE: writes a burst of the high tone.
;   Returns   X = 0, NZ(A), V = 0. 2350 cycles, if the timer had expired.
        entry ONE
        burst 9, high_tone_ticks

; ZRO: writes a burst of the low tone.
;   Returns   X = 0, NZ(A), V = 0. 2304 cycles, if the timer had expired.
        entry ZRO
        burst 6, low_tone_ticks
