        .PAGE 'PLOT, THEN STOP'
;       SETS ONE DOT IN EACH ROW OF A DISPLAY CARD
VMORG   =       X'2000
NX      =       320
NROWS   =       X' 08

        .=      X'10
ROW:    .=.+    1
ADP     .=.+    2               ; IT'S A POINTER

        .=      X'200
START:  LDA     #VMORG&X'FF
        STA     ADP
        LDA     #VMORG/256
        STA     ADP+1
        LDX     #NROWS
PLOT    LDY     #5-1*2
        LDA     MASKS,X
        ASLA
        LSRA
        ROLA
        RORA
        STA     (ADP),Y
        LDA     ADP
        CLC
        ADC     #NX/8
        STA     ADP
        BCC     .+4
        INC     ADP+1
        LDA     ROW-80,Y
        CMP     #X'01-X'10
        AND     #-2
        DEX
        BNE     PLOT
        JMP     .
SPARE:  .=.+    2
MASKS:  .BYTE   X'80,64,X'200-1/256,X'200-1&X'FF
        .WORD   5+X'8000,START
        .END
