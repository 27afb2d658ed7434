; The teletype monitor's commands. READ, in startup.s, collects their digits.
; Each command ends by jumping back to the monitor.

; These three lead into SHOW1, and so are placed by their length.
        entry SHOW1 - 12

; ".": stores the last two digits typed, and goes on as RETURN does.
store_cell:
        ldy #0
        lda INL
        sta (POINTL),y

; RETURN: opens the next address.
next_cell:
        jsr INCPT

; NLSHOW1: SHOW1 on a new line.
        falls_into NLSHOW1
        jsr CRLF

; SHOW1: prints "aaaa dd ", the open address and its byte.
;   Returns   to CLEAR
        falls_into SHOW1
        jsr PRTPNT
        jsr OUTSP
        ldy #0
        lda (POINTL),y
        jsr PRTBYT
        jsr OUTSP
        jmp CLEAR

; SPACE: opens the address typed.
open_cell:
        jsr OPEN
        jmp NLSHOW1

; GOEXEC: the GO key and the G command. The RTI loads P and PC together, so
; under single step the program's first instruction is the first to be trapped.
;   Takes     POINT; ACC, XREG, YREG, PREG and SPUSER
;   Returns   to POINT after 38 cycles, with those registers
;   Clobbers  the three stack bytes from SPUSER down
        entry GOEXEC

        ; Build on the program's stack what an interrupt would have left there.
        ldx SPUSER
        txs
        lda POINTH
        pha
        lda POINTL
        pha
        lda PREG
        pha
        lda ACC
        ldx XREG
        ldy YREG
        rti

; LINE FEED: opens the address before.
previous_cell:
        lda POINTL
        bne step_back
        dec POINTH
step_back:
        dec POINTL
        jmp NLSHOW1

; Runs the command for the character in A, or returns to READ if it has none.
run_command:
        ldx #commands_end - commands - command_size
try_command:
        cmp commands,x
        beq command_found
        dex
        dex
        dex
        bpl try_command
        jmp READ

        ; Push the handler's address, so that the RTS jumps to it.
command_found:
        lda commands + 2,x
        pha
        lda commands + 1,x
        pha
        rts

command_size = 3

.macro command character, handler
        .byte character
        .word handler - 1       ; as RTS wants it
.endmacro

; Searched from the end. L comes last because a tape may follow it at full speed.
commands:
        command char_no_tty, TTYKB
        command char_rubout, START
        command 'G', GOEXEC
        command 'Q', DUMP
        command char_lf, previous_cell
        command char_cr, next_cell
        command ' ', open_cell
        command '.', store_cell
        command 'L', LOAD
commands_end:
