; What each kind of player likes in a play. Each routine takes the play in hand and
; `count`, returns `merit`, and clobbers A, X and Y.

PAR = $4000                     ; a merit that leaves room to be lowered

; The hints and the medium computer: the highest score, and of two as high, the one
; with more tiles.
score_merit:
        lda points+1
        sta merit+1
        lda points
    .repeat 3
        asl a
        rol merit+1
    .endrepeat
        ora placed
        sta merit
        rts

; The easy computer: a score near its `target`, from more tiles rather than fewer.
; Chance settles the rest.
easy_merit:
        jsr random
        ora #1
        sta merit
        lda #0
        ldx points+1
        bne @done
        lda points
        bmi @far
        sec
        sbc target
        bcs @miss
        eor #$FF
        adc #1
@miss:  eor #$7F                ; the nearer, the higher
        clc
        adc placed
        adc placed
        bne @done               ; always
@far:   lda #0
@done:  sta merit+1
        rts

; The expert, once the bag is empty: tiles that stay on the rack count against it
; twice, and give the others another turn.
ANOTHER_TURN = 24
ending_merit:
        jsr begin_merit
        ldx seat
        lda held,x
        cmp placed
        beq @done
        jsr value_of_count
        asl a
        adc #ANOTHER_TURN
        eor #$FF
        dec merit+1
        jmp raise_merit
@done:  rts

; Makes `merit` PAR plus the points.
;   Clobbers: A
begin_merit:
        lda points
        sta merit
        lda points+1
        ora #>PAR
        sta merit+1
        rts

; The expert, until then: the score, and what the tiles that it keeps will add to
; later scores. The unit is half a point. Most plays could not be the best whatever
; they kept, and are left at their ceiling.
expert_merit:
        lda placed
        asl a
        tax
        lda points
        asl a
        tay
        lda points+1
        rol a
        sta merit+1
        tya
        adc ceilings,x
        sta merit
        lda merit+1
        adc ceilings+1,x
        sta merit+1
        lda best_merit
        cmp merit
        lda best_merit+1
        sbc merit+1
        bcc keeping_merit
        rts

; The same, with no short cut.
keeping_merit:
        lda points
        asl a
        sta merit
        lda points+1
        rol a
        ora #>PAR
        sta merit+1
        lda #0
        sta sum                 ; the shape of what is kept
        ldy face_count
@face:  dey
        bmi @together
        ldx faces,y
        lda count,x
        beq @face
        sta value
        lda first_worths,x
@tile:  jsr add_merit
        lda sum
        clc
        adc shapes,x
        sta sum
        dec value
        beq @face
        lda extra_worths,x
        jmp @tile
@together:
        lda count+('Q'&LETTER)
        beq @balance
        lda count+('U'&LETTER)
        beq @balance
        lda #Q_WITH_U
        jsr add_merit
@balance:
        ldx sum
        lda balance_worths,x

; Each adds A to `merit`: as a signed number, or as an unsigned one.
;   Clobbers: A
add_merit:
        cmp #$80
        bcc raise_merit
        dec merit+1
raise_merit:
        clc
        adc merit
        sta merit
        bcc @done
        inc merit+1
@done:  rts

; The worths were learnt from 14,000 games that a model of this player had against
; itself, with these words. After each turn, the worth of the tiles kept a turn before
; was moved towards the score above average, plus the worth of those now kept.
; Five or six of a kind were too rare to learn, and continue the slope.

; By LETTER, with the blank first: of one such tile, and of each further one.
first_worths:
        .lobytes 52,  9,  5,  7,  9, 12,  8,  3, 11       ; ? to H
        .lobytes  6,  7, 10,  2,  8,  5,  5,  7,  0       ; I to Q
        .lobytes  7, 19,  7, -1,  0,  5, 16,  6, 16       ; R to Z
extra_worths:
        .lobytes 25, -1, -8, -7, -5,  1, -8, -6, -8
        .lobytes -7,  0,  0, -7, -6, -7, -2, -7,  0
        .lobytes -4, -2, -5,-11, -8, -8,  0, -7,  0
Q_WITH_U = 16

; A row for each number of vowels kept, and a column for each number of consonants.
VOWEL     = 7
CONSONANT = 1
balance_worths:
        .lobytes   0,  -8, -15, -26, -39, -51, -63
        .lobytes -10, -16, -23, -32, -42, -49,   0
        .lobytes -22, -27, -32, -38, -45,   0,   0
        .lobytes -37, -40, -44, -45,   0,   0,   0
        .lobytes -52, -53, -55,   0,   0,   0,   0
        .lobytes -66, -66,   0,   0,   0,   0,   0
        .lobytes -80

; By LETTER: how far a tile moves through that table.
shapes: .byte 0
    .repeat LETTERS, nth
      .if nth = 'A'-'A' || nth = 'E'-'A' || nth = 'I'-'A' || nth = 'O'-'A' || nth = 'U'-'A'
        .byte VOWEL
      .else
        .byte CONSONANT
      .endif
    .endrepeat
