; What the LEDs show. A picture is six patterns of segments: five letters, and
; the hand that counts the misses.

DIGITS      = 6
FIRST_DIGIT = $09               ; what SEGOUT takes for the leftmost
SEGMENTS    = $7F               ; the pins of port A that drive them
BLINK       = $80               ; a pattern with this bit blinks
DARK        = $00
BLANK       = $08               ; a low bar: not typed yet
ABSENT      = $40               ; a middle bar: not in the word
SHIFT       = $01               ; a high bar: + has been pressed
MOMENT      = 220               ; refreshes for which a passing picture stays: 1 s

; No two are alike. Those that seven segments can't spell are K, M, W and X.
shapes: .byte $77, $7C, $39, $5E, $79, $71, $3D, $76, $30       ; A b C d E F G H I
        .byte $1E, $75, $38, $55, $54, $3F, $73, $67, $50       ; J K L M n O P q r
        .byte $6D, $78, $3E, $1C, $6A, $49, $6E, $5B            ; S t U v W X y Z

; A digit could be read as a letter, so the misses are one segment. It rests in
; the middle, and then goes round from the top, as a clock's hand does.
hands:  .byte $40, $01, $02, $04, $08, $10, $20

no:     .byte DARK, $54, $5C, DARK, DARK        ; " no  "
aced:   .byte $77, $39, $79, $5E, $3F           ; "ACEd0"

; Draws the line being typed.
;   Takes:    line, typed, shifted, misses
;   Returns:  front
;   Clobbers: A, X, Y
draw_line:
        ldx #LETTERS-1
@next:  lda #BLANK
        cpx typed
        bcs @put
        ldy line,x
        lda shapes,y
@put:   sta front,x
        dex
        bpl @next
        lda shifted
        beq draw_hand
        ldx typed
        lda #SHIFT
        sta front,x
draw_hand:
        ldx misses
        lda hands,x
        sta front+LETTERS
        rts

; Shows "no" for a moment, and then the picture that has just been drawn.
;   Takes:    front, misses
;   Returns:  front, back, delay
;   Clobbers: A, X, Y
say_no: jsr turn
        ldx #LETTERS-1
@next:  lda no,x
        sta front,x
        dex
        bpl @next
        bmi draw_hand           ; always

; Draws ACEd and the misses, as the other KIMdles do, or the word that was missed.
;   Takes:    misses, answer
;   Returns:  front
;   Clobbers: A, X, Y
draw_result:
        ldx #LETTERS-1
        ldy misses
        cpy #TRIES
        beq @lost
        lda TABLE,y
        and #SEGMENTS
        sta front+LETTERS
@won:   lda aced,x
        sta front,x
        dex
        bpl @won
        rts
@lost:  ldy answer,x
        lda shapes,y
        sta front,x
        dex
        bpl @lost
        bmi draw_hand           ; always

; Draws "P 0123": the puzzle's number or, from draw_number, any up to 9999. A
; digit is how often its power of ten can be taken away.
;   Takes:    puzzle; or A = low byte, X = high byte
;   Returns:  front
;   Clobbers: A, X, Y, value
draw_puzzle:
        lda puzzle
        ldx puzzle+1
draw_number:
        sta value
        stx value+1
        lda shapes+'P'-'A'
        sta front
        ldx #0
        stx front+1
@digit: ldy #0
@take:  lda value
        cmp powers_low,x
        lda value+1
        sbc powers_high,x
        bcc @put
        sta value+1
        lda value
        sbc powers_low,x
        sta value
        iny
        bne @take               ; always
@put:   lda TABLE,y
        and #SEGMENTS
        sta front+2,x
        inx
        cpx #4
        bne @digit
        rts

powers_low:  .byte <1000, <100, <10, <1
powers_high: .byte >1000, >100, >10, >1

; Draws an earlier miss as its hints or, from draw_guess, as it was typed.
;   Takes:    A = its number, from 1; hints, guesses
;   Returns:  front; clock, so that misplaced letters begin dark
;   Clobbers: A, X, Y
draw_hints:
        ldx #hints
        bne draw_kept           ; always
draw_guess:
        ldx #guesses
draw_kept:
        jsr find_picture
        sty clock
@next:  lda 0,x
        sta front,y
        inx
        iny
        cpy #DIGITS
        bne @next
        rts

; Keeps the picture as that of the latest miss.
;   Takes:    A = guesses or hints; front, misses
;   Clobbers: A, X, Y
keep_picture:
        tax
        lda misses
        jsr find_picture
@next:  lda front,y
        sta 0,x
        inx
        iny
        cpy #DIGITS
        bne @next
        rts

; Finds where a picture is kept.
;   Takes:    A = the number of a miss, from 1; X = guesses or hints
;   Returns:  X = its address; Y = 0
;   Clobbers: A
find_picture:
        tay
        txa
        clc
@step:  adc #8
        dey
        bne @step
        tax
        rts

; Swaps the front and back pictures. refresh swaps them again in a moment.
;   Takes:    front, back
;   Returns:  front, back, delay
;   Clobbers: A, X, Y
turn:   ldx #DIGITS-1
@next:  lda front,x
        ldy back,x
        sta back,x
        sty front,x
        dex
        bpl @next
        lda #MOMENT
        sta delay
        rts

; Lights the display once, for about 4 ms, and moves on all that runs by itself.
;   Takes:    front, back, repeats
;   Returns:  wheel, clock and delay, a step on; Z clear if a key is down
;   Clobbers: A, X, Y
refresh:
        inc clock
        inc wheel
        bne @time
        inc wheel+1

        ; When the delay runs out, swap the pictures: once, or over and over.
@time:  lda delay
        beq @light
        dec delay
        bne @light
        jsr turn
        lda repeats
        bne @light
        sta delay

        ; Light the six digits. Bit 6 of `clock` turns blinking ones on and off.
@light: lda #SEGMENTS
        sta PADD
        ldx #FIRST_DIGIT
        ldy #0
@digit: lda front,y
        bpl @out                ; no BLINK
        and #SEGMENTS
        bit clock
        bvs @out
        lda #DARK
@out:   sty TEMP                ; SEGOUT gives it back in Y
        jsr SEGOUT
        iny
        cpy #DIGITS
        bne @digit
        jmp DISPOFF
