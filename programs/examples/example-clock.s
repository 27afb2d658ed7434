; A clock on the timer's interrupt
;
; Needs: the timer wired to IRQ.
; On a real board, join PB7 (pin A-15) to IRQ (pin E-4).
;
; The LEDs show hours, minutes and seconds. Press AD to set
; the hours, and DA to set the minutes.
;
; The main loop only shows the time and reads the keys. About
; 100 times a second the timer interrupts it, and the handler
; adds up the cycles that have passed. A million of them make
; a second, so the clock is as good as the board's crystal.
;
; Try this:
; - Make SECOND 20000, and watch the minutes fly.
; - Make HOUR $07, to start at seven.
; - Change the $60 for seconds in limits to $10.

        .include "kim1.inc"

SECOND = 1000000                ; cycles
HOUR   = $12                    ; at the start
COUNTS = 156                    ; of 64 cycles each; keep it a multiple of 4
LOST   = 7                      ; cycles in each tick that the timer misses

time   = INH                    ; seconds, minutes, hours: what SCANDS shows
cycles = $00                    ; 3 bytes, low first: so far in this second

        .org $0200

start:  cld
        sei                     ; no interrupts until all is ready
        lda #0
        sta cycles
        sta cycles+1
        sta cycles+2
        sta time
        sta time+1
        sta PBDD_USER           ; the timer can pull PB7 only as an input
        lda #HOUR
        sta time+2
        lda #<tick
        sta IRQV
        lda #>tick
        sta IRQV+1
        lda #COUNTS
        sta TIM64TI             ; starts the timer, with its interrupt on

held:   cli
        jsr SCANDS
        bne held                ; until all keys are up
idle:   jsr SCANDS
        beq idle                ; until one is down
        jsr SCANDS              ; 4 ms, for it to stop bouncing
        jsr GETKEY
        ldx #2
        cmp #KEY_AD
        beq set
        dex
        cmp #KEY_DA
        bne held
set:    sei                     ; tick must not change the time under us
        jsr advance
        jmp held

; tick: the interrupt handler. It preserves every register.
tick:   pha
        txa
        pha
        cld                     ; an interrupt leaves decimal mode as it was

        ; An interrupt comes a few cycles late, and never equally so. But
        ; the timer has counted on, down from $FF, one for each cycle.
        lda TIMRDT
        ldx #COUNTS
        stx TIM64TI             ; 6 cycles after the read, and 1 to start
        eor #$FF                ; how late we were
        clc
        adc #LOST

        adc cycles              ; add that, and the timer's own cycles
        sta cycles
        lda cycles+1
        adc #>(COUNTS * 64)
        sta cycles+1
        bcc @whole
        inc cycles+2

@whole: sec                     ; is there a whole second to take away?
        lda cycles
        sbc #<SECOND
        tax
        lda cycles+1
        sbc #>SECOND
        pha
        lda cycles+2
        sbc #^SECOND
        bcc @not_yet
        sta cycles+2
        pla
        sta cycles+1
        stx cycles

        ldx #0
@carry: jsr advance
        bcc @done
        inx
        cpx #3
        bne @carry
        beq @done               ; always

@not_yet:
        pla
@done:  pla
        tax
        pla
        rti

; advance: adds one to a part of the time.
;   Takes     X = 0 for the seconds, 1 for the minutes, 2 for the hours
;   Returns   C set if that has come round to 00
;   Clobbers  A
advance:
        sed
        clc
        lda time,x
        adc #1
        cld
        cmp limits,x
        bcc @store
        lda #0
@store: sta time,x
        rts

limits: .byte $60, $60, $24     ; seconds, minutes, hours
