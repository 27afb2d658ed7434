; A tune
;
; Needs: a loudspeaker.
; On a real board, connect a small amplifier to PA0 (A-14).
;
; Turn a pin on and off 523 times a second, and you hear a C.
; A counted loop gives each note its pitch, while the timer
; measures its length.
;
; The tune is Beethoven's Ode to Joy. The LEDs are dark while
; it plays. When they light again, GO plays it once more.
;
; Try this:
; - Make TEMPO 100, and it plays twice as fast.
; - Make GAP 150, for short, sharp notes.
; - Write your own tune, of up to 127 notes.

        .include "kim1.inc"

TEMPO = 200                     ; an eighth note, in units of 1024 cycles
GAP   = 30                      ; the silence after each note, likewise

; Half a wave takes 5 x pitch + 15 cycles, so pitch = 100000 / Hz - 3.
G4 = 252
A4 = 224
B4 = 199
C5 = 188
D5 = 167
E5 = 149
F5 = 140
G5 = 125
A5 = 111
B5 = 98
C6 = 93

pitch   = $00
eighths = $01

        .org $0200

start:  cld
        lda #%00000001
        sta PADD_USER           ; PA0 is an output
        ldy #0
next:   lda tune,y
        beq finish
        sta pitch
        lda tune+1,y
        sta eighths
        jsr sound
        jsr pause
        iny
        iny
        jmp next
finish: jmp START               ; back to the monitor

; sound: plays one note.
;   Takes     pitch; eighths = its length
;   Clobbers  A, X, eighths
sound:  lda #TEMPO
        sta TIMKT               ; starts the timer
@flip:  inc PAD                 ; 6 cycles; adding 1 turns bit 0 over
        ldx pitch               ; 3
@wait:  dex                     ; 2
        bne @wait               ; 3, but 2 the last time
        bit TIMRDI              ; 4; bit 7 says that time is up
        bpl @flip               ; 3
        dec eighths
        bne sound
        rts

; pause: keeps silent, so that two equal notes don't run together.
;   Clobbers  A
pause:  lda #GAP
        sta TIMKT
@wait:  bit TIMRDI
        bpl @wait
        rts

; Each note is a pitch and a length in eighths. A 0 ends the tune.
tune:   .byte E5,2, E5,2, F5,2, G5,2,  G5,2, F5,2, E5,2, D5,2
        .byte C5,2, C5,2, D5,2, E5,2,  E5,3, D5,1, D5,4
        .byte E5,2, E5,2, F5,2, G5,2,  G5,2, F5,2, E5,2, D5,2
        .byte C5,2, C5,2, D5,2, E5,2,  D5,3, C5,1, C5,4
        .byte 0
