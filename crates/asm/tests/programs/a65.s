; The twin of a65.asm.
        .org 0
start:  lda a:cell
        rol a
        sta $F9
loop:   jsr $1F1F
        beq loop
        jmp start
cell:   .byte $1F, 0, $A0
