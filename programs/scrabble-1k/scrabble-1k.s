; A Scrabble scorekeeper for a stock KIM-1 with a teletype, in 512 bytes.
;
; A play is one line, such as H8 R QU?Z: the square of the first new tile, R for
; rightwards or D for down, and the new tiles, with ? for a blank. There is no
; room to keep the line, so each tile goes on the board as it is typed, and is
; marked NEW until the play is approved.
;
; The board fills most of page zero, and has no letters on it: a square holds
; only its tile's value and premium. Approving a play takes the premiums off its
; tiles, so one routine can score any word, across or down, old tiles and new.
;
; The main loop runs from `settle` through `prompt`, read_tile and end_of_line
; to `approve`. Each tile's cross word is scored as the tile is typed, and the
; main word at the end of the line. Read score_word next, and then the tables
; at the end, which hold the 225 squares' premiums in 44 bytes.

        .include "kim1.inc"

LINE_FEED   = $0A
RETURN      = $0D
FOLD        = $5F               ; get_key's mask: it clears the bit for lower case
DIGIT       = '0' & FOLD
BLANK       = '?' & FOLD

MAX_PLAYERS = 4
RACK        = 7                 ; tiles, which earn BONUS if played at once
BONUS       = $50               ; in BCD

; A square's number is 16 x row + column, which is also its address.
SIZE        = 15
RIGHT       = 1
DOWN        = 16
CENTRE      = 7*DOWN + 7

; A square holds 0, or a tile. Letters don't matter, so a tile is only these:
NEW         = %10000000         ; it belongs to the play in hand
TILE_ONLY   = %01000000         ; FACTOR applies to the tile, not the whole word
VALUE       = %00111100
FACTOR      = %00000011         ; 1 to 3

board       = $00

; The board leaves every 16th byte free. `settle` zeroes these for each play.
placed      = $0F               ; how many tiles
joined      = $1F               ; not 0 once a word has met an old tile or CENTRE
step        = $2F               ; RIGHT or DOWN
here        = $3F               ; a square to come back to
sum         = $4F               ; of a word's tiles
multiplier  = $5F               ; of that word
scratch     = $6F

; What must last goes in monitor cells that the teletype routines leave alone.
totals_low  = $F0               ; in BCD, for each player
totals_high = $F5
PLAY        = $FF               ; as player -1: the play's own score
score_low   = totals_low - 1    ; one of the bytes that `settle` zeroes
score_high  = totals_high - 1
player      = $F9               ; from 0
keep        = $FA               ; see settle
last_player = $FB

        .org $0200

; Clears the board and the totals, and asks how many are playing.
start:  cld
        lda #0
        ldx #last_player
@wipe:  dex
        sta board,x
        bne @wipe
        jsr say                 ; the first text
        jsr GETCH
        sbc #'1'-1              ; GETCH clears the carry
        cmp #MAX_PLAYERS
        bcs start
        sta last_player

; Ends a play. With A = KEEP its tiles become old ones, which have no premium.
; With A = 0 they go.
KEEP = TILE_ONLY | VALUE | 1
settle: sta keep
        ldx #SIZE*DOWN
@next:  dex
        jsr look
        bpl @store              ; an old tile, or 0, which also clears a variable
        ora #TILE_ONLY|FACTOR
        and keep
@store: sta board,x
        txa
        bne @next
        sta score_high

; Prints every player's total, and whose turn it is.
prompt: jsr CRLF                ; leaves X = $FF
@total: inx
        jsr print_score
        cpx last_player
        bne @total
        lda player
        adc #'1'-1              ; CPX set the carry
        jsr OUTCH
        lda #'>'
        jsr OUTCH

; Reads the square into X, and the direction.
        jsr get_key
        beq approve             ; an empty line is a pass
        sbc #'A'
        cmp #SIZE
        bcs refuse
        sta here                ; the column
        ldx #0                  ; the row, from 1

        ; The row is one or two digits. The first other key is the direction.
