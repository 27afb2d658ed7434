; Macros, repeats, conditions and functions of tokens.
        .macpack generic
        .macpack longbranch
        .org $0200

        .macro wait count
        .local again
        ldx #count
again:  dex
        bne again
        .endmacro

        .macro load16 source
        .if .match(.left(1, {source}), #)
        lda #<(.right(.tcount({source}) - 1, {source}))
        ldx #>(.right(.tcount({source}) - 1, {source}))
        .elseif .xmatch(.left(1, {source}), {(})
        lda source
        .else
        lda source
        ldx source+1
        .endif
        .endmacro

        .macro list first, second, third
        .ifblank first
        .exitmacro
        .endif
        .byte first, .paramcount
        list second, third
        .endmacro

        .macro scramble text
        .repeat .strlen(text), i
        .byte .strat(text, i) ^ (i + 1)
        .endrepeat
        .endmacro

        .macro numbered name, number
.ident(.sprintf("%s_%02X", .string(name), number)):
        .byte .concat(.string(name), "-", .string(number + 1))
        .endmacro

start:  wait 3
        wait 4
        load16 #$1234
        load16 start
        load16 {($10),y}
        list 7, 8, 9
        scramble "WORD"
        numbered row, 10
        jmp row_0A
        .byte .sprintf("%d|%5d|%-3d|%03d|%x|%c|%%", -1, 2, 3, -4, 255, 'k')
        .byte .mid(2, 1, {1, 2, 3}), .blank(), .blank({1}), .match(a, x), .match(p, q), .xmatch(1, 2)

        .repeat 2, row
        .repeat 3, column
        .byte row * 16 + column
        .endrep
        .endrep
        .repeat 0
        brk
        .endrepeat

        .define WIDTH 6
        .define SUM(left, right) left + right
        .byte WIDTH, SUM 1, WIDTH
        .byte SUM(1, 2) * 2
        .undefine WIDTH

LEVEL = 2
        .if LEVEL = 1
        .byte 1
        .elseif LEVEL = 2
        .if 0
        this is not assembly
        .else
        .byte 2
        .endif
        .else
        .error "no such level"
        .endif
        .ifdef LEVEL
        .byte .defined(start), .defined(missing), .const(LEVEL), .referenced(start)
        .endif
        .ifndef missing
        .byte 3
        .endif

near:   add #1
        sub $10,x
        bge near
        blt near
        bgt near
        ble near
        jeq near
        jcc far
        .res 130, 0
far:    jmi near
