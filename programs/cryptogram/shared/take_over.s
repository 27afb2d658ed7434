; Makes the machine ours, whatever state GO left it in, and has the monitor's
; next G restart the game.
;   Takes:    nothing
;   Returns:  D clear; the stack empty
;   Clobbers: A, X, Y
take_over:
        cld
        pla
        tay
        pla
        ldx #$FF
        txs
        pha
        tya
        pha
        lda #<start
        sta POINTL
        lda #>start
        sta POINTH
        rts
