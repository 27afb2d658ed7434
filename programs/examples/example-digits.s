; Counting on the LEDs
;
; The LEDs remember nothing. The monitor's SCANDS lights each
; digit for a moment, so a program calls it again and again.
; It shows three bytes: POINTH, POINTL and INH.
;
; This program counts in those bytes, ten times a second.
; RS stops it.
;
; Try this:
; - Make SCANS 2, and it counts twelve times as fast.
; - Make STEP $25, and it counts in twenty-fives.
; - Take out the SED, and it counts in hex.

        .include "kim1.inc"     ; the monitor's names

SCANS = 24                      ; for each number; one takes 4.2 ms
STEP  = $01                     ; two decimal digits

scans_left = $00

        .org $0200

start:  cld                     ; GO may have left decimal mode on
        lda #0
        sta POINTH              ; the left two digits
        sta POINTL              ; the middle two
        sta INH                 ; the right two

next:   lda #SCANS
        sta scans_left
show:   jsr SCANDS
        dec scans_left
        bne show
        jsr count
        jmp next

; count: adds STEP to the six digits.
;   Clobbers  A
count:  sed                     ; now $09 + 1 is $10
        clc
        lda INH
        adc #STEP
        sta INH
        lda POINTL
        adc #0                  ; only the carry
        sta POINTL
        lda POINTH
        adc #0
        sta POINTH
        cld                     ; the monitor's routines need binary
        rts
