; Hex digits to and from ASCII. These are macros because each ROM needs its own
; copy, and its callers have no stack or cycles to spare for a call.

; Moves A's high nibble to its low nibble. C is the old bit 3.
.macro high_nibble
        lsr a
        lsr a
        lsr a
        lsr a
.endmacro

; Moves A's low nibble to its high nibble.
.macro raise_nibble
        asl a
        asl a
        asl a
        asl a
.endmacro

; Turns A's low nibble into "0"-"9" or "A"-"F". 11 cycles, 12 for a letter.
.macro nibble_to_ascii
        .local numeral
        and #$0F
        cmp #10
        bcc numeral
        adc #'A' - '0' - 10 - 1 ; the carry adds the 1
numeral:
        adc #'0'
        nop                     ; keeps the callers' documented cycle counts
.endmacro

; Turns a character from "0" to "F" into its value, in A's high nibble. The
; signs between "9" and "A" pass as digits too. Any other character goes to
; `reject` with A intact. 21 cycles, 22 for a letter.
.macro ascii_to_nibble reject
        .local numeral
        cmp #'0'
        bmi reject
        cmp #'F' + 1
        bpl reject
        cmp #'A' - 1
        bcc numeral
        adc #9 - 1              ; "A" ends in 1 and is worth 10; the carry is set
numeral:
        raise_nibble
.endmacro
