; The teletype, bit by bit: PA7 in, PB0 out, 1 for an idle line.
;
; A character is a start bit of 0, eight bits with the lowest first, and stop
; bits of 1. No clock comes with it: both ends must know how long a bit lasts.
; DETCPS, in startup.s, measures that once, and DELAY waits it out ever after.
;
; With N = CNTL30/CNTH30 and H its high byte, DELAY takes T = 14N + 5H + 36
; cycles. The loops that send and receive add 28, so a bit lasts T + 28.
;
; These routines need idle ports and binary mode. Those that wait clobber C and
; V, and leave Y = TIMH = $FF.

; PRTPNT: prints POINT, and adds both its bytes to the paper-tape sum.
;   Returns   A and the flags as CHK
;   Clobbers  Y, TEMP, TMPX, CHAR
        entry PRTPNT
        lda POINTH
        jsr PRTBYT
        jsr CHK
        lda POINTL

; Prints the byte in A, and adds it to the sum. Returns and clobbers as PRTPNT.
print_and_sum:
        jsr PRTBYT
        jsr CHK
        rts

; CRLF: starts a new line, and sends six NULs while the carriage travels.
;   Returns   as PRTST
        entry CRLF
        ldx #say_newline

; PRTST: prints the bytes from TOP + X down to TOP.
;   Returns   A = X = $FF, NZ(X)
;   Clobbers  Y, TMPX, CHAR
        falls_into PRTST
print_message_byte:
        lda TOP,x
        jsr OUTCH
        dex
        bpl print_message_byte
        rts

; PRTBYT: prints A as two hex digits.
;   Returns   TEMP = A, NZ(A)
;   Clobbers  Y, TMPX, CHAR
        entry PRTBYT
        sta TEMP
        high_nibble
        jsr HEXTA
        lda TEMP
        jsr HEXTA
        lda TEMP
        rts

; HEXTA: prints A's low nibble as a hex digit.
;   Returns   as OUTCH
        entry HEXTA
        nibble_to_ascii
        jmp OUTCH

; GETCH: waits for a character. The echo is the hardware's doing.
;   Returns   CHAR = its 8 bits, A = its low 7, NZ(A), at the end of the stop
;             bit. If the jumper is open: A = 1, X = 8, Z = 0, in 20 cycles.
;   Clobbers  Y; TMPX = X
        entry GETCH
        stx TMPX
        ldx #8
        lda #jumper_bit

        ; Wait for the line to fall, and then for the start bit to pass.
await_start_bit:
        bit SAD
        bne no_teletype
        bmi await_start_bit
        jsr DELAY

; The rest of GETCH, from the end of the start bit, for X bits.
receive_bits:
        jsr DEHALF              ; sample each bit in its middle

        ; Shift the line's level into the top of CHAR, and wait for the middle
        ; of the next bit. After eight, the first has reached bit 0.
receive_bit:
        lda SAD                 ; 4
        and #tty_in_bit         ; 2
        lsr CHAR                ; 5
        ora CHAR                ; 3
        sta CHAR                ; 3
        jsr DELAY               ; 6 + T
        dex                     ; 2
        bne receive_bit         ; 3

        ; This is the middle of the stop bit. Let the rest of it pass.
        jsr DEHALF
        ldx TMPX
        lda CHAR
        and #ascii_bits
no_teletype:
        rts

; INITS: INIT1, and address mode. 33 cycles.
        entry INITS
        ldx #1
        stx MODE

; INIT1: makes the ports idle: port A all inputs, the teletype's line at rest,
; the display dark and the jumper selected.
;   Returns   X = 7, NZ(X), D = 0, I = 1. 28 cycles.
        falls_into INIT1
        ldx #0

; INITX: INIT1, but port A's directions come from X. 26 cycles.
        falls_into INITX
        stx PADD
        ldx #port_b_outputs
        stx PBDD
        ldx #port_b_idle
        stx SBD
        cld
        sei
        rts

; OUTSP: prints a space.
;   Returns   as OUTCH
        entry OUTSP
        lda #' '

; OUTCH: sends all 8 bits of A. The line rests for a bit before and after, which
; gives the two stop bits that a Teletype needs.
;   Returns   A = $FF, NZ(X). 11T + 284 cycles.
;   Clobbers  Y; TMPX = X, CHAR = 0
        falls_into OUTCH
        sta CHAR
        jsr DELAY
        lda SBD                 ; the start bit
        and #$FF - tty_mark
        sta SBD

        stx TMPX                ; as long as the loop's DEX and BNE
        ldx #8

        ; Let the bit on the line run its time, then put CHAR's lowest bit in
        ; its place. Port B's other pins stay as they are.
send_bit:
        jsr DELAY               ; 6 + T
        lda SBD                 ; 4
        lsr a                   ; 2  trade PB0 for the next bit
        lsr CHAR                ; 5
        rol a                   ; 2
        sta SBD                 ; 4
        dex                     ; 2
        bne send_bit            ; 3

        jsr DELAY
        lda SBD                 ; the stop bit, the slow way, so that bit 7
        lsr a                   ; lasts T + 26
        sec
        rol a
        nop
        sta SBD
        jsr DELAY
        ldx TMPX
        rts

; DELAY: waits T cycles, by counting N down in Y and A until it is negative.
; Before a speed has been measured it already is, so nothing hangs.
;   Returns   A = Y = TIMH = $FF, N = 1, Z = C = V = 0
        entry DELAY
        ldy CNTH30
        lda CNTL30
count_down:
        sty TIMH
delay_turn:
        sec                     ; 2
        sbc #1                  ; 2
        bcs test_sign           ; 3
        dey                     ; a borrow takes 5 more
        sty TIMH
test_sign:
        iny                     ; 2  sets N from Y
        dey                     ; 2
        bpl delay_turn          ; 3
        rts

; DEHALF: DELAY for N / 2.
        entry DEHALF
        lda CNTH30
        lsr a
        tay
        lda CNTL30
        bcs carry_into_low_byte
        lsr a
        bpl count_down          ; always
carry_into_low_byte:
        lsr a
        ora #$80
        bmi count_down          ; always
