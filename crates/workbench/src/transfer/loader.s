; Takes a block of bytes from a real board's serial line, faster than L can.
;
; Above 2400 baud, L is still busy with one digit when the next begins, even after two stop bits.
; This loop is back in GETCH within 45 cycles, and at 9600 baud there are 50. It runs anywhere.
;
;   Takes     from the line: an address, high byte first; a count, 00 for 256; 00 to go ahead; and
;             the bytes, which must lie in one page. Binary mode.
;   Returns   to CLEAR, after printing the low byte of their sum. POINT is kept, for the next G.
;   Clobbers  CHKHI, CHKSUM, INL, INH

        .include "kim1.inc"
        .org $0200

total   = CHKHI                 ; begins as the go-ahead
count   = CHKSUM
address = INL

        ldx #3
header: jsr GETCH
        lda CHAR                ; all eight bits
        sta total,x
        dex
        bpl header
        tax
        bne done

block:  jsr GETCH               ; 17 to its first look at the line; clears C, keeps X
        lda CHAR                ; 3
        sta (address,x)         ; 6
        adc total               ; 3
        sta total               ; 3
        inc address             ; 5
        dec count               ; 5
        bne block               ; 3

        jsr PRTBYT
done:   jmp CLEAR
