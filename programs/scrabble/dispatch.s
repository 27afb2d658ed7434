; From a key to its routine, by one of `key_tables`.

; Jumps to the routine for key A in the table at offset X, with A as it was.
;   Clobbers: X, Y, vector, and what that routine does
dispatch:
        ldy key_tables,x
        cpy #OTHER_KEYS
        beq @found
        cmp key_tables,x
        beq @found
        inx
        inx
        inx
        bne dispatch            ; always
@found: ldy key_tables+1,x
        sty vector
        ldy key_tables+2,x
        sty vector+1
        jmp (vector)
