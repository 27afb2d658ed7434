; The ways in: from the beginning, and back into a game after RS.
;
; We leave 0000 as the monitor's open address, and a jump there, so that G comes
; back. After a bad load the open address is FFFF. The ROM's last byte does nothing
; but pass over the two at 0000, so the jump comes after some CLDs.

start:  jsr take_over
        jsr usual_players
        jmp set_up

resume: jsr take_over
        jmp go_on

; Takes the machine over from the monitor, and begins the stack again.
;   Clobbers: A, X, Y, and all of zero page
take_over:
        pla
        tay
        pla
        ldx #$FF
        txs
        pha
        tya
        pha
        jsr INIT1               ; idle ports and binary mode
        jsr stop_listening
        lda #0
        ldx #end_of_zero_page
@clear: dex
        sta 0,x
        bne @clear
        sta POINTL
        sta POINTH
        sta pressed
        sta is_bar_lost
        ldx #@end-@way_back-1
@copy:  lda @way_back,x
        sta way_back,x
        dex
        bpl @copy
        lda TIMRDT              ; some luck even if the keys are typed ahead
        eor seed
        sta seed
        rts

@way_back:
    .repeat 6
        cld
    .endrepeat
        jmp resume
@end:

; Leaves for the monitor, with the terminal as it was.
quit:   with farewell_text, print
        jmp START
