; Switches and lamps
;
; Needs: switches and lamps.
; On a real board, put switches on PA0-PA7, and lamps with
; drivers on PB0-PB4.
;
; This is an adding machine. Set one binary number on the
; switches PA7-PA4, and another on PA3-PA0. The lamps PB4-PB0
; show their sum, and the LEDs show all three in hex.
;
; Each pin of the user's two ports is an input, until a 1 in
; the port's direction register makes it an output.
;
; Try this:
; - Change the ADC to AND, ORA or EOR, and see what each of
;   those does to the bits.
; - Subtract: change CLC to SEC, and ADC to SBC.

        .include "kim1.inc"

left   = POINTH                 ; these three are what SCANDS shows
right  = POINTL
answer = INH

        .org $0200

start:  cld
        lda #%00000000
        sta PADD_USER           ; all of port A is inputs
        lda #%00011111
        sta PBDD_USER           ; PB0 to PB4 are outputs

again:  jsr read_switches
        lda left
        clc
        adc right
        sta answer
        sta PBD                 ; a 1 lights a lamp
        jsr SCANDS
        jmp again

; read_switches: takes port A as two numbers of four bits.
;   Returns   left = PA7-PA4; right = PA3-PA0
;   Clobbers  A, X
read_switches:
        lda PAD
        tax
        and #%00001111
        sta right
        txa
        lsr a
        lsr a
        lsr a
        lsr a
        sta left
        rts
