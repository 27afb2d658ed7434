*****************************************
* Prints a note. ca65, with no colons.  *
*****************************************
        .globalzp count
        .bss
buffer  .res 4
        .rodata
note    .byte "2^N", 0
        .code
start   ldx #1<<2+1
next    lda note,x
        sta buffer,x
        stx count
        jsr $1EA0
        ldx count
@back   dex
        bpl next
        lda #>note+1
        .data
flag    .byte 7
        .code
done
        inc flag
        jmp done
        .zeropage
count   .res 1
