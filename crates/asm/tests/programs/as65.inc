; Variables, and a way to make a dictionary, for as65.asm.
OUTCH   equ $1EA0
BRK     equ %00010000           ; a legal name, since mnemonics are in lower case

        bss
        org $10
text    ds 2
        code

WORD    macro link,name
        db (link-*)-1
        db name,0
        endm

PAD     macro upto
        if $ < upto
        local gap
gap     equ upto-*
        ds gap
        endif
        endm

ROL     macro
        endm
