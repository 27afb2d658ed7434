; Counts on the display, with its variable after its code.
SCANDS: EQU 1F1FH
INH:    EQU $F9
        ORG 00
START:
        LDA CELL
        ROL A
        STA INH
LOOP:   JSR SCANDS
        BEQ LOOP
        JMP START
CELL:   DB 1FH,00,0A0H
        END
