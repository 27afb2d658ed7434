; Scrolling text
;
; Seven segments make a rough alphabet. A table gives the
; segments of each letter, and the monitor's SEGOUT lights
; them on one digit.
;
; The display is a window of six characters on the message.
; The program shows it for a while, and then moves it along.
;
; Try this:
; - Write your own message, in capitals and digits. It may
;   have 240 characters.
; - Make SCANS 30, and it goes twice as fast.
; - Give H a small letter's shape: change its $76 to $74.

        .include "kim1.inc"

SCANS = 60                      ; for each move; one takes 4.3 ms

first      = $00                ; where in the message the window begins
scans_left = $01

        .org $0200

start:  cld
again:  lda #0
        sta first
move:   lda #SCANS
        sta scans_left
@show:  jsr scan
        dec scans_left
        bne @show
        inc first
        ldy first
        lda message+5,y         ; has the window's right end reached the 0?
        bne move
        jmp again

; scan: lights the six characters in the window once.
;   Takes     first
;   Clobbers  A, X, Y, TEMP
scan:   lda #$7F
        sta PADD                ; the seven segment lines are outputs
        ldx #$09                ; the left digit; SEGOUT adds 2 for the next
        ldy first
@digit: sty TEMP                ; SEGOUT gives Y back from there
        lda message,y
        jsr shape
        jsr SEGOUT
        iny
        cpx #$15                ; past the right digit?
        bne @digit
        rts

; shape: finds a character's segments.
;   Takes     A = the character
;   Returns   A = its segments; none unless it is a capital or a digit
;   Clobbers  Y
shape:  tay
        lda #0
        cpy #'0'
        bcc @done
        cpy #'9'+1
        bcc @digit
        cpy #'A'
        bcc @done
        cpy #'Z'+1
        bcs @done
        lda letters-'A',y
@done:  rts
@digit: lda TABLE-'0',y         ; the monitor has the digits' shapes
        rts

; Bit 0 is the top segment. Bits 1 to 5 go clockwise, and 6 is the middle.
;                A    B    C    D    E    F    G    H    I
letters: .byte $77, $7C, $39, $5E, $79, $71, $3D, $76, $30
;                J    K    L    M    N    O    P    Q    R
         .byte $1E, $75, $38, $37, $54, $3F, $73, $67, $50
;                S    T    U    V    W    X    Y    Z
         .byte $6D, $78, $3E, $1C, $7E, $49, $6E, $5B

; The spaces let it come in from the right, and go out to the left.
message: .byte "      "
         .byte "HELLO THERE 6502"
         .byte "     ", 0
