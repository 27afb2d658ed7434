; Random numbers.

FEEDBACK = $04C11DB7

; Eight steps of a 32-bit shift register with the feedback of CRC-32. Every key
; that is pressed stirs it too.
;   Returns:  A, a random byte
;   Clobbers: X
random: ldx #8
@step:  asl seed
        rol seed+1
        rol seed+2
        rol seed+3
        bcc @next
    .repeat 4, nth
        lda seed+nth
        eor #<(FEEDBACK >> (8*nth))
        sta seed+nth
    .endrepeat
@next:  dex
        bne @step
        lda seed+3
        rts
