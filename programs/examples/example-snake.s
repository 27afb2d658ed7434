; A snake of segments
;
; SCANDS can show only hex digits. For any other shape, work
; the display yourself: port B chooses one digit, and each
; bit of port A lights one of its segments.
;
;      --01--
;    20      02
;      --40--
;    10      04
;      --08--
;
; Light the six digits in turn, fast enough, and the eye sees
; them all at once. Here a snake crawls round their edge.
;
; Try this:
; - Make LENGTH 12.
; - Make SCANS 10, to hurry it.
; - Change each $08 in segments to $40, and it comes home
;   through the middle.

        .include "kim1.inc"

LENGTH = 3                      ; in segments
SCANS  = 30                     ; of the display, for each move
GLOW   = 100                    ; a digit is lit for 5 cycles times this

picture    = $00                ; 6 bytes: each digit's segments
tail       = $06                ; the snake's place on the path
scans_left = $07
to_draw    = $08

        .org $0200

start:  cld
        ldy #0
crawl:  sty tail
        jsr draw
        lda #SCANS
        sta scans_left
@show:  jsr scan
        dec scans_left
        bne @show
        ldy tail
        jsr onward
        jmp crawl

; draw: makes a picture of the snake.
;   Takes     Y = the place of its tail
;   Clobbers  A, X, Y
draw:   lda #0
        ldx #5
@wipe:  sta picture,x
        dex
        bpl @wipe
        lda #LENGTH
        sta to_draw
@piece: ldx digits,y
        lda segments,y
        ora picture,x
        sta picture,x
        jsr onward
        dec to_draw
        bne @piece
        rts

; onward: goes one place along the path, which is a ring.
;   Takes     Y = a place
;   Returns   Y = the next
onward: iny
        cpy #segments - digits
        bne @done
        ldy #0
@done:  rts

; scan: lights each digit of the picture once.
;   Clobbers  A, X, Y
scan:   lda #$7F
        sta PADD                ; the seven segment lines are outputs
        ldx #0
@digit: lda selects,x
        sta SBD
        lda picture,x
        sta SAD
        ldy #GLOW
@glow:  dey
        bne @glow
        sty SAD                 ; dark, or it would show on the next digit
        inx
        cpx #6
        bne @digit
        rts

; What port B needs for each digit, from the left.
selects:  .byte $09, $0B, $0D, $0F, $11, $13

; The path: a digit, and one of its segments, for each place.
digits:   .byte   0,   1,   2,   3,   4,   5,   5,   5
          .byte   5,   4,   3,   2,   1,   0,   0,   0
segments: .byte $01, $01, $01, $01, $01, $01, $02, $04
          .byte $08, $08, $08, $08, $08, $08, $10, $20
