; The running address and the sum of a cassette transfer.

; INTVEB: starts a transfer. The caller supplies the stub's opcode.
;   Takes     SAL/SAH
;   Returns   running address = SAL/SAH, an RTS after it, CHKL/CHKH = 0;
;             A = 0, NZ(A). 38 cycles.
        entry INTVEB
        lda SAL
        sta stub_address
        lda SAH
        sta stub_address + 1

; KEEPVEB: INTVEB for a caller that has set the running address itself.
;   Returns   an RTS after the running address; the rest as CLRCHKT. 22 cycles.
        falls_into KEEPVEB
        lda #opcode_rts
        sta stub_exit

; CLRCHKT: clears the cassette sum.
;   Returns   CHKL/CHKH = 0; A = 0, NZ(A). 16 cycles.
        falls_into CLRCHKT
        lda #0
        sta CHKL
        sta CHKH
        rts

; CHKT: adds A to the cassette sum.
;   Returns   CHKL/CHKH; Y = A, NZ(A); C and V of the high byte's sum. 30 cycles.
        entry CHKT
        tay
        clc
        adc CHKL
        sta CHKL
        lda #0
        adc CHKH
        sta CHKH
        tya
        rts
