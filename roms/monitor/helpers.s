; The paper-tape sum, the buffer of typed digits, and the tables.

; CHK: adds A to the paper-tape sum.
;   Returns   CHKHI/CHKSUM; A = CHKHI, with the flags of its sum. 22 cycles.
        entry CHK
        clc
        adc CHKSUM
        sta CHKSUM
        lda #0
        adc CHKHI
        sta CHKHI
        rts

; GETBYT: reads two characters from the teletype, and PACKs each.
;   Returns   A = INL, NZ(A); Y = 0 if the second was a digit, or else $FF
;   Clobbers  INH, TMPX, CHAR, TIMH, C, V; and X, if the jumper is open
        entry GETBYT
        jsr GETCH
        jsr PACK
        jsr GETCH
        jsr PACK
        lda INL
        rts

; PACK: shifts the hex digit in A into INL/INH from the right.
;   Returns   A = Y = 0, Z = 1, C = the last bit shifted out. 96 cycles.
;             Not a digit: only the flags change. 11 or 15 cycles.
;   Clobbers  V
        entry PACK
        ascii_to_nibble not_a_digit
        ldy #4
shift_digit:
        asl a
        rol INL
        rol INH
        dey
        bne shift_digit
not_a_digit:
        rts

; OPEN: makes the digits typed the open address.
;   Returns   POINT = INL/INH; A = INH, NZ(A). 18 cycles.
        entry OPEN
        lda INL
        sta POINTL
        lda INH
        sta POINTH
        rts

; TOP: the messages, backwards. Each is the tail of the next.
        entry TOP
        .byte 0, 0, 0, 0, 0, 0, char_lf, char_cr
        .byte "MIK"
        .byte " ", char_xoff
        .byte "RRE ", char_xoff

; TABLE: the segments of the hex digits. Bit 7 drives nothing, but programs
; expect it to be set.
        entry TABLE
        ;      .gfedcba
        .byte %10111111         ; 0
        .byte %10000110         ; 1          aaa
        .byte %11011011         ; 2         f   b
        .byte %11001111         ; 3         f   b
        .byte %11100110         ; 4          ggg
        .byte %11101101         ; 5         e   c
        .byte %11111101         ; 6         e   c
        .byte %10000111         ; 7          ddd
        .byte %11111111         ; 8
        .byte %11101111         ; 9
        .byte %11110111         ; A
        .byte %11111100         ; b
        .byte %10111001         ; C
        .byte %11011110         ; d
        .byte %11111001         ; E
        .byte %11110001         ; F
