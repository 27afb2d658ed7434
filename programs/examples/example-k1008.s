; Drawing on the K-1008
;
; Needs: a K-1008 at 2000.
; The window and the browser show its picture; a terminal
; can't. Close this text to see the picture at full size.
;
; MTU's display card shows 8000 bytes of its own memory as
; 320 x 200 dots. A row is 40 bytes, and bit 7 of each byte
; is its leftmost dot. The program itself fits the stock 1K,
; but the verdict counts the card's memory against it.
;
; It lights each dot whose column and row have no bit in
; common. That small rule draws Sierpinski's triangle.
;
; Try this:
; - Change the rule's AND to EOR, for two straight lines.
; - Change its BNE to BEQ, for the negative.
; - Add AND #$0F after the rule's AND, for small triangles.

        .include "kim1.inc"

SCREEN = $2000
WIDTH  = 320
HEIGHT = 200

column  = $00                   ; 2 bytes, low first; 0 is the left
row     = $02                   ; 0 is the top
pointer = $03                   ; 2 bytes: an address on the card

        .org $0200

start:  cld
        jsr clear
        lda #0
        sta row
next_row:
        lda #0
        sta column
        sta column+1

rule:   lda column
        and row
        bne dark
        jsr plot

dark:   inc column
        bne @check
        inc column+1
@check: lda column
        cmp #<WIDTH
        lda column+1
        sbc #>WIDTH
        bcc rule                ; while column < WIDTH
        inc row
        lda row
        cmp #HEIGHT
        bne next_row
        jmp START               ; back to the monitor; the picture stays

; clear: makes every dot dark.
;   Clobbers  A, X, Y, pointer
clear:  lda #>SCREEN
        sta pointer+1
        lda #0
        sta pointer
        tay
        ldx #32                 ; pages of 256 bytes
@byte:  sta (pointer),y
        iny
        bne @byte
        inc pointer+1
        dex
        bne @byte
        rts

; plot: lights one dot. Its byte is at SCREEN + 40 x row + column / 8.
;   Takes     column, row
;   Clobbers  A, X, Y, pointer
plot:   lda #0
        sta pointer+1
        lda row
        sta pointer
        jsr double
        jsr double
        lda pointer
        clc
        adc row                 ; 5 x row
        sta pointer
        bcc @eight
        inc pointer+1
@eight: jsr double
        jsr double
        jsr double              ; 40 x row
        lda pointer+1
        ora #>SCREEN
        sta pointer+1

        lda column
        lsr a
        lsr a
        lsr a
        ldx column+1
        beq @byte
        ora #256 / 8
@byte:  tay                     ; column / 8

        lda column
        and #%00000111
        tax
        lda dots,x
        ora (pointer),y
        sta (pointer),y
        rts

; double: multiplies pointer by two. It preserves A, X and Y.
double: asl pointer
        rol pointer+1
        rts

dots:   .byte $80, $40, $20, $10, $08, $04, $02, $01
