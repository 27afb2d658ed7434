; The tone for adjusting the tape input, and what is left of DUMPT.

test_tone_ticks = 154           ; halves of 165 and 168 cycles: 3003 Hz

; PLLCAL: writes an endless tone midway between the other two. With the audio
; output wired to the input, it serves to adjust the PLL.
;   Returns   never
        entry PLLCAL
        tape_output_on
test_tone:
        half_period tape_level, test_tone_ticks
        half_period 0, test_tone_ticks
        jmp test_tone

; The start of DUMPT, whose own slot is full: sets the ports, and makes the stub
; a subroutine that loads A.
;   Returns   as INTVEB
.ifndef CLEAR_GAP
prepare_to_write:
        tape_output_on
        lda #opcode_lda
        sta stub_opcode
        jmp INTVEB
.endif
