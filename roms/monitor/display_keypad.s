; The six digits and the 21 keys. Both hang on port A's seven low lines, and
; port B selects one key row or one digit at a time:
;
;     SBD       PA6  PA5  PA4  PA3  PA2  PA1  PA0
;     $01        0    1    2    3    4    5    6     a key that is down reads 0
;     $03        7    8    9    A    B    C    D
;     $05        E    F    AD   DA   +    GO   PC
;     $09-$13    g    f    e    d    c    b    a     a 1 lights the segment
;
; So only one digit is ever lit. SCANDS gives each 0.65 ms, and if it is called
; over and over the eye sees all six. When the calls stop, the display is dark.
;
; These routines need PBDD = $3F. Games pace themselves by them, and an emulator
; may stand in for SCANDS and GETKEY, so every flag and cycle here is part of
; the contract.

; AK: is any key down?
;   Takes     PADD = 0
;   Returns   A = a bit for each column with a key down, NZ(A); X = Y = SBD = 7.
;             72 cycles.
        entry AK
        ldy #3
        ldx #select_row_0

; ONEKEY: AK for Y rows, of which SBD = X selects the first.
;   Returns   as AK, but X + 2Y in X. 17 + 17Y cycles.
        falls_into ONEKEY

        ; AND the rows together: a key down in any of them clears its column.
        lda #seven_lines
read_row:
        stx SBD                 ; 4
        and SAD                 ; 4
        inx                     ; 2
        inx                     ; 2
        dey                     ; 2
        bne read_row            ; 3

        ; Let go of the rows, and invert the result so that 1 means down.
        ldy #port_b_idle
        sty SBD
        eor #seven_lines
        nop                     ; keeps the documented cycle count
        rts

; SCAND: SCANDS, showing the byte at POINT on the right. 4241 cycles.
;   Clobbers  INH = that byte
        entry SCAND
        ldy #0
        lda (POINTL),y
        sta INH

; SCANDS: lights POINTH, POINTL and INH once, left to right, then reads the keys.
;   Returns   as KEYIN, with C = bit 3 of INH. 4231 cycles.
;   Clobbers  TEMP = 1
        falls_into SCANDS

        ; Make port A drive the segments, and begin at the leftmost digit.
        lda #seven_lines
        sta PADD
        ldx #select_digit_0
        ldy #3

; SCANPART: SCANDS for the Y bytes from INL + Y down, starting at the digit that
; SBD = X selects. 84 + 1379Y cycles.
;   Takes     PADD = $7F
        falls_into SCANPART

        ; Each byte is two digits, high nibble first. CONVD moves X on.
show_byte:
        lda INL,y
        high_nibble
        jsr CONVD
        lda INL,y
        and #$0F
        jsr CONVD
        dey
        bne show_byte

; DISPOFF: KEYIN, after putting the last digit out with SBD = X. 85 cycles.
        falls_into DISPOFF
        stx SBD

; KEYIN: AK, after turning port A from segments to keys. 81 cycles.
        falls_into KEYIN
        lda #0
        sta PADD
        jmp AK

; CONVD: shows the hex digit in A at the place that SBD = X selects, for 650
; cycles, and leaves it lit.
;   Takes     PADD = $7F
;   Returns   A = its segments, X + 2, TEMP = Y, NZ(Y). 672 cycles.
        entry CONVD
        sty TEMP
        tay
        lda TABLE,y

; SEGOUT: CONVD for the segments in A.
;   Takes     PADD = $7F; TEMP = the Y to come back with
;   Returns   X + 2, Y = TEMP, NZ(Y). 663 cycles.
        falls_into SEGOUT

        ; Put the segments out, move to the new digit, and light it.
        ldy #0
        sty SAD                 ; or the old segments would ghost on the new digit
        stx SBD
        sta SAD
        inx
        inx

        ; Leave it lit for long enough to be seen.
        ldy #127
glow:
        dey
        bne glow
        ldy TEMP
        rts

; INCPT: steps POINT.
;   Returns   NZ(POINTL), or NZ(POINTH) on a carry. 14 cycles, 18 on a carry.
        entry INCPT
        inc POINTL
        bne point_stepped
        inc POINTH
point_stepped:
        rts

; GETKEY: which key is down? It neither waits nor debounces.
;   Takes     PADD = 0
;   Returns   as KEYCODE for the lowest key, in 86 + 58 x row + 9 x column cycles.
;             No key: A = $15, X = $27, Y = 7, Z = 0, C = 1, in 156. SBD = 7.
        entry GETKEY

        ; Ask one row at a time, until one has a key down or all three are done.
        ldx #select_row_0 + inputs_off
try_row:
        ldy #1
        jsr ONEKEY
        bne KEYCODE
        cpx #select_jumper + inputs_off
        bne try_row
        lda #KEY_NONE
        rts

; KEYCODE: a key's code from its place. In decimal mode the code comes out in
; BCD, and programs count on that.
;   Takes     A = column bits; X = $23, $25 or $27 for row 0, 1 or 2
;   Returns   A = 7 x row + column, X = 0, Y = column, Z = 1. Row 0: C = 1.
;             Other rows: C = V = 0. 39 + 9 x (row + column) cycles.
        entry KEYCODE

        ; The column is the number of shifts before a 1 falls out.
        ldy #$FF                ; bit 7 is column -1
try_column:
        asl a                   ; 2
        bcs column_found        ; 2
        iny                     ; 2
        bpl try_column          ; 3

        ; The row is in X. Add 7 to the column for each row above it.
column_found:
        txa
        and #%00000111
        lsr a                   ; row + 1, and C = 1
        tax
        tya
        bpl count_rows          ; always
add_row:
        clc                     ; 2
        adc #keys_per_row       ; 2
count_rows:
        dex                     ; 2
        bne add_row             ; 3
        rts
