; The two routines that switch the tape output on.

test_tone_ticks = 154           ; halves of 165 and 168 cycles: 3003 Hz

; Makes PB7 an output, with the inputs shut off.
.macro tape_output_on
        lda #port_b_deaf
        sta SBD
        lda #port_b_outputs + tape_level
        sta PBDD
.endmacro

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
prepare_to_write:
        tape_output_on
        lda #opcode_lda
        sta stub_opcode
        jmp INTVEB
