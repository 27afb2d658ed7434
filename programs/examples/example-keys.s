; Reading the keypad
;
; Press any key but ST and RS. The right two digits show its
; code: 00 to 0F for the hex keys, and then 10 for AD, 11 for
; DA, 12 for +, 13 for GO and 14 for PC.
;
; Hex keys also slide into the left four digits, and GO
; clears those.
;
; The monitor's GETKEY says only which key is down now. To
; count each press once, wait until all keys are up, and then
; until one is down.
;
; Try this:
; - Have + clear the digits: change KEY_GO to KEY_PLUS.
; - Take out the BNE at next_key. A key now counts again and
;   again while it is down.

        .include "kim1.inc"

        .org $0200

start:  cld                     ; in decimal mode GETKEY gives other codes
        lda #0
        sta INH
clear:  lda #0
        sta POINTH
        sta POINTL

read:   jsr next_key
        sta INH
        cmp #KEY_GO
        beq clear
        cmp #$10
        bcs read                ; not a hex key
        jsr slide_in
        jmp read

; next_key: waits for a new press, and keeps the display lit meanwhile.
;   Returns   A = the key's code
;   Clobbers  X, Y, TEMP
next_key:
        jsr SCANDS              ; it ends with Z set if no key is down
        bne next_key            ; the last key is still down
@up:    jsr SCANDS
        beq @up
        jsr SCANDS              ; 4 ms, for the contacts to stop bouncing
        jsr GETKEY
        cmp #KEY_NONE
        beq @up                 ; it was only a bounce
        rts

; slide_in: moves the left four digits along, and adds one on their right.
;   Takes     A = the digit
;   Clobbers  A, X
slide_in:
        ldx #4                  ; a digit is four bits
@bit:   asl POINTL
        rol POINTH
        dex
        bne @bit
        ora POINTL
        sta POINTL
        rts