@digit: jsr get_key
        beq say_no
        eor #DIGIT
        cmp #10
        bcs @direction
        dex
        bmi @units
        bne refuse              ; only a 1 can be the tens
        adc #10
@units: tax
        bpl @digit              ; always
@direction:
        ldy #RIGHT
        cmp #'R'^DIGIT
        beq @square
        ldy #DOWN
        cmp #'D'^DIGIT
        bne refuse

        ; The square is 16 x (row - 1) + column.
@square:
        sty step
        dex
        txa
        asl a
        asl a
        asl a
        asl a
        ora here
        tax
        bcc read_tile           ; unless the row was 0, or over 16

refuse: jsr get_key             ; let the rest of the line go by
        bne refuse
say_no: ldx #no_text-texts
        jsr say
take_back:
        beq settle              ; always, with A = 0

; Scores the main word. A play must be joined and have 1 to 7 tiles.
end_of_line:
        jsr score_word
        lda joined
        beq say_no
        ldy placed
        dey
        cpy #RACK-1
        bcc approve
        bne say_no              ; no tiles, or too many
        lda #BONUS
        jsr add_to_score

; Shows the score. N takes the play back; Y adds it up and passes the turn on.
approve:
        jsr CRLF                ; leaves X = PLAY
        jsr print_score
        ldx #ok_text-texts
        jsr say
@key:   jsr get_key
        eor #'N'
        beq take_back
        eor #'N'^'Y'
        bne @key
        ldx player
        lda score_low
        ldy score_high
        jsr add_to_total
        cpx last_player
        inx
        bcc @next
        ldx #0
@next:  stx player
        lda #KEEP
        jmp settle

; Puts a tile on square X, scores its cross word, and moves X to the next gap.
read_tile:
        jsr get_key
        beq end_of_line

        ; Look up the letter's value. A blank's is 0.
        eor #BLANK              ; this also turns the alphabet round
        beq @value
        sbc #'Z'^BLANK
        cmp #26
        bcs refuse
        tay
        lda values_and_premiums,y
        and #VALUE
@value: sta scratch
        jsr look
        bcs refuse
        bne refuse              ; the play starts on a tile

        ; Look up the square's premium, and store it with the value.
        lda line_keys,y         ; the column's
        pha
        txa
        lsr a
        lsr a
        lsr a
        lsr a
        tay
        pla
        clc
        adc line_keys,y         ; and the row's
        tay
        lda values_and_premiums,y
        and #$FF-VALUE
        ora scratch
        sta board,x
        inc placed

        ; Score the word that crosses here, and step over any old tiles.
        jsr turn
        jsr score_word
@skip:  jsr forward
        bne @skip
        beq read_tile           ; always

; Adds a word to the play's score, unless it is a lone tile. Then swaps `step`.
;   Takes:    X, a square of the word or the one after it; step
;   Returns:  the play's score, joined, step
;   Clobbers: A, Y
score_word:
        ; Go back to the gap before the word, and see that it has two tiles.
        stx here
@back:  jsr backward
        bne @back
        sta sum
        jsr forward
        jsr forward
        beq @done
        ldy #1
        sty multiplier
        jsr backward

        ; Y is the tile's factor. A word premium goes into the multiplier
        ; instead, and leaves Y = 1.
@tile:  and #FACTOR
        tay
        lda board,x
        and #TILE_ONLY
        bne @value
@times: adc multiplier          ; A and the carry start at 0
        dey
        bne @times
        sta multiplier
        iny

        ; An old tile or the centre joins the play. Add the value Y times.
@value: lda board,x
        bpl @join
        cpx #CENTRE
        bne @add
@join:  sta joined
@add:   and #VALUE
        lsr a
        lsr a
        adc sum
        sta sum
        dey
        bne @value
        jsr forward
        bne @tile

        ; Add sum x multiplier to the score, one point at a time.
