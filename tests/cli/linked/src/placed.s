; Placed by .org, of which the linker knows nothing.
SCANDS := $1F1F
        .org $0300
main:
        ldx #2
wait:   dex
        bne wait
        jmp SCANDS
