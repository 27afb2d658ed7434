; Expressions and data.
        .org $0200
        .byte 10, $1F, %101, 'A', 0Fh, "text; with \ in it", ''', ';'
        .byte 1+2*3, (1+2)*3, 7/2, 7 .mod 4, 1<<2+1, 1|2^3&1, $F0>>4, ~1&$FF, <-1, -(-3), +4
        .byte 1=1, 1<>1, 1<2, 2<=1, 2>1, 2>=3, 1&&0, 1||0, 1 .xor 1, !0, .not 1, !1 || 1
        .byte <table, >table+2, >(table+$200), ^$123456, .lobyte(table)+1, .hibyte(table)
        .byte .min(3, 4), .max(3, 4), 6 .bitand 3, 6 .bitor 3, 6 .bitxor 3, 1 .shl 3
table:  .word $1234, table, *, .loword(-1), .hiword($12345678)
        .addr table
        .dbyt $1234
        .dword $12345678
        .lobytes table, table+1
        .hibytes table, table+$100
text:   .asciiz "one", "two"
        .byte .sizeof(text)
        .res 3
        .res 2, $EA
        .align 8, $FF
        .incbin "data.s", 2, 11

count   .set 1
        .byte count
count   .set count * 5
        .byte count

        .enum
        RED
        GREEN = 5
        BLUE
        .endenum
        .enum Key
        Up
        Down
        .endenum
        .byte RED, GREEN, BLUE, Key::Down

        .struct Point
across  .byte
down    .word
        .endstruct
        .struct Shape
corner  .tag Point
name    .res 5
sides   .byte 2
        .endstruct
        .byte Point::down, Shape::sides, .sizeof(Shape), .sizeof(Shape::name)
square: .tag Shape

        .charmap $41, $77
        .byte "AB", 'A', .strat("A", 0)
        .feature string_escapes, force_range
        .byte "a\n\t\x42\"\\", -1
        lda #-2