@again: lda sum                 ; counting is the shortest way into BCD
        beq @done
        sta scratch
@point: lda #1
        jsr add_to_score
        dec scratch
        bne @point
        dec multiplier
        bne @again
@done:  ldx here

; Swaps RIGHT for DOWN, or back.
;   Clobbers: A
turn:   lda step
        eor #RIGHT^DOWN
        sta step
        rts

; Adds A to the play's score, in BCD.
;   Clobbers: A, X, Y
add_to_score:
        ldx #PLAY
        ldy #0

; Adds Y (high) and A to player X's total, in BCD.
;   Clobbers: A
add_to_total:
        sed
        clc
        adc totals_low,x
        sta totals_low,x
        tya
        adc totals_high,x
        sta totals_high,x
        cld
        rts

; Each moves X one step, and then looks.
;   Takes:    X, step
;   Returns:  X; the rest as look
backward:
        txa
        sec
        sbc step
        jmp move
forward:
        txa
        clc
        adc step
move:   tax

; Looks at square X.
;   Returns:  A, N and Z: its tile or 0; C set if it is off the board; Y, its column
;   Clobbers: nothing else
look:   txa
        and #DOWN-1
        tay
        cmp #SIZE
        bcs @off
        cpx #SIZE*DOWN
        lda board,x
        bcc @done
@off:   lda #0
@done:  rts

; Waits for a key other than the space bar.
;   Returns:  A, masked with FOLD; Z set for RETURN; C set unless it is below that
;   Clobbers: Y
get_key:
        jsr GETCH
        and #FOLD
        beq get_key
        cmp #RETURN
        rts

; Prints player X's total, and a space.
;   Clobbers: A, Y
print_score:
        lda totals_high,x
        jsr PRTBYT
        lda totals_low,x
        jsr PRTBYT
        jmp OUTSP

; Prints the text at offset X.
;   Returns:  A = 0, Z set
;   Clobbers: X, Y
say_more:
        jsr OUTCH
        inx
say:    lda texts,x
        bne say_more
        rts

texts:  .byte " PLAYERS?", 0
no_text:
        .byte LINE_FEED, "NO", 0
ok_text:
        .byte "OK?"             ; ended by the first of line_keys

; A number for each row or column, found by a search such that squares whose
; two numbers have the same sum have the same premium.
line_keys:
        .byte 0, 1, 3, 14, 9, 12, 11, 8, 11, 12, 9, 14, 3, 1, 0

; Two tables in one: the premium for each such sum, and the values of Z to A.
PLAIN = NEW | TILE_ONLY | 1
DL    = NEW | TILE_ONLY | 2
TL    = NEW | TILE_ONLY | 3
DW    = NEW | 2
TW    = NEW | 3

.macro entry premium, value
        .byte premium | value << 2
.endmacro

values_and_premiums:
        entry TW,    10         ; Z
        entry PLAIN, 4          ; Y
        entry DW,    8          ; X
        entry PLAIN, 4          ; W
        entry PLAIN, 4          ; V
        entry PLAIN, 1          ; U
        entry DW,    1          ; T
        entry PLAIN, 1          ; S
        entry TW,    1          ; R
        entry PLAIN, 10         ; Q
        entry PLAIN, 3          ; P
        entry PLAIN, 1          ; O
        entry PLAIN, 1          ; N
        entry TL,    3          ; M
        entry DL,    1          ; L
        entry PLAIN, 5          ; K
        entry DW,    8          ; J
        entry PLAIN, 1          ; I
        entry DW,    4          ; H
        entry PLAIN, 2          ; G
        entry PLAIN, 4          ; F
        entry PLAIN, 1          ; E
        entry DL,    2          ; D
        entry PLAIN, 3          ; C
        entry TL,    3          ; B
        entry PLAIN, 1          ; A
        entry PLAIN, 0
        entry PLAIN, 0
        entry DW,    0

        .assert * <= $0400, error, "the program is over 512 bytes"
