; Prints the text that follows the call, up to a zero, and returns to what
; comes after. LF stands for a whole new line, with time for the carriage.
; Any other byte goes to the game's own `put`, which may clobber A, X and Y.
;   Takes:    the text
;   Returns:  nothing
;   Clobbers: A, Y, text, kept_x
print:  pla                     ; the return address is just before the text
        sta text
        pla
        sta text+1
        stx kept_x
@next:  inc text
        bne @fetch
        inc text+1
@fetch: ldy #0
        lda (text),y
        beq @done
        cmp #LF
        beq @line
        jsr put
        jmp @next
@line:  jsr CRLF
        jmp @next

        ; Return to the byte after the zero.
@done:  ldx kept_x
        lda text+1
        pha
        lda text
        pha
        rts
