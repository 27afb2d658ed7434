; Copies a table to zero page, and shows its first byte.
define shown $f9
define wide $00fa
define shown $00 ; the first one wins
define x 3

  start:
LDX #x
copy: lda table, x;no blank
  STA cells,X
  dex
  bpl copy
lda cells
sta shown
sta wide
sta 251
sta $0040, x
asl
lsr A
lda #<table
sta pointer
lda #>table
sta $11
lda (pointer), y
show: jsr scands
jmp show

table: DCB $1, 2, %11, 
dcb $04,, x
dcb 255

define cells $20
define pointer $10
define scands $1f1f
