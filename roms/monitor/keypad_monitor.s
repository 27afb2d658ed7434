; The keypad monitor. The display shows POINT and the byte there.
;
; One refresh of the display takes 4.3 ms, and ends with a look at the keys. That
; is the debounce: a key acts when two refreshes running have seen it, and only
; after a refresh that saw none.

; TTYKB: runs the keypad monitor, until GO is pressed or the jumper is closed.
;   Takes     port B's directions idle
        entry TTYKB

        ; Keep the display lit until the last key has been let go.
await_release:
        jsr SCAND
        bne START               ; which checks the jumper, and comes back here

        ; Keep it lit until two refreshes in a row see a key.
await_press:
        lda SAD
        lsr a
        bcc START               ; the jumper is closed
        jsr SCAND
        beq await_press
        jsr SCAND
        beq await_press         ; only a bounce

        ; Find out which key it is. The codes run 0-F, AD, DA, +, GO, PC, so
        ; three comparisons sort them.
        cld                     ; a program may have jumped here in decimal mode
        jsr GETKEY
        bne await_press         ; let go at the last moment
        cmp #KEY_AD
        bcc hex_key
        cmp #KEY_PLUS
        bcc mode_key
        beq plus_key
        cmp #KEY_GO
        beq go_key

; PC: opens the address at which the program stopped.
        lda PCL
        sta POINTL
        lda PCH
        sta POINTH
        jmp await_release

; GO: runs from the open address.
go_key:
        jmp GOEXEC

; +: opens the next address.
plus_key:
        jsr INCPT
        jmp await_release

; AD, DA: choose where digits go.
mode_key:
        eor #KEY_DA             ; 1 for AD, 0 for DA
        sta MODE
        jmp await_release

; 0-F: shift a digit into the address or its byte, from the right.
hex_key:
        sta TEMP
        lda MODE
        beq data_digit

        ; Move the address up four bits, and put the digit in the gap.
        ldx #4
make_room_in_address:
        asl POINTL
        rol POINTH
        dex
        bne make_room_in_address
        lda POINTL
        ora TEMP
        sta POINTL
        jmp await_release

        ; Do the same to the byte at the open address.
data_digit:
        ldy #0
        lda (POINTL),y
        raise_nibble
        ora TEMP
        sta (POINTL),y
        jmp await_release
