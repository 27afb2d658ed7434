; Unpacks one of `phrases`. Each is a count of its bytes, then its codes.
;   Takes:    X = its number, from 0
;   Returns:  phrase, length
;   Clobbers: A, X, Y, packed, bits
unpack_phrase:
        lda #<phrases
        sta packed
        lda #>phrases
        sta packed+1
        ldy #0

        ; Step over the phrases that come before this one.
@skip:  dex
        bmi @found
        lda (packed),y
        sec                     ; for the count itself
        adc packed
        sta packed
        bcc @skip
        inc packed+1
        bcs @skip               ; always

        ; Read five bits at a time, for a letter, a space or the end. Any other
        ; character is OTHER_CODE and six bits more.
@found: sty bits
@code:  inx
        stx length
        lda #$100 >> CODE_BITS
        jsr read_bits
        beq @done               ; END_CODE
        cmp #SPACE_CODE
        bcc @letter
        beq @space
        lda #$100 >> OTHER_BITS
        jsr read_bits
        clc
        adc #' '
        bne @keep               ; always
@space: lda #' '
        bne @keep               ; always
@letter:
        ora #'@'
@keep:  sta phrase,x
        bne @code               ; always
@done:  rts

; Takes some bits from a packed phrase, high ones first. Two marker bits do the
; counting: the 1 in A falls out when enough bits are in, and the 1 behind those
; in `bits` falls out when the next byte is due.
;   Takes:    A = $100 >> how many; packed; Y = the offset of the last byte read; bits
;   Returns:  A, with Z set if it is 0; Y, bits
;   Clobbers: nothing
read_bits:
        asl bits
        bne @take               ; else that was the 1 that marks the end
        pha
        iny
        lda (packed),y
        sec
        rol a
        sta bits
        pla
@take:  rol a
        bcc read_bits
        rts
