; Output: characters, numbers, the cursor, colours, and texts that mix them.
; Everything here keeps X.

; A text ends with 0. Besides characters it may hold:
AT     = 1                      ; then a row and a column to go to
STYLE  = $80                    ; and up: one of `styles`
; or INSERT and up: one of `inserts`, a routine to call. The game says where they begin.

; Prints the text at A (low) and Y. Its inserts are given X.
;   Clobbers: A, Y
print:  sta text
        sty text+1
@next:  jsr @fetch
        beq @done
        bmi @code
        cmp #AT
        beq @at
        jsr put
        jmp @next
@at:    jsr @fetch
        pha
        jsr @fetch
        tay
        pla
        jsr go_to
        jmp @next
@code:  cmp #INSERT
        bcs @insert
        jsr set_style
        jmp @next
@insert:
        tay
        lda text                ; for it may print a text of its own
        pha
        lda text+1
        pha
        txa
        pha
        jsr @call
        pla
        tax
        pla
        tay
        pla
        jmp print

@call:  lda inserts-INSERT,y
        sta vector
        lda inserts-INSERT+1,y
        sta vector+1
        jmp (vector)

@fetch: ldy #0
        lda (text),y
        inc text
        bne @flags
        inc text+1
@flags: tay
@done:  rts

; Moves the cursor to row A and column Y.
;   Clobbers: A, Y
go_to:  sty width
        pha
        jsr begin_sequence
        pla
        jsr put_small
        lda width
        cmp #1
        beq @go
        lda #';'
        jsr put
        lda width
        jsr put_small
@go:    lda #'H'
        bne put                 ; always

; Changes to style A, unless the terminal is in it already.
;   Clobbers: A, Y
set_style:
        cmp style
        beq @done
        sta style
        tay
        jsr begin_sequence
        lda #'0'                ; from scratch
@next:  jsr put
        lda styles-STYLE,y
        iny
        cmp #0
        bne @next
        lda #'m'
        bne put                 ; always
@done:  rts

; Erases the rest of the row.
;   Clobbers: A, Y
erase_rest:
        lda #PLAIN              ; some terminals would erase in colour
        jsr set_style
        jsr begin_sequence
        lda #'K'
        bne put                 ; always

; Prints ESC [.
;   Clobbers: A
begin_sequence:
        lda #ESC
        jsr put
        lda #'['

; Prints the character in A.
;   Clobbers: A
put:    sty saved_y
        jsr OUTCH
        ldy saved_y
        rts

; Prints tile A: a letter, in lower case for a blank, or ? for a blank with none.
;   Clobbers: A
put_tile:
        and #TILE
        ora #'A'-1
        cmp #('A'-1)|BLANK
        bne put
        lda #'?'
        bne put                 ; always

; Prints A, which is under 100, in two columns.
;   Clobbers: A, Y
put_two_columns:
        cmp #10
        bcs put_small
        pha
        lda #' '
        jsr put
        pla

; Prints A, which is under 100.
;   Clobbers: A, Y
put_small:
        cmp #10
        bcc @units
        ldy #'0'-1
@tens:  iny
        sbc #10
        bcs @tens
        adc #10
        pha
        tya
        jsr put
        pla
@units: ora #'0'
        bne put                 ; always

; Prints `number`, which is signed, at the right of A columns or more.
;   Clobbers: A, Y, number
put_number:
        sta width
        lda #0                  ; the characters are stacked, last first, on this
        pha
        lda number+1
        sta look                ; its sign
        bpl @digit
        sec
        lda #0
        sbc number
        sta number
        lda #0
        sbc number+1
        sta number+1
@digit: lda #0
        ldy #16
@divide:
        asl number
        rol number+1
        rol a
        cmp #10
        bcc @next_bit
        sbc #10
        inc number
@next_bit:
        dey
        bne @divide
        ora #'0'
        pha
        dec width
        lda number
        ora number+1
        bne @digit
        bit look
        bpl @pad
        lda #'-'
        pha
        dec width
@pad:   dec width
        bmi @print
        lda #' '
        pha
        bne @pad                ; always
@print: pla
        beq @done
        jsr put
        jmp @print
@done:  rts
