; The ways into the monitor: interrupts, reset and START.

; SAVE: stops a program. Users point NMIV and IRQV here, for ST, single step
; and BRK.
;   Takes     P and PC on the stack, as an interrupt leaves them
;   Returns   to START after 83 cycles, in address mode, with the program's
;             registers in ACC, XREG, YREG, PREG, SPUSER and PCL/PCH, and
;             POINT = its PC
        entry SAVE
        sta ACC
        pla
        sta PREG

; SAVE1: SAVE for a JSR, which leaves ACC and PREG alone. The PC saved is that
; of the JSR's last byte. 73 cycles.
        falls_into SAVE1

        ; Store X and Y, and pull the PC into both its own cells and POINT. What
        ; is left in S is then the program's own stack pointer.
        stx XREG
        sty YREG
        pla
        sta PCL
        sta POINTL
        pla
        sta PCH
        sta POINTH
        tsx

; SAVESPX: the end of SAVE, for a program that saves only its stack pointer.
;   Takes     X = the stack pointer for the next GO
;   Returns   to START, in address mode, with SPUSER = X
        falls_into SAVESPX
        stx SPUSER
        jsr INITS
        jmp START

; NMIT, IRQT: pass an interrupt on through the user's vector, changing nothing.
        entry NMIT
        jmp (NMIV)

        entry IRQT
        jmp (IRQV)

; RST: reset. POINT and the user's vectors are left as they are.
;   Returns   as DETCPS, with S = SPUSER = $FF, in address mode
        entry RST
        ldx #$FF
        txs
        stx SPUSER
        jsr INITS

; DETCPS: finds the teletype's speed from the start bit of one character, whose
; bit 0 must be 1 (RUBOUT, by custom).
;   Takes     idle ports
;   Returns   to START, with CNTL30/CNTH30 = (the pulse's cycles - 55) / 14.
;             With the jumper open it goes there at once, with CNTH30 = $FF.
        falls_into DETCPS
        ldx #$FF
        stx CNTH30
        lda #jumper_bit

        ; Wait for the start bit. BIT tests the jumper (Z) and the teletype's
        ; line (N) at once.
await_first_character:
        bit SAD
        bne START
        bmi await_first_character

        ; Count turns until the line rises, which is one bit later. A turn here
        ; is as long as a turn of DELAY, with the same 5 more cycles for a
        ; carry, so DELAY can play the count back. Starting below zero allows
        ; for the cycles that a bit spends outside DELAY's loop.
        ldx #$100 - 4
measure_start_bit:
        inx                     ; 2
        bne counted             ; 3
        inc CNTH30
counted:
        nop                     ; 2
        bit SAD                 ; 4
        bpl measure_start_bit   ; 3
        stx CNTL30

        ldx #8                  ; let the rest of the character go by
        jsr receive_bits
        nop                     ; START is one byte further on

; START: enters the monitor that the jumper selects. S, MODE and POINT stay.
        falls_into START
        jsr INIT1
        lda SAD
        lsr a
        bcs TTYKB               ; the jumper is open
        jsr CRLF                ; it is closed: sign on
        ldx #say_kim
        jsr PRTST
        jmp SHOW1

; CLEAR: READ, after emptying the buffer of typed digits.
        entry CLEAR
        lda #0
        sta INL
        sta INH

; READ: the teletype monitor's loop. Digits collect in INL/INH, and any other
; character may be a command. With the jumper open it becomes TTYKB.
;   Takes     idle ports
        falls_into READ
        jsr GETCH
        jsr PACK                ; leaves A = 0 for a digit
        tax
        beq READ
        jmp run_command
