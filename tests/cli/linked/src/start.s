; Runs main, and shows its total.
        .include "copy.inc"
        .export __STARTUP__: absolute = 1, _show
        .import _main, _total
SCANDS := $1F1F
INH = $F9

        .segment "STARTUP"
.proc start
        cld
loop:   jsr _main
        jmp loop
.endproc

        .code
.proc _show
        copy _total, INH
        copy shown, INH+1
loop:   jsr SCANDS
@again: jmp loop
.endproc
shown:  .res 1
word:   .asciiz "hi"
