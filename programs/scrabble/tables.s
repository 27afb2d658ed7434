; The standard English board and tiles.

; Premiums. A letter's factor is one more than its code, and a word's one less.
DOUBLE_LETTER = 1
TRIPLE_LETTER = 2
DOUBLE_WORD   = 3
TRIPLE_WORD   = 4

__ = 0
DL = DOUBLE_LETTER
TL = TRIPLE_LETTER
DW = DOUBLE_WORD
TW = TRIPLE_WORD

premiums:
        .byte TW, __, __, DL, __, __, __, TW, __, __, __, DL, __, __, TW, EDGE
        .byte __, DW, __, __, __, TL, __, __, __, TL, __, __, __, DW, __, EDGE
        .byte __, __, DW, __, __, __, DL, __, DL, __, __, __, DW, __, __, EDGE
        .byte DL, __, __, DW, __, __, __, DL, __, __, __, DW, __, __, DL, EDGE
        .byte __, __, __, __, DW, __, __, __, __, __, DW, __, __, __, __, EDGE
        .byte __, TL, __, __, __, TL, __, __, __, TL, __, __, __, TL, __, EDGE
        .byte __, __, DL, __, __, __, DL, __, DL, __, __, __, DL, __, __, EDGE
        .byte TW, __, __, DL, __, __, __, DW, __, __, __, DL, __, __, TW, EDGE
        .byte __, __, DL, __, __, __, DL, __, DL, __, __, __, DL, __, __, EDGE
        .byte __, TL, __, __, __, TL, __, __, __, TL, __, __, __, TL, __, EDGE
        .byte __, __, __, __, DW, __, __, __, __, __, DW, __, __, __, __, EDGE
        .byte DL, __, __, DW, __, __, __, DL, __, __, __, DW, __, __, DL, EDGE
        .byte __, __, DW, __, __, __, DL, __, DL, __, __, __, DW, __, __, EDGE
        .byte __, DW, __, __, __, TL, __, __, __, TL, __, __, __, DW, __, EDGE
        .byte TW, __, __, DL, __, __, __, TW, __, __, __, DL, __, __, TW, EDGE
        .res DOWN, EDGE

; By LETTER, with the blank first.
distribution:
        ;     ?  A  B  C  D  E   F  G  H  I  J  K  L  M  N  O  P  Q   R  S  T  U  V  W  X  Y  Z
        .byte 2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1,  6, 4, 6, 4, 2, 2, 1, 2, 1

; By TILE.
values: .byte 0, 1, 3, 3, 2, 1,  4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10
        .res BLANK + LETTERS + 1 - (* - values), 0

; By LETTER: where its bit of `allowed` is.
plane_of:
    .repeat 1+LETTERS, nth
        .byte >allowed + nth / 8
    .endrepeat
bit_of:
    .repeat 1+LETTERS, nth
        .byte 1 << (nth & 7)
    .endrepeat
